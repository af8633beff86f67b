//! The filler for endless codes that split heaps.
//!
//! Such a code has a take for each coin, so the plain loop reads `n² / 4` splits for a heap of `n`.
//! Two facts bring that down to `n / 2`:
//!
//! - What the splits of a total reach does not depend on the take that left it. So that set is
//!   worked out once. It is kept for as long as a *listed* digit, one before the repeating digit,
//!   can still leave that total.
//! - The takes of the repeating digit leave any number of coins up to a bound, which rises by one
//!   with each heap. So what they reach is one growing set, to which each heap adds only what the
//!   smallest of those takes reaches.
//!
//! In `0.6[7]`, say, the takes from 2 up leave 0 to 7 coins of a heap of 9, and 0 to 8 coins of a
//! heap of 10. So heap 10 reaches by them all that heap 9 did, and what 8 coins give.

use super::values::Nimber;
use crate::{
    bits,
    budget::{List, Meter, Work},
    error::SolveError,
    rules::Rules,
};

/// A bit for each value. One that was made under a lower bound of the values has fewer words.
type ValueSet = List<u64>;

#[derive(Clone, Debug, Default)]
pub(super) struct Endless {
    first_repeating_take: usize,
    /// A ring: `splits[total % splits.len()]` is what the splits of a recent `total` reach.
    splits: List<ValueSet>,
    /// What the takes of the repeating digit reach from the last heap.
    by_repeating_digit: ValueSet,
    /// For each value, the first heap from which those takes reach it, or else `u32::MAX`. It
    /// serves only the search for good moves.
    first_heaps: List<u32>,
    /// Working space: what the moves from the present heap reach.
    reached: ValueSet,
    /// Working space: a set with a byte for each value, as a store is cheaper than setting a bit.
    flags: List<u8>,
}

impl Endless {
    /// A filler for an empty table.
    pub(super) fn new(rules: &Rules, meter: &mut Meter) -> Result<Self, SolveError> {
        let first_repeating_take = rules.last_listed_take() as usize + 1;
        let splits = List::filled(first_repeating_take + 1, ValueSet::new(), meter)?;
        Ok(Self { first_repeating_take, splits, ..Self::default() })
    }

    /// Whether a take of the repeating digit reaches `value` from a `heap` of the table.
    pub(super) fn repeating_digit_reaches(&self, value: u64, heap: u64) -> bool {
        let first_heap = usize::try_from(value).ok().and_then(|value| self.first_heaps.get(value));
        first_heap.is_some_and(|&first| u64::from(first) <= heap)
    }

    /// The nim-value of the heap after `values`. It must be asked for each heap in turn, but asking
    /// twice for one does no harm.
    pub(super) fn next_value<N: Nimber>(
        &mut self,
        rules: &Rules,
        values: &[N],
        value_bound: usize,
        meter: &mut Meter,
    ) -> Result<usize, SolveError> {
        let (heap, slots, words) = (values.len(), self.splits.len(), value_bound / 64);
        // The value bound may have risen. All memory is taken before anything else changes.
        // The ring may have thousands of sets, so they get no spare room.
        self.splits[heap % slots].reserve_total(words, meter)?;
        self.splits[heap % slots].pad(words, 0, meter)?;
        self.by_repeating_digit.pad(words, 0, meter)?;
        self.reached.pad(words, 0, meter)?;
        self.first_heaps.pad(value_bound, u32::MAX, meter)?;
        self.flags.pad(value_bound, 0, meter)?;
        meter.spend(Work::Read, heap + value_bound + slots * words);
        meter.spend(Work::Test, 8 + 2 * slots);

        self.note_splits_of_the_next_total(values);
        self.reached.copy_from_slice(&self.by_repeating_digit);
        self.try_take(rules, values, self.first_repeating_take);
        self.note_reached_by_repeating_digit(heap);
        for take in 0..self.first_repeating_take {
            self.try_take(rules, values, take);
        }
        Ok(bits::mex(&self.reached))
    }

    /// Works out what the splits of a total of `values.len()` coins reach.
    fn note_splits_of_the_next_total<N: Nimber>(&mut self, values: &[N]) {
        let (total, slots) = (values.len(), self.splits.len());
        let (parts, flags) = (values.get(1..).unwrap_or(&[]), &mut self.flags[..]);
        flags.fill(0);
        for (&part, &other) in parts.iter().zip(parts.iter().rev()).take(total / 2) {
            flags[(part ^ other).index()] = 1;
        }
        let set = self.splits[total % slots].iter_mut();
        set.zip(bits::from_flags(flags)).for_each(|(word, bits)| *word = bits);
    }

    /// Adds to `reached` what the moves with this take reach from the heap after `values`.
    #[inline]
    fn try_take<N: Nimber>(&mut self, rules: &Rules, values: &[N], take: usize) {
        let Some(rest) = values.len().checked_sub(take) else { return };
        if rest == 0 {
            self.reached[0] |= u64::from(rules.emptying_takes().contains(take as u64));
        } else if rules.shrinking_takes().contains(take as u64) {
            bits::insert(&mut self.reached, values[rest].index());
        }
        if rules.splitting_takes().contains(take as u64) {
            bits::insert_all(&mut self.reached, &self.splits[rest % self.splits.len()]);
        }
    }

    /// Makes `by_repeating_digit` equal to `reached`, and notes the values that join it at `heap`.
    fn note_reached_by_repeating_digit(&mut self, heap: usize) {
        for (index, (old, &new)) in
            self.by_repeating_digit.iter_mut().zip(self.reached.iter()).enumerate()
        {
            while *old != new {
                let bit = (*old ^ new).trailing_zeros() as usize;
                self.first_heaps[64 * index + bit] = heap as u32;
                *old |= 1 << bit;
            }
        }
    }
}
