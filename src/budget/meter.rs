//! Counting the work and the memory of one call against its [`Limits`].

use crate::{budget::Limits, error::SolveError};
use alloc::vec::Vec;
use hashbrown::HashTable;

/// What work costs, in ticks. A tick is about one cycle of a processor.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    /// One item of a pass over a table.
    Read = 1,
    /// A read or a write at a place that had to be worked out.
    Access = 3,
    /// A few of those, and a branch on the result.
    Test = 16,
    /// A look-up in a hash table, with the making of its key.
    Lookup = 100,
    /// A new position or set, with its share of the table's growth.
    Insert = 300,
}

const TICKS_PER_STEP: u64 = 64;
/// Well above the cost of reading a question, so that its retries are spent on new work.
const TICKS_PER_BYTE_ASKED: u64 = 16;

/// Something that holds memory from one call to the next.
pub(crate) trait Footprint {
    fn bytes(&self) -> usize;
}

impl<T> Footprint for Vec<T> {
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

/// The ticks that a call has spent, and the bytes that its solver holds.
///
/// A loop calls [`check`](Self::check) between two pieces of work, each of which leaves something
/// that the next call can use. Finding the way back to such a point spends nothing. So the first
/// check of a call passes, and every call gets ahead.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    limits: Limits,
    spent: u64,
    allowed: u64,
    held: usize,
    /// Whether some of what is held may be left from other questions.
    pub(crate) has_leftovers: bool,
}

impl Meter {
    /// A meter for a question of `asked` bytes, put to a solver that holds `held`.
    pub(crate) fn new(limits: Limits, asked: usize, held: usize) -> Self {
        let for_reading = TICKS_PER_BYTE_ASKED.saturating_mul(asked as u64);
        let allowed = limits.steps.saturating_mul(TICKS_PER_STEP).saturating_add(for_reading);
        Self { limits, spent: 0, allowed, held, has_leftovers: false }
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(Limits::unlimited(), 0, 0)
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: Work, count: usize) {
        self.spent = self.spent.saturating_add((work as u64).saturating_mul(count as u64));
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Fails once the steps are used up.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), SolveError> {
        if self.spent > self.allowed {
            return Err(SolveError::OutOfSteps { limit: self.limits.steps });
        }
        Ok(())
    }

    /// Runs `work` as if the steps were used up after `ticks` more.
    pub(crate) fn at_most<T>(&mut self, ticks: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let allowed = self.allowed;
        self.allowed = allowed.min(self.spent.saturating_add(ticks));
        let result = work(self);
        self.allowed = allowed;
        result
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.limits.memory
    }

    pub(crate) fn out_of_memory(&self) -> SolveError {
        SolveError::OutOfMemory { limit: self.limits.memory }
    }

    /// Fails unless there is room for `bytes` more.
    #[inline]
    pub(crate) fn fits(&self, bytes: usize) -> Result<(), SolveError> {
        if self.held.saturating_add(bytes) > self.limits.memory {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), SolveError> {
        self.fits(bytes)?;
        self.held = self.held.saturating_add(bytes);
        Ok(())
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Frees all that `thing` holds.
    pub(crate) fn clear<T: Footprint + Default>(&mut self, thing: &mut T) {
        self.release(core::mem::take(thing).bytes());
    }

    /// A number of items in 32 bits, which is all that tables have room for.
    #[inline]
    pub(crate) fn number(&self, items: usize) -> Result<u32, SolveError> {
        i32::try_from(items).map(|items| items as u32).map_err(|_| self.out_of_memory())
    }

    #[inline]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), SolveError> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Adds `count` copies of `item`.
    pub(crate) fn extend<T: Clone>(
        &mut self,
        items: &mut Vec<T>,
        count: usize,
        item: T,
    ) -> Result<(), SolveError> {
        self.reserve(items, count)?;
        items.resize(items.len() + count, item);
        Ok(())
    }

    /// Makes room for `extra` more items.
    #[inline]
    pub(crate) fn reserve<T>(
        &mut self,
        items: &mut Vec<T>,
        extra: usize,
    ) -> Result<(), SolveError> {
        if items.capacity() - items.len() >= extra {
            return Ok(());
        }
        let least = (256 / size_of::<T>().max(1)).max(extra);
        self.grow_to(items, items.len().saturating_add(items.len().max(least)))
    }

    /// Makes room for `capacity` items in all, and no more.
    #[inline(never)]
    pub(crate) fn grow_to<T>(
        &mut self,
        items: &mut Vec<T>,
        capacity: usize,
    ) -> Result<(), SolveError> {
        let before = items.bytes();
        if capacity > items.capacity() {
            // While a vector moves, the old block and the new one both exist.
            self.fits(capacity.saturating_mul(size_of::<T>()))?;
            items.try_reserve_exact(capacity - items.len()).map_err(|_| self.out_of_memory())?;
        }
        self.hold(items.bytes() - before)
    }

    /// Adds an item that is not in `table` yet.
    #[inline]
    pub(crate) fn insert<T>(
        &mut self,
        table: &mut HashTable<T>,
        item: T,
        hash: impl Fn(&T) -> u64,
    ) -> Result<(), SolveError> {
        if table.len() == table.capacity() {
            let before = table.allocation_size();
            self.fits(2 * before)?;
            table.try_reserve(table.len().max(8), &hash).map_err(|_| self.out_of_memory())?;
            self.hold(table.allocation_size() - before)?;
        }
        table.insert_unique(hash(&item), item, hash);
        Ok(())
    }
}
