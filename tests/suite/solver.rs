//! `Solver` against search, and on positions that search cannot reach.

use crate::common::{
    any_position, any_rules, games::Whole, octal_code, position, resumed, rules, seeded, solver,
    steps,
};
use nim_core::{Limits, Memo, Move, Position, Rules, SolveError, Solver};
use proptest::prelude::*;

fn good_moves_by_search(memo: &mut Memo<&Rules>, rules: &Rules, at: &Position) -> Vec<Move> {
    let moves = rules.legal_moves(at);
    moves.filter(|&mv| memo.is_bad_position(&rules.apply(at, mv).unwrap()).unwrap()).collect()
}

/// Checks `good_moves` against the verdict on every option.
fn check_against_verdicts(solver: &mut Solver, rules: &Rules, at: &Position) {
    let listed: Vec<Move> = solver.good_moves(at).unwrap().collect();
    let is_good = |&mv: &Move| solver.is_bad_position(&rules.apply(at, mv).unwrap()).unwrap();
    assert_eq!(
        listed,
        rules.legal_moves(at).filter(is_good).collect::<Vec<_>>(),
        "{rules} at {at}"
    );
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_solver_equals_the_memo(rules in any_rules(), at in any_position(3, 11)) {
        let (mut solver, mut memo) = (Solver::new(rules.clone()), Memo::new(&rules));
        prop_assert_eq!(solver.find_good_move(&at), memo.find_good_move(&at));
        prop_assert_eq!(solver.is_bad_position(&at), memo.is_bad_position(&at));
        let listed: Vec<Move> = solver.good_moves(&at).unwrap().collect();
        prop_assert_eq!(listed, good_moves_by_search(&mut memo, &rules, &at));
        let xor = at.heaps().iter().fold(0, |xor, &heap| xor ^ solver.nim_value(heap).unwrap());
        prop_assert_eq!(Ok(xor), memo.nim_value(&at));
        for value in (0..10).chain([u64::MAX]) {
            prop_assert_eq!(solver.move_to_value(&at, value), memo.move_to_value(&at, value));
        }
    }

    #[test]
    fn misere_play_equals_the_memo_past_the_first_bounds(
        code in octal_code(3),
        heap in 12..=26_u64,
        beside in 0..5_u64,
    ) {
        let (rules, at) = (Rules::octal(&code).unwrap().misere(), Position::new([beside, heap]));
        let listed: Vec<Move> = Solver::new(rules.clone()).good_moves(&at).unwrap().collect();
        prop_assert_eq!(listed, good_moves_by_search(&mut Memo::new(&rules), &rules, &at));
    }

    #[test]
    fn good_moves_jump_over_nothing(code in octal_code(3), at in any_position(3, 700)) {
        let rules = Rules::octal(&code).unwrap();
        check_against_verdicts(&mut Solver::new(rules.clone()), &rules, &at);
    }

    #[test]
    fn good_moves_of_endless_codes_jump_over_nothing(
        code in octal_code(2),
        tail in 1..8,
        at in any_position(3, 40),
    ) {
        let rules = Rules::octal(&format!("{code}[{tail}]")).unwrap();
        check_against_verdicts(&mut Solver::new(rules.clone()), &rules, &at);
    }

    #[test]
    fn idle_takes_have_their_good_moves(
        (min, more) in (1..4_u64, 0..4_u64),
        rounds in proptest::collection::vec((1..u64::MAX / 16, 0..4_u64), 1..5),
        heaps in proptest::collection::vec(prop_oneof![0..9_u64, any::<u64>()], 1..4),
        misere: bool,
    ) {
        let idle = rounds
            .into_iter()
            .map(|(rounds, place)| rounds * (2 * min + more) + min + place.min(more));
        let rules = Rules::subtraction((min..=min + more).chain(idle)).unwrap();
        let rules = if misere { rules.misere() } else { rules };
        check_against_verdicts(&mut Solver::new(rules.clone()), &rules, &Position::new(heaps));
    }

    #[test]
    fn equal_heaps_cancel(
        rules in any_rules(),
        at in any_position(2, 6),
        pair in 0..10_u64,
        place in 0..3_usize,
    ) {
        let mut heaps = [at.heaps(), &[pair]].concat();
        heaps.insert(place.min(heaps.len()), pair);
        let (at, mut memo) = (Position::new(heaps), Memo::new(Whole(&rules)));
        prop_assert_eq!(Solver::new(rules.clone()).is_bad_position(&at), memo.is_bad_position(&at));
        prop_assert_eq!(Solver::new(rules.clone()).find_good_move(&at), memo.find_good_move(&at));
    }

    /// Ranges near the top of `u64`, where their sum overflows, but with few enough takes to list.
    #[test]
    fn huge_ranges_of_takes_have_every_good_move(
        min in prop_oneof![1..9_u64, u64::MAX / 2 - 9..u64::MAX / 2 + 9, u64::MAX - 20..u64::MAX - 9, 1..u64::MAX - 9],
        more in 0..9_u64,
        heaps in proptest::collection::vec(prop_oneof![any::<u64>(), u64::MAX - 30..=u64::MAX], 1..4),
        misere: bool,
    ) {
        let rules = Rules::take_range(min..=min + more).unwrap();
        let rules = if misere { rules.misere() } else { rules };
        check_against_verdicts(&mut Solver::new(rules.clone()), &rules, &Position::new(heaps));
    }
}

