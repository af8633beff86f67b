//! The filler for long runs of takes that never split a heap.
//!
//! The options that a run of takes gives a heap are a *window* of the table, which slides on by one
//! with each heap. So the filler counts how often each value stands in the windows, and reads only
//! the heap that enters each window and the one that leaves it. The mex is the smallest value whose
//! count is 0.
//!
//! With takes of 3 to 50, heap 100 has the window `50..=97`. For heap 101, heap 98 enters it and
//! heap 50 leaves.

use super::{stage::Stage, values::Nimber};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    rules::Rules,
};
use alloc::collections::BTreeSet;

/// A B-tree cannot grow through the meter, so the most that it may take for each value is leased
/// ahead. Its nodes are at least half full.
const TREE_BYTES_PER_VALUE: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Windows {
    /// The smallest and the largest take of each run.
    runs: List<(usize, usize)>,
    /// For each value, how often it stands in the last heap's windows.
    counts: List<u32>,
    /// One more than the largest value so far.
    next_new: usize,
    /// The values below that whose count is 0.
    absent: BTreeSet<u32>,
}

impl Windows {
    pub(super) fn new<N: Nimber>(
        stage: Stage<'_, N>,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let Stage { rules, values, value_bound, end } = stage;
        let mut runs = List::new();
        for run in rules.shrinking_takes().runs_below(end) {
            runs.push(run, meter)?;
        }
        let mut counts = List::filled(value_bound + 1, 0, meter)?;
        counts.lease.grow(value_bound.saturating_mul(TREE_BYTES_PER_VALUE), meter)?;

        // Count the windows of the table's last heap, from which `next_value` will slide them on.
        let next_new = 1 + values.iter().map(|value| value.index()).max().unwrap_or(0);
        let last_heap = values.len().saturating_sub(1);
        for &(min, max) in runs.iter() {
            // A take that leaves no coins is not a shrinking take, so heap 0 is in no window.
            let window = last_heap.saturating_sub(max).max(1)..values.len().saturating_sub(min);
            window.for_each(|heap| counts[values[heap].index()] += 1);
        }
        meter.spend(Work::Access, values.len());
        let absent = (0..)
            .zip(&counts[..next_new])
            .filter(|&(_, &count)| count == 0)
            .map(|(value, _)| value);
        Ok(Self { runs, absent: absent.collect(), counts, next_new })
    }

    /// The nim-value of the heap after `values`. It must be asked for each heap in turn.
    #[inline]
    pub(super) fn next_value<N: Nimber>(
        &mut self,
        rules: &Rules,
        values: &[N],
        meter: &mut Meter,
    ) -> usize {
        let heap = values.len();
        meter.spend(Work::Test, 3 + self.runs.len());
        // The last value may be a new largest one. With no splits a mex is at most one more than
        // the largest value before it.
        if values.last().is_some_and(|last| last.index() == self.next_new) {
            self.absent.insert(self.next_new as u32);
            self.next_new += 1;
        }
        let value_after = |take: usize| (take < heap).then(|| values[heap - take].index());
        for &(min, max) in self.runs.iter() {
            if let Some(enters) = value_after(min) {
                self.counts[enters] += 1;
                if self.counts[enters] == 1 {
                    self.absent.remove(&(enters as u32));
                    meter.spend(Work::Lookup, 1);
                }
            }
            if let Some(leaves) = value_after(max + 1) {
                self.counts[leaves] -= 1;
                if self.counts[leaves] == 0 {
                    self.absent.insert(leaves as u32);
                    meter.spend(Work::Lookup, 1);
                }
            }
        }
        // A take that empties the heap reaches 0, whatever the windows hold.
        let lowest = u32::from(rules.emptying_takes().contains(heap as u64));
        let first_absent = self.absent.iter().find(|&&value| value >= lowest);
        first_absent.map_or(self.next_new, |&value| value as usize)
    }
}
