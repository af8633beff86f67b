//! A set of takes.

use crate::error::RulesError;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

/// The most takes, or ranges of takes, that one list may hold. Without a limit, an endless iterator
/// would fill the memory. With this one it is refused after 32 MB.
const MAX_LISTED: usize = 2_000_000;

/// A set of takes, as sorted `(min, max)` ranges that hold both ends.
///
/// The ranges neither overlap nor touch, so a set has only one form, and `==` compares sets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Takes(Vec<(u64, u64)>);

pub(super) static NO_TAKES: Takes = Takes(Vec::new());

impl Takes {
    /// The union of `(min, max)` ranges, each with `min <= max`.
    pub(super) fn merged(mut ranges: Vec<(u64, u64)>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        ranges.shrink_to_fit();
        Self(ranges)
    }

    /// The takes of a subtraction game, from a list as the user gave it.
    pub(super) fn checked(
        list: impl IntoIterator<Item = RangeInclusive<u64>>,
    ) -> Result<Self, RulesError> {
        let mut ranges = Vec::new();
        for range in list {
            if ranges.len() == MAX_LISTED {
                return Err(RulesError::TooManyTakes { limit: MAX_LISTED });
            }
            check_range(&range)?;
            ranges.push(range.into_inner());
        }
        if ranges.is_empty() {
            return Err(RulesError::NoTakes);
        }
        Ok(Self::merged(ranges))
    }

    /// The `(min, max)` ranges, in order.
    #[inline]
    pub(crate) fn ranges(&self) -> &[(u64, u64)] {
        &self.0
    }

    /// The `(min, max)` ranges of the takes that are below `end`, which must not be 0.
    pub(crate) fn runs_below(&self, end: usize) -> impl Iterator<Item = (usize, usize)> {
        let last = end as u64 - 1;
        let runs = self.0.iter().take_while(move |&&(min, _)| min <= last);
        runs.map(move |&(min, max)| (min as usize, max.min(last) as usize))
    }

    /// Every take, in order.
    ///
    /// A search makes and moves one of these for each position. This one is half as large as a
    /// `flat_map` over the ranges.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        let (mut ranges, mut take, mut max) = (self.0.iter(), 0, 0);
        core::iter::from_fn(move || {
            (take, max) = if take < max { (take + 1, max) } else { *ranges.next()? };
            Some(take)
        })
    }

    /// The ranges of the takes from 1 up that are not in the set.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        let starts = self.0.iter().filter_map(|&(_, max)| max.checked_add(1));
        let ends = self.0.iter().map(|&(min, _)| min.saturating_sub(1)).chain([u64::MAX]);
        let gaps = [1].into_iter().chain(starts).zip(ends).map(|(min, max)| min..=max);
        gaps.filter(|gap| !gap.is_empty())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn largest(&self) -> Option<u64> {
        self.0.last().map(|&(_, max)| max)
    }

    #[inline]
    pub(crate) fn contains(&self, take: u64) -> bool {
        Some(take) <= self.largest() && self.at_least(take) == Some(take)
    }

    /// The smallest take that is `floor` or more.
    #[inline]
    pub(crate) fn at_least(&self, floor: u64) -> Option<u64> {
        match self.0[..] {
            // Nim and the textbook game have one range, which needs no binary search.
            [(min, max)] => (floor <= max).then_some(min.max(floor)),
            _ => self.runs_from(floor).next().map(|(min, _)| min),
        }
    }

    /// The `(min, max)` ranges of the takes that are `floor` or more.
    #[inline]
    pub(crate) fn runs_from(&self, floor: u64) -> impl Iterator<Item = (u64, u64)> {
        let index = self.0.partition_point(|&(_, max)| max < floor);
        self.0[index..].iter().map(move |&(min, max)| (min.max(floor), max))
    }

    /// The largest take that is `ceiling` or less.
    pub(crate) fn at_most(&self, ceiling: u64) -> Option<u64> {
        let end = self.0.partition_point(|&(min, _)| min <= ceiling);
        self.0[..end].last().map(|&(_, max)| max.min(ceiling))
    }
}

/// Checks one entry in the list of a subtraction game.
pub(crate) fn check_range(range: &RangeInclusive<u64>) -> Result<(), RulesError> {
    match (*range.start(), *range.end()) {
        (0, _) | (_, 0) => Err(RulesError::ZeroTake),
        (min, max) if min > max => Err(RulesError::ReversedRange { min, max }),
        // A range that has been iterated to its end is empty, though its bounds are in order.
        _ if range.is_empty() => Err(RulesError::NoTakes),
        _ => Ok(()),
    }
}
