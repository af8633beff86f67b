//! `Opponent`, over all three engines.

#[path = "../../benches/common/duel.rs"]
mod duel;

use crate::common::{
    any_position, any_rules,
    games::{
        Chomp, Chopsticks, ConnectFour, Estimated, Kalah, KingAndRook, RandomGraph, TicTacToe,
    },
    maze::any_maze,
    position, resumed, rules, seeded, solver, steps,
};
use duel::{chance_to_win, duel, in_turns, random_move};
use fastrand::Rng;
use nim_core::{
    Engine, Game, Level, Limits, Memo, Move, Opponent, Outcome, Position, Rules, Solver, Tablebase,
    Verdict,
};
use proptest::prelude::*;
use std::{cell::Cell, collections::BTreeSet, hash::Hash};

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];
const NOTHING: Limits = Limits::unlimited().with_steps(0).with_memory(0);
const CONNECT_FOUR: ConnectFour = ConnectFour::new(7, 6);

type Player<'a, G> = Box<dyn FnMut(&<G as Game>::Position) -> Option<<G as Game>::Move> + 'a>;

fn player<'a, E: Engine + 'a>(engine: E, level: Level) -> Player<'a, E::Game> {
    let mut opponent = Opponent::new(engine).with_level(level).with_seed(1);
    Box::new(move |at| opponent.choose(at))
}

