//! Games with ties, extra turns or a winner by the score, in every engine and in the referee.

use crate::common::{
    check_in_turns,
    games::{Boxes, ConnectFour, Kalah},
    maze::{Maze, any_maze},
    resumed, rows, seeded, steps,
};
use nim_core::{
    Engine, Game, GameState, History, Limits, Memo, Outcome,
    Player::{self, First, Second},
    SolveError, Tablebase,
    Verdict::{self, Draw, Loss, Win},
    check_game, find_good_move, is_bad_position,
};
use proptest::{collection::vec, prelude::*};
use std::{cell::Cell, collections::HashSet, hash::Hash};

fn check_contest<G: Game<Position: Eq + Hash>>(game: G, start: G::Position, row: [&str; 4]) {
    let verdict = Memo::new(&game).verdict(&start).unwrap();
    assert_eq!(format!("{verdict:?}").to_lowercase(), row[2], "{row:?}");
    if let Ok(moves) = row[3].parse() {
        let expected = if verdict == Win { Outcome::Win(moves) } else { Outcome::Loss(moves) };
        assert_eq!(Tablebase::new(&game).outcome(&start), Ok(expected), "{row:?}");
    }
}

fn check_contests(large: bool) {
    for row in rows(include_str!("../data/contests.tsv")) {
        let (one, other) = row[1].split_once('x').unwrap();
        let [one, other]: [u8; 2] = [one, other].map(|number| number.parse().unwrap());
        if (one * other > 5 && (row[0] != "kalah" || one > 2)) != large {
            continue;
        }
        match row[0] {
            "kalah" => {
                let game = Kalah { houses: one.into() };
                check_contest(game, game.start(other), row);
            }
            "boxes" => {
                let game = Boxes::new(one.into(), other.into());
                check_contest(&game, game.start(), row);
            }
            _ => check_contest(ConnectFour::new(one.into(), other.into()), ConnectFour::START, row),
        }
    }
}

#[test]
fn small_contests() {
    check_contests(false);
}

#[test]
#[ignore = "slow: run with --release"]
fn large_contests() {
    check_contests(true);
    for (columns, verdict) in [("2116712115322236", Win), ("23663444331752227747", Loss)] {
        let mut memo = Memo::new(ConnectFour::new(7, 6));
        assert_eq!(memo.verdict(&ConnectFour::after(columns)), Ok(verdict));
    }
}

#[test]
fn a_win_in_one_move_is_seen_on_a_large_board() {
    let mut memo = Memo::new(ConnectFour::new(7, 6)).with_limits(steps(1_000));
    assert_eq!(memo.verdict(&ConnectFour::after("121212")), Ok(Win));
    assert_eq!(memo.find_good_move(&ConnectFour::after("414141")), Ok(Some(3)));
}

/// Take 1 or 2, where 2 earns another turn. The last coin wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
struct TwoMovesAgain;

impl Game for TwoMovesAgain {
    type Position = (u32, bool);
    type Move = u32;

    fn options(&self, (coins, is_second): (u32, bool)) -> impl Iterator<Item = (u32, (u32, bool))> {
        let passes = move |take| take == 1 || take == coins;
        (1..=coins.min(2)).map(move |take| (take, (coins - take, is_second != passes(take))))
    }

    fn turn(&self, &(_, is_second): &(u32, bool)) -> Option<Player> {
        Some(if is_second { Second } else { First })
    }
}

#[test]
fn an_extra_turn_counts_or_is_refused_with_advice() {
    let (at, mut memo) = ((3, false), Memo::new(TwoMovesAgain));
    assert_eq!((memo.is_bad_position(&at), memo.find_good_move(&at)), (Ok(false), Ok(Some(2))));
    assert_eq!(Tablebase::new(TwoMovesAgain).outcome(&at), Ok(Outcome::Win(2)));
    let refusals = [
        is_bad_position(&TwoMovesAgain, &at).err(),
        find_good_move(&TwoMovesAgain, &at).err(),
        memo.nim_value(&at).err(),
        memo.misere_nim_value(&at).err(),
        memo.move_to_value(&at, 0).err(),
        memo.remoteness(&at).err(),
        memo.best_move(&at).err(),
    ];
    assert_eq!(refusals, [const { Some(SolveError::Scored) }; 7]);
    for advice in [SolveError::Scored, SolveError::Tie].map(|error| error.to_string()) {
        assert!(advice.contains("`verdict`") && advice.contains("`Tablebase`"), "{advice}");
    }
}

