//! Probing for one value, with its witnesses and with the delegated rare heaps.

use super::{
    bitmaps::{Bitmaps, Probe, Probes},
    block::{BLOCK, HeapSet, add_shifted},
    plan::{Plan, RECENT_BLOCKS, values_of_recent_heaps},
};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    solver::grundy::{sparse::rare_heaps::RareHeaps, take_list::TakeList, values::Nimber},
};

/// The part of the look-ahead that is made anew when the sparse space or the depth changes.
#[derive(Clone, Debug)]
pub(super) struct Prober {
    pub(super) bitmaps: Bitmaps,
    /// The delegated rare heaps, each as a probe with the largest take.
    pub(super) rare_probes: Probes,
    /// For each value, for how many more blocks it is recent unless a heap has it again.
    recent_for: List<u8>,
}

impl Prober {
    pub(super) fn new<N: Nimber>(
        values: &[N],
        value_bound: usize,
        rare: &RareHeaps,
        takes: &TakeList,
        plan: Plan,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        meter.spend(Work::Test, plan.depth);
        let bitmaps =
            Bitmaps::new(values, value_bound, plan.depth, plan.bitmap_count, rare, meter)?;
        let recent_for = List::filled(value_bound, 0, meter)?;
        let mut prober = Self { bitmaps, rare_probes: Probes::default(), recent_for };
        prober.note_recent(values_of_recent_heaps(values));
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
    pub(super) fn advance<N: Nimber>(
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
    pub(super) fn is_recent(&self, value: usize) -> bool {
        self.recent_for[value] > 0
    }

    /// The heaps of the block that probes show to reach `value`.
    pub(super) fn heaps_reaching(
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
            // One round of probes serves all takes. The total that the largest take leaves of a
            // heap is also left by a take that is `d` smaller, of the heap that is `d` smaller.
            // With the takes 1 and 3, what heap 102 reaches by taking 3, heap 100 reaches by taking
            // 1.
            let by_largest_take = self.bitmaps.heaps_reaching(value, &self.rare_probes);
            for &take in takes.all() {
                add_shifted(&mut heaps, by_largest_take, takes.largest() - take as usize);
            }
        }
        heaps
    }
}
