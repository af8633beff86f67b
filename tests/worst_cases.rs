//! The worst cases for the stack and for memory.
//!
//! `.ci/run` also runs the stack tests unoptimised, where frames are largest.

mod common;

use common::{position, rules, solver};
use nim_core::{Game, Limits, Memo, Position, SolveError, find_good_move};
use peak_alloc::PeakAlloc;
use std::{sync::Mutex, thread};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Runs `work` alone on a 2 MiB stack. Returns its result and the most bytes that it held.
fn measured<T: Send>(work: impl FnOnce() -> T + Send) -> (T, usize) {
    let _alone = ONE_AT_A_TIME.lock();
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let small_stack = thread::Builder::new().stack_size(2 << 20);
    let result =
        thread::scope(|scope| small_stack.spawn_scoped(scope, work).unwrap().join().unwrap());
    (result, ALLOCATOR.peak_usage().saturating_sub(before))
}

/// A game that never ends, with a position of `N` bytes.
struct Bulky<const N: usize>;

impl<const N: usize> Game for Bulky<N> {
    type Position = [u8; N];
    type Move = [u8; N];

    fn options(&self, from: [u8; N]) -> impl Iterator<Item = ([u8; N], [u8; N])> {
        std::iter::once((from, from))
    }
}

#[test]
fn stack_of_the_plain_recursion() {
    let (errors, _) = measured(|| {
        [
            find_good_move(&rules("kayles/misere"), &position("1e18")).err(),
            find_good_move(&Bulky, &[0; 60]).err(),
            find_good_move(&Bulky, &[0; 4_000]).err(),
        ]
    });
    assert!(errors.iter().all(|error| matches!(error, Some(SolveError::RecursionTooDeep { .. }))));
}

#[test]
fn stack_of_the_memo() {
    let (verdict, _) = measured(|| Memo::new(rules("take:1")).is_bad_position(&position("100000")));
    assert_eq!(verdict, Ok(true));
}

#[test]
fn stack_of_the_deepest_quotient() {
    // The late take puts the proof near the greatest bound.
    let mut solver = solver(&format!("0.{}/misere", "1".repeat(196)));
    let (verdict, _) = measured(|| solver.is_bad_position(&position("1e18,1")));
    assert_eq!(verdict, Ok(true));
    assert!(solver.heaps_solved() > 590);
}

#[test]
fn memory_of_the_plain_recursion_on_many_heaps() {
    let many_heaps = Position::new(1..=200_000);
    let (answer, bytes) = measured(|| find_good_move(&rules("nim"), &many_heaps));
    assert_eq!(answer, Err(SolveError::RecursionTooLong { limit: 20_000_000 }));
    assert!(bytes < 1 << 30, "{bytes} bytes");
}

/// Asks questions that have no provable answer, and checks the memory that each took.
fn check_hopeless_questions(limits: Limits, memory: usize) {
    let by_memo = [
        ("take:1-3", position("1e18")),
        ("kayles", position("200")),
        ("nim", Position::new(1..=500)),
        ("nim", Position::new(1..=200_000)),
    ];
    for (game, at) in by_memo {
        let (answer, bytes) =
            measured(|| Memo::new(rules(game)).with_limits(limits).find_good_move(&at));
        let in_hand = 4 * size_of_val(at.heaps());
        assert!(
            answer.is_err() && bytes <= memory + memory / 16 + in_hand,
            "{game}: {bytes} bytes"
        );
    }
    let long_code = format!("0.{}", "31416".repeat(51));
    for (game, heaps) in [
        ("0.106", "1e18"),
        ("0.007", "1e18"),
        (&long_code, "1e18"),
        ("take:1,100000000", "1e18"),
        ("take:1-1e8,100000002", "1e18"),
        ("0.07/misere", "1e18"),
        ("0.07/misere", "500"),
        ("0.26/misere", "1e18"),
        ("0.125/misere", "1e18"),
        ("0.6/misere", "1e18"),
    ] {
        let (answer, bytes) =
            measured(|| solver(game).with_limits(limits).find_good_move(&position(heaps)));
        assert!(answer.is_err() && bytes <= memory + memory / 16, "{game}: {bytes} bytes");
    }
}

#[test]
fn memory_stays_within_a_small_limit() {
    check_hopeless_questions(Limits::default().with_steps(5_000_000).with_memory(2 << 20), 2 << 20);
}

#[test]
#[ignore = "slow: run with --release"]
fn memory_stays_within_the_default_limit() {
    check_hopeless_questions(Limits::default(), 1 << 30);
}

#[test]
#[ignore = "slow: run with --release"]
fn the_default_limits_reach_what_the_docs_promise() {
    for (game, heaps) in
        [("grundy", "1e6"), ("0.007", "1e5"), ("0.07/misere", "80"), ("grundy/misere", "60")]
    {
        let (answer, _) = measured(|| solver(game).find_good_move(&position(heaps)));
        assert!(answer.is_ok(), "{game} at {heaps}");
    }
}