#[test]
fn periodic_quotients_hold_past_their_bound() {
    for game in
        ["0.75/misere", "0.34/misere", "0.52/misere", "0.123/misere", "0.71/misere", "4.0/misere"]
    {
        let (rules, mut solver) = (rules(game), solver(game));
        solver.is_bad_position(&Position::single(u64::MAX)).unwrap();
        let mut memo = Memo::new(&rules);
        for at in (0..=38).flat_map(|heap| [Position::single(heap), Position::new([heap, 4])]) {
            assert_eq!(solver.is_bad_position(&at), memo.is_bad_position(&at), "{game} at {at}");
        }
        check_against_verdicts(&mut solver, &rules, &position("301,7,301,302,0,150"));
    }
}

#[test]
fn single_rows_of_misere_kayles() {
    let mut solver = solver("kayles/misere");
    let lost = (0..=30).filter(|&row| solver.is_bad_position(&Position::single(row)).unwrap());
    assert_eq!(lost.collect::<Vec<_>>(), [1, 4, 9, 12, 20]);
}

#[test]
fn partial_quotients_serve_many_heaps_and_search_one_large_heap() {
    let many = |largest: u64| Position::new((0..1_000).map(|index| index * 7 % largest + 1));
    for (game, at) in
        [("0.07/misere", many(30)), ("grundy/misere", many(19)), ("0.07/misere", position("60"))]
    {
        check_against_verdicts(&mut solver(game), &rules(game), &at);
    }
}

#[test]
fn listing_the_moves_of_a_huge_heap_ends() {
    let (rules, mut solver, mut jumps) = (rules("kayles"), solver("kayles"), 0);
    for at in (0..30).flat_map(|one| [0, 27].map(|other| Position::new([u64::MAX, one, other]))) {
        let moves: Vec<Move> = solver.good_moves(&at).unwrap().take(500).collect();
        // If no split wins past the start of the period, the list jumps to the mirror images.
        jumps += usize::from(moves.iter().any(|mv| mv.split_off() > Some(u64::MAX / 2)));
        for mv in moves {
            assert_eq!(solver.is_bad_position(&rules.apply(&at, mv).unwrap()), Ok(true));
        }
    }
    assert!(jumps > 0);
}

