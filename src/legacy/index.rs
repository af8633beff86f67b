//! Finding items by content when they are stored by number.

use crate::{error::SolveError, limits::Budget};
use core::hash::{BuildHasher, Hash};
use hashbrown::{DefaultHashBuilder, HashTable};

/// A hash index over numbered items that its owner stores.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// Each number with its hash, so that growing never has to read an item.
    entries: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl Index {
    pub(crate) fn bytes(&self) -> usize {
        self.entries.allocation_size()
    }

    pub(crate) fn hash(&self, item: impl Hash) -> u32 {
        self.hasher.hash_one(item) as u32
    }

    pub(crate) fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let found =
            self.entries.find(widen(hash), |&(number, other)| other == hash && is_it(number));
        found.map(|&(number, _)| number)
    }

    /// Adds a new item, given that `in_use` bytes are held, this index included.
    pub(crate) fn insert(
        &mut self,
        hash: u32,
        number: u32,
        in_use: usize,
        budget: &Budget,
    ) -> Result<(), SolveError> {
        let rehash = |&(_, hash): &(u32, u32)| widen(hash);
        budget.make_table_room(&mut self.entries, in_use, rehash)?;
        self.entries.insert_unique(widen(hash), (number, hash), rehash);
        Ok(())
    }
}

/// The table reads both ends of a 64-bit hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
