//! The engine for games that never split a heap.
//!
//! Scattered takes are tried one by one. A long run of takes sees a window of the table, which
//! slides by one heap at a time, so only its two ends need to be read.

use super::cell::Cell;
use crate::{
    error::SolveError,
    limits::{Budget, bytes_of},
    rules::Rules,
};
use alloc::{collections::BTreeSet, vec, vec::Vec};

const SHORTEST_WINDOW: u64 = 32;
/// What `marked_for`, `counts` and `absent` may hold for one value.
const BYTES_PER_VALUE: usize = 24;
const TICKS_PER_HEAP: usize = 32;
const TICKS_PER_TAKE: usize = 2;
const TICKS_PER_WINDOW: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct Taking {
    scattered: Vec<u32>,
    /// For each value, 1 more than the last heap that reached it by a scattered take.
    marked_for: Vec<u32>,
    /// The smallest and the largest take of each long run.
    windows: Vec<(usize, usize)>,
    /// How often each value stands in the windows of the next heap.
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
        in_use: usize,
        budget: &mut Budget,
    ) -> Result<Self, SolveError> {
        let end = stage_end as u64;
        let runs = rules.shrinking_takes().ranges().iter().take_while(|&&(min, _)| min < end);
        let runs = runs.map(|&(min, max)| (min, max.min(end)));
        let is_long = |&(min, max): &(u64, u64)| max - min >= SHORTEST_WINDOW;
        let scattered = runs.clone().filter(|run| !is_long(run)).flat_map(|(min, max)| min..=max);
        let scattered_count = scattered.clone().count();
        let bytes = value_bound as u64 * BYTES_PER_VALUE as u64 + 16 * scattered_count as u64;
        budget.check_memory(in_use.saturating_add(usize::try_from(bytes).unwrap_or(usize::MAX)))?;

        let windows: Vec<_> =
            runs.filter(is_long).map(|(min, max)| (min as usize, max as usize)).collect();
        let mut counts = vec![0; if windows.is_empty() { 0 } else { value_bound }];
        for &(min, max) in &windows {
            let seen =
                values.len().saturating_sub(max).max(1)..(values.len() + 1).saturating_sub(min);
            for value in values.get(seen).unwrap_or(&[]) {
                counts[value.index()] += 1;
            }
        }
        Ok(Self {
            scattered: scattered.map(|take| take as u32).collect(),
            marked_for: vec![0; value_bound],
            absent: (0..)
                .zip(&counts)
                .filter(|&(_, &count)| count == 0)
                .map(|(value, _)| value)
                .collect(),
            windows,
            counts,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.scattered)
            + bytes_of(&self.windows)
            + self.marked_for.len() * BYTES_PER_VALUE
    }

    /// The nim-value of the heap after `values`.
    pub(super) fn next_value<C: Cell>(
        &mut self,
        rules: &Rules,
        values: &[C],
        budget: &mut Budget,
    ) -> u32 {
        let heap = values.len();
        let stamp = heap as u32 + 1;
        let marked_for = &mut self.marked_for[..];
        let takes =
            &self.scattered[..self.scattered.partition_point(|&take| (take as usize) < heap)];
        for &take in takes {
            marked_for[values[heap - take as usize].index()] = stamp;
        }
        if rules.emptying_takes().contains(heap as u64) {
            marked_for[0] = stamp;
        }
        budget.spend(
            TICKS_PER_HEAP + takes.len() * TICKS_PER_TAKE + self.windows.len() * TICKS_PER_WINDOW,
        );
        let first_unmarked = if self.windows.is_empty() {
            marked_for.iter().position(|&mark| mark != stamp)
        } else {
            self.absent
                .iter()
                .map(|&value| value as usize)
                .find(|&value| marked_for[value] != stamp)
        };
        first_unmarked.unwrap_or(marked_for.len()) as u32
    }

    /// Takes note of the last of `values`. Returns whether the engine can go on.
    pub(super) fn record<C: Cell>(&mut self, values: &[C]) -> bool {
        let next_heap = values.len();
        if values[next_heap - 1].index() >= self.marked_for.len() {
            return false;
        }
        // Leaving no coins is not a shrinking take, so heap 0 is in no window.
        let left_by = |take: usize| (take < next_heap).then(|| values[next_heap - take].index());
        for &(min, max) in &self.windows {
            if let Some(enters) = left_by(min) {
                self.counts[enters] += 1;
                if self.counts[enters] == 1 {
                    self.absent.remove(&(enters as u32));
                }
            }
            if let Some(leaves) = left_by(max.saturating_add(1)) {
                self.counts[leaves] -= 1;
                if self.counts[leaves] == 0 {
                    self.absent.insert(leaves as u32);
                }
            }
        }
        true
    }
}
