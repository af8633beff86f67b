//! The engine for long runs of takes that never split a heap.
//!
//! A run of takes sees a window of the table, which slides by one heap at a time. So only the two
//! ends of each window need to be read.

use super::cell::Cell;
use crate::{
    budget::{Meter, Work},
    rules::Rules,
};
use alloc::{collections::BTreeSet, vec::Vec};

/// Runs of at least so many takes, on average, are cheaper as windows.
pub(super) const SHORTEST_RUN: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Windows {
    /// The smallest and the largest take of each run.
    runs: Vec<(usize, usize)>,
    /// How often each value so far stands in the windows of the last heap.
    counts: Vec<u32>,
    /// The values whose count is 0.
    absent: BTreeSet<u32>,
}

impl Windows {
    /// An engine for the heaps after `values`, up to `stage_end`, and values below `value_bound`.
    pub(super) fn new<C: Cell>(
        rules: &Rules,
        values: &[C],
        value_bound: usize,
        stage_end: usize,
        meter: &mut Meter,
    ) -> Self {
        let runs: Vec<_> = rules.shrinking_takes().runs_below(stage_end).collect();
        let mut counts = Vec::with_capacity(value_bound);
        counts.resize(1 + values.iter().map(|value| value.index()).max().unwrap_or(0), 0);
        let last_heap = values.len().saturating_sub(1);
        for &(min, max) in &runs {
            let window = last_heap.saturating_sub(max).max(1)..values.len().saturating_sub(min);
            window.for_each(|heap| counts[values[heap].index()] += 1);
        }
        meter.spend(Work::Access, values.len());
        let absent = (0..).zip(&counts).filter(|&(_, &count)| count == 0).map(|(value, _)| value);
        Self { runs, absent: absent.collect(), counts }
    }

    /// The most that an engine holds for so many `runs`.
    pub(super) fn most_bytes(value_bound: usize, runs: usize) -> u64 {
        16 * value_bound as u64 + 32 * runs as u64
    }

    /// The nim-value of the heap after `values`. The caller must add it to them.
    #[inline]
    pub(super) fn next_value<C: Cell>(
        &mut self,
        rules: &Rules,
        values: &[C],
        meter: &mut Meter,
    ) -> usize {
        meter.spend(Work::Test, 3 + self.runs.len());
        // A new largest value is always the next number.
        if values.last().is_some_and(|last| last.index() == self.counts.len()) {
            self.absent.insert(self.counts.len() as u32);
            self.counts.push(0);
        }
        // Leaving no coins is not a shrinking take, so heap 0 is in no window.
        let left_by =
            |take: usize| (take < values.len()).then(|| values[values.len() - take].index());
        for &(min, max) in &self.runs {
            if let Some(enters) = left_by(min) {
                self.counts[enters] += 1;
                if self.counts[enters] == 1 {
                    self.absent.remove(&(enters as u32));
                    meter.spend(Work::Lookup, 1);
                }
            }
            if let Some(leaves) = left_by(max + 1) {
                self.counts[leaves] -= 1;
                if self.counts[leaves] == 0 {
                    self.absent.insert(leaves as u32);
                    meter.spend(Work::Lookup, 1);
                }
            }
        }
        let lowest = u32::from(rules.emptying_takes().contains(values.len() as u64));
        let first_absent = self.absent.iter().find(|&&value| value >= lowest);
        first_absent.map_or(self.counts.len(), |&value| value as usize)
    }
}
