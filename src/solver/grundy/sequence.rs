//! Extending the table until it covers a heap, or proves a period that does.
//!
//! For an octal game that is all: fill a stage, look for a period, and repeat. Whatever mentions a
//! closed form, an [`Extent`] or a subtraction set serves the shortcut that `idle` describes, by
//! which a pattern may be proven for only the heaps below some long take. A subtraction set that
//! forbids only finitely many takes has a [`Rise`] in place of a period.

use super::{
    idle::{self, Extent, Pattern},
    stage,
    table::ValueTable,
    values::with_values,
};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    rules::{Family, Rules, Takes},
    solver::{
        closed_form::ClosedForm,
        period::{Period, Theorem},
        saltus::{self, ArithmeticPeriod, Rise},
    },
};
use core::ops::RangeInclusive;

/// The fillers number heaps and takes in 32 bits.
const MAX_HEAPS: u64 = u32::MAX as u64;

/// A question about a smaller heap than this just fills the table, which takes under a millisecond,
/// and does not look for idle takes.
const FEW_HEAPS: u64 = 1 << 14;

/// What is known of the nim-values of one game. Every call must pass the same rules.
///
/// It *covers* a heap if it can give its value: from the table, by a period, or by a closed form.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Sequence {
    table: ValueTable,
    /// The length that the table will have at the end of its present stage.
    stage_end: usize,
    /// The last period that the table has proven, and the heaps for which it holds.
    period: Option<Pattern<Period>>,
    /// In a subtraction game, the formula for the game that has only the first run of takes, and
    /// the heaps for which it holds in the whole game.
    closed_form: Option<Pattern<ClosedForm>>,
    /// It holds for all heaps. The table or the closed form covers its first round.
    rise: Option<Rise>,
}

impl Sequence {
    /// How many heaps are in the table.
    #[inline]
    pub(in crate::solver) fn len(&self) -> usize {
        self.table.values().len()
    }

    #[inline]
    pub(in crate::solver) fn covers(&self, heap: u64) -> bool {
        heap < self.len() as u64
            || self.period_up_to(heap).is_some()
            || self.closed_form_up_to(heap).is_some()
            || self.rise.is_some()
    }

    /// The nim-value of a heap that is covered.
    #[inline]
    pub(in crate::solver) fn value(&self, heap: u64) -> u64 {
        debug_assert!(self.covers(heap));
        with_values!(self.table.values(), values => {
            if heap < values.len() as u64 {
                values[heap as usize].into()
            } else if let Some(period) = self.period_up_to(heap) {
                values[period.fold(heap) as usize].into()
            } else {
                self.value_by_formula(heap)
            }
        })
    }

    /// The nim-value of a heap that only the closed form or the rise covers.
    fn value_by_formula(&self, heap: u64) -> u64 {
        if let Some(form) = self.closed_form_up_to(heap) {
            return form.value(heap);
        }
        let (first, rise) = self.rise.expect("the heap is covered").period.fold(heap);
        self.value(first) + rise
    }

    /// The largest of some covered `heaps` that has this `value`.
    #[inline]
    pub(in crate::solver) fn last_heap_of_value(
        &self,
        mut heaps: RangeInclusive<u64>,
        value: u64,
    ) -> Option<u64> {
        let (first, last) = heaps.clone().into_inner();
        if last >= self.len() as u64 {
            return heaps.rfind(|&heap| self.value(heap) == value);
        }
        let index = with_values!(self.table.values(), values => {
            values[first as usize..=last as usize].iter().rposition(|&it| u64::from(it) == value)
        });
        index.map(|index| first + index as u64)
    }

    /// Works until `heap` is covered, and with it all smaller heaps.
    pub(in crate::solver) fn cover(
        &mut self,
        rules: &Rules,
        heap: u64,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let takes = subtraction_set(rules);
        // The closed form needs no table, so it is tried before any is made.
        if let Some(takes) = takes.filter(|_| self.closed_form.is_none()) {
            if heap >= FEW_HEAPS || takes.ranges().len() == 1 {
                self.closed_form = idle::closed_form_of_first_run(takes, meter);
                let blocks = |form: Pattern<ClosedForm>| {
                    Rise::of_blocks(rules, form.rule, form.extent.active_take()?)
                };
                self.rise = self.closed_form.and_then(blocks).or(self.rise);
            }
        }
        while !self.covers(heap) {
            meter.check()?;
            match (takes, &mut self.period) {
                // Showing that a take is idle extends the period more cheaply than a longer table.
                (Some(takes), Some(period)) if period.extent.is_untested() => {
                    idle::test_next_take(period, takes, self.table.values(), meter);
                }
                _ => self.grow(rules, heap, meter)?,
            }
        }
        Ok(())
    }

