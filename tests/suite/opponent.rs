//! `Opponent`, over all three engines.

#[path = "../../benches/common/duel.rs"]
mod duel;

use crate::common::{
    any_position, any_rules,
    games::{Chomp, Chopsticks, ConnectFour, RandomGraph, TicTacToe},
    position, resumed, rules, seeded, solver, steps,
};
use duel::{chance_to_win, duel, in_turns, random_move};
use fastrand::Rng;
use nim_core::{
    Engine, Game, Level, Limits, Memo, Move, Opponent, Outcome, Position, Rules, Solver, Tablebase,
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

#[test]
fn a_won_game_that_can_repeat_is_brought_to_its_end() {
    for (mut ours, most_moves) in
        searchers(&Detours, steps(10_000), Level::Perfect).into_iter().zip([200, 20])
    {
        let mut moves = 0;
        let counted = |at: &_| {
            moves += 1;
            assert!(moves <= most_moves);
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
    let mut ours = player(Memo::new(chopsticks), Level::Perfect);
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
#[ignore = "slow in a debug build"]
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
    let (nim, start) = (Rules::nim(), position("3 5 7"));
    for pair in LEVELS.windows(2) {
        let at = |level| Opponent::new(solver("nim").with_limits(steps(0))).with_level(level);
        let (mut lower, mut higher) = (at(pair[0]).with_seed(1), at(pair[1]).with_seed(2));
        let score =
            duel((&nim, &start), 300, in_turns, |at| higher.choose(at), |at| lower.choose(at));
        assert!(score.won >= 175, "{pair:?}: {score:?}");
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
#[ignore = "slow in a debug build"]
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
