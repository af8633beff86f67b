//! A heap game from one function.

use crate::{
    convention::Convention,
    error::MoveError,
    game::{Game, Internal, find_option, heaps_left},
    position::Position,
};
use core::{fmt, mem};

/// A heap game of your own, from a rule that lists, for one heap, the heaps that each move leaves.
///
/// It is played on any number of heaps. A move is the index of a heap, and what the rule leaves of
/// it: the first heap left stays in place, the others are appended, and zeros are ignored. The rule
/// is never asked about an empty heap.
///
/// ```
/// use nim_core::{HeapGame, Memo, Position};
///
/// // Take a square number of coins.
/// let squares = HeapGame::new(|n: u64| (1..=n.isqrt()).map(move |root| [n - root * root]));
/// assert_eq!(Memo::new(squares).find_good_move(&Position::single(29))?, Some((0, [20])));
///
/// // Lasker's Nim: take any number from a heap, or split it.
/// let lasker = HeapGame::new(|n| {
///     (0..n).map(|left| [left, 0]).chain((1..=n / 2).map(move |part| [n - part, part]))
/// });
/// assert_eq!(Memo::new(lasker).nim_value(&Position::single(103))?, 104);
/// # Ok::<(), nim_core::SolveError>(())
/// ```
///
/// In normal play a [`Memo`](crate::Memo) solves each heap once, and only those that play can
/// reach. The default [`Limits`](crate::Limits) allow take-a-square at 100,000 and Lasker's Nim at
/// 2,000. A rule that reaches few heaps, such as `|n| [[n / 2], [n / 3]]`, is solved at `u64::MAX`.
/// In [misère play](Game::keeps_game_tree) a rule that splits heaps is much harder: the limits
/// allow Kayles with one row of 70, or rows of 41 and 20.
///
/// # In a struct
///
/// A closure's type has no name, but a function pointer's has.
///
/// ```
/// use nim_core::{HeapGame, Memo, Position};
///
/// type Rule = fn(u64) -> Vec<[u64; 1]>;
///
/// struct Coach {
///     memo: Memo<HeapGame<Rule>>,
/// }
///
/// let rule: Rule = |n| vec![[n / 2], [n - 1]];
/// let mut coach = Coach { memo: Memo::new(HeapGame::new(rule)) };
/// assert_eq!(coach.memo.nim_value(&Position::single(12))?, 2);
/// # Ok::<(), nim_core::SolveError>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "hexadecimal", alias = "take-and-break")]
pub struct HeapGame<F> {
    rule: F,
    convention: Convention,
}

impl<F: Fn(u64) -> I, I: IntoIterator<Item: AsRef<[u64]>>> HeapGame<F> {
    /// The game with this rule in normal play, where the last move wins.
    #[must_use]
    pub const fn new(rule: F) -> Self {
        Self { rule, convention: Convention::Normal }
    }

    /// The same moves in misère play: whoever makes the last move loses.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { convention: Convention::Misere, ..self }
    }

    fn moves_in(&self, size: u64) -> Option<I::IntoIter> {
        (size > 0).then(|| (self.rule)(size).into_iter())
    }
}

impl<F: Fn(u64) -> I, I: IntoIterator<Item: AsRef<[u64]>>> Game for HeapGame<F> {
    type Position = Position;
    type Move = (usize, I::Item);

    fn options(&self, from: Position) -> impl Iterator<Item = (Self::Move, Position)> {
        HeapOptions { game: self, moves: self.moves_in(from.heaps()[0]), from, heap: 0 }
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    /// Sorts the heaps, and drops the empty ones.
    fn canonical(&self, at: Position) -> Position {
        at.sorted(|size| size > 0)
    }

    /// Each heap that has coins.
    fn parts(&self, at: Position) -> impl Iterator<Item = Position> {
        at.into_single_heaps(|size| size > 0)
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }

    fn allocated_bytes(&self, at: &Position) -> usize {
        at.allocated_bytes()
    }

    fn referee_moves(&self, at: &Position) -> impl Iterator<Item = Self::Move> {
        at.heaps().iter().enumerate().flat_map(|(heap, &size)| {
            self.moves_in(size).into_iter().flatten().map(move |left| (heap, left))
        })
    }

    fn referee_play(&self, at: &mut Position, (heap, left): Self::Move) -> Result<(), MoveError> {
        let last = at.heaps().len() - 1;
        let found =
            at.heaps().get(heap).ok_or(MoveError::NoSuchHeap { heap, last }).and_then(|&size| {
                let moves = self.moves_in(size).ok_or(MoveError::EmptyHeap { heap })?;
                find_option(moves, |legal| legal.as_ref() == left.as_ref())
            });
        match found {
            Ok(_) => {
                at.replace(heap, left.as_ref());
                Ok(())
            }
            Err(_) if self.referee_moves(at).next().is_none() => Err(MoveError::GameOver),
            // It is only this heap that has no move.
            Err(MoveError::GameOver) => Err(MoveError::NotAnOption),
            Err(refusal) => Err(refusal),
        }
    }

    /// The size of a single heap.
    #[inline(always)]
    fn index(&self, at: &Position) -> Option<usize> {
        at.as_single()?.try_into().ok()
    }

    #[inline]
    fn is_heap_game(&self, _: Internal) -> bool {
        true
    }

    /// A rule may lead back to its own heap.
    #[inline]
    fn parts_always_end(&self, _: Internal) -> bool {
        false
    }

    #[inline]
    fn options_in_parts(
        &self,
        heap: Position,
        _: Internal,
    ) -> impl Iterator<Item = impl Iterator<Item = Position>> {
        (self.rule)(heap.heaps()[0]).into_iter().map(heaps_left)
    }
}

impl<F> fmt::Debug for HeapGame<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeapGame").field("convention", &self.convention).finish_non_exhaustive()
    }
}

/// The options of a whole position, heap after heap. It is a type of its own for its `size_hint`.
struct HeapOptions<'a, F, Moves> {
    game: &'a HeapGame<F>,
    from: Position,
    heap: usize,
    /// The moves in that heap that are still to come.
    moves: Option<Moves>,
}

impl<F: Fn(u64) -> I, I: IntoIterator<Item: AsRef<[u64]>>> Iterator
    for HeapOptions<'_, F, I::IntoIter>
{
    type Item = ((usize, I::Item), Position);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(left) = self.moves.as_mut().and_then(Iterator::next) {
                let next = self.from.replaced(self.heap, left.as_ref());
                return Some(((self.heap, left), next));
            }
            self.moves = self.game.moves_in(*self.from.heaps().get(self.heap + 1)?);
            self.heap += 1;
        }
    }

    /// Tells the limits of moves that the rule has collected.
    fn size_hint(&self) -> (usize, Option<usize>) {
        let collected = self.moves.as_ref().filter(|_| mem::needs_drop::<I::IntoIter>());
        (collected.map_or(0, |moves| moves.size_hint().0), None)
    }
}
