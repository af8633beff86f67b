//! Connect Four 7×6 between an `Opponent` and the Monte Carlo tree search of `minimax`, on one
//! thread each and at equal time.
//!
//! The peer gets a number of rollouts for each move, which is adjusted after each game so that its
//! time in all stays level with ours. The time is the processor's, as the peer starts a thread for
//! each move, and would else be charged for the wait.

#[path = "../../../common/mod.rs"]
mod common;
#[path = "../../../common/duel.rs"]
mod duel;

use common::{games::ConnectFour, is_selected, table};
use cpu_time::ProcessTime;
use duel::{duel, in_turns};
use minimax::{MCTSOptions, MonteCarloTreeSearch, Strategy, Winner};
use nim_core::{Engine, Game, Limits, Memo, Opponent, Tablebase};

const GAME: ConnectFour = ConnectFour::new(7, 6);
const GAMES: u32 = 200;
const FIRST_ROLLOUTS: f64 = 500.0;

/// The same game for the peer, which makes a move without listing the others.
struct Theirs;

impl minimax::Game for Theirs {
    type S = [u64; 2];
    type M = u32;

    fn generate_moves(at: &[u64; 2], moves: &mut Vec<u32>) -> Option<Winner> {
        moves.extend(GAME.referee_moves(at));
        if moves.is_empty() { Self::get_winner(at) } else { None }
    }

    fn apply(at: &mut [u64; 2], column: u32) -> Option<[u64; 2]> {
        Some(ConnectFour::drop(*at, column))
    }

    fn get_winner(at: &[u64; 2]) -> Option<Winner> {
        let winner = || if GAME.is_tie(at) { Winner::Draw } else { Winner::PlayerJustMoved };
        GAME.referee_moves(at).next().is_none().then(winner)
    }
}

fn main() {
    table::header(&["Engine and steps", "Won", "Tied", "Lost", "Our time", "Its time", "Rollouts"]);
    for steps in [10_000, 100_000] {
        let limits = Limits::default().with_steps(steps);
        race(&format!("`Tablebase`, {steps}"), Tablebase::new(GAME).with_limits(limits));
        race(&format!("`Memo`, {steps}"), Memo::new(GAME).with_limits(limits));
    }
}

fn race(name: &str, engine: impl Engine<Game = ConnectFour>) {
    if !is_selected(name) {
        return;
    }
    let mut ours = Opponent::new(engine).with_seed(1);
    let options = MCTSOptions::default().with_num_threads(1);
    let mut theirs = MonteCarloTreeSearch::<Theirs>::new(options);
    let (mut score, mut our_time, mut its_time) = ([0; 3], 0.0, 0.0);
    let (mut rollouts, mut sum_of_rollouts) = (FIRST_ROLLOUTS, 0.0);
    for game in 0..GAMES {
        theirs.set_max_rollouts(rollouts as u32);
        let result = duel(
            (&GAME, &ConnectFour::START),
            1,
            |_| in_turns(game),
            |at| on_the_clock(&mut our_time, || ours.choose(at)),
            |at| on_the_clock(&mut its_time, || theirs.choose_move(at)),
        );
        score = [score[0] + result.won, score[1] + result.tied, score[2] + result.lost];
        sum_of_rollouts += rollouts;
        rollouts = (sum_of_rollouts / f64::from(game + 1) * our_time / its_time).max(1.0);
    }
    let score = score.map(|games| games.to_string()).join(" | ");
    let times = [our_time, its_time].map(table::time).join(" | ");
    table::row(&[name, &score, &times, &table::figure(sum_of_rollouts / f64::from(GAMES))]);
}

fn on_the_clock(clock: &mut f64, choose: impl FnOnce() -> Option<u32>) -> Option<u32> {
    let start = ProcessTime::now();
    let mv = choose();
    *clock += start.elapsed().as_secs_f64();
    mv
}
