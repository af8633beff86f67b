//! Periods, and their proof.

use crate::rules::Rules;

/// A proven period: from heap `start` on, adding `length` coins never changes the nim-value,
/// or in a [`Quotient`](crate::Quotient) the element.
///
/// It is the shortest period, with the earliest start.
///
/// ```
/// use nim_core::{Rules, Solver};
///
/// let period = Solver::new(Rules::octal("0.77")?).period()?.unwrap();
/// assert_eq!((period.start, period.length), (71, 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The first heap, counted from 0, from which the values repeat.
    pub start: u64,
    /// The number of values that repeat. It is at least 1.
    pub length: u64,
}

impl Period {
    /// The smallest heap that the period makes equal to `heap`.
    #[inline]
    pub(super) fn fold(self, heap: u64) -> u64 {
        match heap.checked_sub(self.start) {
            Some(past_start) if past_start >= self.length => self.start + past_start % self.length,
            _ => heap,
        }
    }
}

/// The periodicity theorem for one game: when a repetition in its table must go on for ever.
///
/// Suppose the values repeat with length `p` from heap `s ≥ 1`, over a table of at least
/// `parts · (s + p) + largest_take` heaps, where a move leaves at most `parts` heaps and takes at
/// most `largest_take` coins. Then every move from the next heap leaves a part of at least `s + p`.
/// Making that part `p` smaller gives a move from the heap `p` smaller, with the same value, and
/// the other way round. So the two heaps have the same value, and the argument repeats.
///
/// `s` may not be 0, since leaving an empty part is another kind of move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Theorem {
    /// The most heaps that a move leaves.
    pub(super) parts: u64,
    /// The most coins that a move takes.
    pub(super) largest_take: u64,
}

impl Theorem {
    /// The theorem does not hold for Grundy's game, whose ban on equal parts tells apart heaps
    /// that have the same value. Nor does it hold if the takes have no end.
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let parts = if rules.splits_heaps() { 2 } else { 1 };
        (rules.allows_equal_parts() && !rules.is_endless())
            .then(|| Self { parts, largest_take: rules.largest_take() })
    }

    /// The length of the shortest table that proves `period`.
    pub(super) fn table_needed_for(self, period: Period) -> u64 {
        let first_round_end = period.start.max(1).saturating_add(period.length);
        first_round_end.saturating_mul(self.parts).saturating_add(self.largest_take)
    }

    /// No shorter table can prove any period.
    pub(super) fn shortest_table(self) -> u64 {
        self.table_needed_for(Period { start: 0, length: 1 })
    }

    /// The shortest period that `values` prove, found in linear time and constant space.
    ///
    /// The plain way tries every start and length. But every period that the table can prove makes
    /// the same tail of it a copy of earlier values, so the nearest copy gives the shortest.
    pub(super) fn prove<T: Copy + Eq + Into<u64>>(self, values: &[T]) -> Option<Period> {
        // The theorem allows `s + p` to be at most `tail`. So under any period that it can prove,
        // each value from `tail` on is a copy of the one `p` before it.
        let tail = ((values.len() as u64).checked_sub(self.largest_take)? / self.parts) as usize;
        let length = nearest_copy_of_tail(values, tail, |_| 0)?;
        // The period starts just after the last heap that disobeys it.
        let last_exception =
            (0..tail - length).rfind(|&heap| values[heap] != values[heap + length]);
        let start = last_exception.map_or(0, |heap| heap + 1);
        Some(Period { start: start as u64, length: length as u64 })
    }
}

