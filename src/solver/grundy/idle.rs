//! Long takes that change no value.
//!
//! The plain proof of a period needs a table that is longer than the largest take, which is out of
//! the question for the subtraction set `{1, 2, 10^9}`. Yet that game has the values of `{1, 2}`.
//!
//! Call a take *idle* beside a sequence of values if it never leads from a heap to one of the same
//! value. Allowing it then changes no mex: it only adds options whose values are not the mex.
//!
//! So take a pattern that is proven for the short takes alone. It holds in the whole game for the
//! heaps below the next take, as that take does not fit them. If that take is idle, the pattern
//! holds on to the one after it, and so on.
//!
//! In the example, `{1, 2}` has the values 0, 1, 2 over and over. As 10^9 is no multiple of 3, it
//! is idle. A take of 30,000 is *active* instead: the pattern then ends at that heap.

use super::values::{Values, with_values};
use crate::{
    budget::{Meter, Work},
    rules::Takes,
    solver::{closed_form::ClosedForm, period::Period},
};

/// A period or a closed form, and the heaps for which it is known to hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern<Rule> {
    pub(super) rule: Rule,
    pub(super) extent: Extent,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Extent {
    AllHeaps,
    /// The heaps below a take that may yet turn out to be idle.
    BelowUntestedTake(u64),
    /// The heaps below a take that is not idle. Only a longer table can get past it.
    BelowActiveTake(u64),
}

impl<Rule> Pattern<Rule> {
    /// The rule, if it holds for all the heaps up to `heap`.
    #[inline]
    pub(super) fn up_to(self, heap: u64) -> Option<Rule> {
        match self.extent {
            Extent::BelowUntestedTake(take) | Extent::BelowActiveTake(take) if take <= heap => None,
            _ => Some(self.rule),
        }
    }
}

impl Extent {
    /// The extent of a pattern that allows for all the `takes` below `floor`.
    pub(super) fn below_next_take(takes: &Takes, floor: u64) -> Self {
        takes.at_least(floor).map_or(Self::AllHeaps, Self::BelowUntestedTake)
    }

    pub(super) fn is_untested(self) -> bool {
        matches!(self, Self::BelowUntestedTake(_))
    }

    pub(super) fn active_take(self) -> Option<u64> {
        let Self::BelowActiveTake(take) = self else { return None };
        Some(take)
    }
}

/// The closed form of the first run of `takes`, which holds up to the first active take of the
/// later runs. Finding that take needs no table, and only one test for each run.
pub(super) fn closed_form_of_first_run(
    takes: &Takes,
    meter: &mut Meter,
) -> Option<Pattern<ClosedForm>> {
    let (&(min, max), later_runs) = takes.ranges().split_first()?;
    let form = ClosedForm { min, max };
    let active_take = later_runs.iter().find_map(|&(min, max)| {
        meter.spend(Work::Test, 2);
        form.first_take_that_breaks_it(min..=max)
    });
    Some(Pattern {
        rule: form,
        extent: active_take.map_or(Extent::AllHeaps, Extent::BelowActiveTake),
    })
}

/// Tests the take at which a `period` of the table of `values` stops, and updates its extent.
pub(super) fn test_next_take(
    period: &mut Pattern<Period>,
    takes: &Takes,
    values: &Values,
    meter: &mut Meter,
) {
    let Extent::BelowUntestedTake(take) = period.extent else { return };
    meter.spend(Work::Access, 16 + (period.rule.start + period.rule.length) as usize);
    period.extent = if with_values!(values, values => is_idle(take, values, period.rule)) {
        take.checked_add(1).map_or(Extent::AllHeaps, |next| Extent::below_next_take(takes, next))
    } else {
        Extent::BelowActiveTake(take)
    };
}

/// Whether no heap has the value of the heap that is larger by `take`. It is enough to try the
/// heaps up to the end of the first round of the period, as after that both values repeat.
fn is_idle<N: Eq>(take: u64, values: &[N], period: Period) -> bool {
    debug_assert!(take >= period.start, "the take fits no heap of the table that proved this");
    let values = &values[..(period.start + period.length) as usize];
    let round = &values[period.start as usize..];
    let from_the_take_on = values[period.fold(take) as usize..].iter().chain(round.iter().cycle());
    values.iter().zip(from_the_take_on).all(|(smaller, larger)| smaller != larger)
}
