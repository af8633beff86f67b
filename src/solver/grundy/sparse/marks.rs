//! Marking the values that are reached by the splits with a rare or a small part.
//!
//! The plain way is a loop over those parts for each heap and take. This departs from it twice.
//!
//! - What the splits of a total reach does not depend on the take. So each total is marked once,
//!   and its set of values is kept until the largest take has passed it.
//! - The part 20 pairs with the heaps `80..88` in the totals `100..108`, and those heaps lie side
//!   by side. So each part is tried on a *batch* of totals at once. Each total of the batch has a
//!   *lane*: a flag for each value, which says whether the total reaches it.
//!
//! A batch is marked when its first total is needed, and may use only the heaps below that total.
//! So it leaves out the splits with a *tiny* part, one below [`LANES`], as their other part may be
//! too new. Those are marked total by total. No rare heap is missed in this way: one that is too
//! new for the batch can only be paired with a tiny part.

use crate::{
    bits,
    budget::{List, Meter},
    error::SolveError,
    solver::grundy::values::Nimber,
};
use core::array;

/// The totals in a batch: as many as the bytes of a `u64`, in which their flags become bits.
const LANES: usize = 8;

/// There are always flags for all the values of a byte, so that a byte needs no bounds check.
const BYTE_VALUES: usize = 256;

/// The splits that the look-ahead answers for, so that they need no marks. One part of such a split
/// is among the first `rare_heap_count` of the list of rare heaps, and the other is smaller than
/// `below`. By default there are none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Delegated {
    pub(super) rare_heap_count: usize,
    pub(super) below: usize,
}

/// What the marked splits reach, for each of the last few totals.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// Parts up to this size are marked whether they are rare or not.
    pub(super) largest_small_part: usize,
    pub(super) delegated: Delegated,
    allows_equal_parts: bool,
    /// A ring of sets of values, each of `words` words, with a [slot](Self::slot) for each total.
    reached: List<u64>,
    words: usize,
    /// For each slot, the largest small part that its total was marked with.
    small_parts_marked: List<usize>,
    /// The first total after the last batch, or 0 if the next total must start one.
    batch_end: usize,
    /// Working space: a byte for each value and lane, as a store is cheaper than setting a bit.
    flags: List<[u8; LANES]>,
}

impl Marks {
    /// Room for the last `totals` totals, and for the values below `value_bound`.
    pub(super) fn new(
        value_bound: usize,
        totals: usize,
        allows_equal_parts: bool,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let (slots, words) = ((totals + LANES).next_power_of_two(), value_bound / 64);
        // This first guess gives each value a chance or two of being reached by a small part.
        let largest_small_part = 2 * value_bound;
        let mut marks = Self { largest_small_part, allows_equal_parts, words, ..Self::default() };
        marks.reached = List::filled(slots * words, 0, meter)?;
        marks.small_parts_marked = List::filled(slots, 0, meter)?;
        marks.flags = List::filled(value_bound.max(BYTE_VALUES), [0; LANES], meter)?;
        Ok(marks)
    }

    /// The remainder of `total` by the number of slots, which is a power of two.
    #[inline]
    fn slot(&self, total: usize) -> usize {
        total & (self.small_parts_marked.len() - 1)
    }

    /// The set of values that the marked splits of a recent `total` reach.
    #[inline]
    pub(super) fn reached(&self, total: usize) -> &[u64] {
        debug_assert!((1..=self.small_parts_marked.len()).contains(&(self.batch_end - total)));
        &self.reached[self.slot(total) * self.words..][..self.words]
    }

    /// Where a scan of a recent `total` for an open `value` must start. All smaller parts have been
    /// marked, and so do not reach that value.
    #[inline]
    pub(super) fn first_unmarked_part(&self, total: usize, value: usize) -> usize {
        // Where equal parts are banned, `mark` may have erased a true mark for the value 0.
        if value == 0 && !self.allows_equal_parts {
            return 1;
        }
        self.small_parts_marked[self.slot(total)] + 1
    }

    /// Whether no total has been marked yet.
    pub(super) fn has_no_batch(&self) -> bool {
        self.batch_end == 0
    }

    /// Forgets the batch, so that marking may go on from any total.
    pub(super) fn start_again(&mut self) {
        self.batch_end = 0;
    }

