//! The matrix that turns a set of heaps for each value into a set of values for each heap.

use super::block::{BLOCK, HeapSet};
use crate::{
    budget::{List, Meter},
    error::SolveError,
};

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
