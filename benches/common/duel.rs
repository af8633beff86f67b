//! Whole games between two players, each of which is a function from a position to its move.

#![allow(dead_code, reason = "each benchmark uses a part")]

use fastrand::Rng;
use nim_core::{Game, GameState, Move, Position, Rules, Solver};
use std::collections::HashMap;

/// A game that lasts longer counts as a tie.
const LONGEST_GAME: u32 = 500;

/// How many games the first of two players has won, tied and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub won: u32,
    pub tied: u32,
    pub lost: u32,
}

/// Plays so many `games` from `start`. In game `n`, `one` begins if `begins(n)`.
pub fn duel<G: Game<Move: PartialEq>>(
    (game, start): (&G, &G::Position),
    games: u32,
    begins: impl Fn(u32) -> bool,
    mut one: impl FnMut(&G::Position) -> Option<G::Move>,
    mut other: impl FnMut(&G::Position) -> Option<G::Move>,
) -> Score {
    let mut score = Score::default();
    for number in 0..games {
        let mut state = GameState::of(game, start.clone());
        let ones = if begins(number) { state.turn() } else { !state.turn() };
        for _ in 0..LONGEST_GAME {
            if state.is_over() {
                break;
            }
            let at = state.position();
            let mv = if state.turn() == ones { one(at) } else { other(at) };
            state.play(mv.expect("a game that is not over has a move")).expect("a legal move");
        }
        *match state.winner() {
            Some(winner) if winner == ones => &mut score.won,
            Some(_) => &mut score.lost,
            None => &mut score.tied,
        } += 1;
    }
    score
}

pub fn in_turns(game: u32) -> bool {
    game % 2 == 0
}

pub fn random_move<G: Game>(game: &G, at: &G::Position, rng: &mut Rng) -> Option<G::Move> {
    rng.choice(Vec::from_iter(game.referee_moves(at)))
}

/// The chance that `player` wins from `start`, against one who moves at random one time in three
/// and else makes the first good move.
///
/// It is worked out over all lines of play, which is far more exact than playing games. Only the
/// moves of `player` are sampled, so many `draws` in each lost position.
pub fn chance_to_win(
    (rules, start): (&Rules, &Position),
    draws: usize,
    player: impl FnMut(&Position) -> Option<Move>,
) -> f64 {
    let solver = Solver::new(rules.clone());
    Chances { rules, solver, draws, player, known: HashMap::new() }.of_the_player(start.clone())
}

struct Chances<'a, F> {
    rules: &'a Rules,
    solver: Solver,
    draws: usize,
    player: F,
    known: HashMap<Position, f64>,
}

impl<F: FnMut(&Position) -> Option<Move>> Chances<'_, F> {
    fn of_the_player(&mut self, at: Position) -> f64 {
        if !self.solver.is_bad_position(&at).unwrap() {
            return 1.0;
        } else if let Some(&known) = self.known.get(&at) {
            return known;
        }
        let moves = Vec::from_iter((0..self.draws).filter_map(|_| (self.player)(&at)));
        let chances = moves.iter().map(|&mv| self.after(self.rules.apply(&at, mv).unwrap()));
        let chance = chances.sum::<f64>() / self.draws as f64;
        self.known.insert(at, chance);
        chance
    }

    /// The player's chance if the other is to move, and can win.
    fn after(&mut self, at: Position) -> f64 {
        let Some(good) = self.solver.find_good_move(&at).unwrap() else { return 0.0 };
        let rules = self.rules;
        let all = Vec::from_iter(rules.options(at.clone()).map(|(_, it)| self.of_the_player(it)));
        let at_random = all.iter().sum::<f64>() / all.len() as f64;
        (at_random + 2.0 * self.of_the_player(rules.apply(&at, good).unwrap())) / 3.0
    }
}
