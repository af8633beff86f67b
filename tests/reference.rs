//! Answers from independent programs. `data/README.md` says which.

mod common;

use common::{position, rows, rules, solver};
use nim_core::{Limits, Memo, Move, Solver, find_good_move, is_bad_position};
use std::{collections::HashMap, ops::RangeBounds};

fn moves(list: &str) -> Vec<Move> {
    list.split(' ').filter(|&mv| mv != "-").map(|mv| mv.parse().unwrap()).collect()
}

#[test]
fn small_positions_by_every_solver() {
    for row @ [game, heaps, verdict, good] in rows(include_str!("data/small.tsv")) {
        let (rules, at, good) = (rules(game), position(heaps), moves(good));
        let expected = (Ok(verdict == "loss"), Ok(good.first().copied()));
        let (mut solver, mut memo) = (Solver::new(rules.clone()), Memo::new(&rules));
        assert_eq!(solver.good_moves(&at).unwrap().collect::<Vec<_>>(), good, "{row:?}");
        assert_eq!((solver.is_bad_position(&at), solver.find_good_move(&at)), expected, "{row:?}");
        assert_eq!((memo.is_bad_position(&at), memo.find_good_move(&at)), expected, "{row:?}");
        if at.heaps().iter().sum::<u64>() <= 13 {
            let naive = (is_bad_position(&rules, &at), find_good_move(&rules, &at));
            assert_eq!(naive, expected, "{row:?}");
        }
    }
}

fn check_huge_positions(table: &str) {
    let mut solvers = HashMap::new();
    for row @ [game, heaps, verdict, first] in rows(table) {
        let (solver, at) = (solvers.entry(game).or_insert_with(|| solver(game)), position(heaps));
        assert_eq!(solver.is_bad_position(&at), Ok(verdict == "loss"), "{row:?}");
        assert_eq!(solver.find_good_move(&at), Ok(moves(first).pop()), "{row:?}");
        assert_eq!(solver.good_moves(&at).unwrap().next(), moves(first).pop(), "{row:?}");
    }
}

#[test]
fn huge_positions() {
    check_huge_positions(include_str!("data/huge.tsv"));
}

#[test]
fn huge_misere_positions() {
    check_huge_positions(include_str!("data/huge_misere.tsv"));
}

fn check_periods(starts: impl RangeBounds<u64>, limits: Limits) {
    let mut checked = 0;
    for [game, start, length] in rows(include_str!("data/periods.tsv")) {
        let expected = (start.parse().unwrap(), length.parse().unwrap());
        if starts.contains(&expected.0) {
            let period = solver(game).with_limits(limits).period().unwrap().unwrap();
            assert_eq!((period.start, period.length), expected, "{game}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn periods() {
    check_periods(..1_000_000, Limits::default());
}

#[test]
#[ignore = "slow: run with --release"]
fn periods_past_a_million() {
    check_periods(1_000_000.., Limits::unlimited());
}

#[test]
fn digests_of_long_sequences() {
    for [game, last_heap, digest @ ..] in rows::<5>(include_str!("data/sequences.tsv")) {
        let (mut solver, last_heap) = (solver(game), last_heap.parse().unwrap());
        let last = solver.nim_value(last_heap).unwrap();
        let values: Vec<u64> =
            (0..=last_heap).map(|heap| solver.nim_value(heap).unwrap()).collect();
        let found = [last, values.iter().sum(), *values.iter().max().unwrap()];
        assert_eq!(found.map(|number| number.to_string()), digest, "{game}");
    }
}
