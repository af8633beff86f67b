//! The types of the hidden methods of `Game`, by which this crate's heap games are searched faster.

use crate::position::Position;
use core::iter;

/// No other crate can name this, so none can call or override a method that takes it.
#[derive(Clone, Copy, Debug)]
pub struct Internal;

/// The canonical parts of one option.
pub trait Parts: Iterator {
    /// The sizes of the parts, and maybe some zeros, if the game is one of this crate's heap games.
    fn heaps(&self) -> &[u64] {
        &[]
    }
}

impl<I, F> Parts for iter::Map<I, F> where Self: Iterator {}

/// The heaps that a move leaves of one heap. Each that has coins is a part.
pub(crate) struct HeapsLeft<H> {
    heaps: H,
    listed: usize,
}

impl<H> HeapsLeft<H> {
    #[inline(always)]
    pub(crate) fn new(heaps: H) -> Self {
        Self { heaps, listed: 0 }
    }
}

impl<H: AsRef<[u64]>> Iterator for HeapsLeft<H> {
    type Item = Position;

    #[inline(always)]
    fn next(&mut self) -> Option<Position> {
        loop {
            let size = *self.heaps.as_ref().get(self.listed)?;
            self.listed += 1;
            if size > 0 {
                return Some(Position::single(size));
            }
        }
    }
}

impl<H: AsRef<[u64]>> Parts for HeapsLeft<H> {
    #[inline(always)]
    fn heaps(&self) -> &[u64] {
        self.heaps.as_ref()
    }
}
