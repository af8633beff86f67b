//! What the heaps below a block already tell about the heaps in it.
//!
//! Fix a take, one part and a value `v`. The other part must then have one certain value, so a
//! single probe of that value's bitmap finds every heap of the block that reaches `v` this way.
//!
//! A *recent* value, one that has been the mex of late, is probed with every rare heap in
//! reach, so those need not be marked. Every value is also probed with its witnesses.

use super::{
    super::cell::Cell,
    bitmaps::Bitmaps,
    candidates::{BLOCK, Candidates, MAX_TAKE_SPREAD, add_shifted},
    probes::{Probe, Probes},
    scan::Scanner,
    sparse_space::SparseSpace,
    witnesses::Witnesses,
};
use crate::budget::{Meter, Work};
use alloc::{vec, vec::Vec};

/// Beyond this, each probe covers too few heaps.
const MAX_VALUE_BOUND: usize = 2_048;
/// With more recent values than this, marking a rare heap is cheaper than probing with it.
const MAX_RECENT_VALUES: usize = 100;
/// A value is recent if it occurred among so many of the last heaps.
const RECENT_HEAPS: usize = 4 * BLOCK;
/// Nearly every value that is reached at all is reached with one of so many parts per value.
const WITNESS_REACH_PER_VALUE: usize = 32;
const SPARE_BITMAPS: usize = 8;

/// The bytes that the look-ahead and the list of rare heaps may take beside a table.
pub(super) fn allowance(table_bytes: u64) -> u64 {
    table_bytes + table_bytes / 4 + (4 * table_bytes).min(60_000)
}

#[derive(Clone, Debug)]
pub(super) struct Lookahead {
    bitmaps: Bitmaps,
    witnesses: Witnesses,
    /// The first so many rare heaps, as probes with the largest take.
    rare_probes: Probes,
    /// For each value, for how many more blocks it is recent unless it occurs again.
    recent_for: Vec<u8>,
}

impl Lookahead {
    /// A look-ahead for the blocks after `values`, if the table is long enough for one to pay.
    /// It takes over the witnesses of the `old` one if it can.
    pub(super) fn new<C: Cell>(
        values: &[C],
        value_bound: usize,
        space: SparseSpace,
        rare: &[u32],
        takes: &[usize],
        old: Option<Self>,
        meter: &mut Meter,
    ) -> Option<Self> {
        let old_witnesses = old.map(|old| old.witnesses);
        let (least_take, largest_take) = (*takes.first()?, *takes.last()?);
        let recent = &values[values
            .len()
            .checked_sub(RECENT_HEAPS)
            .filter(|_| value_bound <= MAX_VALUE_BOUND)?..];
        let mut recent_for = vec![0; value_bound];
        note_recent(&mut recent_for, recent);
        let recent_values = recent_for.iter().filter(|&&blocks| blocks > 0).count();
        let probes_rare =
            recent_values <= MAX_RECENT_VALUES && largest_take - least_take <= MAX_TAKE_SPREAD;

        let witness_reach = WITNESS_REACH_PER_VALUE * value_bound + largest_take;
        let last_rare = rare.last().filter(|_| probes_rare).map_or(0, |&last| last as usize);
        let bitmaps = recent_values + recent_values / 4 + SPARE_BITMAPS;
        let bounds = [
            witness_reach.max(last_rare + largest_take).saturating_add(7),
            Bitmaps::reach_within(room(values, 0)? / 2 / bitmaps),
            // A part within the reach is the smaller one, so never the equal one of Grundy's game.
            values.len() / 2 - BLOCK,
            Probe::MAX_DISTANCE,
        ];
        let reach = bounds.into_iter().min()? / 8 * 8;
        if reach < largest_take + RECENT_HEAPS {
            return None;
        }

        debug_assert!(2 * reach < values.len(), "a probed part must be the smaller of its split");
        let mut rare_probes = Probes::default();
        let in_reach = |&heap: &usize| probes_rare && heap + largest_take <= reach;
        for heap in rare.iter().map(|&heap| heap as usize).take_while(in_reach) {
            rare_probes.insert(Probe::new(heap, largest_take, values[heap].index()));
        }
        meter.spend(Work::Test, reach);
        let witnesses = old_witnesses.unwrap_or_else(|| Witnesses::new(value_bound));
        Some(Self {
            bitmaps: Bitmaps::new(values, value_bound, reach, bitmaps, space),
            witnesses: witnesses.with_reach(witness_reach.min(reach)),
            rare_probes,
            recent_for,
        })
    }

    /// How many of the first rare heaps are probed for each recent value.
    pub(super) fn rare_heaps_probed(&self) -> usize {
        self.rare_probes.len()
    }

    pub(super) fn is_recent(&self, value: usize) -> bool {
        self.recent_for[value] > 0
    }

    /// Notes that only a search showed `value` to be reached from `heap`, with this take.
    pub(super) fn note_miss(&mut self, value: usize, heap: usize, take: usize) {
        self.witnesses.note_miss(value, heap, take);
    }

    /// Takes in the block that ends `values`. Returns whether it still fits its allowance, of which
    /// the caller holds `beside` bytes.
    pub(super) fn advance<C: Cell>(
        &mut self,
        values: &[C],
        space: SparseSpace,
        beside: usize,
        scanner: &mut Scanner<C>,
        meter: &mut Meter,
    ) -> bool {
        self.recent_for.iter_mut().for_each(|blocks| *blocks = blocks.saturating_sub(1));
        note_recent(&mut self.recent_for, &values[values.len() - BLOCK..]);
        self.bitmaps.advance(values, space);
        let room = room(values, beside + self.bitmaps.bytes() + self.rare_probes.bytes());
        room.map(|room| self.witnesses.learn(values, room, scanner, meter)).is_some()
    }

    /// Resets `candidates` to what the probes leave open for the block.
    pub(super) fn rule_out(&self, candidates: &mut Candidates, takes: &[usize], meter: &mut Meter) {
        candidates.reset_except(|value| {
            let witnesses = self.witnesses.of(value);
            meter.spend(Work::Access, 64 + 2 * witnesses.len());
            let mut heaps = self.bitmaps.reaching(value, witnesses);
            if self.is_recent(value) && self.rare_heaps_probed() > 0 {
                meter.spend(Work::Access, 2 * self.rare_probes.len());
                let totals = self.bitmaps.reaching(value, &self.rare_probes);
                for take in takes {
                    add_shifted(&mut heaps, totals, takes[takes.len() - 1] - take);
                }
            }
            heaps
        });
    }
}

fn note_recent<C: Cell>(recent_for: &mut [u8], values: &[C]) {
    for value in values {
        recent_for[value.index()] = (RECENT_HEAPS / BLOCK) as u8;
    }
}

/// What is left of the allowance once `held` bytes are taken.
fn room<C>(values: &[C], held: usize) -> Option<usize> {
    usize::try_from(allowance(size_of_val(values) as u64)).ok()?.checked_sub(held)
}
