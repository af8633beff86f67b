//! Searching the splits of one total for one value.
//!
//! The plain way is `parts.find(|part| values[part] ^ values[total - part] == value)`. This does
//! the same for a *chunk* of parts at a time, in a form that the compiler vectorises.

use crate::{
    budget::{List, Meter},
    error::SolveError,
    solver::grundy::values::{Nimber, Values},
};
use core::ops::Range;

/// How many splits are compared between two looks at the result. A longer chunk has fewer branches,
/// but reads further past the split that it finds.
pub(super) const CHUNK: usize = 64;

/// It keeps a copy of the start of the table, backwards. As one part of a split grows the other
/// shrinks, so with this copy both are read in the same direction, as vector instructions need.
#[derive(Clone, Debug, Default)]
pub(super) struct Scanner {
    reversed: Values,
}

impl Scanner {
    /// Gets ready for the parts below `end`, which must be in the table of `values`.
    #[inline]
    pub(super) fn get_ready<N: Nimber>(
        &mut self,
        values: &[N],
        end: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if N::slice_of(&self.reversed).is_none_or(|reversed| reversed.len() < end) {
            // The copy grows by a quarter each time, so it costs a constant for each heap.
            self.copy(&values[..values.len().min(end + end / 4)], meter)?;
        }
        Ok(())
    }

    /// Looks among `parts` for the first that splits `total` into `value`, and returns the start of
    /// the [`CHUNK`] that holds it. Chunks are counted from the start of `parts`, for which the
    /// scanner must be [ready](Self::get_ready).
    #[inline]
    pub(super) fn find<N: Nimber>(
        &self,
        values: &[N],
        total: usize,
        parts: Range<usize>,
        value: N,
    ) -> Option<usize> {
        debug_assert!(parts.start > 0 && parts.end <= total && total <= values.len());
        let reversed = N::slice_of(&self.reversed).unwrap_or(&[]);
        // `ones[i]` and `others[i]` are the values of the two parts of one split. Index 0 has the
        // last of `parts`, so the search goes from the ends of the slices to their starts.
        let ones = &reversed[reversed.len() - parts.end..reversed.len() - parts.start];
        let others = &values[total + 1 - parts.end..=total - parts.start];
        Some(parts.start + CHUNK * first_chunk_from_the_end(ones, others, value)?)
    }

    #[cold]
    fn copy<N: Nimber>(&mut self, values: &[N], meter: &mut Meter) -> Result<(), SolveError> {
        // The old copy goes first, so that the two never need room at once.
        self.reversed = Values::default();
        self.reversed = N::wrap(List::of(values.iter().rev().copied(), meter)?);
        Ok(())
    }
}

/// How many whole chunks from the end come before one in which a pair xors to `value`.
///
/// A small rewrite can keep this from being vectorised. On x86-64 it should compile to `pcmpeqb`
/// or `pcmpeqw`.
#[inline]
fn first_chunk_from_the_end<N: Nimber>(ones: &[N], others: &[N], value: N) -> Option<usize> {
    // This is `any` without the early exit, which would keep it from being vectorised.
    let has_the_value = |(ones, others): (&[N], &[N])| {
        ones.iter().zip(others).fold(false, |found, (&one, &other)| found | (one ^ other == value))
    };
    let whole_chunks = ones.len() / CHUNK;
    let (ones, others) = (ones.rchunks_exact(CHUNK), others.rchunks_exact(CHUNK));
    let rest = (ones.remainder(), others.remainder());
    ones.zip(others).position(has_the_value).or_else(|| has_the_value(rest).then_some(whole_chunks))
}
