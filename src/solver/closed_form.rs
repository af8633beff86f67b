//! Subtraction games whose takes form one range, Nim among them. They need no table.

use super::{period::Period, xor_rule::NimSum};
use crate::{
    convention::Convention,
    error::SolveError,
    moves::Move,
    position::Position,
    rules::{Family, Rules},
};
use core::ops::RangeInclusive;

/// Take `min..=max`. The nim-values are `min` zeros, `min` ones and so on, and start again
/// after `min + max` heaps.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClosedForm {
    pub(super) min: u64,
    pub(super) max: u64,
}

impl ClosedForm {
    #[inline]
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        match rules.family() {
            Family::Subtraction(takes) => match *takes.ranges() {
                [(min, max)] => Some(Self { min, max }),
                _ => None,
            },
            _ => None,
        }
    }

    /// The first take in `takes` that can lead from a heap to one of the same value under this
    /// form. Those are the takes whose remainder by the period is not a take of the form itself.
    pub(super) fn first_take_that_breaks_it(self, takes: RangeInclusive<u64>) -> Option<u64> {
        let (first, place) = (*takes.start(), self.place_in_period(*takes.start()));
        if !(self.min..=self.max).contains(&place) {
            return Some(first);
        }
        first.checked_add(self.max - place + 1).filter(|take| takes.contains(take))
    }

    #[inline]
    pub(super) fn is_nim(self) -> bool {
        (self.min, self.max) == (1, u64::MAX)
    }

    #[inline]
    pub(super) fn value(self, heap: u64) -> u64 {
        let place = self.place_in_period(heap);
        // `min` is nearly always 1, and a second division shows in the `verdicts` benchmark.
        if self.min.is_power_of_two() {
            place >> self.min.trailing_zeros()
        } else {
            place / self.min
        }
    }

    /// Adds up the nim-values of the heaps and an `nim_heap` one.
    #[inline]
    pub(super) fn add_values(self, at: &Position, convention: Convention, nim_heap: u64) -> NimSum {
        let sizes = at.heaps().iter().copied();
        // With this test outside the loop, Nim is as quick as a bare xor.
        if self.is_nim() {
            return NimSum::new(convention, nim_heap, sizes);
        }
        NimSum::new(convention, nim_heap, sizes.map(|size| self.value(size)))
    }

    /// The first move that is good beside a heap of the value `nim_heap`.
    pub(super) fn first_good_move(
        self,
        at: &Position,
        convention: Convention,
        nim_heap: u64,
    ) -> Option<Move> {
        let sum = self.add_values(at, convention, nim_heap);
        at.heaps().iter().enumerate().find_map(|(heap, &size)| {
            let take = self.first_take(size, self.min..=self.max, sum.target(self.value(size)))?;
            Some(Move::new(heap, take))
        })
    }

    pub(super) fn period(self) -> Result<Option<Period>, SolveError> {
        match self.min.checked_add(self.max) {
            Some(length) => Ok(Some(Period { start: 0, length })),
            // Takes have no upper bound, so the values grow for ever.
            None if self.max == u64::MAX => Ok(None),
            None => Err(SolveError::PeriodOutOfReach),
        }
    }

    /// The smallest of `takes` that leaves a heap of the value `target`.
    pub(super) fn first_take(
        self,
        size: u64,
        takes: RangeInclusive<u64>,
        target: u64,
    ) -> Option<u64> {
        // Larger takes leave less, so go back from the most that can be left to the nearest heap
        // of that value. Within a period, those heaps have the places `first..=last`.
        let most_left = size.checked_sub(*takes.start())?;
        let place = self.place_in_period(most_left);
        let first = target.checked_mul(self.min)?;
        let last_of_period = self.max.saturating_add(self.min - 1);
        let last = first.saturating_add(self.min - 1).min(last_of_period);
        let distance = if place >= first {
            place.saturating_sub(last)
        } else if first <= last {
            // The nearest is in the period before.
            (place + 1).checked_add(last_of_period - last)?
        } else {
            // No heap has so large a value.
            return None;
        };
        Some(size - most_left.checked_sub(distance)?).filter(|take| take <= takes.end())
    }

    /// A period too long for a `u64` is longer than every heap.
    #[inline]
    fn place_in_period(self, heap: u64) -> u64 {
        self.min.checked_add(self.max).map_or(heap, |length| heap % length)
    }
}
