use crate::{error::SolveError, limits::Limits};
use alloc::vec::Vec;
use hashbrown::HashTable;

/// Work is metered in ticks. One tick is about one read of a table that is in the cache.
const TICKS_PER_STEP: u64 = 64;

/// What is left of the [`Limits`] during one call.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    ticks: u64,
    memory: usize,
    /// While this holds, running out of steps does not stop the work yet.
    owes_progress: bool,
}

impl Budget {
    pub(crate) fn new(limits: Limits) -> Self {
        let ticks = limits.steps.saturating_mul(TICKS_PER_STEP);
        Self { limits, ticks, memory: limits.memory, owes_progress: false }
    }

    /// For work that cannot be resumed, and so must not be cut into short calls.
    pub(crate) fn at_least_default(limits: Limits) -> Self {
        Self::new(limits.with_steps(limits.steps.max(Limits::default().steps)))
    }

    pub(crate) fn spend(&mut self, ticks: usize) {
        self.ticks = self.ticks.saturating_sub(ticks as u64);
    }

    /// Fails once the steps are used up.
    pub(crate) fn check_steps(&self) -> Result<(), SolveError> {
        if self.ticks == 0 && !self.owes_progress {
            return Err(SolveError::OutOfSteps { limit: self.limits.steps });
        }
        Ok(())
    }

    /// Lets the work go on until it has something to keep. Work that must retrace its way to
    /// where it stopped would otherwise never get past that point in short calls.
    pub(crate) fn insist_on_progress(&mut self) {
        self.owes_progress = true;
    }

    pub(crate) fn note_progress(&mut self) {
        self.owes_progress = false;
    }

    /// Fails unless `bytes` in all are allowed.
    pub(crate) fn check_memory(&self, bytes: usize) -> Result<(), SolveError> {
        if bytes > self.memory {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    pub(crate) fn out_of_memory(&self) -> SolveError {
        SolveError::OutOfMemory { limit: self.limits.memory }
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    /// Runs `work` on at most `ticks` and `memory` of this budget.
    pub(crate) fn share<T>(
        &mut self,
        ticks: u64,
        memory: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let ticks = ticks.min(self.ticks);
        let mut share = Self { ticks, memory: memory.min(self.memory), ..self.clone() };
        let result = work(&mut share);
        self.ticks -= ticks - share.ticks;
        result
    }

    /// Takes `bytes` that something else holds out of the memory allowed.
    pub(crate) fn set_aside(&mut self, bytes: usize) {
        self.memory = self.memory.saturating_sub(bytes);
    }

    /// Makes room for `extra` more items, given that `in_use` bytes are held, `items` included.
    pub(crate) fn make_room<T>(
        &self,
        items: &mut Vec<T>,
        extra: usize,
        in_use: usize,
    ) -> Result<(), SolveError> {
        if items.capacity() - items.len() >= extra {
            return Ok(());
        }
        self.reserve(items, items.len().saturating_add(extra.max(items.len())), in_use)
    }

    /// Makes room for `len` items in all, given that `in_use` bytes are held, `items` included.
    pub(crate) fn reserve<T>(
        &self,
        items: &mut Vec<T>,
        len: usize,
        in_use: usize,
    ) -> Result<(), SolveError> {
        if items.capacity() >= len {
            return Ok(());
        }
        // While a vector moves, the old block and the new one both exist.
        self.check_memory(in_use.saturating_add(len.saturating_mul(size_of::<T>())))?;
        items.try_reserve_exact(len - items.len()).map_err(|_| self.out_of_memory())
    }

    /// Makes room for one more item, given that `in_use` bytes are held, `table` included.
    pub(crate) fn make_table_room<T>(
        &self,
        table: &mut HashTable<T>,
        in_use: usize,
        hash: impl Fn(&T) -> u64,
    ) -> Result<(), SolveError> {
        let is_full = table.len() == table.capacity();
        let new_block = if is_full { 2 * table.allocation_size() } else { 0 };
        self.check_memory(in_use.saturating_add(new_block))?;
        table.try_reserve(1, hash).map_err(|_| self.out_of_memory())
    }
}

/// The bytes that a vector holds.
pub(crate) fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