#[test]
fn the_position_decides_whose_turn_it_is() {
    let start = GameState::of(TwoMovesAgain, (5, true));
    assert_eq!((start.turn(), start.clone().with_turn(First).turn()), (Second, Second));
    let mut game = History::new(start.clone());
    let turns = [2, 1, 2].map(|take| game.play(take).map(|()| game.state().turn()));
    assert_eq!(turns, [Ok(Second), Ok(First), Ok(Second)]);
    assert_eq!(game.state().winner(), Some(First));
    let turns = [(); 2].map(|()| game.undo().map(|_| game.state().turn()));
    assert_eq!(turns, [Some(First), Some(Second)]);
    let equal = [game.state().clone(), GameState::of(TwoMovesAgain, (3, true))];
    assert_eq!(HashSet::from(equal).len(), 1);

    #[cfg(feature = "serde")]
    {
        let saved = serde_json::to_string(&game).unwrap();
        assert_eq!(
            saved,
            r#"{"start":{"rules":null,"position":[5,true],"turn":"second"},"moves":[2]}"#
        );
        for saved in [saved.replace("second", "first"), saved] {
            let loaded: History<TwoMovesAgain> = serde_json::from_str(&saved).unwrap();
            assert_eq!((&loaded, loaded.state().turn()), (&game, Second));
        }
    }
}

/// Asks again while the steps run out, and returns any other result.
fn ended<T>(mut ask: impl FnMut() -> Result<T, SolveError>) -> Result<T, SolveError> {
    let retry = || match ask() {
        Err(error @ SolveError::OutOfSteps { .. }) => Err(error),
        end => Ok(end),
    };
    resumed(retry).0
}

fn any_limits() -> impl Strategy<Value = Limits> {
    // Little memory makes the batches short.
    let memory = prop_oneof![Just(20_000), Just(usize::MAX)];
    (prop_oneof![Just(0), 1..100_u64, Just(u64::MAX)], memory)
        .prop_map(|(slice, memory)| steps(slice).with_memory(memory))
}

const NODES: usize = 24;

fn any_token() -> impl Strategy<Value = (usize, Player)> {
    (0..NODES, prop_oneof![Just(First), Just(Second)])
}

