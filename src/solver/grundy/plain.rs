//! The definition of the nim-values as a plain loop, and the tests that hold the engines to it.

use super::{AnyTable, Sequence, with_table};
use crate::{
    budget::Meter,
    rules::{Rules, Takes},
    testing::{octal_rules, seeded},
};
use alloc::{vec, vec::Vec};
use proptest::prelude::*;

/// The smallest value that no option of the heap after `values` has.
fn plain_mex(rules: &Rules, values: &[u32]) -> u32 {
    let heap = values.len();
    let fitting =
        |takes: &Takes| Vec::from_iter(takes.iter().take_while(|&take| take < heap as u64));
    let mut reached = vec![false; 2 * heap + 2];
    reached[0] = rules.emptying_takes().contains(heap as u64);
    for take in fitting(rules.shrinking_takes()) {
        reached[values[heap - take as usize] as usize] = true;
    }
    for take in fitting(rules.splitting_takes()) {
        let parts = &values[1..heap - take as usize];
        let splits = (parts.len() + usize::from(rules.allows_equal_parts())) / 2;
        for (part, other) in parts[..splits].iter().zip(parts.iter().rev()) {
            reached[(part ^ other) as usize] = true;
        }
    }
    reached.iter().position(|reached| !reached).unwrap() as u32
}

fn plain_values(rules: &Rules, len: usize) -> Vec<u64> {
    let mut values = Vec::new();
    while values.len() < len {
        values.push(plain_mex(rules, &values));
    }
    values.into_iter().map(u64::from).collect()
}

/// The engine's values, which no period cuts short, in stages of `stage` heaps.
fn engine_values(rules: &Rules, len: usize, stage: usize) -> Vec<u64> {
    let (mut table, mut meter) = (AnyTable::default(), Meter::unlimited());
    for stage_end in (stage..len + stage).step_by(stage) {
        table.fill(rules, stage_end.min(len), stage_end, &mut meter).unwrap();
    }
    with_table!(table, table => table.values().iter().map(|&value| value.into()).collect())
}

/// The first heap at which the engine is wrong, and the largest value.
fn compare(rules: &Rules, len: usize, stage: usize) -> (Option<usize>, u64) {
    let (plain, fast) = (plain_values(rules, len), engine_values(rules, len, stage));
    ((0..len).find(|&heap| plain[heap] != fast[heap]), plain.into_iter().max().unwrap())
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Long enough for masks to be renewed and for the look-ahead to start.
    #[test]
    fn short_codes(rules in octal_rules(4), stage in 100..5_000_usize) {
        let len = if rules.is_endless() { 600 } else { 9_000 };
        prop_assert_eq!(compare(&rules, len, stage).0, None);
    }

    #[test]
    fn long_codes(rules in octal_rules(60), stage in 1..500_usize) {
        let len = if rules.is_endless() { 400 } else { 1_100 };
        prop_assert_eq!(compare(&rules, len, stage).0, None);
    }

    /// From one plane to more values than the planes hold.
    #[test]
    fn scattered_takes(
        takes in proptest::collection::vec(prop_oneof![1..1_200_u64, 1..3_900_u64], 1..600),
        stage in 1..3_000_usize,
    ) {
        prop_assert_eq!(compare(&Rules::subtraction(takes).unwrap(), 4_000, stage).0, None);
    }

    /// Few values, and planes that must slide back many times.
    #[test]
    fn few_long_takes(
        takes in proptest::collection::vec(1..6_000_u64, 1..30),
        stage in 1..9_000_usize,
    ) {
        prop_assert_eq!(compare(&Rules::subtraction(takes).unwrap(), 14_000, stage).0, None);
    }

    #[test]
    fn codes_that_never_split(digits in "[0-3]{1,200}", stage in 1..900_usize) {
        prop_assert_eq!(
            compare(&Rules::octal(&alloc::format!("0.{digits}")).unwrap(), 2_000, stage).0,
            None
        );
    }

    /// Short takes with a period or a closed form, and long ones that may be idle beside them.
    #[test]
    fn idle_takes(
        short in prop_oneof![proptest::collection::vec(1..9_u64, 1..4), (1..6_u64, 0..9_u64).prop_map(|(min, more)| (min..=min + more).collect())],
        long in proptest::collection::vec((20..30_000_u64, 0..2_u64), 1..4),
    ) {
        let takes = short
            .into_iter()
            .map(|take| take..=take)
            .chain(long.into_iter().map(|(min, more)| min..=min + more));
        let (rules, mut sequence) = (Rules::take_ranges(takes).unwrap(), Sequence::default());
        let plain = plain_values(&rules, 40_000);
        for last in [17_000, 25_000, 39_999] {
            sequence.cover(&rules, last, &mut Meter::unlimited()).unwrap();
            let covered = (0..40_000).filter(|&heap| sequence.covers(heap));
            prop_assert_eq!(
                covered.clone().find(|&heap| sequence.value(heap) != plain[heap as usize]),
                None
            );
            prop_assert!(covered.count() as u64 > last);
        }
    }

    #[test]
    fn runs_of_takes(
        runs in proptest::collection::vec((1..600_u64, 0..80_u64), 1..6),
        stage in 1..900_usize,
    ) {
        let rules =
            Rules::take_ranges(runs.into_iter().map(|(min, more)| min..=min + more)).unwrap();
        prop_assert_eq!(compare(&rules, 3_000, stage).0, None);
    }
}

#[test]
fn every_kind_of_space() {
    let far_apart = alloc::format!("0.16{}4", "0".repeat(20));
    for game in ["grundy", "0.127", "0.106", "0.376", "0.354", "0.104", "4.045", &far_apart] {
        assert_eq!(compare(&game.parse().unwrap(), 20_000, 3_000).0, None, "{game}");
    }
}

#[test]
fn values_widen_past_a_byte() {
    let windows = alloc::format!("0.{}021", "3".repeat(300));
    for (game, len) in [
        ("0.007", 20_000),
        ("0.[7]", 400),
        ("4.[3]", 1_000),
        ("take:1-300,302", 2_000),
        (&windows, 2_000),
    ] {
        let (wrong, largest) = compare(&game.parse().unwrap(), len, 700);
        assert_eq!(wrong, None, "{game}");
        assert!(largest > 255, "{game}");
    }
}

/// No splitting game gets past 16 bits in the time of a test, so this starts from made-up values.
#[test]
fn splits_of_values_past_two_bytes() {
    let rules = Rules::octal("0.64").unwrap();
    let mut values: Vec<u32> =
        (0..150_000).map(|heap| if heap < 75_000 { heap } else { 0 }).collect();
    let mut engine = super::sparse::Splitting::new(&rules, &values, 1 << 17);
    for _ in 0..3 {
        let expected = plain_mex(&rules, &values) as usize;
        assert!(expected > 65_535);
        assert_eq!(engine.next_value(&values, &mut Meter::unlimited()), expected);
        values.push(expected as u32);
    }
}
