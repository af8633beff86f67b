//! The `Game` trait, on games that are not heaps of coins.

use crate::common::{position, rules, steps};
use nim_core::{
    Convention, Game, GameState, Limits, Memo, MoveError, Player, SolveError, find_good_move,
    find_good_move_memoized,
};
use std::cell::Cell;

/// A token on a graph, given by the successors of each node.
#[derive(Clone, Debug)]
struct Graph(Vec<Vec<usize>>);

impl Game for Graph {
    type Position = usize;
    type Move = usize;

    fn options(&self, from: usize) -> impl Iterator<Item = (usize, usize)> {
        self.0[from].iter().map(|&to| (to, to))
    }
}

#[test]
fn a_cycle_is_an_error_and_spoils_nothing() {
    let graph = Graph(vec![vec![], vec![0], vec![1, 0], vec![4], vec![1, 3], vec![5]]);
    let mut memo = Memo::new(&graph);
    for start in [3, 4, 5, 3] {
        assert_eq!(memo.is_bad_position(&start), Err(SolveError::Cycle));
        assert_eq!(memo.nim_value(&start), Err(SolveError::Cycle));
        assert!(matches!(find_good_move(&graph, &start), Err(SolveError::RecursionTooDeep { .. })));
    }
    assert_eq!((memo.find_good_move(&2), memo.nim_value(&2)), (Ok(Some(0)), Ok(2)));
}

/// Every position but 0 has endlessly many moves, none of them good.
struct Endless;

impl Game for Endless {
    type Position = u8;
    type Move = ();

    fn options(&self, from: u8) -> impl Iterator<Item = ((), u8)> {
        let count = [0, 1, usize::MAX][usize::from(from)];
        (0..count).map(move |_| ((), from - 1))
    }
}

#[test]
fn endless_options_run_out_of_steps() {
    let mut memo = Memo::new(Endless).with_limits(steps(10_000));
    assert_eq!(memo.find_good_move(&2), Err(SolveError::OutOfSteps { limit: 10_000 }));
    assert_eq!(memo.nim_value(&2), Err(SolveError::OutOfSteps { limit: 10_000 }));
}

/// Counts down by 1 or 2 from a signed number, whose sign does not matter.
#[derive(Default)]
struct Counted(Cell<usize>);

impl Game for Counted {
    type Position = i32;
    type Move = i32;

    fn options(&self, from: i32) -> impl Iterator<Item = (i32, i32)> {
        self.0.set(self.0.get() + 1);
        (1..=from.abs().min(2)).map(move |take| (take, take - from.abs()))
    }

    fn canonical(&self, at: i32) -> i32 {
        at.abs()
    }
}

#[test]
fn the_memo_decides_each_position_once_and_keeps_it() {
    let game = Counted::default();
    let mut memo = Memo::new(&game);
    assert_eq!(memo.is_bad_position(&99), Ok(true));
    assert_eq!(memo.is_bad_position(&-99), Ok(true));
    assert_eq!(memo.is_bad_position(&50), Ok(false));
    assert_eq!(game.0.get(), 100);
    assert_eq!(find_good_move_memoized(&game, &50), Ok(Some(2)));
}

#[test]
fn one_good_move_settles_a_verdict() {
    // Node 1 is won by its first move, so the cycle behind its second is never met.
    assert_eq!(Memo::new(Graph(vec![vec![], vec![0, 1]])).is_bad_position(&1), Ok(false));
}

#[test]
fn a_known_bad_option_spares_the_search_of_those_before_it() {
    // Node 3 lists node 2 first, whose search would meet a cycle.
    let graph = Graph(vec![vec![], vec![0], vec![2], vec![2, 0, 1]]);
    assert_eq!(Memo::new(&graph).is_bad_position(&3), Err(SolveError::Cycle));
    let mut normal = Memo::new(&graph);
    assert_eq!((normal.is_bad_position(&0), normal.is_bad_position(&3)), (Ok(true), Ok(false)));
    let mut misere = Memo::new(Misere(&graph));
    assert_eq!((misere.is_bad_position(&1), misere.is_bad_position(&3)), (Ok(true), Ok(false)));
}

struct Misere<'a>(&'a Graph);

impl Game for Misere<'_> {
    type Position = usize;
    type Move = usize;

    fn options(&self, from: usize) -> impl Iterator<Item = (usize, usize)> {
        self.0.options(from)
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }
}

/// Take 1 to 3, filed under the remainder plus an offset, as in the docs of `canonical`.
struct Keyed(u32);

impl Game for Keyed {
    type Position = u32;
    type Move = u32;

    fn options(&self, from: u32) -> impl Iterator<Item = (u32, u32)> {
        (1..=from.min(3)).map(move |take| (take, from - take))
    }

    fn canonical(&self, at: u32) -> u32 {
        at % 4 + self.0
    }
}

#[test]
fn play_from_key_to_key_must_end() {
    assert_eq!(Memo::new(Keyed(0)).nim_value(&4_000_000_002), Ok(2));
    assert_eq!(Memo::new(Keyed(4)).nim_value(&2), Err(SolveError::Cycle));
}

#[test]
fn rules_file_a_position_under_its_live_heaps_in_order() {
    let rules = rules("take:2-3");
    assert_eq!(rules.canonical(position("5,1,0,2")), position("2,5"));
    assert_eq!(rules.canonical(position("1,5")), position("5"));
    assert_eq!(rules.canonical(position("1,0")), rules.canonical(position("1")));
}

#[test]
fn a_memo_that_gave_up_stays_usable() {
    for (limits, error) in [
        (steps(1_000), SolveError::OutOfSteps { limit: 1_000 }),
        (Limits::unlimited().with_memory(50_000), SolveError::OutOfMemory { limit: 50_000 }),
    ] {
        let mut memo = Memo::new(rules("take:1-3/misere")).with_limits(limits);
        assert_eq!(memo.is_bad_position(&position("2001")), Err(error));
        assert_eq!(memo.is_bad_position(&position("13")), Ok(true));
        assert_eq!(
            memo.with_limits(Limits::default()).is_bad_position(&position("2001")),
            Ok(true)
        );
    }
}

#[test]
fn the_referee_takes_any_game() {
    let mut state = GameState::of(Graph(vec![vec![], vec![0], vec![1, 0]]), 2);
    assert_eq!((state.play(2), state.turn()), (Err(MoveError::NotAnOption), Player::First));
    assert!(state.legal_moves().eq([1, 0]));
    state.play(1).unwrap();
    state.play(0).unwrap();
    assert_eq!((state.winner(), state.play(0)), (Some(Player::Second), Err(MoveError::GameOver)));
}

#[test]
#[ignore = "slow: run with --release"]
fn the_referee_gives_up_on_endless_options() {
    let mut state =
        GameState::of(nim_core::HeapGame::new(|n| std::iter::repeat([n - 1])), position("5"));
    assert_eq!(state.play((0, [3])), Err(MoveError::TooManyOptions { limit: 100_000_000 }));
    assert_eq!(state.play((0, [4])), Ok(()));
}
