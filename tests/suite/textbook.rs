//! Take 1 to k, by all three solvers.

use crate::common::{any_position, seeded};
use nim_core::{
    GameState, Move, Position, Rules, SolveError, Solver, find_good_move, find_good_move_memoized,
    is_bad_position,
};
use proptest::{prelude::*, sample::Index};

fn take_up_to(max: u64, misere: bool) -> Rules {
    let rules = Rules::take_up_to(max).unwrap();
    if misere { rules.misere() } else { rules }
}

/// The answer of the three solvers, which must agree.
fn good_move(rules: &Rules, at: &Position) -> Option<Move> {
    let naive = find_good_move(rules, at);
    assert_eq!(find_good_move_memoized(rules, at), naive);
    assert_eq!(Solver::new(rules.clone()).find_good_move(at), naive);
    naive.unwrap()
}

fn closed_form(coins: u64, max: u64, misere: bool) -> Option<Move> {
    let take = u128::from(coins.checked_sub(misere.into())?) % (u128::from(max) + 1);
    (take > 0).then(|| Move::new(0, take as u64))
}

#[test]
fn no_coins_are_won_in_misere_play_and_lost_in_normal_play() {
    for misere in [false, true] {
        let (rules, empty) = (take_up_to(3, misere), Position::single(0));
        assert_eq!(is_bad_position(&rules, &empty), Ok(!misere));
        assert_eq!(Solver::new(rules.clone()).is_bad_position(&empty), Ok(!misere));
        assert_eq!(Solver::new(rules.clone()).choose_move(&empty), Ok(None));
        assert_eq!(good_move(&rules, &empty), None);
    }
}

#[test]
fn one_coin_has_no_good_move() {
    assert_eq!(good_move(&take_up_to(3, true), &Position::single(1)), None);
}

#[test]
fn the_largest_take_is_tried() {
    assert_eq!(good_move(&take_up_to(3, true), &Position::single(4)), Some(Move::new(0, 3)));
}

#[test]
fn a_lost_position_gets_the_smallest_take() {
    let mut solver = Solver::new(Rules::take_range(2..=4).unwrap());
    assert_eq!(solver.choose_move(&Position::new([1, 12])), Ok(Some(Move::new(1, 2))));
}

#[test]
#[ignore = "slow: run with --release"]
fn the_recursion_solves_what_its_docs_promise() {
    assert_eq!(find_good_move(&take_up_to(3, true), &Position::single(33)), Ok(None));
}

#[test]
#[ignore = "slow: run with --release"]
fn the_recursion_gives_up_and_names_the_alternatives() {
    for (coins, expected) in [
        (60, SolveError::RecursionTooLong { limit: 20_000_000 }),
        (u64::MAX, SolveError::RecursionTooDeep { limit: 500 }),
    ] {
        let error = find_good_move(&take_up_to(3, true), &Position::single(coins)).unwrap_err();
        assert!(error.to_string().contains("`find_good_move_memoized` or `Solver`"));
        assert_eq!(error, expected);
    }
    let one_by_one = take_up_to(1, false);
    assert_eq!(is_bad_position(&one_by_one, &Position::single(500)), Ok(true));
    assert!(is_bad_position(&one_by_one, &Position::single(501)).is_err());
}

#[test]
#[ignore = "slow: run with --release"]
fn the_memo_solves_two_million_coins() {
    let found = find_good_move_memoized(&take_up_to(3, true), &Position::single(2_000_000));
    assert_eq!(found, Ok(Some(Move::new(0, 3))));
}

fn any_size() -> impl Strategy<Value = u64> {
    prop_oneof![1..10_u64, 1..=u64::MAX, u64::MAX - 5..=u64::MAX]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn all_solvers_equal_the_closed_form(coins in 0..=16_u64, max in 1..=8_u64, misere: bool) {
        let found = good_move(&take_up_to(max, misere), &Position::single(coins));
        prop_assert_eq!(found, closed_form(coins, max, misere));
    }

    #[test]
    fn the_memo_equals_the_closed_form(coins in 0..2_000_u64, max in 1..20_u64, misere: bool) {
        let found = find_good_move_memoized(&take_up_to(max, misere), &Position::single(coins));
        prop_assert_eq!(found, Ok(closed_form(coins, max, misere)));
    }

    #[test]
    fn the_solver_equals_the_closed_form_at_any_size(
        coins in any_size(),
        max in any_size(),
        misere: bool,
    ) {
        let (mut solver, at) = (Solver::new(take_up_to(max, misere)), Position::single(coins));
        let expected = closed_form(coins, max, misere);
        prop_assert_eq!(solver.is_bad_position(&at), Ok(expected.is_none()));
        prop_assert_eq!(
            solver.good_moves(&at).unwrap().collect::<Vec<_>>(),
            Vec::from_iter(expected)
        );
    }

    #[test]
    fn all_solvers_agree_on_several_heaps(
        at in any_position(3, 4),
        max in 1..=4_u64,
        misere: bool,
    ) {
        let rules = take_up_to(max, misere);
        if let Some(mv) = good_move(&rules, &at) {
            prop_assert_eq!(is_bad_position(&rules, &rules.apply(&at, mv).unwrap()), Ok(true));
        }
    }

    #[test]
    fn from_a_won_position_the_solver_beats_any_opponent(
        rules in crate::common::any_rules(),
        at in any_position(3, 12),
        choices in proptest::collection::vec(any::<Index>(), 72),
    ) {
        let (mut solver, mut game) =
            (Solver::new(rules.clone()), GameState::new(rules, at.clone()));
        let is_bad = solver.is_bad_position(&at).unwrap();
        let champion = if is_bad { game.turn().opponent() } else { game.turn() };
        for choice in choices {
            let moves: Vec<Move> = game.legal_moves().collect();
            if let Some(best) = solver.choose_move(game.position()).unwrap() {
                game.play(if game.turn() == champion { best } else { *choice.get(&moves) })
                    .unwrap();
            }
        }
        prop_assert_eq!(game.winner(), Some(champion));
    }
}