    /// Fills the table up to `heap` or to the end of a stage, where it looks for a period.
    fn grow(&mut self, rules: &Rules, heap: u64, meter: &mut Meter) -> Result<(), SolveError> {
        // The table must reach either the heap or a period's proof, and takes at least a byte for
        // each heap. If neither can fit, that is reported before any work is done.
        let heaps_wanted = heap.saturating_add(1);
        let window = saltus::window(rules);
        let shortest_proof = self.shortest_proof(rules, heap).min(window.unwrap_or(u64::MAX));
        let heaps_needed = heaps_wanted.min(shortest_proof);
        if heaps_needed > MAX_HEAPS || self.len() as u64 == MAX_HEAPS {
            return Err(SolveError::HeapOutOfReach { heap });
        } else if heaps_needed > meter.memory_limit() as u64 {
            return Err(meter.out_of_memory());
        }

        if self.len() == self.stage_end {
            self.stage_end = stage::end_after(self.len() as u64).min(MAX_HEAPS) as usize;
        }
        let until = heaps_wanted.min(self.stage_end as u64) as usize;
        self.table.fill(rules, until, self.stage_end, meter)?;
        // A new period is of use only once the table has outgrown the extent of the last one.
        if self.len() == self.stage_end && self.period_up_to(self.len() as u64 - 1).is_none() {
            if let Some(window) = window.filter(|&window| window < self.len() as u64) {
                meter.spend(Work::Access, self.len());
                self.rise =
                    with_values!(self.table.values(), values => Rise::prove(values, window));
            } else {
                self.period = self.prove_period(rules, heap, meter).or(self.period);
            }
        }
        Ok(())
    }

    /// A period that the table proves, on the way to `heap`. By the [`Theorem`], a period `p` from
    /// heap `s` takes `parts · (s + p)` heaps plus the largest take, where a move leaves at most
    /// `parts` heaps. Like a closed form's period, it has the least length and start.
    fn prove_period(&self, rules: &Rules, heap: u64, meter: &mut Meter) -> Option<Pattern<Period>> {
        let len = self.len() as u64;
        let (theorem, extent) = match subtraction_set(rules) {
            // The table is also that of the game without the takes that fit none of its heaps.
            // That game's period takes less to prove, and `idle` finds out how far it holds.
            Some(takes) if heap >= FEW_HEAPS => (
                Theorem { parts: 1, largest_take: takes.at_most(len - 1)? },
                Extent::below_next_take(takes, len),
            ),
            _ => (Theorem::of(rules)?, Extent::AllHeaps),
        };
        meter.spend(Work::Access, self.len());
        let period = with_values!(self.table.values(), values => theorem.prove(values))?;
        Some(Pattern { rule: period, extent })
    }

    /// No shorter table can prove a period that holds as far as `heap`.
    fn shortest_proof(&self, rules: &Rules, heap: u64) -> u64 {
        let Some(takes) = subtraction_set(rules) else {
            return Theorem::of(rules).map_or(u64::MAX, Theorem::shortest_table);
        };
        // A proof needs the heap 0, one period, and as many heaps as the largest take that changes
        // a value. So the table is at least 2 longer than any take that is known to change one.
        //
        // The last run of takes, as far as they fit `heap`, gives a second bound. If it changes a
        // value, the first bound applies to it. If not, it holds no multiple of the period, as that
        // would join equal values, so the period is longer than the run. For `take:1,100-900`, the
        // table needs over 800 heaps.
        let extents = [self.closed_form.map(|form| form.extent), self.period.map(|it| it.extent)];
        let active_take = extents.into_iter().filter_map(|extent| extent?.active_take()).max();
        let last_run =
            takes.ranges().last().map_or(0, |&(min, max)| max.min(heap).saturating_sub(min));
        last_run.max(active_take.unwrap_or(0)).saturating_add(2)
    }

