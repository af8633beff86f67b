//! The positions that a search has met, and what it knows about each.

use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    index::Index,
};
use alloc::vec::Vec;
use core::hash::Hash;

/// The value of a position, or else the set of small numbers that are known not to be its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fact(u32);

impl Fact {
    /// Only numbers below this can be ruled out one by one.
    pub(super) const SMALL: u32 = 31;
    const HAS_VALUE: u32 = 1 << Self::SMALL;

    #[inline]
    pub(super) fn of_value(value: u32) -> Self {
        debug_assert!(value < Self::HAS_VALUE);
        Self(Self::HAS_VALUE | value)
    }

    #[inline]
    pub(super) fn value(self) -> Option<u32> {
        self.0.checked_sub(Self::HAS_VALUE)
    }

    /// The same fact, and that `number` is not the value.
    #[inline]
    pub(super) fn without(self, number: u32) -> Self {
        if self.value().is_none() && number < Self::SMALL {
            Self(self.0 | 1 << number)
        } else {
            self
        }
    }

    #[inline]
    pub(super) fn rules_out(self, number: u32) -> bool {
        self.value()
            .map_or(number < Self::SMALL && self.0 >> number & 1 == 1, |value| value != number)
    }

    /// The smallest number that may be the value.
    #[inline]
    pub(super) fn least_possible(self) -> u32 {
        self.value().unwrap_or(self.0.trailing_ones())
    }
}

/// A map from positions to facts. Its entries are numbered, so that a search can hold a number
/// where it would otherwise hold a second copy of the position.
#[derive(Clone, Debug)]
pub(crate) struct Facts<P> {
    entries: Vec<(P, Fact)>,
    index: Index,
    owned_by_positions: usize,
    /// How many entries have a fact.
    known: usize,
    /// The values of single heaps once more, by size, which is far quicker to read.
    by_heap: Vec<Fact>,
    /// Whether a move has been seen to break one part into several.
    pub(super) parts_break: bool,
}

impl<P> Default for Facts<P> {
    fn default() -> Self {
        let (entries, index, by_heap) = Default::default();
        Self { entries, index, owned_by_positions: 0, known: 0, by_heap, parts_break: false }
    }
}

impl<P> Footprint for Facts<P> {
    fn bytes(&self) -> usize {
        self.entries.bytes() + self.index.bytes() + self.owned_by_positions + self.by_heap.bytes()
    }
}

impl<P> Facts<P> {
    pub(super) fn known(&self) -> usize {
        self.known
    }

    #[inline]
    pub(super) fn position(&self, entry: u32) -> &P {
        &self.entries[entry as usize].0
    }

    #[inline]
    pub(super) fn fact(&self, entry: u32) -> Fact {
        self.entries[entry as usize].1
    }

    #[inline]
    pub(super) fn learn(&mut self, entry: u32, fact: Fact) {
        let before = core::mem::replace(&mut self.entries[entry as usize].1, fact);
        self.known += usize::from(before == Fact::default() && fact != before);
    }

    /// The value of a heap that has been [noted](Self::note_heap).
    #[inline]
    pub(super) fn value_of_heap(&self, size: u64) -> Option<u32> {
        self.by_heap.get(usize::try_from(size).ok()?)?.value()
    }

    /// Notes the value of a heap, unless the array would be mostly gaps or has no room.
    #[inline]
    pub(super) fn note_heap(&mut self, size: u64, value: u32, meter: &mut Meter) {
        if size / 4 <= self.entries.len() as u64 {
            let missing = (size as usize + 1).saturating_sub(self.by_heap.len());
            if missing == 0 || meter.extend(&mut self.by_heap, missing, Fact::default()).is_ok() {
                self.by_heap[size as usize] = Fact::of_value(value);
            }
        }
    }
}

impl<P: Eq + Hash> Facts<P> {
    /// What is known about `position`, without making an entry for it.
    #[inline]
    pub(super) fn look_up(&self, position: &P) -> Fact {
        self.find(self.index.hash(position), position)
            .map_or(Fact::default(), |entry| self.fact(entry))
    }

    /// The entry of `position`, which is made if need be. The position owns `owned` bytes.
    #[inline]
    pub(super) fn entry(
        &mut self,
        position: P,
        owned: usize,
        meter: &mut Meter,
    ) -> Result<u32, SolveError> {
        let hash = self.index.hash(&position);
        match self.find(hash, &position) {
            Some(entry) => Ok(entry),
            None => self.insert(hash, position, owned, meter),
        }
    }

    #[inline]
    fn find(&self, hash: u32, position: &P) -> Option<u32> {
        self.index.find(hash, |entry| self.position(entry) == position)
    }

    fn insert(
        &mut self,
        hash: u32,
        position: P,
        owned: usize,
        meter: &mut Meter,
    ) -> Result<u32, SolveError> {
        let entry = meter.number(self.entries.len())?;
        meter.spend(Work::Insert, 1);
        meter.hold(owned)?;
        meter.reserve(&mut self.entries, 1)?;
        self.index.insert(hash, entry, meter)?;
        self.entries.push((position, Fact::default()));
        self.owned_by_positions += owned;
        Ok(entry)
    }
}
