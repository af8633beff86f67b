//! The worst cases for the stack and for memory.
//!
//! Most of these questions are too hard today, but no test demands that. Each asserts only its
//! bound.
//!
//! `.ci/run` also runs the stack tests unoptimised, where frames are largest.

mod common;

use common::{
    games::{Estimated, Indexed, Kalah, Tokens, Turtles},
    position, rules, solver, steps,
};
use nim_core::{
    Convention, Game, HeapGame, Limits, Memo, Opponent, Outcome, Position, SolveError, Tablebase,
    Verdict, find_good_move,
};
use peak_alloc::PeakAlloc;
use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    ops::Range,
    rc::Rc,
    sync::Mutex,
    thread,
};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;
/// The allocator counts for all threads, so each test holds this from its first line.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// The stack that the docs promise to be enough for a `Memo` or a `Solver`.
const SMALL_STACK: usize = if cfg!(debug_assertions) { 1 << 20 } else { 128 << 10 };

/// Runs `work` on a stack of 1 MiB, as wasm32 has. Returns its result and the most bytes that
/// it held.
fn measured<T: Send>(work: impl FnOnce() -> T + Send) -> (T, usize) {
    on_a_stack_of(1 << 20, work)
}

fn on_a_stack_of<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> (T, usize) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let small_stack = thread::Builder::new().stack_size(bytes);
    let result =
        thread::scope(|scope| small_stack.spawn_scoped(scope, work).unwrap().join().unwrap());
    (result, ALLOCATOR.peak_usage().saturating_sub(before))
}

#[track_caller]
fn assert_only_steps_ran_out<T>(answer: Result<T, SolveError>) {
    let error = answer.err();
    assert!(matches!(error, None | Some(SolveError::OutOfSteps { .. })), "{error:?}");
}

/// The peak must be below the end of `fair`, and for a refusal at the `limit` within it.
#[track_caller]
fn assert_fair((error, bytes): (Option<SolveError>, usize), limit: usize, fair: Range<usize>) {
    let least = error.map_or(0, |error| {
        assert_eq!(error, SolveError::OutOfMemory { limit });
        fair.start
    });
    assert!((least..fair.end).contains(&bytes), "{bytes} bytes");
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
    let _alone = ONE_AT_A_TIME.lock();
    fn bulky<const N: usize>() -> Option<SolveError> {
        let at = Box::new([0; N]);
        measured(|| find_good_move(&Bulky, &*at).err()).0
    }
    let errors = [
        bulky::<38>(),
        bulky::<60>(),
        bulky::<4_000>(),
        bulky::<16_000>(),
        bulky::<32_000>(),
        bulky::<100_000>(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(SolveError::RecursionTooDeep { .. }))));
}

#[test]
fn stack_for_the_promised_depth() {
    let _alone = ONE_AT_A_TIME.lock();
    for game in ["take:1", "0.3/misere", "0.24", "kayles/misere"] {
        let (answer, _) = measured(|| find_good_move(&rules(game), &position("1e18,1")));
        assert!(!matches!(answer, Err(SolveError::RecursionTooDeep { limit: ..500 })), "{game}");
    }
}

#[test]
fn stack_of_every_recursion_of_the_memo() {
    let _alone = ONE_AT_A_TIME.lock();
    on_a_stack_of(SMALL_STACK, || {
        let (one, two) = (position("20000"), position("20000,3"));
        let mut normal = Memo::new(rules("take:1"));
        assert_eq!(normal.is_bad_position(&one), Ok(true));
        assert_eq!(normal.nim_value(&position("40001")), Ok(1));
        assert_eq!(normal.remoteness(&one), Ok(20_000));
        assert_eq!(normal.misere_nim_value(&one), Ok(1));
        let mut misere = Memo::new(rules("take:1/misere"));
        assert_eq!(misere.is_bad_position(&one), Ok(false));
        assert_eq!(misere.is_bad_position(&two), Ok(true));

        // Each move here leaves two parts, so this is solved by couples.
        let edges = (0..=u8::MAX).map(|node| node.checked_sub(1).map(|less| vec![less, 0]));
        let (edges, convention) = (edges.map(Vec::from_iter).collect(), Convention::Normal);
        assert_eq!(Memo::new(Tokens { edges, convention }).nim_value(&vec![255]), Ok(1));

        // Sums of large parts, and sums of forms, are only followed for a while.
        for (game, heaps) in [("take:1-20/misere", "9000,9001"), ("0.07/misere", "900,901")] {
            let mut memo = Memo::new(rules(game)).with_limits(steps(300_000));
            assert_only_steps_ran_out(memo.misere_nim_value(&position(heaps)));
        }
    });
}

/// Take 1 coin, until the game ends in a tie.
struct LongTie;

