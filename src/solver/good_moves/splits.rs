//! Finding a split with a given outcome, in a heap of any size.

use crate::{
    budget::{Meter, Work},
    error::SolveError,
    rules::Rules,
    solver::{grundy::Sequence, period::Period},
};
use alloc::vec;

/// The first split-off, from `from` on, that splits `rest` coins into two parts for which
/// `wins` holds.
///
/// `wins` must not care about the order of the parts, nor tell apart two parts that `period` makes
/// equal. Then this tries at most about `2 · start + length` splits.
pub(super) fn first_winning_split(
    rules: &Rules,
    rest: u64,
    from: u64,
    period: Option<Period>,
    meter: &mut Meter,
    wins: impl Fn(u64, u64) -> bool,
) -> Option<u64> {
    // A split in the second half mirrors one in the first. So a search from the first split-off, 1,
    // may stop at the middle. One that goes on after a win must find the mirror images too, as
    // those are moves of their own.
    let last = if from == 1 { rest / 2 } else { rest - 1 };
    let mut part = from;
    while part <= last {
        meter.spend(Work::Test, 1);
        if wins(part, rest - part) && rules.is_split(rest, part) {
            return Some(part);
        }
        part += 1;
        if let Some(Period { start, length }) = period {
            // While both parts are past the start, the outcomes repeat. So if one whole round
            // has no win, the next can only come when the other part drops below the start.
            let start = start.max(1);
            let has_tried_a_whole_round = part.checked_sub(from.max(start)) == Some(length);
            if has_tried_a_whole_round {
                part = part.max(rest.saturating_sub(start - 1));
            }
        }
    }
    None
}

/// The first split-off, from `from` on, that splits `rest` coins into two parts whose nim-values
/// xor to `target`.
///
/// In many games most values can be made only if one part is among a few *rare* heaps, which the
/// table has listed. Only those are tried then, each as either part. The table offers its list only
/// if no rare heap recurs in the period, so the list serves a `rest` of any size.
pub(super) fn first_split_to_value(
    rules: &Rules,
    sequence: &Sequence,
    rest: u64,
    from: u64,
    target: u64,
    meter: &mut Meter,
) -> Option<u64> {
    let wins = |part, other| sequence.value(part) ^ sequence.value(other) == target;
    let Some(rare_heaps) = sequence.rare_parts_needed_for(target, rest) else {
        return first_winning_split(rules, rest, from, sequence.period(), meter, wins);
    };
    meter.spend(Work::Test, rare_heaps.len());
    let parts = rare_heaps.iter().map(|&heap| u64::from(heap));
    let winning = parts.filter(|&part| rules.is_split(rest, part) && wins(part, rest - part));
    winning.flat_map(|part| [part, rest - part]).filter(|&part| part >= from).min()
}

/// The most coins, up to `most`, that can be split into two parts whose nim-values xor to `target`,
/// or 0 if there is no such number. With `may_leave_whole`, one of the parts may be empty.
///
/// Trying each total would read `most² / 4` splits, and this reads the table once. Each part is
/// best paired with the largest heap that has the right value and is at most `most - part`. As the
/// part shrinks that bound grows, so it is enough to keep the last heap of each value so far.
pub(super) fn largest_total_of_value(
    sequence: &Sequence,
    most: u64,
    target: u64,
    may_leave_whole: bool,
    meter: &mut Meter,
) -> Result<u64, SolveError> {
    debug_assert!(most < sequence.len() as u64, "an endless code has no period");
    let values = sequence.value_bound();
    meter.fits(values.saturating_mul(size_of::<u32>()))?;
    meter.spend(Work::Read, values);
    meter.spend(Work::Test, most as usize);
    // An entry of 0 means that no heap from 1 to the bound has that value.
    let mut last_heap_of_value = vec![0_u32; values];
    let mut largest = 0;
    for part in (u64::from(!may_leave_whole)..most).rev() {
        let bound = most - part;
        last_heap_of_value[sequence.value(bound) as usize] = bound as u32;
        let wanted = usize::try_from(sequence.value(part) ^ target).ok();
        if let Some(&other @ 1..) = wanted.and_then(|wanted| last_heap_of_value.get(wanted)) {
            largest = largest.max(part + u64::from(other));
        }
    }
    Ok(largest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use alloc::format;
    use proptest::prelude::*;

    #[test]
    #[ignore = "slow: run with --release"]
    fn splits_found_among_the_rare_heaps_equal_those_of_a_full_search() {
        for (game, heap) in
            [("grundy", 12_000), ("0.106", 12_000), ("0.165", u64::MAX), ("0.356", u64::MAX)]
        {
            let (rules, mut sequence) = (game.parse().unwrap(), Sequence::default());
            let meter = &mut Meter::unlimited();
            sequence.cover(&rules, heap, meter).unwrap();
            let rests = [heap, heap - 1, 2_000].into_iter();
            for (rest, target) in rests.flat_map(|rest| (0..32).map(move |target| (rest, target))) {
                let wins = |part, other| sequence.value(part) ^ sequence.value(other) == target;
                for from in [1, 2, 700, rest / 2, rest - 700] {
                    assert_eq!(
                        first_split_to_value(&rules, &sequence, rest, from, target, meter),
                        first_winning_split(&rules, rest, from, sequence.period(), meter, wins),
                    );
                }
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_largest_total_equals_that_of_trying_each(
            digits in "[0-7]{0,3}\\[[4-7]\\]",
            most in 0..90_u64,
            target in 0..70_u64,
            may_leave_whole: bool,
        ) {
            let rules = Rules::octal(&format!("0.{digits}")).unwrap();
            let (mut sequence, meter) = (Sequence::default(), &mut Meter::unlimited());
            sequence.cover(&rules, most, meter).unwrap();
            let has_the_value = |&total: &u64| {
                let mut parts = u64::from(!may_leave_whole)..total;
                parts.any(|part| sequence.value(part) ^ sequence.value(total - part) == target)
            };
            prop_assert_eq!(
                largest_total_of_value(&sequence, most, target, may_leave_whole, meter),
                Ok((0..=most).rfind(has_the_value).unwrap_or(0))
            );
        }
    }
}
