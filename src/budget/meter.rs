//! Counting the work and the memory of one call against its [`Limits`].

use super::Limits;
use crate::error::SolveError;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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
pub(crate) const TICKS_PER_STEP: u64 = 64;
/// A call gets so many more ticks for each byte of its position. Every retry has to read the
/// position again, and would otherwise spend its steps on that if the heaps were many.
const TICKS_PER_BYTE_ASKED: u64 = 16;

/// The ticks that a call has spent, and the bytes that its solver holds.
///
/// Work is reported with [`spend`](Self::spend), in rough counts that decide when a call stops and
/// never an answer. A loop calls [`check`](Self::check) between two pieces of work, each of which
/// leaves something that the next call can use. A check passes as long as nothing has been spent,
/// even with a limit of 0, so a loop that checks first and spends afterwards gets ahead in every
/// call.
#[derive(Debug)]
pub(crate) struct Meter {
    pub(crate) limits: Limits,
    spent: u64,
    allowed: u64,
    /// The sum of all leases. It is made with the first, as many solvers never need one.
    total: Option<Total>,
    /// Whether an `OutOfMemory` would make the workspace clear what other questions have left, and
    /// start the call again. An algorithm should then return that error, and not make do with less.
    pub(crate) may_start_afresh: bool,
}

impl Meter {
    /// A meter with no leases, at the start of a call.
    pub(crate) fn new(limits: Limits) -> Self {
        let allowed = limits.steps.saturating_mul(TICKS_PER_STEP);
        Self { limits, spent: 0, allowed, total: None, may_start_afresh: false }
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(Limits::unlimited())
    }

    /// Starts another call, about a position that owns `asked_bytes`.
    pub(super) fn start_call(&mut self, asked_bytes: usize) {
        let for_reading = TICKS_PER_BYTE_ASKED.saturating_mul(asked_bytes as u64);
        self.allowed = self.limits.steps.saturating_mul(TICKS_PER_STEP).saturating_add(for_reading);
        self.spent = 0;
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

    #[inline]
    pub(super) fn held(&self) -> usize {
        self.total.as_ref().map_or(0, |total| total.load(Relaxed))
    }

    /// Fails unless there is room for `bytes` more.
    #[inline]
    pub(crate) fn fits(&self, bytes: usize) -> Result<(), SolveError> {
        match self.held().checked_add(bytes) {
            Some(needed) if needed <= self.limits.memory => Ok(()),
            _ => Err(self.out_of_memory()),
        }
    }

    /// A number of items in 31 bits. Tables have room for 32, and some use the top one as a tag.
    #[inline]
    pub(crate) fn index_in_31_bits(&self, items: usize) -> Result<u32, SolveError> {
        i32::try_from(items).map(|items| items as u32).map_err(|_| self.out_of_memory())
    }
}

/// The clones of a solver's containers have no leases. So its cloned meter has a total of its own,
/// which counts their bytes until the workspace is cleared.
impl Clone for Meter {
    fn clone(&self) -> Self {
        Self { total: self.total.as_ref().map(|_| Total::new(self.held().into())), ..*self }
    }
}

/// It is atomic only so that a solver is `Send` and `Sync`. All its leases lie in one solver, so no
/// two threads change it at once.
#[cfg(target_has_atomic = "ptr")]
type Total = alloc::sync::Arc<AtomicUsize>;
#[cfg(not(target_has_atomic = "ptr"))]
type Total = alloc::rc::Rc<AtomicUsize>;

/// A share of the bytes that a solver holds, which is given back when it is dropped.
#[derive(Debug, Default)]
pub(crate) struct Lease {
    total: Option<Total>,
    bytes: usize,
}

impl Lease {
    pub(crate) const NONE: Self = Self { total: None, bytes: 0 };

    pub(crate) const fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub(crate) fn grow(&mut self, bytes: usize, meter: &mut Meter) -> Result<(), SolveError> {
        if bytes > 0 {
            meter.fits(bytes)?;
            let total =
                self.total.get_or_insert_with(|| meter.total.get_or_insert_default().clone());
            total.store(total.load(Relaxed) + bytes, Relaxed);
            self.bytes += bytes;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn shrink(&mut self, bytes: usize) {
        if let Some(total) = &self.total {
            let bytes = bytes.min(self.bytes);
            total.store(total.load(Relaxed) - bytes, Relaxed);
            self.bytes -= bytes;
        }
    }
}

impl Drop for Lease {
    #[inline]
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

/// A clone belongs to another solver, or to the user, so it has no share in this total.
impl Clone for Lease {
    fn clone(&self) -> Self {
        Self::NONE
    }
}
