//! Games whose takes form one range, Nim among them. They need no table.
//!
//! Nor do games whose other takes are *idle*: a take changes no value if it never leads from a heap
//! to one of the same value.

use super::{period::Period, xor_rule::XorRule};
use crate::{
    convention::Convention,
    error::SolveError,
    moves::Move,
    position::Position,
    rules::{Family, Rules, Takes},
};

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

    /// The form of the first run of `takes`, and the first later take that is not idle beside it.
    pub(super) fn of_first_run(takes: &Takes) -> Option<(Self, Option<u64>)> {
        let (&(min, max), later) = takes.ranges().split_first()?;
        let form = Self { min, max };
        // A take is idle exactly if its remainder by the period is a take of the first run.
        let active = later.iter().find_map(|&(first, last)| match form.place_in_period(first) {
            place if (min..=max).contains(&place) => {
                first.checked_add(max - place + 1).filter(|&take| take <= last)
            }
            _ => Some(first),
        });
        Some((form, active))
    }

    #[inline]
    pub(super) fn value(self, heap: u64) -> u64 {
        let place = self.place_in_period(heap);
        if self.min.is_power_of_two() {
            place >> self.min.trailing_zeros()
        } else {
            place / self.min
        }
    }

    /// The values of the heaps and an `extra` one, added up.
    #[inline]
    pub(super) fn add_values(self, at: &Position, convention: Convention, extra: u64) -> XorRule {
        let sizes = at.heaps().iter().copied();
        if (self.min, self.max) == (1, u64::MAX) {
            return XorRule::new(convention, extra, sizes);
        }
        XorRule::new(convention, extra, sizes.map(|size| self.value(size)))
    }

    /// The first move that is good beside a heap of the value `extra`.
    pub(super) fn first_good_move(
        self,
        at: &Position,
        convention: Convention,
        extra: u64,
    ) -> Option<Move> {
        let sum = self.add_values(at, convention, extra);
        at.heaps().iter().enumerate().find_map(|(heap, &size)| {
            let take = self.first_take(size, (self.min, self.max), sum.target(self.value(size)))?;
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

    /// The smallest take in a `run` that leaves a heap of the value `target`.
    pub(super) fn first_take(self, size: u64, run: (u64, u64), target: u64) -> Option<u64> {
        let most_left = size.checked_sub(run.0)?;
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
        Some(size - most_left.checked_sub(distance)?).filter(|&take| take <= run.1)
    }

    #[inline]
    fn place_in_period(self, heap: u64) -> u64 {
        self.min.checked_add(self.max).map_or(heap, |length| heap % length)
    }
}
