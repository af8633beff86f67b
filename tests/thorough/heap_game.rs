//! Heap games from one closure.

use crate::common::{
    any_position, games::Whole, octal_code, plain::value_by_hash_map, position, resumed, seeded,
    steps,
};
use nim_core::{
    Game, GameState, HeapGame, Memo, MoveError, Player, Position, Rules, SolveError, Solver,
};
use proptest::{collection::vec, prelude::*};
use std::{collections::HashMap, iter};

/// What each move of an octal code leaves of a heap, in the order of `Move`.
fn leavings(code: &str, heap: u64) -> Vec<[u64; 2]> {
    let mut all = Vec::new();
    for (digit, take) in code.chars().filter_map(|digit| digit.to_digit(8)).zip(0..=heap) {
        let rest = heap - take;
        all.extend((digit & if rest == 0 { 1 } else { 2 } != 0).then_some([rest, 0]));
        all.extend((1..rest).filter(|_| digit & 4 != 0).map(|part| [rest - part, part]));
    }
    all
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_octal_code_as_a_closure_equals_the_solver(
        code in octal_code(4),
        at in any_position(3, 60),
        misere: bool,
        slice in prop_oneof![50..500_u64, Just(u64::MAX)],
    ) {
        let (game, rules) =
            (HeapGame::new(|heap| leavings(&code, heap)), Rules::octal(&code).unwrap());
        let (game, rules) = if misere { (game.misere(), rules.misere()) } else { (game, rules) };
        let at = Position::new(at.heaps().iter().map(|size| if misere { size % 9 } else { *size }));
        let (mut memo, mut solver) =
            (Memo::new(game).with_limits(steps(slice)), Solver::new(rules.clone()));
        prop_assert_eq!(Ok(resumed(|| memo.is_bad_position(&at)).0), solver.is_bad_position(&at));
        let xor = at.heaps().iter().fold(0, |xor, &heap| xor ^ solver.nim_value(heap).unwrap());
        prop_assert_eq!(resumed(|| memo.nim_value(&at)).0, xor);

        let after = |mv| {
            let mut state = GameState::of(game, at.clone());
            state.play(mv).map(|()| state.position().clone())
        };
        let good: Vec<_> = resumed(|| memo.good_moves(&at)).0.map(after).collect();
        prop_assert_eq!(
            good,
            solver.good_moves(&at).unwrap().map(|mv| rules.apply(&at, mv)).collect::<Vec<_>>()
        );
        prop_assert!(game.options(at.clone()).all(|(mv, next)| after(mv) == Ok(next)));
    }

    #[test]
    fn the_array_of_values_changes_no_answer(code in octal_code(3), at in any_position(2, 6)) {
        let game = HeapGame::new(|heap| leavings(&code, heap));
        let (mut fast, mut whole) = (Memo::new(game), Memo::new(Whole(game)));
        prop_assert_eq!(fast.find_good_move(&at), whole.find_good_move(&at));
        prop_assert_eq!(fast.nim_value(&at), whole.nim_value(&at));
        prop_assert_eq!(fast.best_move(&at), whole.best_move(&at));
    }

    /// A heap of over 1,024 options takes more than one run.
    #[test]
    fn reading_heaps_in_runs_changes_no_answer(
        (takes, heaps) in prop_oneof![
            60 => (vec(1..12_u64, 1..5), vec(0..150_u64, 1..4)),
            1 => (vec(1..40_u64, 1_000..1_100), vec(0..60_u64, 1..3)),
        ],
        misere: bool,
        slice in prop_oneof![0..200_u64, Just(u64::MAX)],
    ) {
        let rule = |n: u64| takes.iter().filter_map(move |&take| Some([n.checked_sub(take)?]));
        let game = if misere { HeapGame::new(rule).misere() } else { HeapGame::new(rule) };
        let (mut fast, mut whole) =
            (Memo::new(game).with_limits(steps(slice)), Memo::new(Whole(game)));
        for at in heaps.into_iter().map(Position::single) {
            prop_assert_eq!(Ok(resumed(|| fast.is_bad_position(&at)).0), whole.is_bad_position(&at));
            prop_assert_eq!(Ok(resumed(|| fast.nim_value(&at)).0), whole.nim_value(&at));
        }
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn take_a_square() {
    let game = HeapGame::new(|n: u64| (1..=n.isqrt()).map(move |root| [n - root * root]));
    let (rules, at) =
        (Rules::subtraction((1..=316).map(|root| root * root)).unwrap(), position("1e5"));
    assert_eq!(
        Memo::new(game).nim_value(&at).unwrap(),
        Solver::new(rules.clone()).nim_value(100_000).unwrap()
    );
    assert_eq!(
        Memo::new(game.misere()).is_bad_position(&at).unwrap(),
        Solver::new(rules.misere()).is_bad_position(&at).unwrap()
    );
}

#[test]
fn laskers_nim() {
    let game =
        HeapGame::new(|n| (0..n).map(|left| [left, 0]).chain((1..=n / 2).map(move |a| [n - a, a])));
    assert_eq!(Memo::new(game).nim_value(&position("2000")), Ok(1_999));
    assert_eq!(Memo::new(game).find_good_move(&position("2000,1003")), Ok(Some((0, [1_003, 0]))));
}

#[test]
fn a_hexadecimal_game() {
    let mut memo = Memo::new(HeapGame::new(|n: u64| {
        let three = |rest: u64| {
            (0..=rest).flat_map(move |a| (0..=a.min(rest - a)).map(move |b| [a, b, rest - a - b]))
        };
        iter::once([n - 1, 0, 0]).chain(n.checked_sub(2).into_iter().flat_map(three))
    }));
    for heap in (1..=200).rev() {
        let expected = [1, 2, 0, 1, 2, 3][(heap as usize - 1) % 6] + (heap - 1) / 6 * 3;
        assert_eq!(memo.nim_value(&Position::single(heap)), Ok(expected), "{heap}");
    }
}

#[test]
fn splitting_into_consecutive_sizes() {
    let mut memo = Memo::new(HeapGame::new(|n: u64| {
        let rests = (2..)
            .map_while(move |parts: u64| Some((parts, n.checked_sub(parts * (parts + 1) / 2)?)));
        rests
            .filter(|(parts, rest)| rest % parts == 0)
            .map(|(parts, rest)| Vec::from_iter(rest / parts + 1..=rest / parts + parts))
    }));
    assert_eq!(memo.find_good_move(&position("100")).unwrap().map(|(_, left)| left.len()), Some(8));
    assert!(memo.find_good_move(&position("1e5")).is_ok());
}

#[test]
fn a_rule_that_reaches_few_heaps() {
    let (halving, at) = (HeapGame::new(|n| [[n / 2]]), Position::single(u64::MAX));
    assert_eq!(Memo::new(halving).remoteness(&at), Ok(64));
    assert_eq!(Memo::new(halving).is_bad_position(&at), Ok(true));
    assert_eq!(Memo::new(halving.misere()).is_bad_position(&at), Ok(false));

    let halve_or_third = HeapGame::new(|n| [[n / 2], [n / 3]]);
    let expected = value_by_hash_map(&halve_or_third, at.clone(), &mut HashMap::new());
    assert_eq!(Memo::new(halve_or_third).nim_value(&at), Ok(expected.into()));
}

#[test]
fn a_rule_that_loops_or_never_ends() {
    let at = Position::single(5);
    for left in [vec![5], vec![5, 5], vec![1, 9]] {
        let game =
            HeapGame::new(|n| (n > 1).then(|| if n == 5 { left.clone() } else { vec![n - 1] }));
        assert_eq!(Memo::new(game).nim_value(&at), Err(SolveError::Cycle));
    }
    let endless = HeapGame::new(|n| iter::repeat([n - 1]));
    for game in [endless, endless.misere()] {
        let mut memo = Memo::new(game).with_limits(steps(10_000));
        assert_eq!(memo.nim_value(&at), Err(SolveError::OutOfSteps { limit: 10_000 }));
        assert_eq!(memo.good_moves(&at).err(), Some(SolveError::OutOfSteps { limit: 10_000 }));
    }
    let mut growing = Memo::new(HeapGame::new(|n| [[n + 1]])).with_limits(steps(10_000));
    assert_eq!(growing.is_bad_position(&at), Err(SolveError::OutOfSteps { limit: 10_000 }));
}

#[test]
fn the_referee_places_what_is_left_and_names_its_refusals() {
    let game = HeapGame::new(|n: u64| {
        assert!(n > 0);
        (n >= 4).then(|| [0, 1, 0, n - 3, 1])
    });
    let mut state = GameState::of(game, position("0,5,2"));
    assert_eq!(state.play((3, [0; 5])), Err(MoveError::NoSuchHeap { heap: 3, last: 2 }));
    assert_eq!(state.play((0, [0; 5])), Err(MoveError::EmptyHeap { heap: 0 }));
    assert_eq!(state.play((1, [0; 5])), Err(MoveError::NotAnOption));
    assert_eq!(state.play((2, [0; 5])), Err(MoveError::NotAnOption));
    assert!(state.legal_moves().eq([(1, [0, 1, 0, 2, 1])]));
    state.play((1, [0, 1, 0, 2, 1])).unwrap();
    assert_eq!((state.position(), state.winner()), (&position("0,1,2,2,1"), Some(Player::First)));
    assert_eq!(state.play((9, [0; 5])), Err(MoveError::GameOver));
}

#[test]
fn equal_heaps_do_not_cancel_if_play_never_ends() {
    // A heap of 4 leaves two of 3, which leaves itself.
    let mut memo = Memo::new(HeapGame::new(|n| [if n == 4 { [3, 3] } else { [n, 0] }]));
    for at in ["3,3", "3,3,3,3", "4"].map(position) {
        assert_eq!(memo.is_bad_position(&at), Err(SolveError::Cycle));
        assert_eq!(memo.nim_value(&at), Err(SolveError::Cycle));
        assert_eq!(memo.known_verdict(&at), None);
    }
}
