//! The table grows in *stages*, each a quarter longer than the table before it.
//!
//! A stage starts by reserving its part of the table and by choosing a filler, and ends with a
//! look for a period. Both take a time that is linear in the table, so over all stages they cost a
//! constant for each heap.

use crate::rules::Rules;

/// A stage lengthens the table by its length divided by this. Short stages overshoot the proof of a
/// period by less, and so prove more within the limits. Long ones look for a period less often.
const GROWTH_DIVISOR: u64 = 4;

/// The fewest heaps in a stage. Shorter stages spend more on their start than on heaps, and longer
/// ones overshoot short proofs.
const SHORTEST: u64 = 32;

/// The end of the stage that starts with a table of `len` heaps.
pub(super) fn end_after(len: u64) -> u64 {
    len.saturating_add((len / GROWTH_DIVISOR).max(SHORTEST))
}

/// What a filler is made for: the heaps after `values` and before `end`, for as long as
/// their values stay below `value_bound`.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a, N> {
    pub(super) rules: &'a Rules,
    pub(super) values: &'a [N],
    /// A power of two above every value so far, and so above every xor of them. No move reaches it,
    /// so the next mex is at most this. It is at least 64, so a set of values fills whole words.
    pub(super) value_bound: usize,
    pub(super) end: usize,
}

/// Why a filler stopped adding heaps to the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filled {
    /// It has added all that were asked for.
    Done,
    /// The next heap has this value, which is larger than the filler was made for. The filler has
    /// not added it.
    Outgrown(usize),
}
