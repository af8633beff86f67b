//! Marking the values of the splits that have a rare or a small part.

use super::super::cell::Cell;
use crate::bits;
use alloc::{vec, vec::Vec};
use core::array;

/// How many totals are marked together.
const LANES: usize = 8;

/// What the marked splits reach, for each of the last few totals.
///
/// The splits of a *total*, the coins left after the take, do not depend on the take. So each total
/// is marked once, and serves one heap for each splitting take.
#[derive(Clone, Debug)]
pub(super) struct Marks {
    /// The rare heaps, in order.
    pub(super) rare: Vec<u32>,
    /// Parts up to this size are marked whether they are rare or not.
    pub(super) small: usize,
    /// The first so many rare heaps are marked only with other parts from `block_start` on.
    pub(super) probed: usize,
    pub(super) block_start: usize,
    /// A byte for each value and lane, since a store is cheaper than setting a bit.
    flags: Vec<[u8; LANES]>,
    /// A ring of sets of values, one for each total, of `words` words each.
    reached: Vec<u64>,
    words: usize,
    /// For each set in the ring, what `small` was. Its length is a power of two.
    small_then: Vec<usize>,
    next_batch: usize,
}

impl Marks {
    /// Room for the last `totals` totals, and values below `value_bound`.
    pub(super) fn new(value_bound: usize, totals: usize) -> Self {
        let (slots, words) = (Self::slots(totals), value_bound / 64);
        Self {
            rare: Vec::new(),
            small: 2 * value_bound,
            probed: 0,
            block_start: 0,
            flags: vec![[0; LANES]; value_bound.max(256)],
            reached: vec![0; slots * words],
            words,
            small_then: vec![0; slots],
            next_batch: 0,
        }
    }

    pub(super) fn slots(totals: usize) -> usize {
        (totals + LANES).next_power_of_two()
    }

    /// Word `index` of the set of values that the marked splits of a recent `total` reach.
    pub(super) fn reached(&self, total: usize, index: usize) -> u64 {
        debug_assert!(
            (total + 1..=total + self.small_then.len()).contains(&self.next_batch),
            "not in the ring"
        );
        self.reached[self.slot(total) * self.words + index]
    }

    /// The smallest part that may not have been marked for a recent `total`.
    pub(super) fn first_unmarked_part(&self, total: usize) -> usize {
        self.small_then[self.slot(total)] + 1
    }

    pub(super) fn has_started(&self) -> bool {
        self.next_batch > 0
    }

    /// Forgets the marks made ahead, so that marking may go on from any total.
    pub(super) fn restart(&mut self) {
        self.next_batch = 0;
    }

    /// Marks the total after the last one. Returns the accesses that it took.
    ///
    /// Without `equal_parts`, an even total leaves out the value 0, which its equal split has.
    #[inline]
    pub(super) fn mark<C: Cell>(&mut self, values: &[C], total: usize, equal_parts: bool) -> usize {
        let accesses = if total >= self.next_batch { self.mark_batch(values, total) } else { 0 };
        let start = self.slot(total) * self.words;
        let reached = &mut self.reached[start..][..self.words];
        // The smallest parts pair with heaps that were not known when the batch was marked.
        if total >= LANES {
            let (parts, others) = (&values[1..LANES], &values[total + 1 - LANES..total]);
            let splits: [usize; LANES - 1] =
                array::from_fn(|part| parts[part].index() ^ others[LANES - 2 - part].index());
            if splits.iter().fold(0, |all, value| all | value) < 64 {
                // Gathering the bits first spares a chain of stores to one word.
                reached[0] |= splits.iter().fold(0, |bits, value| bits | 1 << (value % 64));
            } else {
                splits.into_iter().for_each(|value| bits::insert(reached, value));
            }
        } else {
            (1..total).for_each(|part| {
                bits::insert(reached, (values[part] ^ values[total - part]).index())
            });
        }
        if !equal_parts && total % 2 == 0 {
            reached[0] &= !1;
        }
        accesses
    }

    /// Marks the splits with both parts of at least `LANES`, for the totals from `first` on.
    #[inline(never)]
    fn mark_batch<C: Cell>(&mut self, values: &[C], first: usize) -> usize {
        debug_assert!(self.rare.last().is_none_or(|&last| (last as usize) < values.len()));
        self.next_batch = first + LANES;
        let small = self.small.min((first + LANES) / 2).max(LANES - 1);
        let up_to = |size: usize| self.rare.partition_point(|&heap| heap as usize <= size);
        let (past_small, past_block) =
            (up_to(small), up_to((first + LANES).saturating_sub(self.block_start)));
        let near = &self.rare[past_small..past_block.min(self.probed).max(past_small)];
        let far = &self.rare[self.probed.max(past_small)..];
        // With a length that the compiler knows, a byte needs no bounds check.
        let flags = if size_of::<C>() == 1 { &mut self.flags[..256] } else { &mut self.flags[..] };
        let values = &values[..first];
        for part in LANES..first.min(small + 1) {
            mark_part(flags, values, part);
        }
        for rare in [near, far] {
            for &part in rare {
                mark_part(flags, values, part as usize);
            }
        }
        let accesses = LANES / 2 * (small + near.len() + far.len()) + 50 * self.words;

        for index in 0..self.words {
            let flags = &mut self.flags[64 * index..][..64];
            // Byte `lane` of word `eighth` holds that lane's bits for eight values.
            let mut words: [u64; LANES] = array::from_fn(|eighth| {
                (0..8)
                    .fold(0, |bits, bit| bits | u64::from_le_bytes(flags[8 * eighth + bit]) << bit)
            });
            flags.fill([0; LANES]);
            transpose_bytes(&mut words);
            for (total, word) in (first..).zip(words) {
                let slot = self.slot(total);
                self.reached[slot * self.words + index] = word;
                self.small_then[slot] = small;
            }
        }
        accesses
    }

    fn slot(&self, total: usize) -> usize {
        total & (self.small_then.len() - 1)
    }
}

/// Marks the splits with this part, for the totals from `values.len()` on.
#[inline(always)]
fn mark_part<C: Cell>(flags: &mut [[u8; LANES]], values: &[C], part: usize) {
    let Some(&value) = values.get(part) else { return };
    // The length is a power of two, so the mask changes nothing but spares a bounds check.
    debug_assert!(flags.len().is_power_of_two() && value.index() < flags.len());
    debug_assert!(part >= LANES, "the other parts of all lanes must be known");
    let Some(mask) = flags.len().checked_sub(1) else { return };
    let others = &values[values.len() - part..][..LANES];
    let others: [C; LANES] = array::from_fn(|lane| others[lane]);
    for (lane, other) in others.into_iter().enumerate() {
        flags[(value.index() ^ other.index()) & mask][lane] = 1;
    }
}

/// Swaps byte `b` of word `w` with byte `w` of word `b`, by swapping ever smaller squares.
#[inline(always)]
fn transpose_bytes(words: &mut [u64; 8]) {
    for (side, mask) in
        [(4, 0x0000_0000_FFFF_FFFF), (2, 0x0000_FFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF)]
    {
        for upper in 0..8 {
            if upper & side == 0 {
                let differs = (words[upper] >> (8 * side) ^ words[upper + side]) & mask;
                words[upper] ^= differs << (8 * side);
                words[upper + side] ^= differs;
            }
        }
    }
}