/// The moves from `node` that give the mover this verdict.
fn moves_to(maze: &Maze, outcomes: &[Outcome], node: usize, verdict: Verdict) -> Vec<usize> {
    let of_moves = maze.of_moves(outcomes, node);
    (0..of_moves.len()).filter(|&mv| of_moves[mv].verdict() == verdict).collect()
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn a_memo_equals_the_twin(
        maze in any_maze(NODES, false),
        questions in vec((any_token(), 0..5), 1..8),
        limits in any_limits(),
    ) {
        let (outcomes, mut memo) = (maze.outcomes(), Memo::new(&maze).with_limits(limits));
        for (at, question) in questions {
            let verdict = outcomes[at.0].verdict();
            let decided = if verdict == Draw { Err(SolveError::Tie) } else { Ok(verdict == Loss) };
            let wins = decided.clone().map(|_| moves_to(&maze, &outcomes, at.0, Win));
            match question {
                0 => prop_assert_eq!(ended(|| memo.verdict(&at)), Ok(verdict)),
                1 => {
                    prop_assert_eq!(&ended(|| memo.is_bad_position(&at)), &decided);
                    prop_assert_eq!(memo.known_verdict(&at), decided.ok());
                }
                2 => prop_assert_eq!(ended(|| memo.find_good_move(&at)), wins.map(|it| it.first().copied())),
                3 => prop_assert_eq!(ended(|| memo.good_moves(&at).map(Vec::from_iter)), wins),
                _ => {
                    let first = moves_to(&maze, &outcomes, at.0, verdict).first().copied();
                    prop_assert_eq!(ended(|| memo.choose_move(&at)), Ok(first));
                }
            }
        }
    }

    #[test]
    fn questions_that_take_turns_all_end(
        maze in any_maze(NODES, false),
        questions in vec(any_token(), 2..8),
        slice in 0..50_u64,
    ) {
        let (outcomes, mut memo) = (maze.outcomes(), Memo::new(&maze).with_limits(steps(slice)));
        check_in_turns(
            questions,
            |at| memo.verdict(at).map(|it| format!("{it:?}")),
            |at| Ok(format!("{:?}", outcomes[at.0].verdict())),
        );
    }

    #[test]
    fn a_tablebase_equals_the_twin(
        maze in any_maze(NODES, true),
        questions in vec(any_token(), 1..8),
        slice in prop_oneof![0..50_u64, Just(u64::MAX)],
    ) {
        let outcomes = maze.outcomes();
        let mut tablebase = Tablebase::new(&maze).with_limits(steps(slice));
        for at in questions {
            let best = maze.of_moves(&outcomes, at.0).iter().position(|&it| it == outcomes[at.0]);
            prop_assert_eq!(ended(|| tablebase.choose_move(&at)), Ok(best));
            prop_assert_eq!(tablebase.verdict(&at), Ok(outcomes[at.0].verdict()));
        }
        for (at, outcome) in tablebase.positions() {
            prop_assert_eq!(outcome, outcomes[at.0]);
            prop_assert!(at.1 == First || !maze.keeps_game_tree);
        }
    }

    #[test]
    fn any_other_question_is_right_or_refused(
        maze in prop_oneof![any_maze(NODES, false), any_maze(NODES, true)],
        at in any_token(),
    ) {
        fn check<T: PartialEq + std::fmt::Debug>(answer: Result<T, SolveError>, expected: Option<T>) {
            match answer {
                Err(SolveError::Tie | SolveError::Scored | SolveError::Cycle) => {}
                Err(SolveError::RecursionTooDeep { .. } | SolveError::RecursionTooLong { .. }) => {}
                answer => assert_eq!(answer.ok(), expected),
            }
        }
        let (outcomes, memo) = (maze.outcomes(), || Memo::new(&maze));
        let (outcome, wins) = (outcomes[at.0], moves_to(&maze, &outcomes, at.0, Win));
        let (is_bad, remoteness) = match outcome {
            Outcome::Win(moves) => (Some(false), Some(moves)),
            Outcome::Loss(moves) => (Some(true), Some(moves)),
            Outcome::Draw => (None, None),
        };
        check(memo().verdict(&at), Some(outcome.verdict()));
        check(memo().remoteness(&at), remoteness);
        let best = maze.of_moves(&outcomes, at.0).iter().position(|&it| it == outcome);
        check(memo().best_move(&at), Some(best));
        let value = match maze.convention {
            nim_core::Convention::Normal => memo().nim_value(&at),
            nim_core::Convention::Misere => memo().misere_nim_value(&at),
        };
        check(value.map(|value| value == 0), is_bad);
        if at.0 < 8 {
            check(is_bad_position(&maze, &at), is_bad);
            check(find_good_move(&maze, &at), is_bad.map(|_| wins.first().copied()));
        }
    }

    #[test]
    fn a_key_that_changes_any_answer_is_found(
        mut maze in prop_oneof![any_maze(8, false), any_maze(8, true)],
        [from, key] in [0..8_usize, 0..8],
    ) {
        let (outcomes, at) = (maze.outcomes(), (7, First));
        prop_assert!(check_game(&maze, &at).is_ok());
        maze.nodes[from].key = key;
        if check_game(&maze, &at).is_ok() {
            prop_assert_eq!(Tablebase::new(&maze).outcome(&at), Ok(outcomes[7]));
            let verdict = Memo::new(&maze).verdict(&at);
            prop_assert!(verdict == Ok(outcomes[7].verdict()) || verdict == Err(SolveError::Cycle));
        }
    }
}

