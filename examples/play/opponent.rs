//! The computer as a player.

use clap::ValueEnum;
use fastrand::Rng;
use nim_core::{GameState, Limits, Memo, Move, Player, Rules, SolveError, Solver};

/// A random move is one of the first so many, as a large heap has too many to list.
const MOST_MOVES_LISTED: usize = 10_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Level {
    /// One move in two is random
    Easy,
    /// One move in four is random
    Medium,
    /// One move in ten is random
    Hard,
    /// It never errs
    Perfect,
}

impl Level {
    fn chance_of_a_random_move(self) -> f64 {
        match self {
            Self::Easy => 0.5,
            Self::Medium => 0.25,
            Self::Hard => 0.1,
            Self::Perfect => 0.0,
        }
    }
}

pub struct Opponent {
    pub player: Player,
    level: Level,
    rng: Rng,
    /// It knows how long a game lasts, where a short search can tell.
    memo: Memo<Rules>,
}

impl Opponent {
    pub fn new(rules: &Rules, player: Player, level: Level, seed: Option<u64>) -> Self {
        let short_search = Limits::default().with_steps(3_000_000).with_memory(64 << 20);
        let memo = Memo::new(rules.clone()).with_limits(short_search);
        Self { player, level, rng: seed.map_or_else(Rng::new, Rng::with_seed), memo }
    }

    pub fn is_perfect(&self) -> bool {
        self.level == Level::Perfect
    }

    /// Unless it errs, the computer hurries when it wins and resists when it loses. Where that
    /// takes too long a search, any good move of the `solver` will do.
    pub fn choose(
        &mut self,
        game: &GameState,
        solver: &mut Solver,
    ) -> Result<Option<Move>, SolveError> {
        if self.rng.f64() < self.level.chance_of_a_random_move() {
            return Ok(self.rng.choice(Vec::from_iter(game.legal_moves().take(MOST_MOVES_LISTED))));
        }
        self.memo.best_move(game.position()).or_else(|_| solver.choose_move(game.position()))
    }
}
