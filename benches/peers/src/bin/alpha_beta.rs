//! Five board games between an `Opponent` and the `IterativeSearch` of `minimax`, with the same
//! estimate, on one thread each and at equal time.
//!
//! We have the limits of a frame. The peer gets a timeout, which is adjusted after each game so
//! that its processor time in all stays level with ours. Each random opening is played from both
//! sides.

#[path = "../../../common/mod.rs"]
mod common;
#[path = "../../../common/duel.rs"]
mod duel;

use common::{
    games::{Boxes, ConnectFour, Estimated, Kalah, Morris, Reversi},
    is_selected, table,
};
use cpu_time::ProcessTime;
use duel::{duel, in_turns, random_move};
use fastrand::Rng;
use minimax::{Evaluation, Evaluator, IterativeOptions, IterativeSearch, Strategy, Winner};
use nim_core::{Game, Limits, Memo, Opponent};
use std::{
    hash::{BuildHasher, Hash},
    marker::PhantomData,
    sync::LazyLock,
    time::Duration,
};

const FRAME: Limits = Limits::unlimited().with_steps(100_000).with_memory(4 << 20);
const GAMES: u32 = 200;
const OPENING_MOVES: usize = 4;

/// A game as both sides play it. The peer's rules are static, and make a move without listing
/// others.
trait Contest: Game<Position: Copy + Eq + Hash, Move: Copy + Eq> + Clone + 'static {
    fn rules() -> &'static Self;
    fn guess(&self, at: &Self::Position) -> i32;
    fn play(at: Self::Position, mv: Self::Move) -> Self::Position;
    /// A number below 1,024 for the peer's tables of good replies.
    fn number(mv: Self::Move) -> usize;
}

macro_rules! contest {
    ($game:ty, $rules:expr, $play:expr, $number:expr) => {
        impl Contest for $game {
            fn rules() -> &'static Self {
                $rules
            }

            fn guess(&self, at: &Self::Position) -> i32 {
                self.evaluate(at)
            }

            fn play(at: Self::Position, mv: Self::Move) -> Self::Position {
                $play(at, mv)
            }

            fn number(mv: Self::Move) -> usize {
                $number(mv)
            }
        }
    };
}

const KALAH: Kalah = Kalah { houses: 6 };
const REVERSI: Reversi = Reversi::new(8, 8);
static BOXES: LazyLock<Boxes> = LazyLock::new(|| Boxes::new(4, 4));

contest!(ConnectFour, &const { ConnectFour::new(7, 6) }, ConnectFour::drop, |mv| mv as usize);
contest!(Kalah, &KALAH, |at, mv| KALAH.sow(at, mv), |mv| mv);
contest!(Boxes, &BOXES, |at, mv| BOXES.draw(at, mv), |mv| mv);
contest!(Reversi, &REVERSI, |at, mv| REVERSI.place(at, mv), |mv| mv);
contest!(Morris, &Morris, Morris::play, |[changed, _]: [u32; 2]| {
    (32 * changed.ilog2() + changed.trailing_zeros()) as usize
});

/// The peer's players always take turns, so after an extra turn the other must pass. A state is a
/// position and whether that pass is due, and the pass is the move `None`.
struct Theirs<C>(PhantomData<C>);

impl<C: Contest> minimax::Game for Theirs<C> {
    type S = (C::Position, bool);
    type M = Option<C::Move>;

    fn generate_moves(state: &Self::S, moves: &mut Vec<Self::M>) -> Option<Winner> {
        match state {
            (_, true) => moves.push(None),
            (at, false) => C::rules().referee_moves(at).for_each(|mv| moves.push(Some(mv))),
        }
        if moves.is_empty() { Self::get_winner(state) } else { None }
    }

    fn apply(&mut (at, _): &mut Self::S, mv: Self::M) -> Option<Self::S> {
        let Some(next) = mv.map(|mv| C::play(at, mv)) else { return Some((at, false)) };
        let turn = C::rules().turn(&at);
        Some((next, turn.is_some() && turn == C::rules().turn(&next)))
    }