#[test]
fn many_heaps_at_once() {
    for game in ["nim/misere", "take:1,3,4/misere", "kayles", "take:1-70000,70002", "0.75/misere"] {
        let (rules, mut solver) = (rules(game), solver(game));
        let at = Position::new((0..200_000).map(|_| 10_u64.pow(18)).chain([6]));
        let mv = solver.find_good_move(&at).unwrap().unwrap();
        assert_eq!(solver.is_bad_position(&rules.apply(&at, mv).unwrap()), Ok(true), "{game}");
    }
}

#[test]
fn easy_questions_need_next_to_no_work() {
    for (game, heaps, is_bad) in [
        ("take:1,2,999999999", "999999998", false),
        ("take:1,2,999999999", "999999996", true),
        ("take:1,3,4,7000000000", "6999999993", true),
        ("take:1e10,3e10", "5e9", true),
        ("take:1e10,3e10/misere", "5e9", false),
        ("take:1-1e9,1e12..", "1000000001", true),
        ("grundy", "1e18,1e18", true),
        ("grundy", "1e18,1e18,3", false),
        ("0.007", "1e18,5,1e17,5,1e17,1e18", true),
    ] {
        let mut solver = solver(game).with_limits(steps(1_000));
        assert_eq!(solver.is_bad_position(&position(heaps)), Ok(is_bad), "{game} at {heaps}");
    }
}

#[test]
fn heaps_that_cancel_are_never_called_out_of_reach_for_lack_of_memory() {
    let (mut solver, twins) = (solver("grundy"), Position::new([1 << 40; 1_000]));
    solver.set_limits(nim_core::Limits::default().with_memory(4_000));
    assert_eq!(solver.is_bad_position(&twins), Ok(true));
    solver.set_limits(nim_core::Limits::default());
    assert_eq!(solver.is_bad_position(&twins), Ok(true));
}

#[test]
fn heaps_that_cancel_are_solved_only_if_the_first_good_move_needs_them() {
    let first_move = |heaps| solver("grundy").find_good_move(&position(heaps));
    assert_eq!(first_move("1e18,1e18"), Ok(None));
    assert_eq!(first_move("3,1e18,1e18"), Ok(Some(Move::new(0, 0).with_split(1))));
    assert_eq!(first_move("1e18,1e18,3"), Err(SolveError::HeapOutOfReach { heap: 10_u64.pow(18) }));
}

#[test]
#[ignore = "slow: run with --release"]
fn endless_codes_reach_what_the_docs_promise() {
    let mut rows = solver("0.[7]");
    for heap in (1..=10_000).rev() {
        assert_eq!(rows.nim_value(heap), Ok(heap));
    }
    assert_eq!(
        rows.find_good_move(&position("10000,8191,1")),
        Ok(Some(Move::new(0, 1_808).with_split(1)))
    );
    // Only the last heap has a good move.
    let many = Position::new((9_000..10_000).chain([4_096]));
    assert_eq!(rows.find_good_move(&many).unwrap().map(Move::heap), Some(1_000));
    // Each row plays like a Nim heap in misère play too.
    let (mut rows, mut nim) = (solver("0.[7]/misere"), solver("nim/misere"));
    for at in ["100,99,98", "100,97,5", "100,100,1,1"].map(position) {
        assert_eq!(rows.is_bad_position(&at).unwrap(), nim.is_bad_position(&at).unwrap());
    }
}

#[test]
fn values_are_never_truncated() {
    let mut solver = solver("take:1-70000,70002");
    assert_eq!(solver.nim_value(70_000), Ok(70_000));
    assert_eq!(solver.nim_value(70_001), Ok(0));
    assert_eq!(Solver::new(Rules::nim()).nim_value(u64::MAX), Ok(u64::MAX));
}

#[test]
fn the_table_goes_only_as_far_as_the_question() {
    let mut solver = solver("take:1,2000000000").with_limits(Limits::default().with_memory(4_096));
    assert_eq!(solver.heaps_solved(), 0);
    assert_eq!(solver.nim_value(5), Ok(1));
    assert_eq!(solver.heaps_solved(), 6);
}

