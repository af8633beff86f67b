//! What the heaps below a block already tell about the heaps in it. **Optional reading.**
//!
//! The rest of the engine asks, for one heap, which values it reaches. This turns the question
//! round, and asks for one value which heaps of the block reach it.
//!
//! Fix a take, one part and the value. The other part must then have one certain value, the xor of
//! those two, and it lies a fixed *distance*, the take plus the part, below the heap. So keep a
//! bitmap of the heaps that have each value (`bitmaps`). Then one read of 64 bytes, a *probe*
//! (`probes`), finds all the heaps of the block that reach the value with this take and part.
//!
//! Two kinds of part are worth probing with:
//!
//! - **Rare heaps**, in place of marking them. A mark serves all values for one heap, and a probe
//!   one value for all heaps, so probes win if few values matter. Those are the *recent* values,
//!   which have been the mex of late. A value that is not recent is nearly always reached in some
//!   other way; where it is not, [`Lookahead::finish_delegated`] tries the rare heaps one by one.
//! - **Witnesses** (`witnesses`), in place of scans: parts that have reached the value before.
//!
//! The answers are turned round again (`block`), for the engine to read heap by heap.
//!
//! Without the look-ahead, the rows of the `sequences` benchmark take up to 2.3 times as long.
//! `0.127` gains by the rare heaps, `0.16` by the witnesses, and `0.161` and Grundy's game by both.
//! Games with many values, such as `0.6` and `0.007`, gain nothing.

mod bitmaps;
mod block;
mod probes;
mod witnesses;

pub(super) use block::BLOCK;

use super::{
    super::{stage::TakeList, values::Nimber},
    scan::Scanner,
    space::RareHeaps,
};
use crate::{
    budget::{Account, Meter, Work},
    error::SolveError,
};
use alloc::vec::Vec;
use bitmaps::Bitmaps;
use block::{HeapSet, MAX_TAKE_SPREAD, Reached, add_shifted};
use probes::{Probe, Probes};
use witnesses::Witnesses;

/// Each value costs a block some work and memory, whether it is probed for or not. With more values
/// than this the look-ahead no longer gains anything, as the row for `0.007` of the `sequences`
/// benchmark already shows. Probes need it to be at most 2^16.
const MAX_VALUE_BOUND: usize = 2_048;

/// With more recent values than this, marking a rare heap is cheaper than probing with it for each.
/// In the `sequences` benchmark, a quarter of it slows `0.161` by a third, and no limit slows `0.6`
/// by a tenth.
const MAX_RECENT_VALUES: usize = 100;

/// A value is recent for so many blocks after a heap has had it. More blocks mean more probes: 10
/// slow `0.127` by a tenth in the `sequences` benchmark. With fewer, the rare heaps are more often
/// tried one by one: 1 more than doubles the steps of Grundy's game to a million.
const RECENT_BLOCKS: u8 = 4;

/// Nearly every value that is reached at all is reached with a part below so many times the bound
/// of the values. A quarter of it slows `0.16` by half in the `sequences` benchmark, and more only
/// makes the bitmaps longer.
const WITNESS_DEPTH_PER_VALUE: usize = 32;

/// The look-ahead waits until it can look so far back, beyond the largest take. Before that it has
/// too few parts to choose from to gain anything. Four times as much slows `0.127` by a fifth in
/// the `sequences` benchmark. The table then also holds the [`RECENT_BLOCKS`].
const LEAST_DEPTH: usize = 4 * BLOCK;

/// The bytes that the look-ahead and the list of rare heaps may take beside a table of `values`.
/// More would let it start earlier and look further back. This much keeps the whole engine near 4
/// bytes for each byte of a long table in the `memory` benchmark, and lets a short one start at all.
fn allowance<N>(values: &[N]) -> usize {
    let table = size_of_val(values);
    table.saturating_add(table / 4).saturating_add(table.saturating_mul(4).min(60_000))
}

/// Finds values that the heaps of a block reach. It promises two things:
///
/// 1. All that [`reached`](Self::reached) reports is reached by a legal split.
/// 2. It answers for the *delegated* splits: those with one of the
///    [first few](Self::rare_heaps_delegated) rare heaps as a part, whose other part is below the
///    block. If one reaches a common value, `reached` reports that value, or else
///    [`finish_delegated`](Self::finish_delegated) does.
///
/// Until it starts, and in games where it would not pay, it reports nothing and is delegated nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookahead {
    prober: Option<Account<Prober>>,
    /// The length of the table at which the prober is made anew, to look further back.
    due_at: usize,
    /// They outlast a prober, as they take long to learn.
    witnesses: Account<Witnesses>,
    reached: Reached,
    block_start: usize,
}

