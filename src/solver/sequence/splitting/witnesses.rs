//! Showing that a rare value is reached, for a whole block of heaps at once.

use super::{super::cell::Cell, sparse_space::SparseSpace, value_set};
use crate::limits::bytes_of;
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

const BLOCK_WORDS: usize = 8;
pub(super) const BLOCK: usize = 64 * BLOCK_WORDS;
const FAVOURITES_PER_BYTE: usize = 8;
/// How many of the latest values tell which ones are frequent.
const SAMPLE: usize = 4_096;

type HeapSet = [u64; BLOCK_WORDS];

/// The few most frequent values, the *favourites*, each have a bitmap of the heaps with that value.
///
/// To reach the value `v`, take a favourite `f` and any heap `w` of value `v ^ f`, the *witness*.
/// The bitmap of `f`, shifted by `w` and the take, shows every heap that reaches `v` by splitting
/// off `w`. A few dozen witnesses usually cover a whole block.
#[derive(Clone, Debug)]
pub(super) struct Witnesses {
    favourites: Vec<usize>,
    /// The bitmaps, end to end. Heap 0 and the heaps still to come have no bits.
    bitmaps: Vec<u64>,
    words_per_bitmap: usize,
    /// For each value, the index of its bitmap. Other values share a spare one that is not read.
    bitmap_of: Vec<u8>,
    /// For each value, some small heaps that have it.
    heaps_with: Vec<Vec<u32>>,
    /// The values below this are worth witnessing, as most heaps have a larger one.
    witnessed_below: usize,
    block_start: usize,
    /// For each heap of the block, the values that no witness has shown to be reached.
    in_doubt: Vec<u64>,
}

impl Witnesses {
    /// Witnesses for the heaps after `values`, up to `stage_end`, unless they would not pay.
    pub(super) fn new<C: Cell>(values: &[C], value_bound: usize, stage_end: usize) -> Option<Self> {
        let sample = &values[values.len().checked_sub(SAMPLE)?..];
        let mut counts = vec![0; value_bound];
        sample.iter().for_each(|value| counts[value.index()] += 1);
        let mut favourites: Vec<usize> =
            (0..value_bound).filter(|&value| counts[value] > 0).collect();
        let witnessed_below = *favourites.last()?;
        favourites.sort_by_key(|&value| Reverse(counts[value]));
        favourites.truncate(FAVOURITES_PER_BYTE * size_of::<C>());
        if counts[favourites[0]] < SAMPLE / 64 || BLOCK * value_bound / 8 > size_of_val(values) * 2
        {
            return None;
        }

        let words_per_bitmap = stage_end / 64 + BLOCK_WORDS + 2;
        let mut bitmap_of = vec![favourites.len() as u8; value_bound];
        favourites.iter().zip(0..).for_each(|(&value, index)| bitmap_of[value] = index);
        let most_per_value = (size_of_val(values) / 8 / value_bound).min(1024);
        let mut heaps_with = vec![Vec::new(); value_bound];
        // A witness below half the table is never the equal part that Grundy's game forbids.
        for (heap, value) in values[..values.len() / 2].iter().enumerate().skip(BLOCK / 2) {
            let heaps = &mut heaps_with[value.index()];
            if heaps.len() < most_per_value {
                heaps.push(heap as u32);
            }
        }
        let mut witnesses = Self {
            bitmaps: vec![0; (favourites.len() + 1) * words_per_bitmap],
            favourites,
            words_per_bitmap,
            bitmap_of,
            heaps_with,
            witnessed_below,
            block_start: 0,
            in_doubt: vec![0; BLOCK * value_bound / 64],
        };
        for (heap, value) in values.iter().enumerate().skip(1) {
            witnesses.record(heap, value.index());
        }
        Some(witnesses)
    }

    pub(super) fn bytes(&self) -> usize {
        let lists =
            self.heaps_with.iter().map(bytes_of).sum::<usize>() + bytes_of(&self.heaps_with);
        bytes_of(&self.bitmaps) + bytes_of(&self.bitmap_of) + bytes_of(&self.in_doubt) + lists
    }

    pub(super) fn record(&mut self, heap: usize, value: usize) {
        let start = usize::from(self.bitmap_of[value]) * self.words_per_bitmap;
        value_set::insert(&mut self.bitmaps, 64 * start + heap);
    }

    /// The values that `heap`, of the current block, is not known to reach.
    pub(super) fn in_doubt(&self, heap: usize) -> &[u64] {
        let words = self.in_doubt.len() / BLOCK;
        &self.in_doubt[(heap - self.block_start) * words..][..words]
    }

    /// Witnesses the rare values of the block that starts at `first_heap`.
    /// Returns how many witnesses that took.
    pub(super) fn start_block(
        &mut self,
        first_heap: usize,
        space: SparseSpace,
        takes: &[usize],
    ) -> usize {
        self.block_start = first_heap;
        let words = self.in_doubt.len() / BLOCK;
        // Assume that every rare value is reached, and then put back the few that are not shown.
        let (first_two, others) = self.in_doubt.split_at_mut(2 * words);
        first_two.fill(u64::MAX);
        for (heap, doubts) in (first_heap..).zip(first_two.chunks_exact_mut(words)) {
            let rare = (0..self.witnessed_below).filter(|&value| !space.is_common(heap, value));
            rare.for_each(|value| value_set::remove(doubts, value));
        }
        others.chunks_exact_mut(2 * words).for_each(|pair| pair.copy_from_slice(first_two));

        let mut tried = 0;
        for value in 0..self.witnessed_below {
            const EVERY_OTHER: u64 = 0x5555_5555_5555_5555;
            let is_rare = |offset| u64::from(!space.is_common(first_heap + offset, value));
            let rare_for = EVERY_OTHER * (is_rare(0) | is_rare(1) << 1);
            if rare_for != 0 {
                let unshown = self.unshown(value, [rare_for; BLOCK_WORDS], takes, &mut tried);
                for offset in value_set::members(&unshown) {
                    value_set::insert(&mut self.in_doubt[offset * words..], value);
                }
            }
        }
        tried
    }

    /// Those of `heaps`, in the current block, for which no witness shows that `value` is reached.
    fn unshown(
        &self,
        value: usize,
        mut heaps: HeapSet,
        takes: &[usize],
        tried: &mut usize,
    ) -> HeapSet {
        for (favourite, bitmap) in
            self.favourites.iter().zip(self.bitmaps.chunks_exact(self.words_per_bitmap))
        {
            for &take in takes.iter().take(2) {
                let total = self.block_start.saturating_sub(take);
                for witnesses in self.heaps_with[value ^ favourite].chunks(8) {
                    for &witness in witnesses {
                        if let Some(other_part) = total.checked_sub(witness as usize) {
                            remove_shifted(&mut heaps, bitmap, other_part);
                        }
                    }
                    *tried += witnesses.len();
                    if heaps.iter().fold(0, |any, word| any | word) == 0 {
                        return heaps;
                    }
                }
            }
        }
        heaps
    }
}

/// Removes from `heaps` the bits of `bitmap` from `start` on.
#[inline]
fn remove_shifted(heaps: &mut HeapSet, bitmap: &[u64], start: usize) {
    let (words, shift) = (&bitmap[start / 64..][..=BLOCK_WORDS], start % 64);
    for (index, word) in heaps.iter_mut().enumerate() {
        *word &= !(words[index] >> shift | words[index + 1] << 1 << (63 - shift));
    }
}
