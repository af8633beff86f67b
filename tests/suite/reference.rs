//! Answers from independent programs. `data/README.md` says which.

use crate::common::{position, rows, rules, solver};
use nim_core::{Limits, Memo, Move, Solver, find_good_move, is_bad_position};
use std::{collections::HashMap, ops::RangeBounds};

fn moves(list: &str) -> Vec<Move> {
    list.split(' ').filter(|&mv| mv != "-").map(|mv| mv.parse().unwrap()).collect()
}

#[test]
fn small_positions_by_every_solver() {
    let tables = [include_str!("../data/small.tsv"), include_str!("../data/endless_small.tsv")];
    for row @ [game, heaps, verdict, good] in tables.into_iter().flat_map(rows) {
        let (rules, at, good) = (rules(game), position(heaps), moves(good));
        let expected = (Ok(verdict == "loss"), Ok(good.first().copied()));
        let (mut solver, mut memo) = (Solver::new(rules.clone()), Memo::new(&rules));
        assert_eq!(solver.good_moves(&at).unwrap().collect::<Vec<_>>(), good, "{row:?}");
        assert_eq!((solver.is_bad_position(&at), solver.find_good_move(&at)), expected, "{row:?}");
        assert_eq!((memo.is_bad_position(&at), memo.find_good_move(&at)), expected, "{row:?}");
        assert_eq!(memo.good_moves(&at).unwrap().collect::<Vec<_>>(), good, "{row:?}");
        if at.heaps().iter().sum::<u64>() <= if game.contains('[') { 8 } else { 13 } {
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
    check_huge_positions(include_str!("../data/huge.tsv"));
}

#[test]
fn huge_misere_positions() {
    check_huge_positions(include_str!("../data/huge_misere.tsv"));
    check_huge_positions(include_str!("../data/long_misere.tsv"));
}

#[test]
fn endless_codes_and_idle_takes() {
    check_huge_positions(include_str!("../data/endless_and_idle.tsv"));
}

#[test]
fn quotients() {
    for [game, up_to, expected @ ..] in rows::<6>(include_str!("../data/quotients.tsv")) {
        let quotient = solver(game).misere_quotient(up_to.parse().unwrap()).unwrap();
        let period =
            quotient.period().map(|period| [period.start, period.length].map(|n| n.to_string()));
        let sizes = [quotient.order(), quotient.bad_elements().count()].map(|n| n.to_string());
        assert_eq!(
            [sizes, period.unwrap_or(["-".into(), "-".into()])].concat(),
            expected,
            "{game}"
        );
    }
}

#[test]
fn remoteness_and_best_moves() {
    for row @ [game, heaps, remoteness, best] in rows(include_str!("../data/remoteness.tsv")) {
        let (mut memo, at) = (Memo::new(rules(game)), position(heaps));
        assert_eq!(memo.best_move(&at), Ok(moves(best).pop()), "{row:?}");
        assert_eq!(memo.remoteness(&at), Ok(remoteness.parse().unwrap()), "{row:?}");
    }
}

#[test]
fn moves_to_a_value() {
    for row @ [game, heaps, value, first] in rows(include_str!("../data/to_value.tsv")) {
        let (at, value, first) = (position(heaps), value.parse().unwrap(), Ok(moves(first).pop()));
        // The convention must not matter.
        for rules in [rules(game), rules(game).misere()] {
            assert_eq!(Solver::new(rules.clone()).move_to_value(&at, value), first, "{row:?}");
            if at.heaps().iter().all(|&size| size < 100) {
                assert_eq!(Memo::new(rules).move_to_value(&at, value), first, "{row:?}");
            }
        }
    }
}

fn check_periods(starts: impl RangeBounds<u64>, limits: Limits) {
    let mut checked = 0;
    for [game, start, length] in rows(include_str!("../data/periods.tsv")) {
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
    for [game, last_heap, digest @ ..] in rows::<5>(include_str!("../data/sequences.tsv")) {
        let (mut solver, last_heap) = (solver(game), last_heap.parse().unwrap());
        let last = solver.nim_value(last_heap).unwrap();
        let values: Vec<u64> =
            (0..=last_heap).map(|heap| solver.nim_value(heap).unwrap()).collect();
        let found = [last, values.iter().sum(), *values.iter().max().unwrap()];
        assert_eq!(found.map(|number| number.to_string()), digest, "{game}");
    }
}
