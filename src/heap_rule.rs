//! What the heap games of this crate tell a search beyond what any `Game` does.

use core::{convert::Infallible, iter};

/// No other crate can name this, so none can call or override a method that takes it.
#[derive(Clone, Copy, Debug)]
pub struct Internal;

/// A game whose parts are its heaps, and whose canonical form only tidies them.
pub trait HeapRule<P> {
    fn single(&self, size: u64) -> P;

    fn heaps<'a>(&self, at: &'a P) -> &'a [u64];

    /// The heaps that each move leaves of one, in any order. Zeros do not count.
    fn leavings(&self, size: u64) -> impl Iterator<Item: AsRef<[u64]>>;
}

/// The rule of a game that has none.
impl<P> HeapRule<P> for Infallible {
    fn single(&self, _: u64) -> P {
        match *self {}
    }

    fn heaps<'a>(&self, _: &'a P) -> &'a [u64] {
        match *self {}
    }

    fn leavings(&self, _: u64) -> impl Iterator<Item: AsRef<[u64]>> {
        iter::empty::<[u64; 0]>()
    }
}
