//! Sets of the heaps of one block.

/// A bit for each heap, counted from the start of a block. It is one cache line long, which is
/// also what four vector registers hold.
pub(super) type HeapSet = [u64; 8];

/// The heaps in a block: those of a [`HeapSet`], less the bits at its end that shifts may lose. A
/// probe is shifted by less than 8, and then by the difference between two takes.
pub(in super::super) const BLOCK: usize = 512 - 8 - MAX_TAKE_SPREAD;

/// Splitting takes that differ by at most this much share their probes with the rare heaps. Each 8
/// more would shorten the block by 2%, and serve only codes with that many more digits.
pub(super) const MAX_TAKE_SPREAD: usize = 16;

/// Adds the members of `more` to `set`, each `shift` lower. `shift` is below 64.
#[inline]
pub(super) fn add_shifted(set: &mut HeapSet, more: HeapSet, shift: usize) {
    debug_assert!(shift < 64);
    for (word, bits) in set.iter_mut().enumerate() {
        let above = more.get(word + 1).unwrap_or(&0);
        // Two shifts, since one by 64 would overflow.
        *bits |= more[word] >> shift | above << 1 << (63 - shift);
    }
}
