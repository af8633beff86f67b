//! The values that may still be the mex, for each heap of one block.

use alloc::{vec, vec::Vec};

/// How many heaps are looked at together: a [`HeapSet`], less the bits that shifting it may lose.
pub(super) const BLOCK: usize = 512 - 8 - MAX_TAKE_SPREAD;
/// Splitting takes that differ by at most this much can share one set of totals, by shifting it.
pub(super) const MAX_TAKE_SPREAD: usize = 16;

/// A set of heaps, or of totals, counted from the start of a block.
pub(super) type HeapSet = [u64; 8];

/// Adds the members of `more` to `set`, each `shift` lower. `shift` is below 64.
#[inline]
pub(super) fn add_shifted(set: &mut HeapSet, more: HeapSet, shift: usize) {
    debug_assert!(shift < 64);
    for (word, bits) in set.iter_mut().enumerate() {
        let above = more.get(word + 1).unwrap_or(&0);
        *bits |= more[word] >> shift | above << 1 << (63 - shift);
    }
}

/// A matrix of bits, by heap and value. It is written one value at a time, and read one heap at
/// a time.
#[derive(Clone, Debug)]
pub(super) struct Candidates {
    /// One square for each 64 values. Word `w` of row `r` is the set for heap `64 · w + r`.
    squares: Vec<[HeapSet; 64]>,
}

impl Candidates {
    pub(super) fn new(value_bound: usize) -> Self {
        Self { squares: vec![[HeapSet::default(); 64]; value_bound / 64] }
    }

    /// Makes every value a candidate for every heap.
    pub(super) fn reset(&mut self) {
        self.squares.fill([[u64::MAX; 8]; 64]);
    }

    /// Makes each value a candidate, but for the heaps that are known to reach it.
    pub(super) fn reset_except(&mut self, mut heaps_reaching: impl FnMut(usize) -> HeapSet) {
        for (index, square) in self.squares.iter_mut().enumerate() {
            for (bit, row) in square.iter_mut().enumerate() {
                *row = heaps_reaching(64 * index + bit).map(|word| !word);
            }
            transpose(square);
        }
    }

    /// The values from `64 · index` on that are candidates for the heap at `offset` in the block.
    pub(super) fn word(&self, offset: usize, index: usize) -> u64 {
        debug_assert!(offset < BLOCK, "shifts may have lost the bits past a block");
        self.squares[index][offset % 64][offset / 64 % 8]
    }

    pub(super) fn remove(&mut self, offset: usize, value: usize) {
        self.squares[value / 64][offset % 64][offset / 64 % 8] &= !(1 << (value % 64));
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