impl Game for LongTie {
    type Position = u32;
    type Move = ();

    fn options(&self, coins: u32) -> impl Iterator<Item = ((), u32)> {
        coins.checked_sub(1).map(|left| ((), left)).into_iter()
    }

    fn is_tie(&self, _: &u32) -> bool {
        true
    }
}

#[test]
fn stack_and_memory_of_scored_games() {
    let _alone = ONE_AT_A_TIME.lock();
    let (verdict, _) = on_a_stack_of(SMALL_STACK, || Memo::new(LongTie).verdict(&20_000));
    assert_eq!(verdict, Ok(Verdict::Draw));
    let (kalah, limits) = (Kalah { houses: 6 }, Limits::unlimited().with_memory(1 << 18));
    let ask = || Memo::new(kalah).with_limits(limits).verdict(&kalah.start(6)).err();
    let memory = limits.memory();
    assert_fair(on_a_stack_of(SMALL_STACK, ask), memory, memory / 4..memory * 17 / 16);
}

#[test]
fn stack_and_memory_of_an_opponent() {
    let _alone = ONE_AT_A_TIME.lock();
    fn check<G: Game<Position: Eq + Hash + Sync> + Sync>(game: G, at: G::Position) {
        let frame = steps(100_000).with_memory(4 << 20);
        let ask = || Opponent::new(Memo::new(&game).with_limits(frame)).choose(&at).is_some();
        let (has_move, bytes) = on_a_stack_of(SMALL_STACK, ask);
        assert!(has_move && bytes < 5 << 20, "{bytes} bytes");
    }
    let kalah = Kalah { houses: 6 };
    check(kalah, kalah.start(4));
    check(Estimated(kalah, Kalah::evaluate), kalah.start(4));
    // These lines are as long as the look-ahead lets them be.
    check(Estimated(rules("take:1-2"), |_, _| i32::MIN), position("1e9"));
    check(Estimated(Marking(|marks| [marks; 32]), |_, _| 0), (u64::MAX >> 12, [0; 32]));
    check(Estimated(Marking(|marks| vec![marks; 500]), |_, _| 0), (0, vec![0; 500]));
}

#[test]
fn stack_of_the_searches_of_the_solver() {
    let _alone = ONE_AT_A_TIME.lock();
    for (game, heaps) in [("0.07/misere", "250"), ("0.3102/misere", "1e7"), ("0.6/misere", "900")] {
        let mut solver = solver(game).with_limits(steps(300_000));
        let (answer, _) = on_a_stack_of(SMALL_STACK, || solver.find_good_move(&position(heaps)));
        assert_only_steps_ran_out(answer);
    }
}

#[test]
fn memory_of_the_plain_recursion_on_many_heaps() {
    let _alone = ONE_AT_A_TIME.lock();
    let many_heaps = Position::new(1..=200_000);
    let (_, bytes) = measured(|| find_good_move(&rules("nim"), &many_heaps));
    assert!(bytes < 1 << 30, "{bytes} bytes");
}

/// Nim on one heap, as newcomers write it.
struct Collected;

impl Game for Collected {
    type Position = u64;
    type Move = u64;

