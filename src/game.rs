//! What the searches and the referee need to know about a game.

use crate::{
    convention::Convention,
    error::MoveError,
    heap_rule::{HeapRule, Internal},
    moves::Move,
    position::Position,
    rules::{LegalMoves, Rules},
};
use core::{convert::Infallible, iter, mem};

/// Any game in which both players have the same moves, and play always ends.
///
/// For a game of heaps, [`HeapGame`](crate::HeapGame) does all of this for you.
///
/// # 1. Options
///
/// Implement [`options`](Self::options). Then [`find_good_move`](crate::find_good_move) and
/// [`Memo`](crate::Memo) solve your game, and [`GameState::of`](crate::GameState::of) referees it.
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
///
/// # 2. Positions that play alike
///
/// If [`canonical`](Self::canonical) maps mirror images and the like to one of them, a `Memo`
/// solves them once.
///
/// # 3. Parts
///
/// Many games fall apart as they go. If [`parts`](Self::parts) says how, a `Memo` solves each part
/// once, however the others stand. That turns exponential work into a table.
///
/// ```
/// use nim_core::{Game, Memo};
///
/// /// Put a domino on two free cells of a strip. A bit is set for each free cell.
/// struct Strip;
///
/// impl Game for Strip {
///     type Position = u128;
///     type Move = u32;
///
///     fn options(&self, free: u128) -> impl Iterator<Item = (u32, u128)> {
///         let fits = move |cell: &u32| free >> cell & 3 == 3;
///         (0..127).filter(fits).map(move |cell| (cell, free & !(3 << cell)))
///     }
///
///     /// It does not matter where the free cells start.
///     fn canonical(&self, free: u128) -> u128 {
///         free.checked_shr(free.trailing_zeros()).unwrap_or(0)
///     }
///
///     /// Each run of free cells is a game of its own.
///     fn parts(&self, mut free: u128) -> impl Iterator<Item = u128> {
///         std::iter::from_fn(move || {
///             let run = free & !free.wrapping_add(free & free.wrapping_neg());
///             free ^= run;
///             (run != 0).then_some(run)
///         })
///     }
/// }
///
/// let mut memo = Memo::new(Strip);
/// assert_eq!(memo.nim_value(&((1 << 120) - 1))?, 9);
/// assert!(memo.positions_known() <= 120);
/// # Ok::<(), nim_core::SolveError>(())
/// ```
///
/// # 4. The order of moves
///
/// One good move settles a verdict, so list first the options that are quickest to solve. In Chomp,
/// trying the smallest board first can make a verdict 450 times as fast.
///
/// # A winner that depends on the ending
///
/// The [`convention`](Self::convention) treats all endings alike. If some of yours are won for the
/// player to move, keep normal play, and give each of those one last move that claims the win.
///
/// ```
/// use nim_core::{Game, is_bad_position};
///
/// /// Add 2 or 3 to a total. Reaching 10 wins, but passing it loses.
/// struct Exactly;
///
/// impl Game for Exactly {
///     type Position = u32;
///     type Move = Option<u32>; // `None` claims the win
///
///     fn options(&self, total: u32) -> impl Iterator<Item = (Option<u32>, u32)> {
///         let add = (2..=3).filter(move |_| total < 10).map(move |n| (Some(n), total + n));
///         add.chain((total > 10).then_some((None, 10)))
///     }
/// }
///
/// assert!(is_bad_position(&Exactly, &9)?); // both moves pass 10
/// assert!(!is_bad_position(&Exactly, &8)?);
/// # Ok::<(), nim_core::SolveError>(())
/// ```
#[doc(alias = "impartial")]
pub trait Game {
    /// All that decides how the game can go on.
    type Position: Clone;
    /// How a move is reported. Use `()` if only the verdict matters.
    type Move;

    /// Every legal move, with the position that it leads to. Where several moves answer a question,
    /// a solver returns the first in this order, which must be the same each time.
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
    /// The result must have the same verdict and the same nim-value as `at`. It may last longer or
    /// shorter, as [`remoteness`](crate::Memo::remoteness) does not rely on it.
    fn canonical(&self, at: Self::Position) -> Self::Position {
        at
    }

    /// The independent parts of `at`: a move changes one part, and no other. The default is `at`
    /// as a whole.
    ///
    /// Parts that have no move may be left out. They are used in normal play only, where the
    /// nim-value of `at` is the xor of theirs. Each part then goes through
    /// [`canonical`](Self::canonical).
    #[doc(alias = "components", alias = "decompose")]
    fn parts(&self, at: Self::Position) -> impl Iterator<Item = Self::Position> {
        iter::once(at)
    }

    /// The bytes that `at` owns outside itself, as in a `Vec`. The default is 0.
    ///
    /// Limits cannot see such memory, or the time that copying it takes, unless this reports it.
    fn allocated_bytes(&self, at: &Self::Position) -> usize {
        let _ = at;
        0
    }

