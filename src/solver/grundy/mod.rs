//! The nim-values of heaps 0, 1, 2 and so on, and their period.
//!
//! The nim-value of a heap (its Grundy value, or nimber) is the smallest number that none of its
//! options has, their *mex*. By the Sprague–Grundy theorem, an option of two heaps has the xor of
//! their values. `plain` says just that, and is what the tests hold the engines to:
//!
//! | Engine | For |
//! |---|---|
//! | `planes` | scattered takes that never split a heap, while the values are small |
//! | `scattered` | the same with large values |
//! | `windows` | long runs of such takes |
//! | `splitting` | octal codes that split heaps, and Grundy's game |
//! | `endless` | such codes whose last digit repeats |
//!
//! A move *reaches* the value of the option that it leads to. The *total* of a split is the coins
//! left after its take, and its *parts* are the two heaps that they make.
//!
//! The table grows in *stages*, each a quarter longer than the last. A stage starts by checking and
//! reserving its memory, and ends with a look for a period. That takes time linear in the table, so
//! over all stages it costs a constant for each heap.

mod cell;
mod endless;
mod engine;
mod idle;
#[cfg(test)]
mod plain;
mod planes;
mod scattered;
mod sparse;
mod table;
mod windows;

use super::{
    closed_form::ClosedForm,
    period::{Period, Theorem},
};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    rules::{Family, Rules, Takes},
};
use idle::{Holding, is_idle};
use table::{AnyTable, with_table};

/// Heaps are numbered in 32 bits inside the engines.
const MAX_HEAPS: u64 = u32::MAX as u64;
const SHORTEST_STAGE: usize = 32;
/// A table of so few heaps is soon filled, so idle takes are not looked for.
const FEW_HEAPS: u64 = 1 << 14;

#[derive(Clone, Debug, Default)]
pub(super) struct Sequence {
    table: AnyTable,
    stage_end: usize,
    /// The form of the first run of takes of a subtraction game.
    form: Option<Holding<ClosedForm>>,
    period: Option<Holding<Period>>,
}

impl Sequence {
    #[inline]
    pub(super) fn len(&self) -> usize {
        with_table!(&self.table, table => table.values().len())
    }

    /// The period, if one is proven for all heaps.
    pub(super) fn period(&self) -> Option<Period> {
        self.shape(u64::MAX).1
    }

    /// How many heaps in a row share a value, and how the values repeat, as far as `heap`.
    pub(super) fn shape(&self, heap: u64) -> (u64, Option<Period>) {
        match self.form_at(heap) {
            Some(form) => (form.min, form.period().unwrap_or(None)),
            None => (1, self.period_at(heap)),
        }
    }

    #[inline]
    fn form_at(&self, heap: u64) -> Option<ClosedForm> {
        self.form?.at(heap)
    }

    #[inline]
    fn period_at(&self, heap: u64) -> Option<Period> {
        self.period?.at(heap)
    }

    #[inline]
    pub(super) fn covers(&self, heap: u64) -> bool {
        heap < self.len() as u64 || self.period_at(heap).is_some() || self.form_at(heap).is_some()
    }

    /// The nim-value of a heap that is covered.
    #[inline]
    pub(super) fn value(&self, heap: u64) -> u64 {
        debug_assert!(self.covers(heap));
        with_table!(&self.table, table => match table.values() {
            values if heap < values.len() as u64 => values[heap as usize].into(),
            values => match self.period_at(heap) {
                Some(period) => values[period.fold(heap) as usize].into(),
                None => self.form.map_or(0, |form| form.pattern.value(heap)),
            },
        })
    }

    /// Works until the table, a period or a closed form covers `heap`.
    pub(super) fn cover(
        &mut self,
        rules: &Rules,
        heap: u64,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let takes =
            if let Family::Subtraction(takes) = rules.family() { Some(takes) } else { None };
        let is_worth_it = |takes: &&Takes| heap >= FEW_HEAPS || takes.ranges().len() == 1;
        if let (None, Some(takes)) = (self.form, takes.filter(is_worth_it)) {
            self.form = takes.ranges().split_first().map(|(&(min, max), later)| {
                let pattern = ClosedForm { min, max };
                let below = later
                    .iter()
                    .find_map(|&(min, max)| pattern.first_take_that_breaks_it(min..=max));
                Holding { pattern, below, ends_there: true }
            });
        }
        while !self.covers(heap) {
            meter.check()?;
            match (&mut self.period, takes) {
                (Some(Holding { pattern, below, ends_there: ends_there @ false }), Some(takes)) => {
                    let take = below.expect("a period that always holds covers every heap");
                    meter.spend(Work::Access, (pattern.start + pattern.length) as usize + 16);
                    if with_table!(&self.table, table => is_idle(take, table.values(), *pattern)) {
                        *below = take.checked_add(1).and_then(|floor| takes.at_least(floor));
                    } else {
                        *ends_there = true;
                    }
                }
                _ => self.grow(rules, heap, meter)?,
            }
        }
        Ok(())
    }

