//! Which heaps are rare.

use super::super::cell::Cell;
use alloc::vec;

/// A division of the heaps into common and rare, such that a split into two common parts never
/// has a value that would make its own heap common.
///
/// A heap is common if its value has an odd number of bits under `mask`. Two odd counts xor to
/// an even one, so this holds for any mask; a good mask just leaves few heaps rare.
///
/// In some games the values alternate between two sets. If all splitting takes have the same
/// parity, the parity of the coins left after the take can count as one more bit, since it is the
/// xor of the parities of the two parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SparseSpace {
    mask: usize,
    /// 1 if parity counts, and otherwise 0.
    parity_mask: usize,
    take_parity: usize,
}

impl SparseSpace {
    /// The space that leaves the fewest of `values` rare, and how many it leaves.
    pub(super) fn best<C: Cell>(
        values: &[C],
        value_bound: usize,
        takes: &[usize],
    ) -> (Self, usize) {
        let take_parity = takes.first().map_or(0, |take| take % 2);
        let parity_counts = takes.iter().all(|take| take % 2 == take_parity);
        // A histogram of the values, each with its parity as a new lowest bit.
        let mut balance = vec![0_i64; 2 * value_bound];
        for (heap, value) in values.iter().enumerate().skip(1) {
            balance[value.index() << 1 | (heap ^ take_parity) & 1] += 1;
        }
        walsh_hadamard(&mut balance);
        // Now each entry is the rare heaps less the common ones, under the mask that is its index.
        let masks = (0..balance.len()).step_by(if parity_counts { 1 } else { 2 });
        let best = masks.min_by_key(|&mask| balance[mask]).unwrap_or(0);
        let rare = (balance[0] + balance[best]) / 2;
        (Self { mask: best >> 1, parity_mask: best & 1, take_parity }, rare as usize)
    }

    /// The default space calls every heap rare.
    pub(super) fn is_trivial(self) -> bool {
        self.mask == 0 && self.parity_mask == 0
    }

    pub(super) fn is_common(self, heap: usize, value: usize) -> bool {
        self.needs_rare_part(value, heap ^ self.take_parity)
    }

    /// Whether a split of `total` coins can have this value only if a part is rare.
    pub(super) fn needs_rare_part(self, value: usize, total: usize) -> bool {
        ((value & self.mask) ^ (total & self.parity_mask)).count_ones() % 2 == 1
    }
}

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
