//! `Rules` as a `Game`, for the searches and the referee.

use super::{LegalMoves, Rules};
use crate::{
    convention::Convention,
    error::MoveError,
    game::{Game, Internal, heaps_left},
    moves::Move,
    position::Position,
};
use core::iter;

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

    fn keeps_game_tree(&self) -> bool {
        true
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

    /// The size of a single heap.
    #[inline(always)]
    fn index(&self, at: &Position) -> Option<usize> {
        at.as_single()?.try_into().ok()
    }

    #[inline]
    fn is_heap_game(&self, _: Internal) -> bool {
        true
    }

    #[inline]
    fn options_in_parts(
        &self,
        heap: Position,
        _: Internal,
    ) -> impl Iterator<Item = impl Iterator<Item = Position>> {
        self.distinct_options(heap.heaps()[0]).map(|left| heaps_left(<[u64; 2]>::from(left)))
    }
}