    /// Fills the table up to `heap` or to the end of a stage, where it looks for a period.
    fn grow(&mut self, rules: &Rules, heap: u64, meter: &mut Meter) -> Result<(), SolveError> {
        let (len, wanted) = (self.len(), heap.saturating_add(1));
        let at_best = wanted.min(self.shortest_proof(rules, heap));
        if at_best > MAX_HEAPS || len as u64 == MAX_HEAPS {
            return Err(SolveError::HeapOutOfReach { heap });
        } else if at_best > meter.memory_limit() as u64 {
            return Err(meter.out_of_memory());
        }
        if len == self.stage_end {
            self.stage_end =
                (len as u64 + SHORTEST_STAGE.max(len / 4) as u64).min(MAX_HEAPS) as usize;
        }
        self.table.fill(
            rules,
            wanted.min(self.stage_end as u64) as usize,
            self.stage_end,
            meter,
        )?;

        let len = self.len() as u64;
        let (theorem, below) = match rules.family() {
            Family::Subtraction(takes) if heap >= FEW_HEAPS => (
                takes.at_most(len - 1).map(|margin| Theorem { parts: 1, margin }),
                takes.at_least(len),
            ),
            _ => (Theorem::of(rules), None),
        };
        let is_due = len == self.stage_end as u64 && self.period_at(len - 1).is_none();
        if let Some(theorem) = theorem.filter(|_| is_due) {
            meter.spend(Work::Access, self.stage_end);
            let period = with_table!(&self.table, table => theorem.prove(table.values()));
            self.period =
                period.map(|pattern| Holding { pattern, below, ends_there: false }).or(self.period);
        }
        Ok(())
    }

    /// No shorter table can prove a period that holds as far as `heap`.
    fn shortest_proof(&self, rules: &Rules, heap: u64) -> u64 {
        let Family::Subtraction(takes) = rules.family() else {
            return Theorem::of(rules).map_or(u64::MAX, Theorem::shortest_table);
        };
        // A run of idle takes is shorter than the period.
        let last_run =
            takes.ranges().last().map_or(0, |&(min, max)| max.min(heap).saturating_sub(min));
        let active_take = self.form.and_then(Holding::end).max(self.period.and_then(Holding::end));
        last_run.max(active_take.unwrap_or(0)).saturating_add(2)
    }

    /// A power of two above every value in the table.
    pub(super) fn value_bound(&self) -> usize {
        with_table!(&self.table, table => table.value_bound)
    }

    pub(super) fn closed_form_up_to(&self, heap: u64) -> Option<ClosedForm> {
        self.form_at(heap)
    }

    /// The period of all heaps, if every sequence that covers `heap` has proven it.
    pub(super) fn period_proven_before(&self, rules: &Rules, heap: u64) -> Option<Period> {
        let period = self.period()?;
        let needed = Theorem::of(rules)?.table_needed_for(period);
        (heap > needed.saturating_add((needed / 4).max(SHORTEST_STAGE as u64))).then_some(period)
    }

    /// False if no take of the repeating digit of an endless code leaves `value` of `heap`.
    pub(super) fn repeating_digit_may_leave(&self, value: u64, heap: u64) -> bool {
        with_table!(&self.table, table => table.repeating_digit_may_reach(value, heap))
    }

    /// If a split of `total` coins can have this `value` only with a rare part, all the rare heaps.
    pub(super) fn rare_parts_needed_for(&self, value: u64, total: u64) -> Option<&[u32]> {
        let rare = with_table!(&self.table, table => table.parts_needed_for(value, total))?;
        // A rare heap inside the period would stand for endlessly many that are not listed.
        let last = self.period().zip(rare.last());
        last.is_none_or(|(period, &last)| u64::from(last) < period.start).then_some(rare)
    }
}
