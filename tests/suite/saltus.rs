//! Values that repeat with a rise: Lasker's Nim, and the sets that allow all takes but a few.

use crate::common::{
    any_position, games::Whole, plain::heap_values, position, resumed, rows, rules, seeded, solver,
    steps,
};
use nim_core::{Memo, Move, Position, Rules, SolveError, Solver};
use proptest::{collection::btree_set, prelude::*};
use std::collections::BTreeSet;

const MAX: u64 = u64::MAX;

fn all_but(forbidden: &BTreeSet<u64>) -> Rules {
    rules(&format!("all but {forbidden:?}"))
}

/// Scattered takes, or one run of them, for which a formula stands in for the table.
fn forbidden_takes() -> impl Strategy<Value = BTreeSet<u64>> {
    prop_oneof![
        3 => btree_set(1..13_u64, 1..7),
        1 => btree_set(1..40_u64, 1..4),
        1 => (1..9_u64, 0..20_u64).prop_map(|(min, more)| (min..=min + more).collect()),
    ]
}

fn rising_rules() -> impl Strategy<Value = Rules> {
    let moves = prop_oneof![
        1 => Just(rules("lasker")),
        2 => forbidden_takes().prop_map(|forbidden| all_but(&forbidden)),
    ];
    (moves, any::<bool>()).prop_map(|(rules, misere)| if misere { rules.misere() } else { rules })
}

/// The start, the length and the saltus.
fn period_of(solver: &mut Solver) -> Result<[u64; 3], SolveError> {
    solver.arithmetic_period().map(|period| [period.start, period.length, period.saltus])
}

/// A solver that has proven the period, so that it takes the fast path in small heaps too.
fn proven(rules: &Rules) -> Solver {
    let mut solver = Solver::new(rules.clone());
    solver.arithmetic_period().unwrap();
    solver
}

#[test]
fn reference_periods() {
    for [game, expected @ ..] in rows::<5>(include_str!("../data/saltus.tsv")) {
        let [start, length, saltus, value] = expected.map(|number| number.parse().unwrap());
        assert_eq!(period_of(&mut solver(game)), Ok([start, length, saltus]), "{game}");
        assert_eq!(solver(game).nim_value(10_u64.pow(18)), Ok(value), "{game}");
        assert_eq!(solver(game).with_limits(steps(0)).period(), Ok(None), "{game}");
    }
}

