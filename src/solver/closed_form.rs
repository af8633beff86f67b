//! Subtraction games whose takes form one range, Nim among them. They need no table.

use super::{period::Period, saltus::ArithmeticPeriod};
use crate::{
    error::SolveError,
    rules::{Family, Rules},
};
use core::ops::RangeInclusive;

/// The nim-values of the game in which a move takes `min..=max` coins.
///
/// They are `min` zeros, `min` ones and so on, and start again after `min + max` heaps. A heap's
/// remainder by that period is its *place*, so its value is its place divided by `min`. For takes
/// of 2 to 5:
///
/// ```text
/// heap   0 1 2 3 4 5 6 7 8 9
/// place  0 1 2 3 4 5 6 0 1 2
/// value  0 0 1 1 2 2 3 0 0 1
/// ```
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

    /// The first of `takes` that would change some value if it were allowed as well.
    ///
    /// A take changes a value only if it leads from a heap to one of the same value. One whose
    /// remainder by the period is in `min..=max` never does, as it moves between the same places as
    /// a take that is allowed already. Any other joins two places that have the value 0.
    pub(super) fn first_take_that_breaks_it(self, takes: RangeInclusive<u64>) -> Option<u64> {
        let (first, place) = (*takes.start(), self.place_in_period(*takes.start()));
        if !(self.min..=self.max).contains(&place) {
            return Some(first);
        }
        // The takes are harmless until their place has passed `max`.
        first.checked_add(self.max - place + 1).filter(|take| takes.contains(take))
    }

    #[inline]
    pub(super) fn is_nim(self) -> bool {
        (self.min, self.max) == (1, u64::MAX)
    }

    #[inline]
    pub(super) fn value(self, heap: u64) -> u64 {
        let place = self.place_in_period(heap);
        // Both branches divide by `min`. It is nearly always 1, and the shift then spares a second
        // division.
        if self.min.is_power_of_two() {
            place >> self.min.trailing_zeros()
        } else {
            place / self.min
        }
    }

    pub(super) fn period(self) -> Result<Option<Period>, SolveError> {
        match self.min.checked_add(self.max) {
            Some(length) => Ok(Some(Period { start: 0, length })),
            // Takes have no upper bound, so the values grow for ever.
            None if self.max == u64::MAX => Ok(None),
            None => Err(SolveError::PeriodOutOfReach),
        }
    }

    pub(super) fn arithmetic_period(self) -> Result<ArithmeticPeriod, SolveError> {
        let without_end = ArithmeticPeriod { start: 0, length: self.min, saltus: 1 };
        Ok(self.period()?.map_or(without_end, ArithmeticPeriod::without_saltus))
    }

    /// The smallest of `takes` that turns a heap of `size` into one of the value `target`. The
    /// `takes` need not be within `min..=max`.
    pub(super) fn first_take(
        self,
        size: u64,
        takes: RangeInclusive<u64>,
        target: u64,
    ) -> Option<u64> {
        // The smallest take leaves `most_left`. The answer is larger by the `distance` from there
        // down to the nearest heap of the target value. Such heaps have the places `first..=last`.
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

    /// The remainder of `heap` by the period. A period that overflows is longer than every heap.
    #[inline]
    fn place_in_period(self, heap: u64) -> u64 {
        self.min.checked_add(self.max).map_or(heap, |length| heap % length)
    }
}
