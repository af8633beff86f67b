//! Searching the splits of one total for one value.

use super::super::cell::Cell;
use crate::limits::bytes_of;
use alloc::vec::Vec;
use core::ops::Range;

const CHUNK: usize = 64;

/// The start of the table, backwards. As one part of a split grows the other shrinks, so with
/// this copy both are read in the same direction, and a scan compiles to vector compares.
#[derive(Clone, Debug)]
pub(super) struct Scanner<C> {
    reversed: Vec<C>,
}

impl<C: Cell> Scanner<C> {
    /// A scanner for the splits whose smaller part is one of `values`.
    pub(super) fn new(values: &[C]) -> Self {
        Self { reversed: values.iter().rev().copied().collect() }
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.reversed)
    }

    /// Looks for `value` among the splits of `total` whose smaller part is in `parts`.
    /// Returns whether it is there, and how many splits were read.
    pub(super) fn find(
        &self,
        values: &[C],
        total: usize,
        parts: Range<usize>,
        value: C,
    ) -> (bool, usize) {
        let len = self.reversed.len();
        let smaller = self.reversed[len - parts.end..len - parts.start].rchunks_exact(CHUNK);
        let larger = values[total + 1 - parts.end..=total - parts.start].rchunks_exact(CHUNK);
        let in_remainder = any_xor_is(smaller.remainder(), larger.remainder(), value);
        match smaller.zip(larger).position(|(smaller, larger)| any_xor_is(smaller, larger, value)) {
            Some(chunk) => (true, (chunk + 1) * CHUNK),
            None => (in_remainder, parts.len()),
        }
    }
}

/// It has no early exit, which would keep it from being vectorised.
#[inline]
fn any_xor_is<C: Cell>(left: &[C], right: &[C], value: C) -> bool {
    left.iter().zip(right).fold(false, |found, (&left, &right)| found | (left ^ right == value))
}
