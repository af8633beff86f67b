//! The nim-values of heaps 0, 1, 2 and so on, and their period.
//!
//! The nim-value of a heap is the smallest number that none of its options has (their *mex*),
//! where an option of two heaps has the xor of their values. `plain` says just that, and is what
//! the tests hold the engines to: `scattered` and `windows` for games that never split a heap, and
//! `splitting` for the others.
//!
//! The table grows in *stages*, each a quarter longer than the last. A stage starts by checking and
//! reserving its memory, and ends with a look for a period. That takes time linear in the table, so
//! over all stages it costs a constant for each heap.

mod cell;
mod engine;
#[cfg(test)]
mod plain;
mod scattered;
mod splitting;
mod table;
mod windows;

use super::{
    period::{Period, Theorem},
    splits::{TICKS_PER_SPLIT, first_winning_split},
};
use crate::{error::SolveError, limits::Budget, rules::Rules};
use table::{AnyTable, with_table};

/// Heaps are numbered in 32 bits inside the engines.
const MAX_HEAPS: u64 = u32::MAX as u64;
const SHORTEST_STAGE: usize = 32;
const TICKS_PER_HEAP_OF_PROOF: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Sequence {
    table: AnyTable,
    stage_end: usize,
    period: Option<Period>,
}

impl Sequence {
    pub(super) fn len(&self) -> usize {
        with_table!(&self.table, table => table.values().len())
    }

    pub(super) fn bytes(&self) -> usize {
        with_table!(&self.table, table => table.bytes())
    }

    pub(super) fn period(&self) -> Option<Period> {
        self.period
    }

    pub(super) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap < self.len() as u64
    }

    /// The nim-value of a heap that is covered.
    pub(super) fn value(&self, heap: u64) -> u64 {
        let index = self.period.map_or(heap, |period| period.fold(heap)) as usize;
        with_table!(&self.table, table => table.values()[index].into())
    }

    /// Works until the table or a period covers `heap`.
    pub(super) fn cover(
        &mut self,
        rules: &Rules,
        heap: u64,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        if self.covers(heap) {
            return Ok(());
        }
        let theorem = Theorem::of(rules);
        let wanted = heap.saturating_add(1);
        let at_best = wanted.min(theorem.map_or(u64::MAX, Theorem::shortest_table));
        while !self.covers(heap) {
            let len = self.len();
            if at_best > MAX_HEAPS || len as u64 == MAX_HEAPS {
                return Err(SolveError::HeapOutOfReach { heap });
            }
            budget.check_memory(at_best as usize)?;
            if len == self.stage_end {
                self.stage_end =
                    (len as u64 + SHORTEST_STAGE.max(len / 4) as u64).min(MAX_HEAPS) as usize;
            }
            let until = wanted.min(self.stage_end as u64) as usize;
            self.table.fill(rules, until, self.stage_end, budget)?;
            if let Some(theorem) = theorem.filter(|_| self.len() == self.stage_end) {
                budget.spend(self.stage_end.saturating_mul(TICKS_PER_HEAP_OF_PROOF));
                self.period = with_table!(&self.table, table => theorem.prove(table.values()));
            }
        }
        Ok(())
    }

    /// The first split-off, from `from` on, that splits `rest` coins into the value `target`.
    pub(super) fn first_split_to(
        &self,
        target: u64,
        rules: &Rules,
        rest: u64,
        from: u64,
        budget: &mut Budget,
    ) -> Option<u64> {
        let wins = |part, other| self.value(part) ^ self.value(other) == target;
        let rare_heaps = with_table!(&self.table, table => table.parts_needed_for(target, rest));
        // A rare heap inside the period would stand for endlessly many that are not listed.
        let is_complete = |rare: &&[u32]| {
            self.period
                .zip(rare.last())
                .is_none_or(|(period, &last)| u64::from(last) < period.start)
        };
        let Some(rare_heaps) = rare_heaps.filter(is_complete) else {
            return first_winning_split(rules, rest, from, self.period, budget, wins);
        };
        budget.spend(rare_heaps.len().saturating_mul(TICKS_PER_SPLIT));
        let parts = rare_heaps.iter().map(|&heap| u64::from(heap));
        let winning = parts.filter(|&part| rules.is_split(rest, part) && wins(part, rest - part));
        winning.flat_map(|part| [part, rest - part]).filter(|&part| part >= from).min()
    }
}
