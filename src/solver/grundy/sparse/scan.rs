//! Searching the splits of one total for one value.

use super::super::cell::Cell;
use alloc::vec::Vec;
use core::ops::Range;

/// How many splits are compared between two looks at the result.
pub(super) const CHUNK: usize = 64;

/// The start of the table, backwards. As one part of a split grows the other shrinks, so with
/// this copy both are read in the same direction, and a scan compiles to vector compares.
#[derive(Clone, Debug)]
pub(super) struct Scanner<C> {
    reversed: Vec<C>,
}

impl<C: Cell> Scanner<C> {
    pub(super) fn new() -> Self {
        Self { reversed: Vec::new() }
    }

    /// The smallest of `parts`, none of them much above half of `total`, that splits `total`
    /// into `value`, rounded down to the start of a [`CHUNK`] counted from the start of `parts`.
    pub(super) fn find(
        &mut self,
        values: &[C],
        total: usize,
        parts: Range<usize>,
        value: C,
    ) -> Option<usize> {
        debug_assert!(parts.start > 0 && parts.end <= total && total <= values.len());
        if self.reversed.len() < parts.end {
            self.reversed = Vec::new();
            let len = values.len().min(parts.end + parts.end / 4);
            self.reversed.extend(values[..len].iter().rev());
        }
        let len = self.reversed.len();
        let smaller = self.reversed[len - parts.end..len - parts.start].rchunks_exact(CHUNK);
        let larger = values[total + 1 - parts.end..=total - parts.start].rchunks_exact(CHUNK);
        let rest = (smaller.remainder(), larger.remainder());
        let chunk =
            smaller.zip(larger).position(|(smaller, larger)| any_xor_is(smaller, larger, value));
        let chunk =
            chunk.or_else(|| any_xor_is(rest.0, rest.1, value).then_some(parts.len() / CHUNK))?;
        Some(parts.start + chunk * CHUNK)
    }
}

/// It has no early exit, which would keep it from being vectorised.
#[inline]
fn any_xor_is<C: Cell>(left: &[C], right: &[C], value: C) -> bool {
    left.iter().zip(right).fold(false, |found, (&left, &right)| found | (left ^ right == value))
}
