//! What the engine does between two blocks: it fits itself to the values so far.

use super::{
    super::cell::Cell, Splitting, candidates::BLOCK, lookahead::Lookahead, scan::CHUNK,
    sparse_space::SparseSpace,
};
use crate::budget::{Footprint, Meter, Work};
use alloc::vec::Vec;
use core::mem;

/// Choices are made anew after growth by a share, so that they cost a constant for each heap.
#[derive(Clone, Debug, Default)]
pub(super) struct Tuning {
    /// The accesses that marking one more chunk of small parts would have saved in this block.
    pub(super) saving: usize,
    new_space_at_heap: usize,
    new_space_at_rare: usize,
    new_lookahead_at_heap: usize,
}

impl<C: Cell> Splitting<C> {
    #[inline(never)]
    pub(super) fn start_block(&mut self, values: &[C], meter: &mut Meter) {
        let heap = values.len();
        (self.marks.block_start, self.block_end) = (heap, heap + BLOCK);
        self.adjust_small_parts();

        let (old_space, old_probed) = (self.space, self.marks.probed);
        if heap >= self.tuning.new_space_at_heap
            || self.marks.rare.len() >= self.tuning.new_space_at_rare
        {
            self.renew_space(values, meter);
        }
        if self.space != old_space || !self.advance_lookahead(values, meter) {
            self.renew_lookahead(values, meter);
        }
        // The heaps of this block read totals that were marked before it, for another division
        // of the work, or not at all if the engine is new.
        if !self.marks.has_started() || (self.space, self.marks.probed) != (old_space, old_probed) {
            let (least, largest) =
                (self.splitting_takes[0], self.splitting_takes[self.splitting_takes.len() - 1]);
            self.marks.restart();
            for total in heap.saturating_sub(largest)..heap.saturating_sub(least) {
                meter.spend(Work::Access, self.marks.mark(values, total, self.equal_parts));
            }
        }
        match &self.lookahead {
            Some(ahead) => ahead.rule_out(&mut self.candidates, &self.splitting_takes, meter),
            None => self.candidates.reset(),
        }
    }

    /// Marks more small parts while that saves more in scans than it costs, and otherwise fewer.
    fn adjust_small_parts(&mut self) {
        let small = self.marks.small;
        self.marks.small = if mem::take(&mut self.tuning.saving) > CHUNK * BLOCK / 3 {
            (small + small / 4 + 8).min(self.block_end)
        } else {
            small - small.div_ceil(8)
        };
    }

    fn renew_space(&mut self, values: &[C], meter: &mut Meter) {
        let (heap, takes) = (values.len(), &self.splitting_takes);
        let (space, rare) = SparseSpace::best(values, self.value_bound, takes);
        meter.spend(Work::Access, heap.saturating_mul(2));
        meter.spend(Work::Test, 4 * self.value_bound);
        // Past the first bound, marking the rare heaps costs more than the scans that it saves.
        // The second keeps their list small.
        let pays = rare < takes.len().saturating_mul(size_of_val(values) / 10).min(heap / 6);
        self.space = if pays { space } else { SparseSpace::default() };
        self.tuning.new_space_at_heap =
            if pays { usize::MAX } else { heap.saturating_add(heap / 4) };
        self.tuning.new_space_at_rare = rare + rare / 4 + 16;
        self.marks.rare = Vec::new();
        if pays {
            self.marks.rare.reserve_exact(self.tuning.new_space_at_rare + BLOCK);
            let rare = (1..heap).filter(|&heap| !space.is_common(heap, values[heap].index()));
            self.marks.rare.extend(rare.map(|heap| heap as u32));
        }
    }

    /// Moves the look-ahead on by a block. Returns false if it is due to be made anew.
    fn advance_lookahead(&mut self, values: &[C], meter: &mut Meter) -> bool {
        let beside = self.marks.rare.bytes();
        values.len() < self.tuning.new_lookahead_at_heap
            && self.lookahead.as_mut().is_none_or(|ahead| {
                ahead.advance(values, self.space, beside, &mut self.scanner, meter)
            })
    }

    fn renew_lookahead(&mut self, values: &[C], meter: &mut Meter) {
        let (rare, takes, old) = (&self.marks.rare, &self.splitting_takes, self.lookahead.take());
        self.lookahead =
            Lookahead::new(values, self.value_bound, self.space, rare, takes, old, meter);
        self.marks.probed = self.lookahead.as_ref().map_or(0, Lookahead::rare_heaps_probed);
        let growth = if self.lookahead.is_some() { values.len() / 2 } else { values.len() / 4 };
        self.tuning.new_lookahead_at_heap = values.len().saturating_add(growth);
    }
}