/// A game on numbers with a `turn`, in which every move passes it. An odd ending is a tie. It
/// counts the options that it lists.
struct Numbers<F>(F, Cell<u64>);

fn numbers<I: Iterator<Item = u64>, F: Fn(u64) -> I>(options: F) -> Numbers<F> {
    Numbers(options, Cell::new(0))
}

impl<I: Iterator<Item = u64>, F: Fn(u64) -> I> Game for Numbers<F> {
    type Position = (u64, Player);
    type Move = u64;

    fn options(&self, (at, player): (u64, Player)) -> impl Iterator<Item = (u64, (u64, Player))> {
        self.0(at)
            .map(move |next| (next, (next, !player)))
            .inspect(|_| self.1.set(self.1.get() + 1))
    }

    fn is_tie(&self, (at, _): &(u64, Player)) -> bool {
        at % 2 == 1
    }

    fn turn(&self, &(_, player): &(u64, Player)) -> Option<Player> {
        Some(player)
    }
}

#[test]
fn a_game_that_repeats_is_a_cycle() {
    for length in [1, 2, 3_000] {
        let mut memo = Memo::new(numbers(|n| [(n + 1) % length].into_iter()));
        assert_eq!(memo.verdict(&(0, First)), Err(SolveError::Cycle));
    }
}

#[test]
fn an_endless_list_ends_at_the_steps_unless_an_early_move_wins() {
    let endless =
        numbers(|n| (1..).take_while(move |_| n < 2).map(move |it| 2 * it + 1 + n * (it / 5_000)));
    let mut memo = Memo::new(endless).with_limits(steps(10_000));
    assert_eq!(memo.verdict(&(0, First)), Err(SolveError::OutOfSteps { limit: 10_000 }));
    memo.set_limits(steps(10));
    assert_eq!(ended(|| memo.verdict(&(1, First))), Ok(Win));
}

#[test]
fn the_work_grows_with_the_options_that_matter() {
    for size in [300, 3_000] {
        // Each position has all smaller ones down to 1 as options, and the last of them is the tie.
        let wide = numbers(|n| (1..n.min(size / 3)).rev());
        // An odd position has 1,000 options, of which the first wins.
        let hasty = numbers(|n| {
            (0..if n % 2 == 1 { 1_000 } else { n.min(1) })
                .map(move |nth| if nth == 0 { n - 1 } else { 1 })
        });
        assert_eq!(Memo::new(&wide).verdict(&(size, First)), Ok(Draw));
        assert_eq!(Memo::new(&hasty).verdict(&(10 * size + 1, First)), Ok(Win));
        assert!(wide.1.get() < 2 * size * size, "{}", wide.1.get());
        assert!(hasty.1.get() < 300_000 + 1_000 * size, "{}", hasty.1.get());
    }
}

#[test]
fn slips_of_scored_games_are_named() {
    /// Two heaps of forced moves, with the slip of this number.
    struct Slip(u8);

    impl Game for Slip {
        type Position = [u8; 2];
        type Move = usize;

        fn options(&self, [a, b]: [u8; 2]) -> impl Iterator<Item = (usize, [u8; 2])> {
            [a.checked_sub(1).map(|a| [a, b]), b.checked_sub(1).map(|b| [a, b])]
                .into_iter()
                .flatten()
                .enumerate()
        }

        fn parts(&self, [a, b]: [u8; 2]) -> impl Iterator<Item = [u8; 2]> {
            [[a, 0], [b, 0]].into_iter()
        }

        fn is_won(&self, _: &[u8; 2]) -> bool {
            self.0 == 0
        }

        fn turn(&self, at: &[u8; 2]) -> Option<Player> {
            (self.0 == 1 || self.0 == 2 && at != &[0, 0]).then_some(First)
        }
    }

    let words =
        ["`is_won` against the convention", "has a `turn`; remove `parts`", "none in [0, 0]"];
    for (slip, words) in (0..).zip(words) {
        let error = check_game(&Slip(slip), &[2, 2]).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
