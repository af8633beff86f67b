//! The engine for endless codes that split heaps.
//!
//! The takes of the repeating digit leave any number of coins up to a bound, which rises by one
//! with each heap. So the values that they reach form one growing set, and a heap costs one pass
//! over the table, as in a short code.

use super::cell::Cell;
use crate::{
    bits,
    budget::{Meter, Work},
    rules::Rules,
};
use alloc::{vec, vec::Vec};

/// Sets have a bit for each value. Unlike the other engines, this one must see every heap from 0
/// on.
#[derive(Clone, Debug)]
pub(super) struct Endless {
    /// The values that each of the last few totals can be split into, in a ring.
    splits: Vec<Vec<u64>>,
    by_repeating_digit: Vec<u64>,
    /// For each value in that set, the heap with which it joined.
    first_heaps: Vec<u32>,
    reached: Vec<u64>,
    /// A byte for each value, since a store is cheaper than setting a bit.
    flags: Vec<u8>,
}

impl Endless {
    pub(super) fn new(rules: &Rules) -> Self {
        let (by_repeating_digit, first_heaps, reached, flags) = Default::default();
        Self {
            splits: vec![Vec::new(); rules.last_listed_take() as usize + 2],
            by_repeating_digit,
            first_heaps,
            reached,
            flags,
        }
    }

    pub(super) fn most_bytes(rules: &Rules, value_bound: usize) -> u64 {
        (rules.last_listed_take() + 112) * (value_bound as u64 / 8 + 24)
    }

    /// Whether a take of the repeating digit reaches `value` from a heap that has been seen.
    pub(super) fn repeating_digit_reaches(&self, value: u64, heap: u64) -> bool {
        let first_heap = usize::try_from(value).ok().and_then(|value| self.first_heaps.get(value));
        first_heap.is_some_and(|&first| u64::from(first) <= heap)
    }

    /// The nim-value of the heap after `values`. Asking twice for one heap does no harm.
    pub(super) fn next_value<C: Cell>(
        &mut self,
        rules: &Rules,
        values: &[C],
        value_bound: usize,
        meter: &mut Meter,
    ) -> usize {
        let (heap, slots, words) = (values.len(), self.splits.len(), value_bound / 64);
        self.flags.clear();
        self.flags.resize(value_bound, 0);
        let (parts, flags) = (values.get(1..).unwrap_or(&[]), &mut self.flags[..]);
        for (&part, &other) in parts.iter().zip(parts.iter().rev()).take(heap / 2) {
            flags[(part ^ other).index()] = 1;
        }
        self.splits[heap % slots] = bits::from_flags(flags).collect();
        meter.spend(Work::Read, heap + value_bound + slots * words);
        meter.spend(Work::Test, 8 + 2 * slots);

        let add_take = |reached: &mut Vec<u64>, take: usize| {
            let Some(rest) = heap.checked_sub(take) else { return };
            let whole = if rest == 0 { rules.emptying_takes() } else { rules.shrinking_takes() };
            if whole.contains(take as u64) {
                bits::insert(reached, values.get(rest).map_or(0, |value| value.index()));
            }
            if rules.splitting_takes().contains(take as u64) {
                bits::insert_all(reached, &self.splits[rest % slots]);
            }
        };
        self.by_repeating_digit.resize(words, 0);
        self.first_heaps.resize(value_bound, u32::MAX);
        self.reached.clone_from(&self.by_repeating_digit);
        add_take(&mut self.reached, slots - 1);
        for (index, (old, &new)) in
            self.by_repeating_digit.iter_mut().zip(&self.reached).enumerate()
        {
            while *old != new {
                let bit = (*old ^ new).trailing_zeros() as usize;
                (self.first_heaps[64 * index + bit], *old) = (heap as u32, *old | 1 << bit);
            }
        }
        (0..slots - 1).for_each(|take| add_take(&mut self.reached, take));
        bits::mex(&self.reached)
    }
}