/// How far back `values[tail..]` last occurs, starting at index 1 or later. Each window is measured
/// from the `level` of its first value: 0 to find an exact copy, or that value to find a shifted
/// one.
///
/// A rolling hash picks the places to compare (Rabin and Karp); only the comparison decides. The
/// hash of a window is the sum of `window[i] · BASE^i`, and `weight` is `BASE` to its length.
pub(super) fn nearest_copy_of_tail<T: Copy + Into<u64>>(
    values: &[T],
    tail: usize,
    level: impl Fn(T) -> u64,
) -> Option<usize> {
    // Each hash is worked out from the one before, so the time of one product sets the pace. A
    // product by 9 takes one cycle where most take three.
    const BASE: u64 = 9;
    let pattern = &values[tail..];
    let (mut wanted, mut weight, mut hash_of_ones) = (0_u64, 1_u64, 0_u64);
    for &value in pattern.iter().rev() {
        wanted = wanted.wrapping_mul(BASE).wrapping_add(value.into());
        hash_of_ones = hash_of_ones.wrapping_add(weight);
        weight = weight.wrapping_mul(BASE);
    }
    let level_of_tail = pattern.first().map_or(0, |&first| level(first));
    // The window starts on the tail itself, and slides back by one value at a time.
    let mut hash = wanted;
    let (entering, leaving) = (values.get(1..tail)?, values.get(1 + pattern.len()..)?);
    let start = 1 + entering.iter().zip(leaving).enumerate().rposition(
        |(before, (&enters, &leaves))| {
            let change = enters.into().wrapping_sub(weight.wrapping_mul(leaves.into()));
            hash = hash.wrapping_mul(BASE).wrapping_add(change);
            let shift = level_of_tail.wrapping_sub(level(enters));
            let is_copy = |(&old, &new): (&T, &T)| old.into().wrapping_add(shift) == new.into();
            hash.wrapping_add(shift.wrapping_mul(hash_of_ones)) == wanted
                && values[before + 1..].iter().zip(pattern).all(is_copy)
        },
    )?;
    Some(tail - start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use alloc::vec::Vec;
    use proptest::{collection::vec, prelude::*};

    /// The theorem, word for word.
    fn prove_plainly(theorem: Theorem, values: &[u8]) -> Option<Period> {
        let len = values.len() as u64;
        let pairs = (1..len).flat_map(|length| (0..len).map(move |start| Period { start, length }));
        pairs
            .filter(|p| theorem.parts * (p.start.max(1) + p.length) + theorem.largest_take <= len)
            .find(|p| {
                (p.start..len - p.length)
                    .all(|n| values[n as usize] == values[(n + p.length) as usize])
            })
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn the_hashed_proof_equals_the_plain_one(
            prefix in vec(0..2_u8, 0..8),
            cycle in vec(0..2_u8, 1..7),
            len in 0..40_usize,
            parts in 1..=2_u64,
            largest_take in 0..6_u64,
        ) {
            let values: Vec<u8> =
                prefix.iter().chain(cycle.iter().cycle()).copied().take(len).collect();
            let theorem = Theorem { parts, largest_take };
            let proven = theorem.prove(&values);
            prop_assert_eq!(proven, prove_plainly(theorem, &values));
            if let Some(period) = proven {
                let needed = theorem.table_needed_for(period) as usize;
                prop_assert!(theorem.prove(&values[..needed]).is_some());
                prop_assert_ne!(theorem.prove(&values[..needed - 1]), proven);
            }
        }
    }

    #[test]
    fn the_shortest_table_is_just_long_enough() {
        for theorem in
            [Theorem { parts: 1, largest_take: 5 }, Theorem { parts: 2, largest_take: 3 }]
        {
            let zeros = alloc::vec![0_u8; theorem.shortest_table() as usize];
            assert_eq!(theorem.prove(&zeros), Some(Period { start: 0, length: 1 }));
            assert_eq!(theorem.prove(&zeros[1..]), None);
        }
    }

    #[test]
    fn equal_hashes_alone_prove_nothing() {
        // A Thue-Morse word and its complement collide under every hash of this form.
        let word = (0..2_048_u32).map(|n| (n.count_ones() % 2) as u8);
        let values: Vec<u8> =
            [2].into_iter().chain(word.clone()).chain(word.map(|bit| 1 - bit)).collect();
        assert_eq!(Theorem { parts: 1, largest_take: 2_048 }.prove(&values), None);
    }
}
