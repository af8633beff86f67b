//! Finding items by content when they are stored by number.

use crate::{budget::Meter, error::SolveError};
use core::hash::{BuildHasher, Hash};
use hashbrown::{DefaultHashBuilder, HashTable};

/// A hash table of numbers. Its owner keeps the items themselves in a list, often end to end in one
/// vector, and tells [`find`](Self::find) how to compare the item that has a number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// Each number with its hash, so that growing never has to read an item.
    entries: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl Index {
    #[inline]
    pub(crate) fn hash(&self, item: impl Hash) -> u32 {
        self.hasher.hash_one(item) as u32
    }

    #[inline]
    pub(crate) fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let found =
            self.entries.find(widen(hash), |&(number, other)| other == hash && is_it(number));
        found.map(|&(number, _)| number)
    }

    #[inline]
    pub(crate) fn insert(
        &mut self,
        hash: u32,
        number: u32,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        meter.insert(&mut self.entries, (number, hash), |&(_, hash)| widen(hash))
    }
}

/// The table reads both ends of a 64-bit hash, so this spreads 32 bits over all of it (Fibonacci
/// hashing).
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