    /// The moves of [`options`](Self::options), for a [`GameState`](crate::GameState). Override it
    /// if they are much cheaper without their positions.
    fn referee_moves(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        self.options(at.clone()).map(|(mv, _)| mv)
    }

    /// Makes a move for a [`GameState`](crate::GameState). The default looks for it among the first
    /// 100,000,000 [`options`](Self::options). Override it if you can check a move directly.
    ///
    /// # Errors
    ///
    /// A [`MoveError`] if `mv` is not legal. `at` must not change then.
    fn referee_play(&self, at: &mut Self::Position, mv: Self::Move) -> Result<(), MoveError>
    where
        Self::Move: PartialEq,
    {
        *at = find_option(self.options(at.clone()), |(legal, _)| *legal == mv)?.1;
        Ok(())
    }

    /// Set for the heap games of this crate, which a `Memo` can solve without making positions.
    #[doc(hidden)]
    fn heap_rule(&self, _: Internal) -> Option<&impl HeapRule<Self::Position>> {
        None::<&Infallible>
    }
}

/// The first of `options` that is wanted. It gives up in time, as they may be endless.
pub(crate) fn find_option<T>(
    options: impl Iterator<Item = T>,
    is_wanted: impl Fn(&T) -> bool,
) -> Result<T, MoveError> {
    const MOST_OPTIONS: usize = 100_000_000;
    let mut refusal = MoveError::GameOver;
    for (tried, option) in options.enumerate() {
        if tried == MOST_OPTIONS {
            return Err(MoveError::TooManyOptions { limit: MOST_OPTIONS });
        } else if is_wanted(&option) {
            return Ok(option);
        }
        refusal = MoveError::NotAnOption;
    }
    Err(refusal)
}

/// How many items `options` may hold ready-made, as it does if they were collected in a `Vec`.
#[inline]
pub(crate) fn items_held<I: Iterator>(options: &I) -> usize {
    /// An iterator that promises more than this makes its items as it goes.
    const MOST_COLLECTED: usize = 1 << 26;
    let (least, most) = if mem::needs_drop::<I>() { options.size_hint() } else { (0, None) };
    Some(most.unwrap_or(least)).filter(|&items| items <= MOST_COLLECTED).unwrap_or(0)
}

impl Game for Rules {
    type Position = Position;
    type Move = Move;

    #[inline]
    fn options(&self, from: Position) -> impl Iterator<Item = (Move, Position)> {
        let mut moves = LegalMoves::new(self, from);
        iter::from_fn(move || moves.next().map(|mv| (mv, moves.position().after(mv))))
    }

    fn convention(&self) -> Convention {
        Rules::convention(self)
    }

    /// Sorts the heaps, and drops those that have no move.
    #[inline]
    fn canonical(&self, at: Position) -> Position {
        at.sorted(|size| self.has_move(size))
    }

    /// Each heap that has a move.
    #[inline]
    fn parts(&self, at: Position) -> impl Iterator<Item = Position> {
        at.into_single_heaps(|size| self.has_move(size))
    }

    #[inline]
    fn allocated_bytes(&self, at: &Position) -> usize {
        at.allocated_bytes()
    }

    fn referee_moves(&self, at: &Position) -> impl Iterator<Item = Move> {
        LegalMoves::new(self, at)
    }

    fn referee_play(&self, at: &mut Position, mv: Move) -> Result<(), MoveError> {
        self.check(at, mv).map(|()| at.play(mv))
    }

    fn heap_rule(&self, _: Internal) -> Option<&impl HeapRule<Position>> {
        Some(self)
    }
}

impl HeapRule<Position> for Rules {
    #[inline]
    fn single(&self, size: u64) -> Position {
        Position::single(size)
    }

    #[inline]
    fn heaps<'a>(&self, at: &'a Position) -> &'a [u64] {
        at.heaps()
    }

    fn leavings(&self, size: u64) -> impl Iterator<Item: AsRef<[u64]>> {
        self.distinct_options(size).map(<[u64; 2]>::from)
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

    fn parts(&self, at: G::Position) -> impl Iterator<Item = G::Position> {
        G::parts(self, at)
    }

    fn allocated_bytes(&self, at: &G::Position) -> usize {
        G::allocated_bytes(self, at)
    }

    fn referee_moves(&self, at: &G::Position) -> impl Iterator<Item = G::Move> {
        G::referee_moves(self, at)
    }

    fn referee_play(&self, at: &mut G::Position, mv: G::Move) -> Result<(), MoveError>
    where
        G::Move: PartialEq,
    {
        G::referee_play(self, at, mv)
    }

    fn heap_rule(&self, internal: Internal) -> Option<&impl HeapRule<G::Position>> {
        G::heap_rule(self, internal)
    }
}