#[test]
fn foreseeable_failures_do_no_work() {
    let heap = 10_u64.pow(18);
    for (game, error) in [
        ("grundy", SolveError::HeapOutOfReach { heap }),
        ("grundy/misere", SolveError::HeapOutOfReach { heap }),
        ("take:1,5000000000", SolveError::HeapOutOfReach { heap }),
        ("take:1,2000000000", SolveError::OutOfMemory { limit: 1 << 30 }),
    ] {
        let mut solver = solver(game);
        assert_eq!(solver.is_bad_position(&Position::single(heap)), Err(error), "{game}");
        assert_eq!(solver.heaps_solved(), 0);
    }
}

#[test]
fn a_search_that_more_memory_would_allow_says_so() {
    let mut solver = solver("grundy/misere").with_limits(Limits::default().with_memory(1_000));
    assert_eq!(
        solver.is_bad_position(&position("700")),
        Err(SolveError::OutOfMemory { limit: 1_000 })
    );
}

#[test]
#[ignore = "slow: run with --release"]
fn a_solver_that_gave_up_stays_usable() {
    let small = position("3,8,5");
    for game in ["0.007", "0.07/misere", "0.26/misere", "0.125/misere"] {
        for (limits, error) in [
            (steps(500_000), SolveError::OutOfSteps { limit: 500_000 }),
            (Limits::unlimited().with_memory(200_000), SolveError::OutOfMemory { limit: 200_000 }),
        ] {
            let mut solver = solver(game).with_limits(limits);
            assert_eq!(solver.find_good_move(&position("1e18")), Err(error), "{game}");
            assert_eq!(
                solver.find_good_move(&small),
                Memo::new(rules(game)).find_good_move(&small)
            );
        }
    }
}

#[test]
fn raising_the_memory_lets_the_quotient_go_on() {
    let mut solver = solver("0.15/misere").with_limits(Limits::default().with_memory(100_000));
    let at = position("1e18");
    assert!(solver.is_bad_position(&at).is_err());
    let expected = crate::common::solver("0.15/misere").is_bad_position(&at).unwrap();
    assert_eq!(solver.with_limits(Limits::default()).is_bad_position(&at), Ok(expected));
}

#[test]
#[ignore = "slow: run with --release"]
fn a_table_built_in_many_calls_equals_one_built_in_one() {
    for game in ["0.007", "0.127", "grundy", "take:1,4,9,16,25,5000", "take:3-400,9000"] {
        for budget in [1, 50, 5_000] {
            let (mut whole, mut pieces) = (solver(game), solver(game).with_limits(steps(budget)));
            let (last, calls) = resumed(|| {
                let before = pieces.heaps_solved();
                let answer = pieces.nim_value(12_000);
                assert!(pieces.heaps_solved() > before);
                answer
            });
            assert!(calls > 1, "{game}");
            assert_eq!(whole.nim_value(12_000), Ok(last));
            assert!(
                (0..12_000).all(|heap| whole.nim_value(heap) == pieces.nim_value(heap)),
                "{game}"
            );
        }
    }
}

#[test]
fn the_shortest_calls_reach_every_kind_of_answer() {
    for (game, heaps) in [("kayles", "1e18,5"), ("0.53/misere", "1e18,5"), ("0.6/misere", "26,3")] {
        let (at, mut slow) = (position(heaps), solver(game).with_limits(steps(1)));
        let expected: Vec<Move> = solver(game).good_moves(&at).unwrap().take(9).collect();
        let (first, calls) = resumed(|| slow.find_good_move(&at));
        assert_eq!((first, calls > 1), (expected.first().copied(), true), "{game}");
        let (listed, _) = resumed(|| Ok(slow.good_moves(&at)?.take(9).collect::<Vec<_>>()));
        assert_eq!(listed, expected, "{game}");
    }
}

