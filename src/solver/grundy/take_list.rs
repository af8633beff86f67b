//! Takes as a list, which an inner loop reads faster than the runs that the rules keep.

use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    rules::Takes,
};

/// Takes in rising order, listed one by one for the inner loops.
#[derive(Clone, Debug)]
pub(super) struct TakeList(List<u32>);

impl TakeList {
    /// Those of `takes` that are below `end`, which is less than 2^32.
    pub(super) fn below(end: usize, takes: &Takes, meter: &mut Meter) -> Result<Self, SolveError> {
        let count = takes.runs_below(end).map(|(min, max)| max - min + 1).sum();
        let mut list = List::new();
        list.reserve_total(count, meter)?;
        meter.spend(Work::Access, count);
        for (min, max) in takes.runs_below(end) {
            list.extend(min as u32..max as u32 + 1, meter)?;
        }
        Ok(Self(list))
    }

    #[inline]
    pub(super) fn all(&self) -> &[u32] {
        &self.0
    }

    /// The smallest take, or 0 if there is none.
    #[inline]
    pub(super) fn least(&self) -> usize {
        self.0.first().map_or(0, |&take| take as usize)
    }

    /// The largest take, or 0 if there is none.
    #[inline]
    pub(super) fn largest(&self) -> usize {
        self.0.last().map_or(0, |&take| take as usize)
    }

    /// The takes that leave coins in `heap`.
    #[inline]
    pub(super) fn fitting(&self, heap: usize) -> impl Iterator<Item = usize> {
        fitting(&self.0, heap)
    }
}

/// Those of the rising `takes` that leave coins in `heap`.
#[inline]
pub(super) fn fitting(takes: &[u32], heap: usize) -> impl Iterator<Item = usize> {
    takes.iter().map(|&take| take as usize).take_while(move |&take| take < heap)
}
