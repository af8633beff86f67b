//! What the recursions need to know about a game.

use crate::{
    convention::Convention,
    moves::Move,
    position::Position,
    rules::{LegalMoves, Rules},
};
use core::iter;

/// Any game in which both players have the same moves, and play always ends.
///
/// Implement [`options`](Self::options), and [`find_good_move`](crate::find_good_move) and
/// [`Memo`](crate::Memo) solve your game.
///
/// ```
/// use nim_core::{Game, Memo, find_good_move};
///
/// /// Halve an even number, or subtract 1. Whoever reaches 0 wins.
/// struct Countdown;
///
/// impl Game for Countdown {
///     type Position = u32;
///     type Move = &'static str;
///
///     fn options(&self, n: u32) -> impl Iterator<Item = (&'static str, u32)> {
///         let halve = (n > 0 && n % 2 == 0).then(|| ("halve", n / 2));
///         let subtract = (n > 0).then(|| ("subtract", n - 1));
///         halve.into_iter().chain(subtract)
///     }
/// }
///
/// assert_eq!(find_good_move(&Countdown, &4)?, Some("halve"));
/// assert_eq!(Memo::new(Countdown).nim_value(&4)?, 2);
/// # Ok::<(), nim_core::SolveError>(())
/// ```
pub trait Game {
    /// All that decides how the game can go on.
    type Position: Clone;
    /// How a move is reported. Use `()` if only the verdict matters.
    type Move;

    /// Every legal move, with the position that it leads to. Solvers try them in this order.
    ///
    /// It takes the position by value so that a solver can keep the iterator on a stack of its
    /// own. [`Limits`](crate::Limits) assume that each item is cheap to produce.
    fn options(&self, from: Self::Position) -> impl Iterator<Item = (Self::Move, Self::Position)>;

    /// What it means to have no move left. The default is to lose.
    fn convention(&self) -> Convention {
        Convention::Normal
    }

    /// The key under which a [`Memo`](crate::Memo) files `at`. The default is `at` itself.
    ///
    /// Map positions that play alike, such as mirror images, to one of them, and they are solved
    /// once. The result must have the same verdict and the same nim-value as `at`.
    fn canonical(&self, at: Self::Position) -> Self::Position {
        at
    }

    /// The bytes that `at` owns outside itself, as in a `Vec`. The default is 0.
    ///
    /// Limits cannot see such memory, or the time that copying it takes, unless this reports it.
    fn allocated_bytes(&self, at: &Self::Position) -> usize {
        let _ = at;
        0
    }
}

impl Game for Rules {
    type Position = Position;
    type Move = Move;

    fn options(&self, from: Position) -> impl Iterator<Item = (Move, Position)> {
        let mut moves = LegalMoves::new(self, from);
        iter::from_fn(move || moves.next().map(|mv| (mv, moves.position().clone().after(mv))))
    }

    fn convention(&self) -> Convention {
        Rules::convention(self)
    }

    /// Sorts the heaps, and drops those that have no move.
    fn canonical(&self, at: Position) -> Position {
        at.sorted(|size| self.has_move(size))
    }

    fn allocated_bytes(&self, at: &Position) -> usize {
        at.allocated_bytes()
    }
}

impl<G: Game> Game for &G {
    type Position = G::Position;
    type Move = G::Move;

    fn options(&self, from: G::Position) -> impl Iterator<Item = (G::Move, G::Position)> {
        G::options(self, from)
    }

    fn convention(&self) -> Convention {
        G::convention(self)
    }

    fn canonical(&self, at: G::Position) -> G::Position {
        G::canonical(self, at)
    }

    fn allocated_bytes(&self, at: &G::Position) -> usize {
        G::allocated_bytes(self, at)
    }
}
