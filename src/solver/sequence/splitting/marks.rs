//! Marking the values of the splits that have a rare or a small part.

use super::{super::cell::Cell, value_set};
use crate::limits::bytes_of;
use alloc::{vec, vec::Vec};

/// What the marked splits reach, for each of the last few totals.
///
/// The splits of a *total*, the coins left after the take, do not depend on the take. So each total
/// is marked once, and serves one heap for each splitting take.
#[derive(Clone, Debug)]
pub(super) struct Marks<C> {
    /// The rare heaps in order, and their values.
    rare_heaps: Vec<u32>,
    rare_values: Vec<C>,
    allows_equal_parts: bool,
    /// One byte for each value, since a store is cheaper than setting a bit. Zero between calls.
    flags: Vec<u8>,
    /// A ring of sets of values, one for each total. Its length is a power of two.
    reached: Vec<u64>,
    /// For each set in the ring, the size up to which every part was marked.
    small_parts: Vec<usize>,
}

impl<C: Cell> Marks<C> {
    pub(super) fn new(
        value_bound: usize,
        totals: usize,
        most_rare: usize,
        allows_equal_parts: bool,
    ) -> Self {
        let totals = totals.next_power_of_two();
        Self {
            rare_heaps: Vec::with_capacity(most_rare),
            rare_values: Vec::with_capacity(most_rare),
            allows_equal_parts,
            flags: vec![0; value_bound],
            reached: vec![0; totals * value_bound / 64],
            small_parts: vec![0; totals],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.rare_heaps)
            + bytes_of(&self.rare_values)
            + bytes_of(&self.flags)
            + bytes_of(&self.reached)
            + bytes_of(&self.small_parts)
    }

    pub(super) fn rare_heaps(&self) -> &[u32] {
        &self.rare_heaps
    }

    pub(super) fn add_rare(&mut self, heap: usize, value: C) {
        self.rare_heaps.push(heap as u32);
        self.rare_values.push(value);
    }

    /// The values that the marked splits of a recent `total` reach.
    pub(super) fn reached(&self, total: usize) -> &[u64] {
        let words = self.flags.len() / 64;
        &self.reached[self.slot(total) * words..][..words]
    }

    /// The smallest part that may not have been marked for a recent `total`.
    pub(super) fn first_unmarked_part(&self, total: usize) -> usize {
        self.small_parts[self.slot(total)] + 1
    }

    /// Marks the splits of `total` that have a rare part, or a part of at most `small`.
    /// Returns how many that were.
    pub(super) fn mark(&mut self, values: &[C], total: usize, small: usize) -> usize {
        let small = small.min(largest_smaller_part(total, self.allows_equal_parts));
        let flags = &mut self.flags[..];
        if total >= 2 {
            let parts = &values[1..total];
            for (&part, &other) in parts[..small].iter().zip(parts.iter().rev()) {
                flags[(part ^ other).index()] = 1;
            }
            let barred = if self.allows_equal_parts || total % 2 == 1 { 0 } else { total / 2 };
            for (&heap, &value) in self.rare_heaps.iter().zip(&self.rare_values) {
                if let Some(&other) = parts.get((total - 1).wrapping_sub(heap as usize)) {
                    if heap as usize != barred {
                        flags[(value ^ other).index()] = 1;
                    }
                }
            }
        }
        let (slot, words) = (self.slot(total), self.flags.len() / 64);
        value_set::collect_flags(&mut self.reached[slot * words..][..words], &mut self.flags);
        self.small_parts[slot] = small;
        small + self.rare_heaps.len()
    }

    fn slot(&self, total: usize) -> usize {
        total & (self.small_parts.len() - 1)
    }
}

/// How large the smaller part of a split of `total` may be.
pub(super) fn largest_smaller_part(total: usize, allows_equal_parts: bool) -> usize {
    if allows_equal_parts { total / 2 } else { total.saturating_sub(1) / 2 }
}
