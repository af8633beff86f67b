//! Games whose takes form one range, Nim among them. They need no table.

use super::period::Period;
use crate::{
    error::SolveError,
    rules::{Family, Rules},
};

/// Take `min..=max`. The nim-values are `min` zeros, `min` ones and so on, and start again
/// after `min + max` heaps.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClosedForm {
    min: u64,
    max: u64,
}

impl ClosedForm {
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        match rules.family() {
            Family::Subtraction(takes) => match *takes.ranges() {
                [(min, max)] => Some(Self { min, max }),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn value(self, heap: u64) -> u64 {
        self.place_in_period(heap) / self.min
    }

    pub(super) fn period(self) -> Result<Option<Period>, SolveError> {
        match self.min.checked_add(self.max) {
            Some(length) => Ok(Some(Period { start: 0, length })),
            // Takes have no upper bound, so the values grow for ever.
            None if self.max == u64::MAX => Ok(None),
            None => Err(SolveError::PeriodOutOfReach),
        }
    }

    /// The smallest take above `after` that leaves a heap of the value `target`.
    pub(super) fn next_take(self, size: u64, after: u64, target: u64) -> Option<u64> {
        let most_left = size.checked_sub(after.checked_add(1)?.max(self.min))?;
        let place = self.place_in_period(most_left);
        // The places in a period that have this value.
        let first = target.checked_mul(self.min)?;
        let last_of_period = self.max.saturating_add(self.min - 1);
        let last = first.saturating_add(self.min - 1).min(last_of_period);
        let distance = if place >= first {
            place.saturating_sub(last)
        } else if first <= last {
            // Go back into the period before.
            (place + 1).checked_add(last_of_period - last)?
        } else {
            return None;
        };
        Some(size - most_left.checked_sub(distance)?).filter(|&take| take <= self.max)
    }

    fn place_in_period(self, heap: u64) -> u64 {
        self.min.checked_add(self.max).map_or(heap, |length| heap % length)
    }
}