/// All that depends on the sparse space, and on how far back the look-ahead looks.
#[derive(Clone, Debug)]
struct Prober {
    bitmaps: Bitmaps,
    /// The delegated rare heaps, each as a probe with the largest take.
    rare_probes: Probes,
    /// For each value, for how many more blocks it is recent unless a heap has it again.
    recent_for: Vec<u8>,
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
    pub(super) fn finish_delegated<N: Nimber>(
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
        self.witnesses.with(meter, |it, meter| it.note_miss(value, heap, take, meter))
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
            prober.with(meter, |prober, meter| prober.advance(values, rare, meter))?;
            match allowance(values).checked_sub(rare.bytes() + prober.bytes()) {
                Some(room) => {
                    let room = room.saturating_sub(self.witnesses.bytes());
                    scanner.get_ready(values, self.witnesses.depth(), meter)?;
                    self.witnesses
                        .with(meter, |it, meter| it.learn(values, room, scanner, meter))?;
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
        if let Some(prober) = self.prober.take() {
            prober.close(meter);
        }
        // The table must grow by a share each time, so that this costs a constant for each heap.
        let Some(plan) = Plan::new(values, value_bound, rare, takes) else {
            self.witnesses.clear(meter);
            self.due_at = values.len().saturating_add(values.len() / 4);
            return Ok(());
        };
        self.due_at = values.len().saturating_add(values.len() / 2);
        if plan.witness_depth < self.witnesses.depth() {
            self.witnesses.clear(meter);
        }
        self.witnesses
            .with(meter, |it, meter| it.deepen(value_bound, plan.witness_depth, meter))?;
        let make = |meter: &mut Meter| Prober::new(values, value_bound, rare, takes, plan, meter);
        self.prober = Some(Account::open(meter, make)?);
        Ok(())
    }
}

/// The sizes of a new prober. A *depth* is the greatest distance that a probe may have.
#[derive(Clone, Copy)]
struct Plan {
    depth: usize,
    witness_depth: usize,
    probes_with_rare_heaps: bool,
    bitmaps: usize,
}

impl Plan {
    /// `None` if a look-ahead would not pay for the blocks after `values`.
    fn new<N: Nimber>(
        values: &[N],
        value_bound: usize,
        rare: &RareHeaps,
        takes: &TakeList,
    ) -> Option<Self> {
        if value_bound > MAX_VALUE_BOUND || values.len() < 2 * (LEAST_DEPTH + BLOCK) {
            return None;
        }
        let mut is_recent = [false; MAX_VALUE_BOUND];
        recent_heaps(values).iter().for_each(|value| is_recent[value.index()] = true);
        let recent_values = is_recent.iter().filter(|&&is_recent| is_recent).count();
        let probes_with_rare_heaps = recent_values <= MAX_RECENT_VALUES
            && takes.largest() - takes.least() <= MAX_TAKE_SPREAD;
        // Each common value needs a bitmap, and a few more will turn up.
        let bitmaps = recent_values + recent_values / 4 + 8;

        let for_witnesses = WITNESS_DEPTH_PER_VALUE * value_bound;
        let last_rare = rare.heaps().last().filter(|_| probes_with_rare_heaps);
        let largest_part = for_witnesses.max(last_rare.map_or(0, |&heap| heap as usize));
        let wanted = largest_part.saturating_add(takes.largest() + 7);
        // Half of the allowance is left for the witnesses and the rare heaps.
        let affordable = Bitmaps::depth_within(allowance(values) / 2 / bitmaps);
        // A probed part is then the smaller one, and never the equal one that Grundy's game bans.
        let below_half = values.len() / 2 - BLOCK;
        let depth = wanted.min(affordable).min(below_half).min(Probe::MAX_DISTANCE) / 8 * 8;

        let witness_depth = depth.min(for_witnesses + takes.largest());
        (depth >= takes.largest() + LEAST_DEPTH).then_some(Self {
            depth,
            witness_depth,
            probes_with_rare_heaps,
            bitmaps,
        })
    }
}

impl Prober {
    fn new<N: Nimber>(
        values: &[N],
        value_bound: usize,
        rare: &RareHeaps,
        takes: &TakeList,
        plan: Plan,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        meter.spend(Work::Test, plan.depth);
        let bitmaps = Bitmaps::new(values, value_bound, plan.depth, plan.bitmaps, rare, meter)?;
        let mut prober = Self { bitmaps, rare_probes: Probes::default(), recent_for: Vec::new() };
        meter.extend(&mut prober.recent_for, value_bound, 0)?;
        prober.note_recent(recent_heaps(values));
        if plan.probes_with_rare_heaps {
            let parts = rare.heaps().iter().map(|&heap| heap as usize);
            for part in parts.take_while(|part| part + takes.largest() <= plan.depth) {
                let probe = Probe::new(part, takes.largest(), values[part].index());
                prober.rare_probes.insert(probe, meter)?;
            }
        }
        Ok(prober)
    }

    /// Takes in the block that ends `values`.
    fn advance<N: Nimber>(
        &mut self,
        values: &[N],
        rare: &RareHeaps,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.recent_for.iter_mut().for_each(|blocks| *blocks = blocks.saturating_sub(1));
        self.note_recent(&values[values.len() - BLOCK..]);
        self.bitmaps.advance(values, rare, meter)
    }

    fn note_recent<N: Nimber>(&mut self, values: &[N]) {
        values.iter().for_each(|value| self.recent_for[value.index()] = RECENT_BLOCKS);
    }

    #[inline]
    fn is_recent(&self, value: usize) -> bool {
        self.recent_for[value] > 0
    }

    /// The heaps of the block that probes show to reach `value`.
    fn heaps_reaching(
        &self,
        value: usize,
        witnesses: &Probes,
        takes: &TakeList,
        meter: &mut Meter,
    ) -> HeapSet {
        meter.spend(Work::Access, 64 + 2 * witnesses.len());
        let mut heaps = self.bitmaps.heaps_reaching(value, witnesses);
        if self.is_recent(value) && self.rare_probes.len() > 0 {
            meter.spend(Work::Access, 2 * self.rare_probes.len());
            // A take that is smaller by `d` leaves the same total of a heap that is smaller by `d`.
            let by_largest_take = self.bitmaps.heaps_reaching(value, &self.rare_probes);
            for &take in takes.all() {
                add_shifted(&mut heaps, by_largest_take, takes.largest() - take as usize);
            }
        }
        heaps
    }
}

fn recent_heaps<N>(values: &[N]) -> &[N] {
    &values[values.len() - usize::from(RECENT_BLOCKS) * BLOCK..]
}

/// A take with which one of `parts` splits the heap after `values` into `value`.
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
