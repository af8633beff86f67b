//! The reach that the docs state for a new `Memo` or `Solver` under the default limits, and no
//! more. `../suite/reference.rs` has the largest misère boards and heaps, with their answers.

use crate::common::{
    games::{Chomp, Notakto, kayles, laskers_nim, take_a_square},
    plain::{heap_values, value_by_hash_map},
    position, rows, rules, solver,
};
use nim_core::{HeapGame, Memo, Position, Rules, find_good_move_memoized};
use std::{
    collections::HashMap,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

const CONVENTIONS: [&str; 2] = ["normal", "misere"];

/// The cases that `is_wanted` accepts, in no order. It runs on two threads, and not on all that the
/// machine has, as each may hold the default limit of 1 GiB.
fn filter_in_parallel<T: Sync>(cases: &[T], is_wanted: impl Fn(&T) -> bool + Sync) -> Vec<&T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mine = std::iter::from_fn(|| cases.get(next.fetch_add(1, Ordering::Relaxed)));
        Vec::from_iter(mine.filter(|case| is_wanted(case)))
    };
    thread::scope(|scope| {
        let other = scope.spawn(work);
        [work(), other.join().unwrap()].concat()
    })
}

/// So many heaps, of every size from 1 to `largest` in turn.
fn many_heaps(count: u64, largest: u64) -> Position {
    Position::new((0..count).map(|index| largest - index % largest))
}

/// Asks a new solver for a verdict and another for a move, and checks that they agree.
#[track_caller]
fn assert_answered(game: &str, at: &Position) {
    let case = format!("{game:.40} at {:.40}", at.to_string());
    let is_bad = solver(game).is_bad_position(at).expect(&case);
    let mut solver = solver(game);
    let good = solver.find_good_move(at).expect(&case);
    assert_eq!(good.is_none(), is_bad, "{case}");
}

#[test]
#[ignore = "slow: run with --release"]
fn the_memoized_recursion_at_two_million_coins() {
    let textbook = rules("take:1-3/misere");
    let good = find_good_move_memoized(&textbook, &Position::single(2_000_000));
    assert_eq!(good, Ok(Some("0:3".parse().unwrap())));
    assert_eq!(find_good_move_memoized(&textbook, &Position::single(1_999_997)), Ok(None));
}

#[test]
#[ignore = "slow: run with --release"]
fn heap_games_of_your_own() {
    let squares = Memo::new(HeapGame::new(take_a_square)).nim_value(&Position::single(100_000));
    assert_eq!(squares, Ok(heap_values(100_000, take_a_square)[100_000].into()));
    let lasker = Memo::new(HeapGame::new(laskers_nim)).nim_value(&Position::single(2_000));
    assert_eq!(lasker, Ok(1_999));
    let (divided, at) = (HeapGame::new(|n| [[n / 2], [n / 3]]), Position::single(u64::MAX));
    let expected = value_by_hash_map(&divided, at.clone(), &mut HashMap::new());
    assert_eq!(Memo::new(divided).nim_value(&at), Ok(expected.into()));
}

#[test]
#[ignore = "slow: run with --release"]
fn chomp_on_ten_by_ten() {
    assert_eq!(Memo::new(Chomp).nim_value(&Chomp::bar(10, 10)), Ok(19));
}

/// In the quotient of Plambeck and Whitehead an empty board is `c`, where `c²` is bad, `c³` is not,
/// and `c⁴ = c²`. So the player to move wins on an odd number of boards.
#[test]
#[ignore = "slow: run with --release"]
fn notakto_on_up_to_a_hundred_boards() {
    let game = Notakto::new(3);
    for boards in [99, 100] {
        let good = Memo::new(&game).find_good_move(&Notakto::empty_boards(boards)).unwrap();
        assert_eq!(good.is_some(), boards % 2 == 1, "{boards} boards");
    }
}

