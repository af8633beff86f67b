//! The tests that hold the other fillers to the plain one.

use super::{
    Sequence, plain::Plain, sparse::Sparse, stage::Stage, table::ValueTable, values::with_values,
};
use crate::{
    budget::{Limits, Meter},
    error::SolveError,
    rules::Rules,
    testing::{octal_rules, seeded},
};
use alloc::vec::Vec;
use proptest::prelude::*;

fn plain_values(rules: &Rules, len: usize) -> Vec<u64> {
    let (mut values, meter) = (Vec::<u32>::new(), &mut Meter::unlimited());
    let mut value_bound = 64;
    while values.len() < len {
        let mut plain =
            Plain::new(Stage { rules, values: &values, value_bound, end: len }, meter).unwrap();
        while values.len() < len && values.last() != Some(&(value_bound as u32)) {
            values.push(plain.next_value(rules, &values, meter) as u32);
        }
        value_bound *= 2;
    }
    values.into_iter().map(u64::from).collect()
}

fn values_of(table: &ValueTable) -> Vec<u64> {
    with_values!(table.values(), values => values.iter().map(|&value| value.into()).collect())
}

/// The fillers' values, which no period cuts short, in stages of `stage` heaps.
fn filler_values(rules: &Rules, len: usize, stage: usize) -> Vec<u64> {
    let (mut table, mut meter) = (ValueTable::default(), Meter::unlimited());
    for stage_end in (stage..len + stage).step_by(stage) {
        table.fill(rules, stage_end.min(len), stage_end, &mut meter).unwrap();
    }
    values_of(&table)
}

/// The first heap at which a filler is wrong, and the largest value.
fn compare(rules: &Rules, len: usize, stage: usize) -> (Option<usize>, u64) {
    let (plain, fast) = (plain_values(rules, len), filler_values(rules, len, stage));
    ((0..len).find(|&heap| plain[heap] != fast[heap]), plain.into_iter().max().unwrap())
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Long enough for masks to be renewed and for the look-ahead to start.
    #[test]
    #[ignore = "slow: run with --release"]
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
#[ignore = "slow: run with --release"]
fn every_kind_of_space() {
    let far_apart = alloc::format!("0.16{}4", "0".repeat(20));
    for game in ["grundy", "0.127", "0.106", "0.376", "0.354", "0.104", "4.045", &far_apart] {
        assert_eq!(compare(&game.parse().unwrap(), 20_000, 3_000).0, None, "{game}");
    }
}

#[test]
#[ignore = "slow: run with --release"]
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
    let stage = Stage { rules: &rules, values: &values, value_bound: 1 << 17, end: 160_000 };
    let meter = &mut Meter::unlimited();
    let (mut plain, mut sparse) =
        (Plain::new(stage, meter).unwrap(), Sparse::new(stage, meter).unwrap());
    for _ in 0..3 {
        let expected = plain.next_value(&rules, &values, meter);
        assert!(expected > 65_535);
        assert_eq!(sparse.next_value(&values, meter), Ok(expected));
        values.push(expected as u32);
    }
}

/// The limit rises a little after each refusal, so memory runs out at nearly every allocation.
#[test]
#[ignore = "slow: run with --release"]
fn running_out_of_memory_anywhere_changes_no_value() {
    let squares = Rules::subtraction((1..100).map(|root| root * root)).unwrap();
    let games = [("0.161", 9_000), ("grundy", 9_000), ("0.6[7]", 600), ("take:1-300,302", 2_000)];
    let games = games.map(|(game, len)| (game.parse().unwrap(), len));
    for (rules, len) in games.into_iter().chain([(squares, 9_000)]) {
        let (mut sequence, mut meter, mut memory) = (Sequence::default(), Meter::unlimited(), len);
        let mut refusals = 0;
        while !sequence.covers(len as u64 - 1) {
            meter.limits = Limits::unlimited().with_memory(memory);
            if let Err(error) = sequence.cover(&rules, len as u64 - 1, &mut meter) {
                assert_eq!(error, SolveError::OutOfMemory { limit: memory });
                (refusals, memory) = (refusals + 1, memory + 199);
            }
        }
        assert!(refusals > 10, "{rules}");
        let values = (0..len as u64).map(|heap| sequence.value(heap));
        assert!(values.eq(plain_values(&rules, len)), "{rules}");
    }
}

#[test]
fn takes_cost_steps_even_where_they_need_no_table() {
    let rules = Rules::subtraction((0..100_000).map(|round| 2 * round + 1)).unwrap();
    let (mut sequence, mut meter) = (Sequence::default(), Meter::unlimited());
    sequence.cover(&rules, u64::MAX, &mut meter).unwrap();
    assert_eq!((sequence.len(), sequence.value(u64::MAX)), (0, 1));
    assert!(meter.spent() >= 100_000);
}
