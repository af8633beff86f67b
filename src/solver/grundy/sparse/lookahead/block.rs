//! Sets of the heaps of one block.

/// A bit for each heap, counted from the start of a block. It is one cache line long, which is
/// also what four vector registers hold.
pub(super) type HeapSet = [u64; 8];

/// The heaps in a block. A [`HeapSet`] has 512 bits, but shifting it down leaves the last ones
/// blank. The answer to a probe is shifted by less than 8, as a bitmap is read at whole bytes, and
/// then by the difference between two takes. A block is as long as the bits that are sure to be
/// left.
pub(in super::super) const BLOCK: usize = 512 - 8 - MAX_TAKE_SPREAD;

/// Rare heaps are delegated only if the splitting takes differ by at most this much, as one probe
/// must serve all takes. Each 8 more would shorten the block by 2%, and help only longer codes.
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
