//! The engine for scattered takes that never split a heap. It tries each take on eight heaps at
//! a time.

use super::cell::Cell;
use crate::{
    budget::{Meter, Work},
    rules::Rules,
};
use alloc::{vec, vec::Vec};
use core::{array, ops::Range};

const LANES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Scattered {
    /// The shrinking takes that fit a heap of this stage, in order.
    takes: Vec<u32>,
    /// Those of them that were tried for the whole batch of heaps that ends at `batch_end`.
    batched: Range<usize>,
    batch_end: usize,
    /// For each value and each heap of the batch, `stamp` if a take reaches it.
    marks: Vec<[u8; LANES]>,
    stamp: u8,
}

impl Scattered {
    /// An engine for the heaps from `heap` up to `stage_end`, and values below `value_bound`.
    pub(super) fn new(rules: &Rules, heap: usize, value_bound: usize, stage_end: usize) -> Self {
        let runs = rules.shrinking_takes().runs_below(stage_end);
        Self {
            takes: runs.flat_map(|(min, max)| min as u32..=max as u32).collect(),
            batched: 0..0,
            batch_end: heap,
            marks: vec![[0; LANES]; value_bound],
            stamp: 0,
        }
    }

    /// The most that an engine holds for so many `takes`.
    pub(super) fn most_bytes(value_bound: usize, takes: usize) -> u64 {
        8 * (value_bound as u64 + takes as u64)
    }

    /// The nim-value of the heap after `values`. The caller must add it to them.
    #[inline]
    pub(super) fn next_value<C: Cell>(
        &mut self,
        rules: &Rules,
        values: &[C],
        meter: &mut Meter,
    ) -> usize {
        let heap = values.len();
        if heap == self.batch_end {
            self.mark_batch(values);
        }
        let (lane, stamp) = ((heap + LANES - self.batch_end) % LANES, self.stamp);
        for takes in [&self.takes[..self.batched.start], &self.takes[self.batched.end..]] {
            for take in takes.iter().map(|&take| take as usize).take_while(|&take| take < heap) {
                self.marks[values[heap - take].index()][lane] = stamp;
            }
        }
        if rules.emptying_takes().contains(heap as u64) {
            self.marks[0][lane] = stamp;
        }
        meter.spend(Work::Read, 48 + 2 * self.batched.end);
        self.marks.iter().position(|marks| marks[lane] != stamp).unwrap_or(self.marks.len())
    }

    /// Tries the takes that leave a known heap from each of the next few.
    #[inline(never)]
    fn mark_batch<C: Cell>(&mut self, values: &[C]) {
        self.batch_end = values.len() + LANES;
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.marks.fill([0; LANES]);
            1
        });
        let below = |limit: usize| self.takes.partition_point(|&take| (take as usize) < limit);
        self.batched = below(LANES)..below(values.len().max(LANES));
        let (marks, stamp) = (&mut self.marks[..], self.stamp);
        for &take in &self.takes[self.batched.clone()] {
            let left = &values[values.len() - take as usize..][..LANES];
            let left: [C; LANES] = array::from_fn(|lane| left[lane]);
            for (lane, value) in left.into_iter().enumerate() {
                marks[value.index()][lane] = stamp;
            }
        }
    }
}
