//! How well an `Opponent` plays, and how long its longest move takes. All games are seeded.

mod common;
#[path = "common/duel.rs"]
mod duel;

use common::{
    games::{Boxes, Chomp, ConnectFour, Cram, Estimated, Kalah, Morris, Reversi, board},
    is_selected,
    race::timed,
    solver, table,
};
use duel::{chance_to_win, duel, in_turns, random_move};
use fastrand::Rng;
use nim_core::{Engine, Game, Level, Limits, Memo, Opponent, Position, Rules, Solver, Tablebase};
use std::{array, hash::Hash};

/// The limits that the docs of `Opponent` give for a frame of 16 ms.
const FRAME: Limits = Limits::unlimited().with_steps(100_000).with_memory(4 << 20);

fn percent(games: u32, of: u32) -> String {
    format!("{:.1}%", 100.0 * f64::from(games) / f64::from(of))
}

fn levels<E: Engine<Game: Game<Move: PartialEq>> + Clone>(
    name: &str,
    engine: &E,
    start: (&E::Game, &<E::Game as Game>::Position),
) {
    const GAMES: u32 = 500;
    let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];
    let cells = Vec::from_iter(levels.windows(2).map(|pair| {
        let player = |level| Opponent::new(engine.clone()).with_level(level);
        let (mut lower, mut higher) = (player(pair[0]).with_seed(1), player(pair[1]).with_seed(2));
        let score = duel(start, GAMES, in_turns, |at| higher.choose(at), |at| lower.choose(at));
        percent(score.won, GAMES)
    }));
    table::row(&[name, &cells.join(" | ")]);
}

/// The chance to win from a lost start, over that of `best_move`.
fn traps(name: &str, heaps: &str) -> f64 {
    let (rules, start): (Rules, Position) = (name.parse().unwrap(), heaps.parse().unwrap());
    let (mut memo, mut opponent) = (Memo::new(&rules), Opponent::new(solver(name)).with_seed(1));
    assert!(memo.is_bad_position(&start).unwrap(), "{name} at {heaps}");
    let ours = chance_to_win((&rules, &start), 8, |at| opponent.choose(at));
    let plain = chance_to_win((&rules, &start), 1, |at| memo.best_move(at).unwrap());
    let cells = [ours, plain].map(|chance| format!("{:.1}%", 100.0 * chance));
    table::row(&[&format!("{name} at {heaps}"), &cells.join(" | ")]);
    ours / plain
}

fn against_random(name: &str, engine: impl Engine<Game = ConnectFour>) {
    const GAMES: u32 = 1_000;
    let (game, mut rng) = (ConnectFour::new(7, 6), Rng::with_seed(2));
    let mut opponent = Opponent::new(engine).with_seed(1);
    let random = |at: &_| random_move(&game, at, &mut rng);
    let start = (&game, &ConnectFour::START);
    let score = duel(start, GAMES, in_turns, |at| opponent.choose(at), random);
    table::row(&[name, &percent(score.won, GAMES), &percent(score.lost, GAMES)]);
}

/// The longest `choose` in so many `games`. The other player mostly makes the last move of the
/// list, which makes Chomp last. A run is repeatable, so each move counts with its best of three.
fn frames<E: Engine<Game: Game<Move: PartialEq>> + Clone>(
    name: &str,
    engine: &E,
    start: (&E::Game, &<E::Game as Game>::Position),
    games: u32,
) {
    let run = || {
        let (mut opponent, mut rng) =
            (Opponent::new(engine.clone()).with_seed(1), Rng::with_seed(2));
        let mut times = Vec::new();
        let player = |at: &_| {
            let (mv, time) = timed(|| opponent.choose(at));
            times.push(time);
            mv
        };
        let other = |at: &_| match rng.u8(0..10) {
            0 => random_move(start.0, at, &mut rng),
            _ => start.0.referee_moves(at).last(),
        };
        duel(start, games, in_turns, player, other);
        times
    };
    let [first, second, third] = array::from_fn(|_| run());
    let times = first.iter().zip(second).zip(third).map(|((a, b), c)| a.min(b).min(c));
    let longest = table::time(times.fold(0.0, f64::max));
    table::row(&[name, &first.len().to_string(), &longest]);
}

/// Chomp on a bar of any size, written as a user would at first: a position is a list of rows.
#[derive(Clone)]
struct LargeChomp;

impl Game for LargeChomp {
    type Position = Vec<u8>;
    type Move = (usize, u8);

    fn options(&self, rows: Vec<u8>) -> impl Iterator<Item = ((usize, u8), Vec<u8>)> {
        let cells = rows.clone().into_iter().enumerate();
        let cells = cells.flat_map(|(row, length)| (0..length).map(move |column| (row, column)));
        cells.skip(1).map(move |(row, column)| {
            let mut left = rows.clone();
            left[row..].iter_mut().for_each(|length| *length = column.min(*length));
            ((row, column), left)
        })
    }
}

