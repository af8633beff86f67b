//! Sparse spaces, which say what heaps are rare, and how to find the best one.

use crate::{
    budget::{Meter, Work},
    error::SolveError,
    solver::grundy::{take_list::TakeList, values::Nimber},
};
use alloc::vec;

/// A division of the heaps into common and rare, such that a split into two common parts never
/// reaches a value that would make its own heap common.
///
/// A heap is common if `value & mask` has an odd number of bits set. Two odd counts xor to an even
/// one, so this holds for any mask; a good mask just leaves few heaps rare.
///
/// In some games the even heaps have other values than the odd ones, and no mask suits both. If all
/// splitting takes have the same parity `t`, the parity of `heap + t` can count as one more bit of
/// the value. It behaves like the others: parts of `a` and `b` coins come from a heap with
/// `heap + t ≡ a + b ≡ (a + t) + (b + t)` modulo 2, so the heap's bit is the xor of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SparseSpace {
    mask: usize,
    /// 1 if the parity counts, and otherwise 0.
    parity_mask: usize,
    /// The `t` above.
    take_parity: usize,
}

impl SparseSpace {
    /// The space that leaves the fewest heaps of the table rare, and how many it leaves.
    ///
    /// The plain way reads the table once for each mask. This reads it once in all, to count how
    /// often each value occurs, and one transform of those counts then scores every mask.
    pub(super) fn best<N: Nimber>(
        values: &[N],
        value_bound: usize,
        takes: &TakeList,
        meter: &mut Meter,
    ) -> Result<(Self, usize), SolveError> {
        meter.fits(value_bound.saturating_mul(2 * size_of::<i64>()))?;
        meter.spend(Work::Access, values.len().saturating_mul(2));
        meter.spend(Work::Test, 4 * value_bound);
        let take_parity = takes.least() % 2;
        let parity_may_count = takes.all().iter().all(|&take| take as usize % 2 == take_parity);
        // Count the values, each with the parity of `heap + t` as a new lowest bit.
        let mut balance = vec![0_i64; 2 * value_bound];
        for (heap, value) in values.iter().enumerate().skip(1) {
            balance[value.index() << 1 | (heap ^ take_parity) & 1] += 1;
        }
        walsh_hadamard(&mut balance);
        // Now each entry is the rare heaps less the common ones, under the mask that is its index.
        // Under the mask 0 all are rare, so entry 0 is the rare heaps plus the common ones. The odd
        // masks are those in which the parity counts.
        let masks = (0..balance.len()).step_by(if parity_may_count { 1 } else { 2 });
        let best = masks.min_by_key(|&mask| balance[mask]).unwrap_or(0);
        let rare = (balance[0] + balance[best]) / 2;
        Ok((Self { mask: best >> 1, parity_mask: best & 1, take_parity }, rare as usize))
    }

    /// Whether `heap` is common if it has this value.
    #[inline]
    pub(super) fn is_common(self, heap: usize, value: usize) -> bool {
        // A value makes its heap common exactly if the heap's splits need a rare part to reach it.
        // Of their totals only the parity matters, which is that of `heap + t`.
        self.needs_rare_part(value, heap ^ self.take_parity)
    }

    /// Whether a split can reach this value only if a part is rare. Of the coins that are split,
    /// only the lowest bit matters.
    #[inline]
    pub(super) fn needs_rare_part(self, value: usize, total_parity: usize) -> bool {
        ((value & self.mask) ^ (total_parity & self.parity_mask)).count_ones() % 2 == 1
    }
}

/// Replaces each item `m` by the sum of all items `i`, negated where `i & m` has an odd number of
/// bits. It takes `n log n` additions for all `n` masks.
fn walsh_hadamard(items: &mut [i64]) {
    for level in 0..items.len().ilog2() {
        for pair in items.chunks_exact_mut(2 << level) {
            let (low, high) = pair.split_at_mut(1 << level);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
}
