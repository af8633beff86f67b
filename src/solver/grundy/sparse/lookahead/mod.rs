//! What the heaps below a block already tell about the heaps in it. **Optional reading.**
//!
//! The rest of the filler asks, for one heap, which values it reaches. This turns the question
//! round, and asks for one value which heaps of the block reach it.
//!
//! Fix a take, one part and the value. The other part must then have one certain value, the xor of
//! the fixed part's and the wanted one. It also lies a fixed *distance* below the heap: the take
//! plus the part. So keep a bitmap of the heaps that have each value. Then one read of 64 bytes, a
//! *probe*, finds all the heaps of the block that reach the value with this take and part.
//!
//! In Kayles, fix the take 1, the part 3 and the value 7. A heap of 3 has the value 3, so the other
//! part must have the value 4, as the heaps 5, 9 and 12 do. The distance is 4, so the heaps 9, 13
//! and 16 reach 7.
//!
//! A probe sees only other parts below the block, whose values are known when it starts. The
//! greatest distance that the bitmaps allow is their *depth*.
//!
//! Two kinds of part are worth probing with:
//!
//! - **Rare heaps**, in place of marking them. A mark serves all values for one heap, and a probe
//!   one value for all heaps, so probes win if few values matter. Those are the *recent* values,
//!   which have been the mex in the last few blocks. A value that is not recent is nearly always
//!   reached in some other way. Where it is not, [`Lookahead::delegated_split_reaches`] tries the
//!   rare heaps one by one.
//! - **Witnesses**, in place of scans: parts that have reached the value before.
//!
//! # Reading order
//!
//! 1. `bitmaps` is the data, and one probe.
//! 2. `prober` makes all the probes for one value, and `block` turns the answers for all values
//!    round again, for the filler to read heap by heap.
//! 3. This file does that for each block.
//! 4. `plan` chooses the depth, and `witnesses` the witnesses. Those are choices of speed, but the
//!    plan also keeps probes off equal parts, and delegates nothing if the takes lie far apart.

mod bitmaps;
mod block;
mod plan;
mod prober;
mod witnesses;

pub(super) use block::BLOCK;

use super::{rare_heaps::RareHeaps, scan::Scanner};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    solver::grundy::{take_list::TakeList, values::Nimber},
};
use block::Reached;
use plan::{Plan, allowance};
use prober::Prober;
use witnesses::Witnesses;

/// Finds values that the heaps of a block reach. It promises two things:
///
/// 1. All that [`reached`](Self::reached) reports is reached by a legal split.
/// 2. It answers for the *delegated* splits: those with one of the
///    [first few](Self::rare_heaps_delegated) rare heaps as a part, whose other part is below the
///    block. If one reaches a common value, `reached` reports that value, or else
///    [`delegated_split_reaches`](Self::delegated_split_reaches) does.
///
/// Until it starts, and in games where it would not pay, it reports nothing and is delegated
/// nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookahead {
    /// `None` while the look-ahead is not in use.
    prober: Option<Prober>,
    /// The length of the table at which the prober is made anew, to look further back.
    due_at: usize,
    /// The witnesses outlast a prober, as they take long to learn.
    witnesses: Witnesses,
    /// The answers for the present block.
    reached: Reached,
    block_start: usize,
}

impl Lookahead {
    /// Word `index` of a set of values that `heap`, which is in the block, reaches.
    #[inline]
    pub(super) fn reached(&self, heap: usize, index: usize) -> u64 {
        if self.prober.is_none() { 0 } else { self.reached.word(heap - self.block_start, index) }
    }

    /// How many of the first rare heaps it answers for in this block.
    #[inline]
    pub(super) fn rare_heaps_delegated(&self) -> usize {
        self.prober.as_ref().map_or(0, |prober| prober.rare_probes.len())
    }