    /// Marks `total`, and returns the accesses that it took. Totals must be marked in turn.
    /// `values` must hold all the heaps below this one, and `rare` those of them that are rare.
    #[inline]
    pub(super) fn mark<N: Nimber>(&mut self, values: &[N], rare: &[u32], total: usize) -> usize {
        let accesses =
            if total >= self.batch_end { self.mark_batch(values, rare, total) } else { 0 };
        let start = self.slot(total) * self.words;
        let reached = &mut self.reached[start..][..self.words];
        // Both branches try every tiny part. The first is the second, unrolled.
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
            for part in 1..total {
                bits::insert(reached, (values[part] ^ values[total - part]).index());
            }
        }
        // The loops do not look out for a split into equal parts, which Grundy's game bans. Such a
        // split has the value 0, so that mark is erased. No other split is lost by it: 0 is never
        // common for an even total, so a scan will decide whether it is reached.
        if !self.allows_equal_parts && total % 2 == 0 {
            reached[0] &= !1;
        }
        accesses
    }

    /// Marks the parts from [`LANES`] up, for the batch of totals from `first` on.
    #[inline(never)]
    fn mark_batch<N: Nimber>(&mut self, values: &[N], rare: &[u32], first: usize) -> usize {
        self.batch_end = first + LANES;
        // Parts above half of the total would only mirror the smaller ones.
        let small = self.largest_small_part.min(self.batch_end / 2).max(LANES - 1);
        let rare_up_to = |size: usize| rare.partition_point(|&heap| heap as usize <= size);
        // The list of rare heaps falls into four ranges, any of which may be empty:
        //
        // 1. Small ones, which are marked with the other small parts.
        // 2. Ones whose other part is too large to be delegated, in some total of the batch.
        // 3. Ones whose splits are all delegated. They are larger than `batch_end - below`, so
        //    every other part is smaller than `below`. Only these are skipped.
        // 4. Ones beyond those that the look-ahead knows.
        let Delegated { rare_heap_count, below } = self.delegated;
        let end_of_small = rare_up_to(small);
        let end_of_delegated = rare_heap_count.max(end_of_small);
        let start_of_delegated =
            rare_up_to(self.batch_end.saturating_sub(below)).clamp(end_of_small, end_of_delegated);
        let (before, after) = (&rare[end_of_small..start_of_delegated], &rare[end_of_delegated..]);

        // With a length that the compiler knows, an index of one byte needs no bounds check.
        let flags =
            if size_of::<N>() == 1 { &mut self.flags[..BYTE_VALUES] } else { &mut self.flags[..] };
        let values = &values[..first];
        for part in LANES..first.min(small + 1) {
            flag_part(flags, values, part);
        }
        for parts in [before, after] {
            for &part in parts {
                flag_part(flags, values, part as usize);
            }
        }
        self.move_flags_to_the_ring(first, small);
        LANES / 2 * (small + before.len() + after.len()) + 50 * self.words
    }

    /// Turns each lane of flags into the set of its total, and clears the flags.
    #[inline]
    fn move_flags_to_the_ring(&mut self, first: usize, small: usize) {
        for index in 0..self.words {
            let flags = &mut self.flags[64 * index..][..64];
            // The flags of one value are read as a word with a byte for each lane. Eight of those,
            // each shifted by one more bit, make a word with eight values in each lane's byte.
            // Transposing the eight words of 64 values then gives each lane one whole word.
            let mut words: [u64; LANES] = array::from_fn(|eighth| {
                (0..8)
                    .fold(0, |bits, bit| bits | u64::from_le_bytes(flags[8 * eighth + bit]) << bit)
            });
            flags.fill([0; LANES]);
            transpose_bytes(&mut words);
            for (total, word) in (first..).zip(words) {
                let slot = self.slot(total);
                self.reached[slot * self.words + index] = word;
                self.small_parts_marked[slot] = small;
            }
        }
    }
}

/// Flags the splits with this part, for the batch of totals from `values.len()` on.
#[inline(always)]
fn flag_part<N: Nimber>(flags: &mut [[u8; LANES]], values: &[N], part: usize) {
    // A part that is not below the first total pairs only with tiny parts, which `mark` tries.
    let Some(&value) = values.get(part) else { return };
    debug_assert!(part >= LANES, "the other parts of all lanes must be known");
    // The length is a power of two above every value, so the mask only spares a bounds check.
    debug_assert!(flags.len().is_power_of_two() && value.index() < flags.len());
    let Some(mask) = flags.len().checked_sub(1) else { return };
    // The copy tells the compiler that writing a flag cannot change these values.
    let others = &values[values.len() - part..][..LANES];
    let others: [N; LANES] = array::from_fn(|lane| others[lane]);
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
