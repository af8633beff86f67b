//! `Opponent`: a computer player that always has a move.
//!
//! | File | Job |
//! |---|---|
//! | `context` | choosing one move by what the engine proves, within the steps of about one call |
//! | `traps` | choosing one in a lost position |
//! | `monte_carlo` | choosing one by random play, where nothing is proven |

mod context;
mod monte_carlo;
mod traps;

use crate::{engine::Engine, game::Game};
use context::Turn;
use core::hash::BuildHasher;
use fastrand::Rng;
use hashbrown::DefaultHashBuilder;

/// How well an [`Opponent`] plays.
///
/// With the feature `serde` it is stored as `"easy"`, `"medium"`, `"hard"` or `"perfect"`. These
/// also load with a capital or in capitals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "difficulty")]
// The names and the order of the variants are part of the stored form.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Level {
    /// One move in two is random.
    #[cfg_attr(feature = "serde", serde(alias = "Easy", alias = "EASY"))]
    Easy,
    /// One move in four is random.
    #[cfg_attr(feature = "serde", serde(alias = "Medium", alias = "MEDIUM"))]
    Medium,
    /// One move in ten is random.
    #[cfg_attr(feature = "serde", serde(alias = "Hard", alias = "HARD"))]
    Hard,
    /// It never throws away a win or a draw that its engine can prove.
    #[default]
    #[cfg_attr(feature = "serde", serde(alias = "Perfect", alias = "PERFECT"))]
    Perfect,
}

impl Level {
    const fn percent_of_random_moves(self) -> u8 {
        match self {
            Self::Easy => 50,
            Self::Medium => 25,
            Self::Hard => 10,
            Self::Perfect => 0,
        }
    }
}

/// A computer player, which has a legal move in every position and under any
/// [`Limits`](crate::Limits).
///
/// Its [`Engine`] is a [`Solver`](crate::Solver), a [`Memo`](crate::Memo) or a
/// [`Tablebase`](crate::Tablebase). Here is a game with a level, hints, undo and saves:
///
/// ```
/// # #[cfg(feature = "serde")] {
/// use nim_core::{GameState, History, Level, Opponent, Solver};
///
/// let mut game = History::new(GameState::default());
/// let solver = Solver::new(game.state().rules().clone());
/// let mut computer = Opponent::new(solver).with_level(Level::Hard);
///
/// for typed in ["0:1", "hint", "undo", "0:3", "save"] {
///     let at = game.state().position();
///     match typed {
///         "hint" => println!("{:?}", computer.engine_mut().find_good_move(at)?),
///         "undo" => _ = (game.undo(), game.undo()), // the reply, and your own move
///         "save" => println!("{}", serde_json::to_string(&game)?),
///         mv => game.play(mv.parse()?)?,
///     }
///     if game.state().turn() != game.start().turn() {
///         let Some(reply) = computer.choose(game.state().position()) else { break };
///         game.play(reply)?;
///     }
/// }
/// assert_eq!(game.moves().len(), 2);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # How it plays
///
/// Apart from the random moves of its [`Level`], it goes by what the engine proves:
///
/// | The position is | It plays |
/// |---|---|
/// | won | a move that wins at once, or else any good one; with a `Tablebase`, a quickest one |
/// | drawn | any move that keeps the draw |
/// | lost | a trap: the move that gives the other player most chances to err, now and later |
/// | not proven, whatever the error | a win or a draw that it can see, or else what does best in random games; it blocks a threat |
///
/// Among equal moves it picks at random. A `Memo` or a `Tablebase` can only read the
/// [`options`](Game::options) in order, so of a very long list it considers as many as its steps
/// allow. A `Solver` draws from all moves, however many there are. If play can repeat, use a
/// `Tablebase`: a `Memo` cannot tell which good move gets ahead, and may go round in circles first.
///
/// # A move within one frame
///
/// The engine's limits are also the opponent's. The proof may take the steps of a whole call, and a
/// move a quarter more in all, or 1,000 if that is more. Beside the engine's memory it may use a
/// quarter as much, or 1 MiB and a hundred positions if that is more.
///
/// These limits suit a frame of 16 ms in a release build. The memory matters too, as a large table
/// takes long to grow. Halve both if your game's own methods are costly.
///
/// ```
/// use nim_core::{Limits, Memo, Opponent, Position, Rules};
///
/// let frame = Limits::default().with_steps(100_000).with_memory(4 << 20);
/// let memo = Memo::new(Rules::grundys_game().misere()).with_limits(frame);
/// assert!(Opponent::new(memo).choose(&Position::single(500)).is_some());
/// ```
///
/// What the engine proves in one move serves later ones until its memory is full. It then forgets
/// all, as it does several times in a game like this one. An unfinished proof is dropped at once.
/// So if there is time before the game, solve its start through [`engine_mut`](Self::engine_mut)
/// with more steps, and with all the memory that it may keep.
#[derive(Clone, Debug)]
#[doc(alias = "AI", alias = "bot", alias = "computer")]
pub struct Opponent<E> {
    engine: E,
    level: Level,
    rng: Rng,
}

impl<E: Engine> Opponent<E> {
    /// A player at [`Level::Perfect`]. Its play differs from run to run where the platform lays
    /// memory out at random. On wasm it plays the same game at every start, so give it a seed there:
    ///
    /// ```
    /// # use nim_core::{Opponent, Rules, Solver};
    /// # let milliseconds_now = 1_700_000_000_000;
    /// let computer = Opponent::new(Solver::new(Rules::nim())).with_seed(milliseconds_now);
    /// ```
    #[must_use]
    pub fn new(engine: E) -> Self {
        let seed = DefaultHashBuilder::default().hash_one(0_u64);
        Self { engine, level: Level::Perfect, rng: Rng::with_seed(seed) }
    }

    /// The same player at this level.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The same player with this seed. The same seed and the same calls give the same moves, on one
    /// target and with one `Cargo.lock`. To replay a game elsewhere, save its moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), ..self }
    }

    /// A legal move from `at`, or `None` if the game is over.
    pub fn choose(&mut self, at: &<E::Game as Game>::Position) -> Option<<E::Game as Game>::Move> {
        let is_random = self.rng.u8(0..100) < self.level.percent_of_random_moves();
        let turn = Turn::new(&mut self.engine, &mut self.rng, at);
        if is_random { turn.random_move(at) } else { turn.best_move(at) }
    }

    /// The engine, for hints and for new limits. [`choose`](Self::choose) leaves its limits
    /// alone, and adds no unfinished question to yours.
    pub fn engine_mut(&mut self) -> &mut E {
        &mut self.engine
    }
}
