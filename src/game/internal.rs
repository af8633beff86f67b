//! The token of the hidden methods of `Game`, by which this crate's heap games are searched faster.

use crate::position::Position;

/// No other crate can name this, so none can call or override a method that takes it.
#[derive(Clone, Copy, Debug)]
pub struct Internal;

/// The parts that a move leaves of one heap: those of the `heaps` that have coins.
#[inline(always)]
pub(crate) fn heaps_left(heaps: impl AsRef<[u64]>) -> impl Iterator<Item = Position> {
    let sizes = (0..heaps.as_ref().len()).map(move |heap| heaps.as_ref()[heap]);
    sizes.filter(|&size| size > 0).map(Position::single)
}
