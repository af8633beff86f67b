//! Counting the work and the memory of one call against its [`Limits`].

use super::Limits;
use crate::error::SolveError;
use alloc::vec::Vec;
use hashbrown::HashTable;

/// What work costs, in *ticks*. A tick is meant to be about one cycle of a processor, so that a
/// step takes about as long in every algorithm. The `giving_up` benchmark shows how well it does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    /// One item of a pass over a table.
    Read = 1,
    /// A read or a write at an index that had to be worked out.
    Access = 3,
    /// A few accesses, and a branch on the result.
    Test = 16,
    /// A look-up in a hash table, with the making of its key.
    Lookup = 100,
    /// A new entry of a hash table, with its share of the table's growth.
    Insert = 300,
}

/// A step, the unit of [`Limits`], is coarser than a tick so that its numbers stay readable.
const TICKS_PER_STEP: u64 = 64;
/// A call gets so many more ticks for each byte of its position. Every retry has to read the
/// position again, and would otherwise spend its steps on that if the heaps were many.
const TICKS_PER_BYTE_ASKED: u64 = 16;

/// The ticks that a call has spent, and the bytes that its solver holds.
///
/// **Work** is reported with [`spend`](Self::spend). A loop calls [`check`](Self::check) between
/// two pieces of work, each of which leaves something that the next call can use. A check passes as
/// long as nothing has been spent, even with a limit of 0, so a loop that checks first and spends
/// afterwards gets ahead in every call.
///
/// **Memory** is booked before it is allocated, mostly by growing a collection through
/// [`push`](Self::push) and its kin. Booked bytes are of two kinds.
///
/// - *Lasting* bytes hold what a solver knows. They stay booked from call to call, until they are
///   [released](Self::release) or their [`Account`](super::Account) is closed.
/// - Bytes booked [for the question](Self::for_question) hold its progress. The workspace adds them
///   up over all retries, and releases them at once when the question ends.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    limits: Limits,
    spent: u64,
    allowed: u64,
    held: usize,
    /// How far the question's bytes have grown in this call. They may also shrink, so this is a
    /// difference modulo 2^64, which comes out right when it is added to the earlier total.
    question_growth: usize,
    /// Whether an `OutOfMemory` would make the workspace clear what other questions have left, and
    /// start the call again. An algorithm should then return that error, and not make do with less.
    pub(crate) may_start_afresh: bool,
}

impl Meter {
    /// A meter for a question whose position owns `asked_bytes`, put to a solver that has `held`
    /// so many bytes.
    pub(crate) fn new(limits: Limits, asked_bytes: usize, held: usize) -> Self {
        let for_reading = TICKS_PER_BYTE_ASKED.saturating_mul(asked_bytes as u64);
        let allowed = limits.steps.saturating_mul(TICKS_PER_STEP).saturating_add(for_reading);
        Self { limits, spent: 0, allowed, held, question_growth: 0, may_start_afresh: false }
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

    #[inline]
    pub(crate) fn has_steps(&self) -> bool {
        self.spent <= self.allowed
    }

    /// Fails once the steps are used up.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), SolveError> {
        if !self.has_steps() {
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

    /// Runs `work`, whose bookings are given back when the question ends. Use it wherever the
    /// progress of a question grows or shrinks.
    #[inline]
    pub(crate) fn for_question<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut change = 0;
        let result = self.recording(&mut change, work);
        self.question_growth = self.question_growth.wrapping_add(change);
        result
    }

    /// Runs `work`, and adds to `bytes` what it books, apart from what it books for the question.
    #[inline]
    pub(super) fn recording<T>(
        &mut self,
        bytes: &mut usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        // All that is held is either lasting or for the question. Only the difference of two such
        // readings matters, so it does no harm that each of them may wrap.
        let lasting = |meter: &Self| meter.held.wrapping_sub(meter.question_growth);
        let before = lasting(self);
        let result = work(self);
        *bytes = bytes.wrapping_add(lasting(self).wrapping_sub(before));
        result
    }

    pub(crate) fn held(&self) -> usize {
        self.held
    }

    pub(super) fn question_growth(&self) -> usize {
        self.question_growth
    }

    /// A number of items in 31 bits. Tables have room for 32, and some use the top one as a tag.
    #[inline]
    pub(crate) fn index_in_31_bits(&self, items: usize) -> Result<u32, SolveError> {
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
        self.reserve_total(items, items.len().saturating_add(items.len().max(least)))
    }

    /// Makes room for `capacity` items in all, and no more.
    #[inline(never)]
    pub(crate) fn reserve_total<T>(
        &mut self,
        items: &mut Vec<T>,
        capacity: usize,
    ) -> Result<(), SolveError> {
        let before = items.capacity();
        if capacity > items.capacity() {
            // While a vector moves, the old block and the new one both exist.
            self.fits(capacity.saturating_mul(size_of::<T>()))?;
            items.try_reserve_exact(capacity - items.len()).map_err(|_| self.out_of_memory())?;
        }
        self.hold((items.capacity() - before) * size_of::<T>())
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
            // A table doubles, and its first allocation has 16 slots.
            self.fits((2 * before).max(16 * size_of::<T>() + 64))?;
            table.try_reserve(table.len().max(8), &hash).map_err(|_| self.out_of_memory())?;
            self.hold(table.allocation_size() - before)?;
        }
        table.insert_unique(hash(&item), item, hash);
        Ok(())
    }
}