fn frame_memo<G: Game<Position: Eq + Hash>>(game: G) -> Memo<G> {
    Memo::new(game).with_limits(FRAME)
}

/// The longest moves over a `Memo`, without the game's estimate and with it.
fn boards<G: Game<Position: Eq + Hash, Move: PartialEq>>(
    name: &str,
    game: Estimated<G>,
    start: G::Position,
) {
    frames(&format!("`Memo`, {name}"), &frame_memo(&game.0), (&&game.0, &start), 4);
    frames("The same with an estimate", &frame_memo(&game), (&&game, &start), 4);
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    if is_selected("levels") {
        table::header(&["Wins against the level below", "Medium", "Hard", "Perfect"]);
        // These steps solve each game, and keep the search for traps short.
        let limits = Limits::default().with_steps(10_000);
        for (name, heaps) in [("take:1-3/misere", "13"), ("nim", "3,5,7"), ("kayles", "20")] {
            let start = (&name.parse().unwrap(), &heaps.parse().unwrap());
            levels(&format!("{name} at {heaps}"), &solver(name).with_limits(limits), start);
        }
        levels("Chomp 4×6", &Memo::new(Chomp).with_limits(limits), (&Chomp, &Chomp::bar(4, 6)));
        levels(
            "Cram 4×4",
            &Memo::new(Cram::NORMAL).with_limits(limits),
            (&Cram::NORMAL, &board(4, 4)),
        );
    }
    if is_selected("traps") {
        table::header(&["Wins from a lost start", "`Opponent`", "`best_move`"]);
        let starts = [
            ("take:1-3/misere", "13"),
            ("take:1-3/misere", "41"),
            ("take:1-3", "8,12"),
            ("take:1,3,4", "21"),
            ("take:2,5,7", "22"),
            ("take:1-5", "7,13"),
            ("nim", "1,2,3"),
            ("nim", "2,5,7"),
            ("nim", "9,9"),
            ("nim/misere", "1,3,5,7"),
            ("kayles", "7,7"),
            ("kayles", "1,8"),
            ("kayles/misere", "9"),
            ("dawsons-kayles", "15"),
            ("dawsons-chess", "14"),
            ("grundy", "20"),
            ("nim", "4,9,13"),
            ("nim/misere", "6,6"),
            ("take:1,4,5", "26"),
            ("take:2,3,6/misere", "20"),
            ("kayles", "3,6"),
            ("grundy/misere", "15"),
        ];
        table::summary(&starts.map(|(name, heaps)| traps(name, heaps)));
    }
    let connect_four = ConnectFour::new(7, 6);
    if is_selected("random") {
        table::header(&["Connect Four 7×6 against random, 10,000 steps", "Won", "Lost"]);
        let limits = Limits::default().with_steps(10_000);
        against_random("`Tablebase`", Tablebase::new(connect_four).with_limits(limits));
        against_random("`Memo`", Memo::new(connect_four).with_limits(limits));
    }
    if is_selected("frames") {
        table::header(&["Under the limits for a frame", "Moves", "Longest"]);
        let (grundy, heap) = (Rules::grundys_game().misere(), Position::single(500));
        let solver = Solver::new(grundy.clone()).with_limits(FRAME);
        frames("`Solver`, grundy/misere at 500", &solver, (&grundy, &heap), 6);
        frames("`Memo`, grundy/misere at 500", &frame_memo(grundy.clone()), (&grundy, &heap), 6);
        frames("`Memo`, Chomp 12×13", &frame_memo(LargeChomp), (&LargeChomp, &vec![13; 12]), 10);
        let tablebase = Tablebase::new(connect_four).with_limits(FRAME);
        frames(
            "`Tablebase`, Connect Four 7×6",
            &tablebase,
            (&connect_four, &ConnectFour::START),
            20,
        );
        let (kalah, boxes, reversi) = (Kalah { houses: 6 }, Boxes::new(4, 4), Reversi::new(8, 8));
        boards(
            "Connect Four 7×6",
            Estimated(connect_four, ConnectFour::evaluate),
            ConnectFour::START,
        );
        boards("Kalah", Estimated(kalah, Kalah::evaluate), kalah.start(4));
        boards("Dots and Boxes 4×4", Estimated(boxes.clone(), Boxes::evaluate), boxes.start());
        boards("Reversi 8×8", Estimated(reversi, Reversi::evaluate), reversi.start());
        boards("Nine Men's Morris", Estimated(Morris, Morris::evaluate), Morris::START);
    }
}
