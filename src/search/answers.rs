//! The positions that a search has met, and what it knows about each.

use crate::{
    error::SolveError,
    index::Index,
    limits::{Budget, bytes_of},
};
use alloc::vec::Vec;
use core::hash::Hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    /// The search is inside this position now, so meeting it again is a cycle.
    OnPath,
    Answered(u32),
}

/// A map from positions to their status. Entries are numbered, so that a search can hold a
/// number where it would otherwise hold a second copy of the position.
#[derive(Clone, Debug)]
pub(crate) struct Answers<P> {
    entries: Vec<(P, Status)>,
    index: Index,
    owned_by_positions: usize,
}

impl<P> Default for Answers<P> {
    fn default() -> Self {
        Self { entries: Vec::new(), index: Index::default(), owned_by_positions: 0 }
    }
}

impl<P> Answers<P> {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.entries) + self.index.bytes() + self.owned_by_positions
    }

    pub(super) fn position(&self, entry: u32) -> &P {
        &self.entries[entry as usize].0
    }

    pub(super) fn status(&mut self, entry: u32) -> &mut Status {
        &mut self.entries[entry as usize].1
    }
}

impl<P: Eq + Hash> Answers<P> {
    /// The entry of `position`, which owns `owned` bytes. A new entry is open.
    /// The caller holds `elsewhere` more bytes of the budget's memory.
    pub(super) fn entry(
        &mut self,
        position: P,
        owned: usize,
        elsewhere: usize,
        budget: &Budget,
    ) -> Result<u32, SolveError> {
        let hash = self.index.hash(&position);
        if let Some(entry) = self.index.find(hash, |entry| *self.position(entry) == position) {
            return Ok(entry);
        }
        let entry = u32::try_from(self.len()).map_err(|_| budget.out_of_memory())?;
        let elsewhere = elsewhere.saturating_add(owned);
        let in_use = self.bytes().saturating_add(elsewhere);
        budget.make_room(&mut self.entries, 1, in_use)?;
        let in_use = self.bytes().saturating_add(elsewhere);
        self.index.insert(hash, entry, in_use, budget)?;
        self.entries.push((position, Status::Open));
        self.owned_by_positions += owned;
        Ok(entry)
    }
}
