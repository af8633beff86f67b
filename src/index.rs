//! Finding items by content when they are stored by number.

use crate::{
    budget::{Map, Meter},
    error::SolveError,
};
use core::hash::Hash;

/// A hash table of numbers. Its owner keeps the items themselves in a list, often end to end in one
/// vector, and tells [`find`](Self::find) how to compare the item that has a number.
///
/// Each number is filed under the hash of its item, so that growing never has to read an item.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index(Map<u32, u32>);

impl Index {
    #[inline]
    pub(crate) fn hash(&self, item: impl Hash) -> u32 {
        self.0.hash(item) as u32
    }

    #[inline]
    pub(crate) fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        self.0.find(&hash, is_it)
    }

    #[inline]
    pub(crate) fn insert(
        &mut self,
        hash: u32,
        number: u32,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.0.insert(hash, number, meter)
    }
}