    fn options(&self, from: u64) -> impl Iterator<Item = (u64, u64)> {
        (1..=from).map(|take| (take, from - take)).collect::<Vec<_>>().into_iter()
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn collected_options_do_not_pile_up() {
    let _alone = ONE_AT_A_TIME.lock();
    let limits = Limits::default().with_steps(10_000_000).with_memory(16 << 20);
    let (answer, bytes) =
        measured(|| Memo::new(Collected).with_limits(limits).find_good_move(&50_000));
    assert_only_steps_ran_out(answer);
    assert!(bytes < 16 << 20, "{bytes} bytes");

    let rule = HeapGame::new(|heap| (0..heap).rev().map(|left| [left]).collect::<Vec<_>>());
    for game in [rule, rule.misere()] {
        let (_, bytes) =
            measured(|| Memo::new(game).with_limits(limits).find_good_move(&position("50000")));
        assert!(bytes < 16 << 20, "{bytes} bytes");
    }

    let (_, bytes) = measured(|| find_good_move(&Collected, &1_000_000));
    assert!(bytes < 1 << 30, "{bytes} bytes");
}

/// A game that only counts up. Its positions are made by a function, and it does not report them.
struct Unreported<P>(fn(u32) -> P);

impl<P: Clone> Game for Unreported<P> {
    type Position = (u32, P);
    type Move = ();

    /// Even numbers end the game. 1 has a move to a million of them, and any other odd number has
    /// one to the next.
    fn options(&self, (n, _): (u32, P)) -> impl Iterator<Item = ((), (u32, P))> {
        let next = if n == 1 { 1..1_000_000 } else { n / 2..n / 2 + n % 2 };
        next.map(move |half| 2 * half + if n == 1 { 0 } else { 3 }).map(|n| ((), (n, self.0(n))))
    }
}

#[test]
fn positions_that_are_not_reported_stay_within_the_memory() {
    let _alone = ONE_AT_A_TIME.lock();
    fn check<P: Clone + Eq + Hash>(make: fn(u32) -> P) {
        const MEMORY: usize = 1 << 20;
        // From 1 the positions pile up in the table, and from 3 on the line of play.
        for start in [1, 3] {
            let memo =
                || Memo::new(Unreported(make)).with_limits(steps(u64::MAX).with_memory(MEMORY));
            let (error, bytes) = measured(|| memo().nim_value(&(start, make(start))).err());
            assert!(start == 1 || error.is_some(), "a line that never ends has no value");
            assert_fair((error, bytes), MEMORY, MEMORY / 4..MEMORY * 13 / 10);
        }
    }
    check(|n| vec![n; 100]);
    check(|n| vec![vec![n as u8; 3]; 20]);
    check(|n| vec![n.to_string(); 20]);
    check(|n| vec![Some(n % 2 == 0); 400]);
    check(|n| vec![(n as usize, 0_usize); 30]);
}

/// Mark any free one of 64 cells. A position is the marks, and a board that is made from them.
struct Marking<B>(fn(u64) -> B);

/// A position of which `Hash` reads only the marks, as it would a stored key.
#[derive(Clone, PartialEq, Eq)]
struct Keyed<B>(u64, B);

impl<B> Hash for Keyed<B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<B: Clone> Game for Marking<B> {
    type Position = (u64, B);
    type Move = ();

    fn options(&self, (marks, _): (u64, B)) -> impl Iterator<Item = ((), (u64, B))> {
        cells(!marks).map(move |cell| marks | 1 << cell).map(|marks| ((), (marks, self.0(marks))))
    }
}

fn cells(set: u64) -> impl Iterator<Item = usize> {
    (0..64).filter(move |cell| set >> cell & 1 == 1)
}

fn board<Cell>(marks: u64, cells: usize, of: impl Fn(bool) -> Cell) -> Vec<Cell> {
    (0..cells).map(|cell| of(marks >> cell & 1 == 1)).collect()
}

#[test]
fn ordinary_boards_fill_a_fair_share_of_the_memory() {
    let _alone = ONE_AT_A_TIME.lock();
    #[track_caller]
    fn check<B: Clone + Eq + Hash>(least_percent: usize, make: fn(u64) -> B) {
        const MEMORY: usize = if cfg!(debug_assertions) { 1 << 20 } else { 5 << 20 };
        let (limits, start) = (steps(u64::MAX).with_memory(MEMORY), || (0, make(0)));
        for peak in [
            measured(|| Memo::new(Marking(make)).with_limits(limits).nim_value(&start()).err()),
            measured(|| Tablebase::new(Marking(make)).with_limits(limits).outcome(&start()).err()),
        ] {
            assert_fair(peak, MEMORY, MEMORY * least_percent / 100..MEMORY * 13 / 10);
        }
    }
    check(25, |marks| board(marks, 64, |is_marked| is_marked.then_some(1_usize)));
    check(25, |marks| board(marks, 64, |is_marked| is_marked.then_some(true)));
    check(25, |marks| Vec::from_iter((0..8).map(|row| board(marks >> (8 * row), 8, |it| it))));
    check(25, |marks| BTreeSet::from_iter(cells(marks)));
    check(25, |marks| BTreeSet::from_iter(cells(marks).map(|it| (it as u8 / 8, it as u8 % 8))));
    check(10, |marks| Keyed(marks, board(marks, 64, |is_marked| is_marked.then_some(1_usize))));
    check(10, |marks| Keyed(marks, board(marks, 64, u16::from)));
}

#[test]
fn an_index_takes_little_memory_however_it_is_spread() {
    let _alone = ONE_AT_A_TIME.lock();
    const MASKS: u32 = if cfg!(debug_assertions) { 1 << 12 } else { 1 << 18 };
    let bytes_for_each = |index: fn(&u32) -> Option<usize>| {
        let mut memo = Memo::new(Indexed(Turtles, index));
        let (is_answered, bytes) = measured(|| (0..=MASKS).all(|at| memo.nim_value(&at).is_ok()));
        assert!(is_answered);
        bytes / MASKS as usize
    };
    assert!(bytes_for_each(|&mask| Some(mask as usize)) <= 13);
    let hashed = bytes_for_each(|_| None);
    assert!(bytes_for_each(|&mask| Some(usize::MAX - mask as usize)) <= hashed);
    assert!(bytes_for_each(|&mask| Some(mask as usize * 4_099)) <= hashed + 1);
}

/// Take 1 to 3, with a large table that all positions share. It reports so many bytes.
struct Sharing(usize);

impl Game for Sharing {
    type Position = (u32, Rc<Vec<u64>>);
    type Move = u32;

    fn options(
        &self,
        (coins, table): Self::Position,
    ) -> impl Iterator<Item = (u32, Self::Position)> {
        (1..=coins.min(3)).map(move |take| (take, (coins - take, Rc::clone(&table))))
    }

    fn allocated_bytes(&self, _: &Self::Position) -> usize {
        self.0
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn the_advice_for_shared_data_can_be_followed() {
    let _alone = ONE_AT_A_TIME.lock();
    let ask = |bytes| Memo::new(Sharing(bytes)).find_good_move(&(100_000, Rc::new(vec![0; 2_048])));
    if let Err(refusal) = ask(0) {
        assert!(refusal.to_string().contains("`allocated_bytes` leave that out"), "{refusal}");
    }
    assert_eq!(ask(1), Ok(None));
}

/// Asks questions that are far too hard, and checks the memory that each took.
fn check_hopeless_questions(limits: Limits, memory: usize) {
    let by_memo = [
        ("take:1-3", position("1e18")),
        ("kayles", position("1e9")),
        ("kayles/misere", position("200")),
        ("nim/misere", Position::new(1..=500)),
        ("nim/misere", Position::new(1..=200_000)),
        ("nim", Position::new(1..=200_000)),
    ];
    for (game, at) in by_memo {
        let (_, bytes) =
            measured(|| Memo::new(rules(game)).with_limits(limits).find_good_move(&at));
        let in_hand = 4 * size_of_val(at.heaps());
        assert!(bytes <= memory + memory / 16 + in_hand, "{game}: {bytes} bytes");
    }
    let long_code = format!("0.{}", "31416".repeat(51));
    for (game, heaps) in [
        ("0.106", "1e18"),
        ("0.007", "1e18"),
        (&long_code, "1e18"),
        ("take:1,100000000", "1e18"),
        ("take:1-1e8,200000002", "1e18"),
        ("0.[7]", "1e9"),
        ("0.[7]/misere", "1e9"),
        ("0.07/misere", "1e18"),
        ("0.07/misere", "500"),
        ("0.26/misere", "1e18"),
        ("0.125/misere", "1e18"),
        ("0.6/misere", "1e18"),
    ] {
        let (_, bytes) =
            measured(|| solver(game).with_limits(limits).find_good_move(&position(heaps)));
        assert!(bytes <= memory + memory / 16, "{game}: {bytes} bytes");
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn memory_stays_within_a_small_limit() {
    let _alone = ONE_AT_A_TIME.lock();
    check_hopeless_questions(Limits::default().with_steps(5_000_000).with_memory(2 << 20), 2 << 20);
}

#[test]
#[ignore = "slow: run with --release"]
fn memory_stays_within_the_default_limit() {
    let _alone = ONE_AT_A_TIME.lock();
    check_hopeless_questions(Limits::default(), 1 << 30);
}

#[test]
fn stack_of_a_tablebase_for_two_million_moves() {
    let _alone = ONE_AT_A_TIME.lock();
    let coins = if cfg!(debug_assertions) { 50_000 } else { 2_000_000 };
    let ask = || Tablebase::new(rules("take:1")).outcome(&Position::single(coins));
    assert_eq!(on_a_stack_of(128 << 10, ask).0, Ok(Outcome::Loss(coins)));
}

#[test]
fn a_tablebase_stays_within_the_memory() {
    let _alone = ONE_AT_A_TIME.lock();
    fn check<P: Clone + Eq + Hash>(make: fn(u32) -> P) {
        const MEMORY: usize = 1 << 20;
        let ([wide, endless], bytes) = measured(|| {
            let limits = steps(u64::MAX).with_memory(MEMORY);
            let mut tablebase = Tablebase::new(Unreported(make)).with_limits(limits);
            // Small questions pile up among the solved positions. Then come a wide and a long game.
            let ends_are_lost = (0..60_000)
                .step_by(2)
                .all(|end| tablebase.outcome(&(end, make(end))) == Ok(Outcome::Loss(0)));
            assert!(ends_are_lost);
            [1, 3].map(|start| tablebase.outcome(&(start, make(start))).err())
        });
        assert!(endless.is_some());
        for error in [wide, endless] {
            assert_fair((error, bytes), MEMORY, MEMORY / 2..MEMORY + MEMORY / 16);
        }
    }
    check(|_| ());
    check(|n| vec![n; 100]);
    check(|n| [vec![n as u8], Vec::with_capacity(1_000)]);
}