/// The centre wins in 14 moves and every other cell in 18, by a plain search of whole positions.
#[test]
fn the_best_move_on_three_boards_of_notakto() {
    let (mut memo, at) = (Memo::new(Notakto::new(3)), Notakto::empty_boards(3));
    assert_eq!(memo.best_move(&at), Ok(Some((0, 4))));
    assert_eq!(memo.remoteness(&at), Ok(14));
}

/// `Solver` checks the verdicts by the quotient of Kayles, which shares nothing with the search.
#[test]
#[ignore = "slow: run with --release"]
fn misere_kayles_as_a_heap_game() {
    for rows in ["41,20", "70"].map(position) {
        let is_bad = Memo::new(HeapGame::new(kayles).misere()).is_bad_position(&rows);
        assert_eq!(is_bad, Ok(solver("kayles/misere").is_bad_position(&rows).unwrap()), "{rows}");
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn subtraction_sets_reach_a_billion_coins_divided_by_their_takes() {
    for count in [100, 1_000] {
        // Cubes modulo a prime are scattered enough to have no early period.
        let takes = (1..=count).map(|root: u64| root.pow(3) % 99_989);
        let normal = Rules::subtraction(takes).unwrap();
        for rules in [normal.clone(), normal.misere()] {
            let heap = 1_000_000_000 / count;
            assert_answered(&rules.to_string(), &Position::single(heap));
        }
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn single_heaps_in_the_docs_of_solver() {
    for (game, heap) in [
        ("0.007", "1e5"),
        ("0.106", "1e7"),
        ("0.6[1]", "1e4"),
        ("0.[7]", "1e4"),
        ("grundy", "1e6"),
        ("0.07/misere", "145"),
        ("0.56/misere", "80000"),
        ("0.[7]/misere", "200"),
        ("grundy/misere", "130"),
    ] {
        assert_answered(game, &position(heap));
    }
    assert_eq!(solver("0.07/misere").is_bad_position(&position("150")), Ok(false));
}

#[test]
#[ignore = "slow: run with --release"]
fn many_heaps_in_the_docs_of_solver() {
    for (game, largest) in [("0.07/misere", 33), ("0.[7]/misere", 200), ("grundy/misere", 28)] {
        assert_answered(game, &many_heaps(1_000, largest));
    }
}

/// Its proof comes closer to the default steps than that of any other code that the docs count.
#[test]
#[ignore = "slow: run with --release"]
fn the_period_of_0_376() {
    let period = solver("0.376").period().unwrap().unwrap();
    assert_eq!((period.start, period.length), (2_268_248, 4));
}

/// The row of the docs of `Solver` for so many codes: how many are solved in each convention.
fn counts_in_the_docs(codes: usize) -> Vec<usize> {
    let docs = include_str!("../../src/solver/mod.rs");
    let row = docs.lines().find(|line| line.contains(&format!("| the {codes} from "))).unwrap();
    row.split('|').filter_map(|cell| cell.trim().parse().ok()).collect()
}

/// The codes of three digits that are solved at any size in this convention.
fn solved_codes(convention: &str) -> Vec<&'static str> {
    let table = rows(include_str!("../data/solved_codes.tsv"));
    let lists = table.into_iter().filter(|&[of, _]| of == convention);
    lists.flat_map(|[_, codes]| codes.split(' ')).collect()
}

#[test]
fn the_docs_count_the_solved_codes() {
    let codes = CONVENTIONS.map(solved_codes);
    let of_two_digits = |codes: &Vec<&str>| codes.iter().filter(|code| code.ends_with('0')).count();
    assert_eq!(counts_in_the_docs(63), codes.each_ref().map(of_two_digits));
    assert_eq!(counts_in_the_docs(511), codes.each_ref().map(Vec::len));
}

#[test]
#[ignore = "slow: run with --release"]
fn solved_codes_stay_solved() {
    for convention in CONVENTIONS {
        let codes = solved_codes(convention);
        let refused = filter_in_parallel(&codes, |code| {
            let mut solver = solver(&format!("{code}/{convention}"));
            solver.is_bad_position(&Position::single(u64::MAX)).is_err()
        });
        assert!(refused.is_empty(), "in {convention} play: {refused:?}");
    }
}