    fn get_winner((at, must_pass): &Self::S) -> Option<Winner> {
        let game = C::rules();
        game.referee_moves(at).next().is_none().then(|| match game.is_tie(at) {
            true => Winner::Draw,
            false if game.is_won(at) != *must_pass => Winner::PlayerToMove,
            false => Winner::PlayerJustMoved,
        })
    }

    fn zobrist_hash(state: &Self::S) -> u64 {
        foldhash::quality::FixedState::default().hash_one(state)
    }

    fn table_index(mv: Self::M) -> u16 {
        mv.map_or(1_023, C::number) as u16
    }

    fn max_table_index() -> u16 {
        1_023
    }
}

impl<C: Contest> Evaluator for Theirs<C> {
    type G = Self;

    fn evaluate(&self, (at, must_pass): &(C::Position, bool)) -> Evaluation {
        C::rules().guess(at) as Evaluation * if *must_pass { -1 } else { 1 }
    }
}

/// Prints a row, and returns our share of the points.
fn race<C: Contest>(name: &str, start: C::Position, options: IterativeOptions) -> Option<f64> {
    if !is_selected(name) {
        return None;
    }
    let game = Estimated(C::rules().clone(), C::guess);
    let mut ours = Opponent::new(Memo::new(&game).with_limits(FRAME)).with_seed(1);
    let mut theirs = IterativeSearch::new(Theirs::<C>(PhantomData), options);
    let (mut score, mut clocks) = ([0; 3], [Clock::default(); 2]);
    let (mut timeout, mut sum_of_timeouts) = (0.003, 0.0);
    for number in 0..GAMES {
        let mut rng = Rng::with_seed((number / 2).into());
        let opening = (0..OPENING_MOVES)
            .fold(start, |at, _| C::play(at, random_move(&game, &at, &mut rng).unwrap()));
        theirs.set_timeout(Duration::from_secs_f64(timeout));
        let [our_clock, its_clock] = &mut clocks;
        let result = duel(
            (&game, &opening),
            1,
            |_| in_turns(number),
            |at| our_clock.time(|| ours.choose(at)),
            |at| {
                its_clock.time(|| {
                    theirs.choose_move(&(*at, false)).flatten().or(game.referee_moves(at).next())
                })
            },
        );
        score = [score[0] + result.won, score[1] + result.tied, score[2] + result.lost];
        sum_of_timeouts += timeout;
        timeout = sum_of_timeouts / f64::from(number + 1) * clocks[0].seconds / clocks[1].seconds;
    }
    let share = (f64::from(score[0]) + f64::from(score[1]) / 2.0) / f64::from(GAMES);
    let times = clocks.map(|it| table::time(it.seconds / f64::from(it.moves))).join(" | ");
    let score = score.map(|games| games.to_string()).join(", ");
    table::row(&[name, &score, &format!("{:.0}%", 100.0 * share), &times]);
    Some(share)
}

#[derive(Clone, Copy, Default)]
struct Clock {
    seconds: f64,
    moves: u32,
}

impl Clock {
    fn time<T>(&mut self, choose: impl FnOnce() -> T) -> T {
        let start = ProcessTime::now();
        let mv = choose();
        (self.seconds, self.moves) = (self.seconds + start.elapsed().as_secs_f64(), self.moves + 1);
        mv
    }
}

fn main() {
    table::header(&["Game", "Won, tied and lost", "Our points", "Our move", "Its move"]);
    // Of eight settings that were tried, none did clearly better than these. With the extension, a
    // pass costs the peer no depth.
    let plain = IterativeOptions::new().with_singular_extension();
    let with_history = plain.with_countermoves().with_countermove_history().with_mtdf();
    let shares = [
        race::<ConnectFour>("Connect Four 7×6", ConnectFour::START, plain),
        race::<Kalah>("Kalah, 6 houses of 4", KALAH.start(4), plain),
        race::<Boxes>("Dots and Boxes 4×4", BOXES.start(), plain),
        race::<Reversi>("Reversi 8×8", REVERSI.start(), with_history),
        race::<Morris>("Nine Men's Morris", Morris::START, plain),
    ];
    let shares = Vec::from_iter(shares.into_iter().flatten());
    println!(
        "\nWe take {:.0}% of all points.",
        100.0 * shares.iter().sum::<f64>() / shares.len() as f64
    );
}