    /// A formula for the values of all the heaps up to `heap`, if one is known.
    #[inline]
    pub(in crate::solver) fn closed_form_up_to(&self, heap: u64) -> Option<ClosedForm> {
        self.closed_form?.up_to(heap)
    }

    #[inline]
    fn period_up_to(&self, heap: u64) -> Option<Period> {
        self.period?.up_to(heap)
    }

    /// The period, if one is proven for all heaps.
    pub(in crate::solver) fn period(&self) -> Option<Period> {
        self.shape(u64::MAX).1
    }

    pub(in crate::solver) fn rise(&self) -> Option<Rise> {
        self.rise
    }

    /// The arithmetic period, if one is proven for all heaps.
    pub(in crate::solver) fn arithmetic_period(&self) -> Option<ArithmeticPeriod> {
        self.rise.map(|rise| rise.period).or(self.period().map(ArithmeticPeriod::without_saltus))
    }

    /// How the values up to `heap` repeat, so that a caller need not list them all. The number says
    /// how many neighbouring heaps share each value: the smallest take under a closed form, and
    /// otherwise 1. With it comes a period that holds as far as `heap`, if one is known.
    pub(in crate::solver) fn shape(&self, heap: u64) -> (u64, Option<Period>) {
        match self.closed_form_up_to(heap) {
            // A formula's period may be too long for a `u64`, and then serves no heap.
            Some(form) => (form.min, form.period().unwrap_or(None)),
            None => (1, self.period_up_to(heap)),
        }
    }

    /// The period of all heaps, but only if a new sequence would prove it on its way to `heap`. An
    /// explanation may name no other, or its text would depend on earlier questions.
    ///
    /// Periods are looked for when a stage ends. The stage in which the table becomes long enough
    /// for the proof ends no later than one that starts at that length.
    pub(in crate::solver) fn period_proven_before(
        &self,
        rules: &Rules,
        heap: u64,
    ) -> Option<ArithmeticPeriod> {
        let period @ ArithmeticPeriod { start, length, .. } = self.arithmetic_period()?;
        // A rise takes as long a table as a period would, with its window for the largest take.
        let of_rise = saltus::window(rules).map(|largest_take| Theorem { parts: 1, largest_take });
        let needed = Theorem::of(rules).or(of_rise)?.table_needed_for(Period { start, length });
        (heap > stage::end_after(needed)).then_some(period)
    }
}

/// What the table has learnt on the side, which speeds up the search for good moves.
impl Sequence {
    /// A power of two above every value in the table.
    pub(in crate::solver) fn value_bound(&self) -> usize {
        self.table.value_bound()
    }

    /// Whether a take of the repeating digit of an endless code may reach `value` from `heap`,
    /// which must be covered. Only the `endless` filler can rule that out, so with any other it is
    /// true. Such a code has no proven period, so the heap is in the table.
    pub(in crate::solver) fn repeating_digit_may_reach(&self, value: u64, heap: u64) -> bool {
        let filler = self.table.filler().and_then(|filler| filler.as_endless());
        filler.is_none_or(|filler| filler.repeating_digit_reaches(value, heap))
    }

    /// A short list of heaps, if each split of `total` coins that reaches `value` is known to have
    /// one of them as a part. They are the rare heaps of the `sparse` filler.
    pub(in crate::solver) fn rare_parts_needed_for(
        &self,
        value: u64,
        total: u64,
    ) -> Option<&[u32]> {
        let rare = self.table.filler()?.as_sparse()?.rare_parts_needed_for(value, total)?;
        // The list ends with the table. If a rare heap lies in the repeating part, it has copies
        // beyond the table, and the list is not complete. Where parity decides what is rare, an odd
        // period may make only every other copy rare. The table holds two rounds, so one is listed.
        let last = self.period().zip(rare.last());
        last.is_none_or(|(period, &last)| u64::from(last) < period.start).then_some(rare)
    }
}

fn subtraction_set(rules: &Rules) -> Option<&Takes> {
    match rules.family() {
        Family::Subtraction(takes) => Some(takes),
        _ => None,
    }
}
