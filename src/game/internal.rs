//! The token of the hidden methods of `Game`, by which this crate's heap games are searched faster.

use crate::{game::Game, position::Position};

/// No other crate can name this, so none can call or override a method that takes it.
#[derive(Clone, Copy, Debug)]
pub struct Internal;

/// The size of a `part`, if it is a heap. One that is too large for an index counts as the largest.
#[inline(always)]
pub(crate) fn coins<G: Game>(game: &G, part: &G::Position) -> Option<u64> {
    game.is_heap_game(Internal).then(|| game.index(part).map_or(u64::MAX, |coins| coins as u64))
}

/// The parts that a move leaves of one heap: those of the `heaps` that have coins.
#[inline(always)]
pub(crate) fn heaps_left(heaps: impl AsRef<[u64]>) -> impl Iterator<Item = Position> {
    let sizes = (0..heaps.as_ref().len()).map(move |heap| heaps.as_ref()[heap]);
    sizes.filter(|&size| size > 0).map(Position::single)
}
