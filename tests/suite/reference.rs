//! Answers from independent programs. `data/README.md` says which.

use crate::common::{
    games::{Cram, NodeKayles, Notakto, TacTix, board},
    position, rows, rules, solver,
};
use nim_core::{Game, Limits, Memo, Move, Solver, find_good_move, is_bad_position};
use std::{collections::HashMap, hash::Hash, ops::RangeBounds};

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
        // The plain recursion takes exponential time, and most of all where a heap has many moves.
        let most_coins = if game.contains('[') { 8 } else { 13 };
        let most_coins = if cfg!(debug_assertions) { most_coins * 2 / 3 } else { most_coins };
        if at.heaps().iter().sum::<u64>() <= most_coins {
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

/// The verdict and the misère nim-value, each from a new memo so that neither helps the other.
fn misere_answers<G: Game<Position: Eq + Hash>>(game: G, at: G::Position) -> (bool, u64) {
    let is_bad = Memo::new(&game).is_bad_position(&at).unwrap();
    (is_bad, Memo::new(&game).misere_nim_value(&at).unwrap())
}

/// Checks the rows of `misere_boards.tsv` that have so many cells on all their boards together.
fn check_misere_boards(cells: impl RangeBounds<usize>) {
    let mut checked = 0;
    for row @ [game, size, verdict, value] in rows(include_str!("../data/misere_boards.tsv")) {
        let (boards, sides) = size.split_once(" of ").unwrap_or(("1", size));
        let (height, width) = sides.split_once('x').unwrap();
        let [boards, height, width] = [boards, height, width].map(|n| n.parse::<usize>().unwrap());
        if cells.contains(&(boards * height * width)) {
            let found = match game {
                "cram" => misere_answers(Cram::MISERE, board(height, width)),
                "tac-tix" => misere_answers(TacTix, board(height, width)),
                "node-kayles" => misere_answers(NodeKayles::MISERE, board(height, width)),
                "notakto" => misere_answers(Notakto::new(width), Notakto::empty_boards(boards)),
                _ => panic!("{game} is not a game"),
            };
            assert_eq!(found, (verdict == "loss", value.parse().unwrap()), "{row:?}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn misere_boards() {
    check_misere_boards(..16);
}

#[test]
#[ignore = "slow: run with --release"]
fn large_misere_boards() {
    check_misere_boards(16..);
}

#[test]
#[ignore = "slow: run with --release"]
fn misere_heaps_beyond_their_quotients() {
    for row @ [game, heaps, verdict] in rows(include_str!("../data/misere_heaps.tsv")) {
        let is_bad = solver(game).is_bad_position(&position(heaps));
        assert_eq!(is_bad, Ok(verdict == "loss"), "{row:?}");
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
    check_periods(..1_000, Limits::default());
}

#[test]
#[ignore = "slow: run with --release"]
fn periods_that_start_late() {
    check_periods(1_000..1_000_000, Limits::default());
}

#[test]
#[ignore = "slow: run with --release"]
fn periods_past_a_million() {
    check_periods(1_000_000.., Limits::unlimited());
}

#[test]
#[ignore = "slow: run with --release"]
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
