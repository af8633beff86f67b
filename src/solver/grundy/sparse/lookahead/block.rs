//! Sets of the heaps of one block, and the matrix that has such a set for each value.

use crate::{
    budget::{List, Meter},
    error::SolveError,
};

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

/// Which heaps of a block are known to reach which values. It is written one value at a time, and
/// read one heap at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Reached {
    /// An entry for each 64 values. It is first filled with a set of heaps for each of them, and
    /// then transposed. After that, `entry[r][w]` has their bits for the heap at the offset
    /// `64 · w + r`.
    entries: List<[HeapSet; 64]>,
}

impl Reached {
    /// Fills the matrix for the values below `value_bound`, which must be the same each time.
    pub(super) fn fill(
        &mut self,
        value_bound: usize,
        meter: &mut Meter,
        mut heaps_reaching: impl FnMut(usize, &mut Meter) -> HeapSet,
    ) -> Result<(), SolveError> {
        self.entries.pad(value_bound / 64, [HeapSet::default(); 64], meter)?;
        for (index, rows) in self.entries.iter_mut().enumerate() {
            for (bit, row) in rows.iter_mut().enumerate() {
                *row = heaps_reaching(64 * index + bit, meter);
            }
            transpose(rows);
        }
        Ok(())
    }

    /// Word `index` of the set of values of the heap at `offset` in the block.
    #[inline]
    pub(super) fn word(&self, offset: usize, index: usize) -> u64 {
        debug_assert!(offset < BLOCK, "shifts may have lost the bits past a block");
        self.entries[index][offset % 64][offset / 64 % 8]
    }
}

/// Swaps bit `b` of row `r` with bit `r` of row `b`, in each word, by swapping ever smaller
/// squares.
fn transpose(rows: &mut [HeapSet; 64]) {
    let mut mask = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << side;
        for pair in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = pair.split_at_mut(side);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut())
            {
                let differs = (*upper >> side ^ *lower) & mask;
                *upper ^= differs << side;
                *lower ^= differs;
            }
        }
    }
}
