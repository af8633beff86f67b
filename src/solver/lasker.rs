//! Lasker's Nim, `4.[3]`: take any number of coins from a heap, or split it in two.
//!
//! # The values
//!
//! A heap's nim-value is its size, except that `4k + 3` and `4k + 4` swap theirs:
//!
//! ```text
//! heap   0 1 2 3 4 5 6 7 8 9
//! value  0 1 2 4 3 5 6 8 7 9
//! ```
//!
//! Suppose that this holds below the heap `n`. Its takes then reach all that is below the claimed
//! value and not that value, except that from `4k + 3` they miss `4k + 3`. The split into 1 and
//! `4k + 2` supplies that. It remains to show that no split reaches the claimed value. Modulo 4:
//!
//! | Heap | Claimed value | Parts | Their values | The xor |
//! |--:|--:|---|---|--:|
//! | 0 | 3 | 0 + 0, 1 + 3, 2 + 2 | 3, 3; 1, 0; 2, 2 | 0 or 1 |
//! | 1 | 1 | 0 + 1, 2 + 3 | 3, 1; 2, 0 | 2 |
//! | 2 | 2 | 0 + 2, 1 + 1, 3 + 3 | 3, 2; 1, 1; 0, 0 | 0 or 1 |
//! | 3 | 0 | 0 + 3, 1 + 2 | 3, 0; 1, 2 | 3 |
//!
//! The heap `u64::MAX` has the value 2^64, so values have 128 bits here.
//!
//! # Misère play
//!
//! The rule of misère Nim holds, by Bouton's argument. The heaps with a value above 1 are those of
//! two coins or more. With none of them, each move takes one single coin. With one, the xor is not
//! 0, and the mover wins by leaving 0 or 1 coins of it. With more, every move leaves one, so the
//! options obey the plain xor rule.

use super::{saltus::ArithmeticPeriod, xor_rule::NimSum};
use crate::rules::{Cut, Rules};

/// No shorter length fits the swaps, and the heap 0 is in none.
pub(super) const PERIOD: ArithmeticPeriod = ArithmeticPeriod { start: 1, length: 4, saltus: 4 };

pub(super) fn is_played_by(rules: &Rules) -> bool {
    let any_take = [(1, u64::MAX)];
    rules.splitting_takes().ranges() == [(0, 0)]
        && rules.shrinking_takes().ranges() == any_take
        && rules.emptying_takes().ranges() == any_take
}

pub(super) fn value(heap: u64) -> u128 {
    swap(heap.into())
}

/// The value of a heap, and also the one heap that has a given value.
fn swap(number: u128) -> u128 {
    match number % 4 {
        0 => number.saturating_sub(1),
        3 => number + 1,
        _ => number,
    }
}

/// The first good cut from `from` on, in a heap of `size` of a position with this `sum`.
pub(super) fn first_good_cut(size: u64, from: Cut, sum: NimSum) -> Option<Cut> {
    let target = sum.target(value(size));
    if from.take == 0 {
        // A split of three coins or more leaves a value above 1, and so no misère exception.
        let target = if size > 2 { sum.xor() ^ value(size) } else { target };
        let remainders = (from.split_off.max(1)..size).take(4);
        if let Some(split_off) = remainders.filter_map(|part| first_split(size, part, target)).min()
        {
            return Some(Cut { take: 0, split_off });
        }
    }
    let take = size.checked_sub(swap(target).try_into().ok()?)?;
    (take >= from.first_unsplit_take()?.max(1)).then_some(Cut { take, split_off: 0 })
}

/// The first of the split-offs `part`, `part + 4` and so on that gives a heap of `size` two parts
/// whose values xor to `target`.
///
/// Four coins more in a part add 4 to its value, so the two values have one sum in all these
/// splits. A sum is the xor plus twice the shared bits, which fixes those. Each bit of the xor
/// may then go to either value, and the split-off gets only those that it needs to reach `part`.
fn first_split(size: u64, part: u64, target: u128) -> Option<u64> {
    let least_value = value(part);
    let shared = (least_value + value(size - part)).checked_sub(target)? / 2;
    // The last two bits are fixed by `part`. The value starts with all the other bits of the xor,
    // and gives up each that it can spare, from the top.
    let mut undecided = target & !3;
    let mut candidate = shared | undecided | (least_value & 3);
    while let Some(top) = undecided.checked_ilog2() {
        let bit = 1 << top;
        undecided ^= bit;
        if (candidate ^ bit) >= least_value {
            candidate ^= bit;
        }
    }
    // If there is such a split, this is the first. One test covers all the ways of having none.
    let found = u64::try_from(swap(candidate)).ok().filter(|it| (part..size).contains(it))?;
    ((value(found) ^ value(size - found)) == target).then_some(found)
}