#[test]
fn reference_moves() {
    for row @ [game, heaps, first] in rows(include_str!("../data/saltus_moves.tsv")) {
        let (at, first) = (position(heaps), (first != "-").then(|| first.parse().unwrap()));
        assert_eq!(solver(game).find_good_move(&at), Ok(first), "{row:?}");
        assert_eq!(solver(game).good_moves(&at).unwrap().next(), first, "{row:?}");
        assert_eq!(solver(game).explain(&at).unwrap().good_move(), first, "{row:?}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn periods_and_values_are_those_of_the_plain_mex(forbidden in forbidden_takes()) {
        const LAST: u64 = 1_200;
        let mut solver = proven(&all_but(&forbidden));
        let is_legal = Vec::from_iter((0..=LAST).map(|take| !forbidden.contains(&take)));
        let is_legal = &is_legal[..];
        let values = heap_values(LAST, |heap| {
            (0..heap).filter(move |left| is_legal[(heap - left) as usize]).map(|left| [left])
        });
        for (heap, &value) in (0..).zip(&values) {
            prop_assert_eq!(solver.nim_value(heap), Ok(value.into()));
        }

        let [start, length, saltus] = period_of(&mut solver).unwrap().map(|n| n as usize);
        prop_assume!(start + 3 * length < LAST as usize);
        let rise = |heap: usize, by| i64::from(values[heap + by]) - i64::from(values[heap]);
        let holds = |start, length| {
            (start..values.len() - length).all(|heap| rise(heap, length) == rise(start, length))
        };
        prop_assert!(holds(start, length) && rise(start, length) == saltus as i64);
        prop_assert!(start == 0 || !holds(start - 1, length));
        prop_assert!(!(1..length).any(|shorter| holds(start, shorter)));
    }

    #[test]
    fn every_answer_is_that_of_a_search(rules in rising_rules(), at in any_position(3, 9)) {
        let (mut solver, mut memo) = (proven(&rules), Memo::new(Whole(&rules)));
        prop_assert_eq!(solver.is_bad_position(&at), memo.is_bad_position(&at));
        prop_assert_eq!(solver.find_good_move(&at), memo.find_good_move(&at));
        let listed: Vec<Move> = solver.good_moves(&at).unwrap().collect();
        prop_assert_eq!(listed, memo.good_moves(&at).unwrap().collect::<Vec<_>>());
    }

    #[test]
    fn moves_to_a_value_are_those_of_a_memo(rules in rising_rules(), at in any_position(2, 90)) {
        let (mut solver, mut memo) = (proven(&rules), Memo::new(&rules));
        for value in (0..130).chain([MAX]) {
            prop_assert_eq!(solver.move_to_value(&at, value), memo.move_to_value(&at, value));
        }
    }

    #[test]
    fn good_moves_jump_over_nothing(rules in rising_rules(), at in any_position(3, 700)) {
        let mut solver = proven(&rules);
        let listed: Vec<Move> = solver.good_moves(&at).unwrap().collect();
        let is_good = |&mv: &Move| solver.is_bad_position(&rules.apply(&at, mv).unwrap()).unwrap();
        prop_assert_eq!(listed, rules.legal_moves(&at).filter(is_good).collect::<Vec<_>>());
    }

    #[test]
    fn huge_positions_have_good_moves_in_order_unless_they_are_bad(
        rules in rising_rules(),
        heaps in proptest::collection::vec(prop_oneof![0..5_u64, any::<u64>(), MAX - 9..], 1..4),
    ) {
        let (mut solver, at) = (Solver::new(rules.clone()), Position::new(heaps));
        let listed: Vec<Move> = solver.good_moves(&at).unwrap().take(40).collect();
        prop_assert!(listed.is_sorted_by(|one, next| one < next));
        prop_assume!(!rules.is_over(&at));
        prop_assert_eq!(solver.is_bad_position(&at), Ok(listed.is_empty()));
        for mv in listed {
            prop_assert_eq!(solver.is_bad_position(&rules.apply(&at, mv).unwrap()), Ok(true));
        }
    }

    #[test]
    fn an_explanation_ignores_earlier_questions(
        rules in rising_rules(),
        heap in prop_oneof![0..300_u64, 16_000..17_000_u64, any::<u64>()],
    ) {
        let at = Position::new([heap, 5]);
        prop_assert_eq!(proven(&rules).explain(&at), Solver::new(rules).explain(&at));
    }
}

#[test]
fn laskers_values_are_those_of_the_plain_mex() {
    let values = heap_values(300, |heap| {
        (0..heap).map(|left| [left, 0]).chain((1..heap).map(move |part| [part, heap - part]))
    });
    let mut lasker = solver("lasker");
    assert!((0..).zip(values).all(|(heap, value)| lasker.nim_value(heap) == Ok(value.into())));
}

#[test]
fn the_largest_heap_of_laskers_nim_has_a_value_of_65_bits() {
    let mut lasker = solver("lasker");
    assert_eq!(lasker.nim_value(MAX), Err(SolveError::ValueTooLarge { heap: MAX }));
    assert_eq!(lasker.nim_value(MAX - 1), Ok(MAX - 1));
    for (heaps, first) in [
        (&[MAX][..], Some(Move::new(0, MAX))),
        (&[MAX, MAX], None),
        (&[MAX, MAX, 1], Some(Move::new(2, 1))),
        (&[5, MAX], Some(Move::new(1, MAX - 5))),
        // Only a split reaches the value `u64::MAX`.
        (&[MAX, MAX - 1, 1], Some(Move::new(0, 0).with_split(1))),
    ] {
        let at = Position::new(heaps.iter().copied());
        assert_eq!(lasker.is_bad_position(&at), Ok(first.is_none()), "{at}");
        assert_eq!(lasker.find_good_move(&at), Ok(first), "{at}");
    }
    let largest = Position::single(MAX);
    assert_eq!(lasker.move_to_value(&largest, MAX), Ok(Some(Move::new(0, 0).with_split(1))));
    assert!(lasker.explain(&largest).unwrap().to_string().contains("value 18446744073709551616"));
}

#[test]
fn periods_that_need_no_table() {
    let e18 = 10_u64.pow(18);
    for (game, expected) in [
        ("nim", [0, 1, 1]),
        ("lasker/misere", [1, 4, 4]),
        ("take:2-5", [0, 7, 0]),
        ("take:8..", [0, 8, 1]),
        ("take:1e19..", [0, 10 * e18, 1]),
        ("take:1,2,1e9", [0, 3, 0]),
        ("take:1-3,1e9..", [0, 1_000_000_000, 4]),
        ("take:1-2,1e9..", [0, 1_000_000_002, 3]),
        ("all but {1e18}", [0, 2 * e18, e18]),
        // The one long take is idle, and no heap is large enough for another.
        ("take:1,18446744073709551615", [0, 2, 0]),
    ] {
        let mut solver = solver(game);
        assert_eq!((period_of(&mut solver), solver.heaps_solved()), (Ok(expected), 0), "{game}");
        assert_eq!(solver.period().map(|period| period.is_some()), Ok(expected[2] == 0), "{game}");
    }
    let mut blocks = solver("all but {1e18}").with_limits(steps(10));
    assert_eq!(blocks.nim_value(7 * e18 + 5), Ok(3 * e18 + 5));
    let moves = Vec::from_iter(blocks.good_moves(&position("7e18, 1e18")).unwrap());
    assert_eq!(moves, [Move::new(0, 6 * e18), Move::new(0, 7 * e18)]);
}

#[test]
fn an_ordinary_period_has_no_saltus() {
    assert_eq!(period_of(&mut solver("kayles")), Ok([71, 12, 0]));
}

#[test]
fn a_period_that_cannot_be_proven_is_refused_at_once() {
    for (game, error) in [
        ("grundy", SolveError::PeriodOutOfReach),
        ("0.[7]", SolveError::PeriodOutOfReach),
        ("take:2-18446744073709551614", SolveError::PeriodOutOfReach),
        ("all but {1, 1e18}", SolveError::PeriodOutOfReach),
        ("all but {1, 1e9}", SolveError::OutOfMemory { limit: 1 << 30 }),
    ] {
        let mut solver = solver(game);
        assert_eq!((period_of(&mut solver), solver.heaps_solved()), (Err(error), 0), "{game}");
    }
    // The heaps below the long take are still answered, and it is known that the values grow.
    let mut solver = solver("all but {1, 1e18}");
    assert_eq!(
        (solver.nim_value(10_u64.pow(17)), solver.period()),
        (Ok(5 * 10_u64.pow(16)), Ok(None))
    );
}

#[test]
fn the_shortest_calls_reach_the_period_and_the_moves() {
    let (game, at) = ("all but {4, 9, 26, 30}/misere", position("1e18, 12345678901234567"));
    let slow = || solver(game).with_limits(steps(1));
    let mut sliced = slow();
    let (period, calls) = resumed(|| period_of(&mut sliced));
    assert_eq!((period, calls > 1_000), ([243, 13_014, 4_702], true));
    let mut sliced = slow();
    assert_eq!(Ok(resumed(|| sliced.explain(&at)).0), solver(game).explain(&at));
}

#[test]
fn a_move_costs_a_few_steps_once_the_period_is_proven() {
    for game in ["all but {4, 9, 26, 30}", "all but {1, 20001}", "take:1-3,1e9.."] {
        let mut solver = proven(&rules(game)).with_limits(steps(50));
        let at = Position::new([1 << 60, 6, MAX]);
        assert!(solver.find_good_move(&at).unwrap().is_some(), "{game}");
    }
}

#[test]
fn the_quotient_of_all_heaps_is_refused_before_the_period_is_sought() {
    let mut solver = solver("all but {4, 9, 26, 30}").with_limits(steps(9));
    assert_eq!(solver.misere_quotient(MAX).err(), Some(SolveError::HeapOutOfReach { heap: MAX }));
}

#[test]
fn an_explanation_names_the_saltus() {
    for (game, words) in [
        ("lasker", "period 4 and saltus 4"),
        ("take:8..", "period 8 with saltus 1 from size 0"),
        ("all but {2, 3, 5}", "the value of a heap of 10, plus 333333333333333330."),
    ] {
        let text = solver(game).explain(&position("1e18")).unwrap().to_string();
        assert!(text.contains(words), "{text}");
    }
}
