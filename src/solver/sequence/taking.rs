//! The engine for games that never split a heap.
//!
//! Scattered takes are tried one by one, on eight heaps at a time. A long run of takes sees a window of the table, which
//! slides by one heap at a time, so only its two ends need to be read.

use super::cell::Cell;
use crate::{limits::Budget, rules::Rules};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::{array, ops::Range};

/// A run of more takes than this is cheaper as a window.
const LONGEST_SCATTERED_RUN: usize = 32;
const LANES: usize = 8;
const TICKS_PER_HEAP: usize = 48;
const TICKS_PER_TAKE: usize = 2;
const TICKS_PER_WINDOW: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct Taking {
    scattered: Vec<u32>,
    /// Those of them that were tried for the whole batch of heaps that ends at `batch_end`.
    batched: Range<usize>,
    batch_end: usize,
    /// For each value and each heap of the batch, `stamp` if a scattered take reaches it.
    marks: Vec<[u8; LANES]>,
    stamp: u8,
    /// The smallest and the largest take of each long run.
    windows: Vec<(usize, usize)>,
    /// How often each value stands in the windows of the last heap.
    counts: Vec<u32>,
    /// The values whose count is 0.
    absent: BTreeSet<u32>,
}

impl Taking {
    /// An engine for the heaps after `values`, up to `stage_end`, and values below `value_bound`.
    pub(super) fn new<C: Cell>(
        rules: &Rules,
        values: &[C],
        value_bound: usize,
        stage_end: usize,
        budget: &mut Budget,
    ) -> Self {
        let (windows, scattered): (Vec<_>, Vec<_>) = runs(rules, stage_end).partition(is_window);
        let mut counts = vec![0; if windows.is_empty() { 0 } else { value_bound }];
        let last_heap = values.len().saturating_sub(1);
        for &(min, max) in &windows {
            let window = last_heap.saturating_sub(max).max(1)..values.len().saturating_sub(min);
            budget.spend(TICKS_PER_TAKE * window.len());
            window.for_each(|heap| counts[values[heap].index()] += 1);
        }
        let absent = (0..).zip(&counts).filter(|&(_, &count)| count == 0).map(|(value, _)| value);
        Self {
            scattered: scattered
                .into_iter()
                .flat_map(|(min, max)| min as u32..=max as u32)
                .collect(),
            batched: 0..0,
            batch_end: values.len(),
            marks: vec![[0; LANES]; value_bound],
            stamp: 0,
            absent: absent.collect(),
            windows,
            counts,
        }
    }

    /// The most that an engine holds in a stage that ends at `stage_end`.
    pub(super) fn most_bytes(rules: &Rules, value_bound: usize, stage_end: usize) -> u64 {
        let takes = |run @ (min, max)| if is_window(&run) { 0 } else { (max - min + 1) as u64 };
        32 * value_bound as u64 + runs(rules, stage_end).map(|run| 32 + 8 * takes(run)).sum::<u64>()
    }

    /// The nim-value of the heap after `values`. The caller must add it to them.
    #[inline]
    pub(super) fn next_value<C: Cell>(
        &mut self,
        rules: &Rules,
        values: &[C],
        budget: &mut Budget,
    ) -> usize {
        let heap = values.len();
        self.slide_windows(values);
        if heap == self.batch_end {
            self.mark_batch(values);
        }
        let (lane, stamp) = ((heap + LANES - self.batch_end) % LANES, self.stamp);
        let (near, far) =
            (&self.scattered[..self.batched.start], &self.scattered[self.batched.end..]);
        for takes in [near, far] {
            for take in takes.iter().map(|&take| take as usize).take_while(|&take| take < heap) {
                self.marks[values[heap - take].index()][lane] = stamp;
            }
        }
        if rules.emptying_takes().largest() >= Some(heap as u64)
            && rules.emptying_takes().contains(heap as u64)
        {
            self.marks[0][lane] = stamp;
        }
        budget.spend(
            TICKS_PER_HEAP
                + self.batched.end * TICKS_PER_TAKE
                + self.windows.len() * TICKS_PER_WINDOW,
        );
        let first_unmarked = if self.windows.is_empty() {
            self.marks.iter().position(|marks| marks[lane] != stamp)
        } else {
            let mut absent = self.absent.iter().map(|&value| value as usize);
            absent.find(|&value| self.marks[value][lane] != stamp)
        };
        first_unmarked.unwrap_or(self.marks.len())
    }

    /// Tries the takes that leave a known heap from each of the next few.
    #[inline(never)]
    fn mark_batch<C: Cell>(&mut self, values: &[C]) {
        self.batch_end = values.len() + LANES;
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.marks.fill([0; LANES]);
            1
        });
        let below = |limit: usize| self.scattered.partition_point(|&take| (take as usize) < limit);
        self.batched = below(LANES)..below(values.len().max(LANES));
        let (marks, stamp) = (&mut self.marks[..], self.stamp);
        for &take in &self.scattered[self.batched.clone()] {
            let left = &values[values.len() - take as usize..][..LANES];
            let left: [C; LANES] = array::from_fn(|lane| left[lane]);
            for (lane, value) in left.into_iter().enumerate() {
                marks[value.index()][lane] = stamp;
            }
        }
    }

    /// Moves the windows on to the heap after `values`.
    fn slide_windows<C: Cell>(&mut self, values: &[C]) {
        // Leaving no coins is not a shrinking take, so heap 0 is in no window.
        let left_by =
            |take: usize| (take < values.len()).then(|| values[values.len() - take].index());
        for &(min, max) in &self.windows {
            if let Some(enters) = left_by(min) {
                self.counts[enters] += 1;
                if self.counts[enters] == 1 {
                    self.absent.remove(&(enters as u32));
                }
            }
            if let Some(leaves) = left_by(max + 1) {
                self.counts[leaves] -= 1;
                if self.counts[leaves] == 0 {
                    self.absent.insert(leaves as u32);
                }
            }
        }
    }
}

/// The `(min, max)` runs of shrinking takes, as far as they are below `end`.
fn runs(rules: &Rules, end: usize) -> impl Iterator<Item = (usize, usize)> {
    let last = end as u64 - 1;
    let runs = rules.shrinking_takes().ranges().iter().take_while(move |&&(min, _)| min <= last);
    runs.map(move |&(min, max)| (min as usize, max.min(last) as usize))
}

fn is_window(&(min, max): &(usize, usize)) -> bool {
    max - min >= LONGEST_SCATTERED_RUN
}