/// The counts in the docs of `Solver`.
#[test]
#[ignore = "slow: run with --release"]
fn two_digit_codes_solved_outright() {
    let count = |convention: &str| {
        let solvers = (0o01..=0o77).map(|code| solver(&format!("0.{code:02o}/{convention}")));
        solvers
            .filter_map(|mut solver| solver.is_bad_position(&Position::single(u64::MAX)).ok())
            .count()
    };
    assert_eq!((count("normal"), count("misere")), (48, 33));
}

#[test]
#[ignore = "slow: run with --release"]
fn a_quotient_at_its_memory_limit_leaves_room_for_a_search() {
    let (limits, huge) = (Limits::default().with_memory(1_000_000), position("1e18"));
    let new = || solver("0.07/misere").with_limits(limits.with_steps(2_000));
    let mut doomed = new();
    let (_, calls) = resumed(|| match doomed.is_bad_position(&huge) {
        Err(SolveError::OutOfMemory { .. }) => Ok(()),
        other => other.map(drop),
    });
    let mut solved = 0;
    for at in (40..60).map(Position::single) {
        if let Ok(verdict) = new().with_limits(limits).is_bad_position(&at) {
            let mut full = new();
            assert!((1..calls).all(|_| full.is_bad_position(&huge).is_err()));
            assert_eq!(full.with_limits(limits).is_bad_position(&at), Ok(verdict), "{at}");
            solved += 1;
        }
    }
    assert!(solved > 0);
}

/// Codes whose digits all split give the largest values, and so are the dearest.
#[test]
#[ignore = "slow: run with --release"]
fn long_codes_reach_what_the_docs_promise() {
    for (digits, heap) in [(1_000, 10_000), (4_096, 5_000)] {
        for (round, tail) in [("7", ""), ("4", ""), ("6", "[7]"), ("7", "[6]"), ("31746025", "")] {
            let code = format!("0.{}{tail}", round.repeat(digits / round.len()));
            let found = solver(&code).find_good_move(&Position::single(heap));
            assert!(found.is_ok(), "{digits} digits of {round}{tail}: {found:?}");
        }
    }
}

#[test]
fn a_solver_gives_its_rules_back() {
    assert_eq!(solver("kayles/misere").rules(), &rules("0.77/misere"));
}

#[test]
fn good_moves_of_endless_codes_jump_over_long_runs_of_takes() {
    for (game, heaps) in [("0.[7]", "400,391"), ("0.[6]", "300,9"), ("0.15[4]", "300,77,5")] {
        check_against_verdicts(&mut solver(game), &rules(game), &position(heaps));
    }
}

/// `reference.rs` checks the verdicts on these heaps against another program.
#[test]
#[ignore = "slow: run with --release"]
fn the_largest_misere_heaps_in_the_docs_get_their_moves() {
    for (game, heap, is_won) in [("0.07/misere", 110, true), ("grundy/misere", 100, false)] {
        let found = solver(game).find_good_move(&Position::single(heap));
        assert_eq!(found.map(|good| good.is_some()), Ok(is_won), "{game}");
    }
}

/// Tables of nim-values, a quotient and a search, as the docs of `Solver` promise. An
/// unoptimised build has much larger frames, so it gets a larger stack.
#[test]
#[ignore = "slow: run with --release"]
fn every_route_runs_on_a_small_stack() {
    let bytes = if cfg!(debug_assertions) { 1 << 20 } else { 128 << 10 };
    for (game, heaps) in [
        ("take:3,170,1999", "9000,5"),
        ("take:1-300,302/misere", "2000,7"),
        ("0.[7]", "400,391"),
        ("grundy", "9000"),
        ("kayles/misere", "1e18,5"),
        ("0.07/misere", "50"),
    ] {
        let (mut solver, at) = (solver(game), position(heaps));
        let work = move || {
            let listed = solver.good_moves(&at).unwrap().next();
            assert_eq!(solver.explain(&at).unwrap().good_move(), listed, "{game}");
        };
        std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap();
    }
}