/// A player with a `Memo`, and one with a `Tablebase`.
fn searchers<G>(game: &G, limits: Limits, level: Level) -> [Player<'_, G>; 2]
where
    G: Game<Position: Eq + Hash>,
{
    let tablebase = Tablebase::new(game).with_limits(limits);
    [player(Memo::new(game).with_limits(limits), level), player(tablebase, level)]
}

/// A player with each engine.
fn players(rules: &Rules, limits: Limits, level: Level) -> [Player<'_, Rules>; 3] {
    let [memo, tablebase] = searchers(rules, limits, level);
    [player(Solver::new(rules.clone()).with_limits(limits), level), memo, tablebase]
}

fn different_moves(mut player: Player<'_, Rules>, at: &Position, tries: usize) -> BTreeSet<Move> {
    (0..tries).map(|_| player(at).unwrap()).collect()
}

fn after<G: Game<Move: PartialEq>>(game: &G, at: &G::Position, mv: G::Move) -> G::Position {
    let mut next = at.clone();
    game.referee_play(&mut next, mv).unwrap();
    next
}

fn assert_moves_are_legal(rules: &Rules, at: &Position, limits: Limits) {
    for level in [Level::Easy, Level::Perfect] {
        for mut player in players(rules, limits, level) {
            for _ in 0..if level == Level::Easy { 3 } else { 1 } {
                let is_legal = player(at).map(|mv| rules.apply(at, mv).is_ok());
                assert_eq!(is_legal, (!rules.is_over(at)).then_some(true), "{rules} {limits:?}");
            }
        }
    }
}

#[test]
fn huge_heaps_have_a_legal_move() {
    let names = ["nim", "take:1-3/misere", "take:1e17..", "kayles", "grundy/misere", "0.[7]"];
    for name in names {
        for heaps in ["1e18", "0 18446744073709551615 1e18 1e18", "1e18 1e18", "0"] {
            for limits in [NOTHING, steps(2_000)] {
                assert_moves_are_legal(&rules(name), &position(heaps), limits);
            }
        }
    }
}

#[test]
fn thousands_of_heaps_have_a_legal_move() {
    for name in ["nim", "kayles/misere", "grundy", "take:4999"] {
        for limits in [NOTHING, steps(10_000)] {
            assert_moves_are_legal(&rules(name), &Position::new(0..5_000), limits);
        }
    }
}

#[test]
fn a_solver_wins_among_any_number_of_moves() {
    let many = Position::new((0..3_001).map(|heap| 1_000 + heap * heap));
    for name in ["nim", "nim/misere", "kayles", "Lasker's Nim"] {
        for at in [&position("1e18 77 5"), &many] {
            let mut solver = solver(name);
            assert!(!solver.is_bad_position(at).unwrap(), "{name}");
            let mv = player(solver.clone().with_limits(steps(100_000)), Level::Perfect)(at);
            assert!(solver.is_bad_position(&after(&rules(name), at, mv.unwrap())).unwrap());
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_limits_give_a_legal_move(
        rules in any_rules(),
        at in any_position(3, 30),
        most_steps in 0..3_000_u64,
        memory in prop_oneof![Just(0), 0..20_000_usize, Just(usize::MAX)],
    ) {
        assert_moves_are_legal(&rules, &at, steps(most_steps).with_memory(memory));
    }

    /// The steps are the fewest with which each engine's own call finds a good move.
    #[test]
    fn no_win_is_thrown_away_that_one_call_proves(rules in any_rules(), at in any_position(2, 9)) {
        let mut truth = Solver::new(rules.clone());
        if truth.find_good_move(&at).unwrap().is_none() {
            return Ok(());
        }
        let proofs: [&dyn Fn(Limits) -> bool; 3] = [
            &|it| Solver::new(rules.clone()).with_limits(it).find_good_move(&at).is_ok(),
            &|it| Memo::new(&rules).with_limits(it).find_good_move(&at).is_ok(),
            &|it| Tablebase::new(&rules).with_limits(it).best_move(&at).is_ok(),
        ];
        for (engine, proves) in proofs.into_iter().enumerate() {
            let enough = (0..).map(|bit| 1 << bit).find(|&it| proves(steps(it))).unwrap();
            let fewest = Vec::from_iter(0..enough).partition_point(|&it| !proves(steps(it)));
            let mv = players(&rules, steps(fewest as u64), Level::Perfect)[engine](&at).unwrap();
            prop_assert!(truth.is_bad_position(&after(&rules, &at, mv)).unwrap(), "{engine}");
        }
    }
}

#[test]
fn a_game_that_was_solved_before_is_won_with_no_steps() {
    let (start, mut memo, mut rng) = (Chomp::bar(4, 7), Memo::new(Chomp), Rng::with_seed(2));
    assert!(memo.find_good_move(&start).unwrap().is_some());
    let (mut truth, mut ours) = (memo.clone(), player(memo.with_limits(steps(0)), Level::Perfect));
    let replies = |at: &_| {
        assert!(truth.is_bad_position(at).unwrap());
        random_move(&Chomp, at, &mut rng)
    };
    assert_eq!(duel((&Chomp, &start), 20, |_| true, &mut ours, replies).won, 20);
}

#[test]
fn a_tablebase_wins_by_a_quickest_move_and_keeps_a_draw() {
    let game = RandomGraph { nodes: 1_000, most_edges: 5 };
    let mut truth = Tablebase::new(game);
    let mut ours = player(Tablebase::new(game), Level::Perfect);
    let (mut wins, mut draws) = (0, 0);
    for at in 0..game.nodes {
        let left = ours(&at).map(|mv| truth.outcome(&after(&game, &at, mv)).unwrap());
        match (truth.outcome(&at).unwrap(), left) {
            (_, None) => assert_eq!(game.options(at).count(), 0),
            (Outcome::Win(moves), Some(left)) => {
                assert_eq!(left, Outcome::Loss(moves - 1));
                wins += 1;
            }
            (Outcome::Draw, Some(left)) => {
                assert_eq!(left, Outcome::Draw);
                draws += 1;
            }
            (Outcome::Loss(_), Some(_)) => {}
        }
    }
    assert!(wins > 50 && draws > 50, "{wins} {draws}");
}

/// Count down to 0, or send the other player to a position whose only move comes back.
struct Detours;

impl Game for Detours {
    type Position = (u32, bool);
    type Move = bool;

    fn options(&self, (left, is_forced): (u32, bool)) -> impl Iterator<Item = (bool, (u32, bool))> {
        let ahead = (left > 0 && !is_forced).then(|| (true, (left - 1, true)));
        ahead.into_iter().chain((left > 0).then_some((false, (left, !is_forced))))
    }
}

/// From `u32::MAX` each of 20,000 moves wins, and the last is the quickest. All else is forced.
#[derive(Clone)]
struct Funnel;

impl Game for Funnel {
    type Position = u32;
    type Move = u32;

    fn options(&self, at: u32) -> impl Iterator<Item = (u32, u32)> {
        let moves = if at == u32::MAX { 20_000 } else { at.min(1) };
        (0..moves).rev().map(move |mv| match (at, mv) {
            (u32::MAX, 0) => (mv, 2),
            (u32::MAX, _) => (mv, 4),
            _ => (mv, at - 1),
        })
    }
}

#[test]
fn a_tablebase_has_a_move_though_its_sample_lacks_the_quickest() {
    let mut solved = Tablebase::new(Funnel);
    assert_eq!(solved.outcome(&u32::MAX), Ok(Outcome::Win(3)));
    for seed in 0..4 {
        let choose = |limits| {
            Opponent::new(solved.clone().with_limits(limits)).with_seed(seed).choose(&u32::MAX)
        };
        assert_eq!(choose(Limits::default()), Some(0));
        assert!(choose(NOTHING).is_some() && choose(steps(1_000)).is_some());
    }
}

#[test]
fn a_won_game_that_can_repeat_is_brought_to_its_end() {
    for mut ours in searchers(&Detours, steps(10_000), Level::Perfect) {
        let mut moves = 0;
        let counted = |at: &_| {
            moves += 1;
            assert!(moves <= 20);
            ours(at)
        };
        assert_eq!(duel((&Detours, &(20, false)), 1, |_| true, counted, |_| Some(false)).won, 1);
    }
}

#[test]
fn cycles_and_ties_stop_no_engine() {
    let game = RandomGraph { nodes: 100, most_edges: 4 };
    for mut ours in searchers(&game, steps(1_000), Level::Perfect) {
        for at in 0..game.nodes {
            let is_legal = ours(&at).map(|mv| game.referee_moves(&at).any(|legal| legal == mv));
            assert_eq!(is_legal, game.options(at).next().map(|_| true));
        }
    }
    let chopsticks = Chopsticks { fingers: 5 };
    assert!(Memo::new(chopsticks).find_good_move(&Chopsticks::START).is_err());
    let mut ours = player(Memo::new(chopsticks).with_limits(steps(10_000)), Level::Perfect);
    assert_eq!(ours(&Chopsticks::START), Some(()));
}

#[test]
fn tic_tac_toe_is_never_lost() {
    for mut ours in searchers(&TicTacToe, steps(100_000), Level::Perfect) {
        let mut rng = Rng::with_seed(2);
        let random = |at: &_| random_move(&TicTacToe, at, &mut rng);
        let score = duel((&TicTacToe, &TicTacToe::START), 10, in_turns, &mut ours, random);
        assert!(score.lost == 0 && score.won >= 6, "{score:?}");
    }
}

/// A move that is neither `Clone` nor comparable.
struct Add(u64);

/// Add 1 to `widest` to a total, for ever, unless the total is 100. It counts its options.
struct Endless {
    widest: u64,
    claimed_bytes: usize,
    listed: Cell<u64>,
}

impl Endless {
    const fn new(widest: u64) -> Self {
        Self { widest, claimed_bytes: 0, listed: Cell::new(0) }
    }
}

impl Game for Endless {
    type Position = u64;
    type Move = Add;

    fn options(&self, total: u64) -> impl Iterator<Item = (Add, u64)> {
        (1..=if total == 100 { 0 } else { self.widest }).map(move |more| {
            self.listed.set(self.listed.get() + 1);
            (Add(more), total.wrapping_add(more))
        })
    }

    fn allocated_bytes(&self, &total: &u64) -> usize {
        if total == 101 { self.claimed_bytes } else { 0 }
    }
}

#[test]
fn endless_games_have_a_move_and_a_win_is_taken() {
    for widest in [3, u64::MAX] {
        let game = Endless::new(widest);
        for limits in [NOTHING, steps(5_000)] {
            for mut ours in searchers(&game, limits, Level::Perfect) {
                assert!(ours(&101).is_some_and(|Add(more)| (1..=widest).contains(&more)));
                assert!(matches!(ours(&97), Some(Add(3))));
                assert!(ours(&100).is_none());
            }
        }
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn a_position_may_claim_any_size() {
    let game = Endless { claimed_bytes: usize::MAX, ..Endless::new(3) };
    for mut ours in searchers(&game, steps(1_000), Level::Perfect) {
        assert!(ours(&101).is_some() && ours(&102).is_some());
    }
}

/// Outside the engine an option costs at least half a step, so a quarter of a call lists at most
/// half as many as the call has steps.
#[test]
fn a_move_takes_little_more_than_one_call() {
    const STEPS: u64 = 20_000;
    for widest in [2, 30, u64::MAX] {
        let (game, limits) = (Endless::new(widest), steps(STEPS));
        assert!(Memo::new(&game).with_limits(limits).find_good_move(&200).is_err());
        let of_a_memo = game.listed.take();
        assert!(Tablebase::new(&game).with_limits(limits).outcome(&200).is_err());
        let of_a_call = [of_a_memo, game.listed.take()];
        for (mut ours, call) in searchers(&game, limits, Level::Perfect).into_iter().zip(of_a_call)
        {
            assert!(ours(&200).is_some());
            let listed = game.listed.take();
            assert!((call..=call + STEPS / 2).contains(&listed), "{widest}: {listed} for {call}");
        }
    }
}

/// Unfinished questions would fill the memory, and the tablebase would then forget what it knows.
#[test]
fn no_unfinished_questions_pile_up() {
    let limits = steps(1_000).with_memory(200_000);
    let mut opponent = Opponent::new(Tablebase::new(rules("take:1-3")).with_limits(limits));
    opponent = opponent.with_seed(1);
    opponent.engine_mut().outcome(&Position::single(10)).unwrap();
    for heap in 10_000..10_200 {
        assert!(opponent.choose(&Position::single(heap)).is_some());
        assert_eq!(opponent.engine_mut().positions_known(), 11);
    }
}

#[test]
fn a_question_of_the_user_goes_on_between_moves() {
    let (at, tablebase) = (Position::single(500), Tablebase::new(rules("take:1-3")));
    let mut tablebase = tablebase.with_limits(steps(1_000));
    let mut opponent = Opponent::new(tablebase.clone()).with_seed(1);
    let (outcome, calls) = resumed(|| tablebase.outcome(&at));
    assert!(calls > 3);
    let between_moves = resumed(|| {
        opponent.choose(&Position::single(9_999));
        opponent.engine_mut().outcome(&at)
    });
    assert_eq!(between_moves, (outcome, calls));
}

#[test]
fn it_varies_among_good_moves() {
    // All three are equally quick.
    let (nim, at) = (Rules::nim(), position("3 3 3"));
    for ours in players(&nim, Limits::default(), Level::Perfect) {
        let good = BTreeSet::from_iter((0..3).map(|heap| Move::new(heap, 3)));
        assert_eq!(different_moves(ours, &at, 30), good);
    }
    let at = position("1e18 1000000000000000001 1000000000000000002");
    let good = BTreeSet::from_iter(solver("nim").good_moves(&at).unwrap());
    assert_eq!(good.len(), 3);
    assert_eq!(different_moves(player(solver("nim"), Level::Perfect), &at, 30), good);
}

#[test]
fn the_random_moves_of_a_solver_come_from_all_of_a_huge_heap() {
    for name in ["nim", "kayles"] {
        let ours = player(solver(name), Level::Easy);
        let moves = different_moves(ours, &position("1e18 1e18 5"), 40);
        let is_far =
            |mv: &&Move| mv.heap() == 1 && mv.take() + mv.split_off().unwrap_or(0) > 1 << 50;
        assert!(moves.iter().filter(is_far).count() >= 3, "{moves:?}");
    }
}

#[test]
fn only_a_seed_repeats_the_play() {
    fn check<E: Engine<Game = Rules>>(engine: impl Fn() -> E) {
        let moves = |opponent: Opponent<E>| {
            let mut opponent = opponent.with_level(Level::Hard);
            Vec::from_iter((20..50).map(|heap| opponent.choose(&Position::new([heap, 9]))))
        };
        let seeded = |seed| moves(Opponent::new(engine()).with_seed(seed));
        assert_eq!(seeded(1), seeded(1));
        assert_ne!(seeded(1), seeded(2));
        assert_ne!(moves(Opponent::new(engine())), moves(Opponent::new(engine())));
    }
    check(|| solver("kayles").with_limits(steps(1_000)));
    check(|| Memo::new(rules("kayles/misere")).with_limits(steps(1_000)));
    check(|| Tablebase::new(rules("kayles")).with_limits(steps(1_000)));
}

/// Equal players would win 150 of the games, give or take 9.
#[test]
fn each_level_beats_the_one_below() {
    for (name, heaps, least) in [("nim", "3 5 7", 175), ("take:1-3/misere", "13", 160)] {
        for pair in LEVELS.windows(2) {
            let at = |level| Opponent::new(solver(name).with_limits(steps(0))).with_level(level);
            let (mut lower, mut higher) = (at(pair[0]).with_seed(1), at(pair[1]).with_seed(2));
            let start = (&rules(name), &position(heaps));
            let score = duel(start, 300, in_turns, |at| higher.choose(at), |at| lower.choose(at));
            assert!(score.won >= least, "{name} {pair:?}: {score:?}");
        }
    }
}

#[test]
fn traps_win_at_least_as_often_as_the_longest_resistance() {
    let mut products = [1.0; 3];
    for (name, heaps) in [
        ("take:1-3/misere", "13"),
        ("take:1,3,4", "14"),
        ("nim", "1 4 5"),
        ("kayles", "1 4"),
        ("dawsons-kayles", "15"),
    ] {
        let (rules, start) = (rules(name), position(heaps));
        let mut memo = Memo::new(&rules);
        assert!(memo.is_bad_position(&start).unwrap(), "{name}");
        let plain = chance_to_win((&rules, &start), 1, |at| memo.best_move(at).unwrap());
        let players = players(&rules, Limits::default(), Level::Perfect);
        for (ours, product) in players.into_iter().zip(&mut products) {
            let ratio = chance_to_win((&rules, &start), 2, ours) / plain;
            assert!(ratio > 0.999, "{name}: {ratio}");
            *product *= ratio;
        }
    }
    assert!(products.iter().all(|&product| product > 1.1), "{products:?}");
}

#[test]
fn with_no_proof_it_takes_a_win_and_blocks_one() {
    let played = |columns: &[u32]| {
        columns.iter().fold(ConnectFour::START, |at, &column| after(&CONNECT_FOUR, &at, column))
    };
    for limits in [NOTHING, steps(1_000)] {
        for mut ours in searchers(&CONNECT_FOUR, limits, Level::Perfect) {
            for column in 0..7 {
                let other = (column + 3) % 7;
                let threat = [column, other, column, other, column];
                assert_eq!(ours(&played(&threat)), Some(column));
                assert_eq!(ours(&played(&[&threat[..], &[other]].concat())), Some(column));
            }
        }
    }
    let mut ours = player(solver("0.[7]").with_limits(NOTHING), Level::Perfect);
    assert_eq!(ours(&position("0 1e18")), Some(Move::new(1, 1_000_000_000_000_000_000)));
}

fn wins_in_connect_four(games: u32) -> [u32; 2] {
    searchers(&CONNECT_FOUR, steps(10_000), Level::Perfect).map(|ours| {
        let mut rng = Rng::with_seed(2);
        let random = |at: &_| random_move(&CONNECT_FOUR, at, &mut rng);
        duel((&CONNECT_FOUR, &ConnectFour::START), games, in_turns, ours, random).won
    })
}

#[test]
fn it_beats_a_random_player_in_connect_four() {
    let wins = wins_in_connect_four(10);
    assert!(wins.iter().all(|&won| won >= 9), "{wins:?}");
}

#[test]
#[ignore = "slow: run with --release"]
fn it_beats_a_random_player_in_99_games_of_100() {
    let wins = wins_in_connect_four(500);
    assert!(wins.iter().all(|&won| won >= 495), "{wins:?}");
}

#[test]
fn a_trap_counts_the_errors_beside_a_win_at_once() {
    // A heap of 3 has two wrong replies, a heap of 2 has one, and a heap of 1 has none.
    for seed in 0..20 {
        let mut opponent = Opponent::new(solver("take:1-3")).with_seed(seed);
        assert_eq!(opponent.choose(&Position::single(4)), Some(Move::new(0, 1)));
    }
}

const FRAME: Limits = Limits::unlimited().with_steps(100_000).with_memory(4 << 20);

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn no_level_misses_a_win_and_only_easy_blunders(
        maze in prop_oneof![any_maze(16, false), any_maze(16, true)],
        limits in prop_oneof![Just(NOTHING), Just(steps(1_000))],
    ) {
        let outcomes = maze.outcomes();
        let is_blunder = |node: usize, mv: usize| {
            let (next, again) = maze.nodes[node].edges[mv];
            let passes = !(again && maze.has_turns);
            maze.of_moves(&outcomes, node)[mv] == Outcome::Loss(1) || passes && outcomes[next] == Outcome::Win(1)
        };
        for level in LEVELS {
            for mut ours in searchers(&maze, limits, level) {
                for node in 10..16 {
                    let Some(mv) = ours(&(node, nim_core::Player::First)) else { continue };
                    let of_moves = maze.of_moves(&outcomes, node);
                    prop_assert!(outcomes[node] != Outcome::Win(1) || of_moves[mv] == Outcome::Win(1));
                    let is_avoidable = (0..of_moves.len()).any(|mv| !is_blunder(node, mv));
                    prop_assert!(level == Level::Easy || !is_avoidable || !is_blunder(node, mv));
                }
            }
        }
    }

    /// The estimates are wrong at random, and include both extremes.
    #[test]
    fn no_estimate_outweighs_a_proof(maze in any_maze(24, false)) {
        let outcomes = maze.outcomes();
        for mut ours in searchers(&maze, steps(10_000), Level::Perfect) {
            for node in 16..24 {
                let Some(mv) = ours(&(node, nim_core::Player::Second)) else { continue };
                prop_assert_eq!(maze.of_moves(&outcomes, node)[mv].verdict(), outcomes[node].verdict());
            }
        }
    }

    /// With no memory nothing is proven, so the look-ahead or the random games find these wins.
    #[test]
    fn a_guess_finds_a_short_win_with_extra_turns(maze in any_maze(12, false)) {
        let outcomes = maze.outcomes();
        let mut ours = player(Memo::new(&maze).with_limits(FRAME.with_memory(0)), Level::Perfect);
        for node in (0..12).filter(|&node| matches!(outcomes[node], Outcome::Win(1..=4))) {
            let mv = ours(&(node, nim_core::Player::First)).unwrap();
            prop_assert_eq!(maze.of_moves(&outcomes, node)[mv].verdict(), Verdict::Win);
        }
    }
}

#[test]
fn it_still_blocks_when_it_is_lost() {
    // O is to move in `OOX..X.X.`, and X threatens the last cell.
    let at = [0b000_000_011, 0b010_100_100];
    assert_eq!(Memo::new(TicTacToe).verdict(&at), Ok(Verdict::Loss));
    for mut ours in searchers(&TicTacToe, Limits::default(), Level::Perfect) {
        assert!((0..20).all(|_| ours(&at) == Some(8)));
    }
}

#[test]
fn a_forced_move_needs_no_proof() {
    let mut opponent = Opponent::new(Memo::new(CONNECT_FOUR));
    assert_eq!(opponent.choose(&ConnectFour::after("12121")), Some(0));
    assert_eq!(opponent.engine().positions_known(), 0);

    let game = Endless::new(1);
    for mut ours in searchers(&game, Limits::default(), Level::Perfect) {
        assert!(ours(&200).is_some() && game.listed.take() < 10);
    }
    // Of 600 moves, all but the first let the other player take the rest.
    for mut ours in searchers(&rules("take:1-600"), Limits::default(), Level::Medium) {
        assert!((0..3).all(|_| ours(&position("602")) == Some(Move::new(0, 1))));
    }
}

#[test]
fn a_win_at_once_is_seen_in_a_long_list() {
    let mut ours = player(Tablebase::new(Rules::nim()), Level::Perfect);
    assert_eq!(ours(&position("50000")), Some(Move::new(0, 50_000)));
    let mut ours = player(Memo::new(rules("4.[3]")), Level::Easy);
    assert_eq!(ours(&position("25000")), Some(Move::new(0, 25_000)));
}

#[test]
#[ignore = "slow: run with --release"]
fn a_guess_ends_under_no_limits() {
    let graph = RandomGraph { nodes: 1_000_000, most_edges: 30 };
    let limits = Limits::unlimited().with_memory(1 << 20);
    assert!(player(Memo::new(graph).with_limits(limits), Level::Perfect)(&0).is_some());
    let estimated = Estimated(ConnectFour::new(7, 6), ConnectFour::evaluate);
    let mut ours = player(Memo::new(estimated).with_limits(limits), Level::Perfect);
    assert!(ours(&ConnectFour::START).is_some());
}

#[test]
#[ignore = "slow: run with --release"]
fn it_seldom_stalemates_a_won_game() {
    let mut truth = Tablebase::new(KingAndRook);
    truth.outcome(&KingAndRook::START).unwrap();
    let is_over = |at: &_| KingAndRook.options(*at).next().is_none();
    let stalemates =
        |at| KingAndRook.options(at).any(|(_, it)| is_over(&it) && KingAndRook.is_tie(&it));
    let won = truth.positions().filter(|(_, outcome)| outcome.verdict() == Verdict::Win);
    let risky = Vec::from_iter(won.map(|(&at, _)| at).filter(|&at| stalemates(at)).step_by(10));
    for mut ours in searchers(&KingAndRook, FRAME, Level::Perfect) {
        let left = risky.iter().map(|at| after(&KingAndRook, at, ours(at).unwrap()));
        let count = left.filter(|it| is_over(it) && KingAndRook.is_tie(it)).count();
        assert!(risky.len() > 50 && 20 * count <= risky.len(), "{count} of {}", risky.len());
    }
}

#[test]
fn an_estimate_makes_it_stronger() {
    let (kalah, limits) = (Kalah { houses: 6 }, steps(2_000));
    let guided =
        player(Memo::new(Estimated(kalah, Kalah::evaluate)).with_limits(limits), Level::Perfect);
    let blind = player(Memo::new(kalah).with_limits(limits), Level::Perfect);
    let score = duel((&kalah, &kalah.start(4)), 10, in_turns, guided, blind);
    assert!(score.won >= 8, "{score:?}");
}

#[test]
fn a_hint_is_the_perfect_move_at_any_level() {
    let engine =
        Memo::new(Estimated(CONNECT_FOUR, ConnectFour::evaluate)).with_limits(steps(2_000));
    let mut easy = Opponent::new(engine).with_level(Level::Easy).with_seed(1);
    for at in ["", "44", "4453", "1122"].map(ConnectFour::after) {
        let mut perfect = easy.clone();
        perfect.set_level(Level::Perfect);
        assert_eq!(easy.hint(&at), perfect.choose(&at));
        assert_eq!((easy.level(), perfect.level()), (Level::Easy, Level::Perfect));
        assert_eq!(easy.engine().limits().steps(), 2_000);
    }
}