    /// Whether a delegated split of the heap after `values` reaches a common `value`, which
    /// [`reached`](Self::reached) has not reported. It may say so of other legal splits too.
    #[inline]
    pub(super) fn delegated_split_reaches<N: Nimber>(
        &mut self,
        values: &[N],
        value: usize,
        rare: &[u32],
        takes: &TakeList,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        // A recent value has been probed with every delegated heap.
        if self.prober.as_ref().is_none_or(|prober| prober.is_recent(value)) {
            return Ok(false);
        }
        let parts = &rare[..self.rare_heaps_delegated()];
        let Some(take) = take_that_reaches(values, N::from_index(value), parts, takes, meter)
        else {
            return Ok(false);
        };
        self.note_miss(value, values.len(), take, meter)?;
        Ok(true)
    }

    /// Notes that `heap` reaches `value` by a split with this take, which no probe had shown.
    #[inline]
    pub(super) fn note_miss(
        &mut self,
        value: usize,
        heap: usize,
        take: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if self.prober.is_none() {
            return Ok(());
        }
        self.witnesses.note_miss(value, heap, take, meter)
    }

    /// Makes the next block start with a new prober. It must be called when the space changes.
    pub(super) fn start_again(&mut self) {
        self.due_at = 0;
    }

    /// Probes for the [`BLOCK`] heaps after `values`. It must be called for each block in turn.
    pub(super) fn start_block<N: Nimber>(
        &mut self,
        values: &[N],
        value_bound: usize,
        rare: &RareHeaps,
        takes: &TakeList,
        scanner: &mut Scanner,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.block_start = values.len();
        let mut is_due = values.len() >= self.due_at;
        if let Some(prober) = self.prober.as_mut().filter(|_| !is_due) {
            prober.advance(values, rare, meter)?;
            // The witnesses may grow into what the rest leaves of the allowance.
            match allowance(values).checked_sub(rare.bytes() + prober.bitmaps.bytes()) {
                Some(room) => {
                    scanner.get_ready(values, self.witnesses.depth(), meter)?;
                    self.witnesses.learn(values, room, scanner, meter)?;
                }
                // New values have needed too many bitmaps, so those must become shorter.
                None => is_due = true,
            }
        }
        if is_due {
            self.renew(values, value_bound, rare, takes, meter)?;
        }
        let Some(prober) = &self.prober else { return Ok(()) };
        self.reached.fill(value_bound, meter, |value, meter| {
            prober.heaps_reaching(value, self.witnesses.of(value), takes, meter)
        })
    }

    /// Replaces the prober by one that suits the table as it is now, or by none.
    fn renew<N: Nimber>(
        &mut self,
        values: &[N],
        value_bound: usize,
        rare: &RareHeaps,
        takes: &TakeList,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.prober = None;
        // The next try waits until the table has grown by a quarter or a half, so that all of them
        // together cost a constant for each heap.
        let Some(plan) = Plan::new(values, value_bound, rare, takes) else {
            self.witnesses = Witnesses::default();
            self.due_at = values.len().saturating_add(values.len() / 4);
            return Ok(());
        };
        self.due_at = values.len().saturating_add(values.len() / 2);
        // Old witnesses might otherwise read further back than the new bitmaps go.
        if plan.witness_depth < self.witnesses.depth() {
            self.witnesses = Witnesses::default();
        }
        self.witnesses.deepen(value_bound, plan.witness_depth, meter)?;
        self.prober = Some(Prober::new(values, value_bound, rare, takes, plan, meter)?);
        Ok(())
    }
}

/// A take with which the heap after `values` reaches `value`, by a split with one of `parts`.
#[inline(never)]
fn take_that_reaches<N: Nimber>(
    values: &[N],
    value: N,
    parts: &[u32],
    takes: &TakeList,
    meter: &mut Meter,
) -> Option<usize> {
    takes.fitting(values.len()).find(|take| {
        let total = values.len() - take;
        meter.spend(Work::Access, parts.len());
        parts.iter().any(|&part| values[part as usize] ^ values[total - part as usize] == value)
    })
}
