//! `Opponent`: a computer player that always has a move.
//!
//! `Opponent::choose_at` is a table of preferences, and each row has a file. Those that know no
//! proof only sort the moves, and `tactics` then takes the first that is no blunder.
//!
//! | File | Job |
//! |---|---|
//! | `allowance` | sharing out the work and the memory of one move |
//! | `context` | what all the following work with: the engine, chance, and samples of the options |
//! | `tactics` | avoiding moves that lose at once, or allow a win at once |
//! | `proof` | asking the engine |
//! | `traps` | sorting the moves of a lost position |
//! | `alpha_beta`, `transpositions` | sorting moves by the game's estimate |
//! | `monte_carlo` | sorting moves by random play |

mod allowance;
mod alpha_beta;
mod context;
mod monte_carlo;
mod proof;
mod tactics;
mod transpositions;
mod traps;

use crate::{engine::Engine, game::Game, verdict::Verdict};
use alloc::vec::Vec;
use context::{Among, Choices, Context, Move, Position};
use core::hash::BuildHasher;
use fastrand::Rng;
use hashbrown::DefaultHashBuilder;
use proof::Outlook;
use tactics::Safe;
use transpositions::Transpositions;

/// How well an [`Opponent`] plays.
///
/// Every level takes a win at once. From `Medium` up, a random move neither loses at once nor
/// allows a win at once, if another will do.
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
    /// It never throws away a win or a draw that its engine proves.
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
/// let you = game.state().turn();
///
/// for typed in ["0:1", "hint", "undo", "0:3", "save"] {
///     let at = game.state().position();
///     match typed {
///         "hint" => println!("{:?}", computer.hint(at)),
///         "undo" => while game.undo().is_some() && game.state().turn() != you {},
///         "save" => println!("{}", serde_json::to_string(&game)?),
///         mv => game.play(mv.parse()?)?,
///     }
///     while game.state().turn() != you {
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
/// Apart from the random moves of its [`Level`], it takes the first row that fits:
///
/// | The position | It plays |
/// |---|---|
/// | has a move that wins at once | that |
/// | has only one move, or only one that is no *blunder* | that, with no proof |
/// | is proven won | a good move; with a `Tablebase` a quickest one, and with a `Memo` the quickest that it sees |
/// | is proven drawn | a move that keeps the draw |
/// | has an [estimate](Game::estimate) | what does best in a look-ahead by alpha-beta |
/// | is proven lost | a trap: the move that gives the other player most chances to err |
/// | is not proven, whatever the error | what does best in random games |
///
/// A blunder loses at once or allows a win at once, and it makes none that it can avoid. Among
/// equal moves it picks at random. A `Memo` or a `Tablebase` can only read the
/// [`options`](Game::options) in order, so of a very long list it considers as many as its steps
/// allow. A `Solver` draws from all.
///
/// If play can repeat and the positions are few enough, use a `Tablebase`. Over a `Memo`, a win
/// that is too long to see may go round in circles and never be finished.
///
/// # A move within one frame
///
/// The engine's limits are also the opponent's, and the default ones take seconds where nothing can
/// be proven. The proof may take the steps that they allow one *call*, and all else a quarter more,
/// or 1,000 if that is more. In a game with an estimate, or one that a `Memo` has found to be
/// [scored](crate#terms), the proof gets the quarter and the guess a call or a little more. Finding
/// the block to a threat may take another call. A guess grows with the steps up to the default, so
/// it ends even under no limits. Beside the engine's memory it may use a quarter as much, or 1 MiB
/// and a hundred positions.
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
    transpositions: Transpositions,
}

impl<E: Engine> Opponent<E> {
    /// A player at [`Level::Perfect`]. Its play differs from run to run where the platform lays
    /// memory out at random. On wasm it plays the same game at every start, so give it a seed
    /// there:
    ///
    /// ```
    /// # use nim_core::{Opponent, Rules, Solver};
    /// # let milliseconds_now = 1_700_000_000_000;
    /// let computer = Opponent::new(Solver::new(Rules::nim())).with_seed(milliseconds_now);
    /// ```
    #[must_use]
    pub fn new(engine: E) -> Self {
        let rng = Rng::with_seed(DefaultHashBuilder::default().hash_one(0_u64));
        Self { engine, level: Level::Perfect, rng, transpositions: Transpositions::default() }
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
        let mut rng = self.rng.fork();
        self.choose_at(self.level, at, &mut rng)
    }

    /// What it would [choose](Self::choose) at [`Level::Perfect`], for whichever player is to move.
    pub fn hint(&mut self, at: &<E::Game as Game>::Position) -> Option<<E::Game as Game>::Move> {
        // A copy of the source of chance keeps hints from changing the random moves of a game.
        self.choose_at(Level::Perfect, at, &mut self.rng.clone().fork())
    }

    /// How well it plays.
    #[must_use]
    pub const fn level(&self) -> Level {
        self.level
    }

    /// Sets the level of later moves.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// The engine, with its game and its limits.
    #[must_use]
    pub const fn engine(&self) -> &E {
        &self.engine
    }

    /// The engine, for verdicts and for new limits. [`choose`](Self::choose) leaves its limits
    /// alone, and adds no unfinished question to yours.
    pub fn engine_mut(&mut self) -> &mut E {
        &mut self.engine
    }

    /// The preferences, in their order: a win at once, the only move, a proof, and a guess.
    fn choose_at(&mut self, level: Level, at: &Position<E>, rng: &mut Rng) -> Option<Move<E>> {
        let is_random = rng.u8(0..100) < level.percent_of_random_moves();
        let (cx, mut choices) = (&mut Context::new(&mut self.engine, rng, at), Vec::new());
        let is_whole = cx.sample(at, cx.fitting(at, 1), Among::WinsIfAny, &mut choices);
        cx.rng.shuffle(&mut choices);

        let is_careless = is_random && level == Level::Easy;
        // If one move wins at once, the sample holds only such moves.
        if choices.first()?.wins() || is_whole && choices.len() == 1 || is_careless {
            return choices.pop().map(|choice| choice.mv);
        }
        drop_losers(&mut choices);
        let (outlook, safe) = match cx.safe_moves(at) {
            Safe::Only(mv) => return Some(mv),
            safe if is_random => return Some(cx.first_safe(choices, safe)),
            Safe::None => {
                cx.allowance.skip_the_proof();
                (Outlook::Lost, Safe::None)
            }
            safe => (cx.prove(at, &mut choices), safe),
        };
        match outlook {
            Outlook::Holds(verdict, mv) => {
                cx.sort_proven(at, &mut choices, verdict);
                return cx.move_that_keeps(at, choices, verdict, mv);
            }
            Outlook::Lost if !cx.has_estimate => traps::sort(cx, &mut choices),
            _ => cx.guess(&mut self.transpositions, at, &mut choices),
        }
        Some(cx.first_safe(choices, safe))
    }
}

impl<E: Engine> Context<'_, E> {
    /// Sorts the `choices` by what no proof tells.
    fn guess(&mut self, table: &mut Transpositions, at: &Position<E>, choices: &mut Choices<E>) {
        drop_losers(choices);
        if self.has_estimate {
            alpha_beta::sort(self, table, at, choices);
        } else {
            monte_carlo::sort(self, choices);
        }
    }

    /// Sorts the `choices` of a position with a proven `verdict`, by half of the ticks. It presses
    /// for errors in a draw, and hurries in a win that might go round in circles.
    fn sort_proven(&mut self, at: &Position<E>, choices: &mut Choices<E>, verdict: Verdict) {
        // An old table would favour the same one of equally good moves in every game.
        let (held, table) = (self.allowance.ticks / 2, &mut Transpositions::default());
        self.allowance.ticks -= held;
        if verdict == Verdict::Draw {
            drop_losers(choices);
            // The guess must tell apart the moves that are all known to draw.
            choices.iter_mut().for_each(|choice| choice.verdict = None);
            self.guess(table, at, choices);
        } else if E::MAY_CIRCLE && !alpha_beta::sort(self, table, at, choices) {
            // With no win in sight, an estimate could lead round the same circle for ever.
            self.rng.shuffle(choices);
        }
        self.allowance.ticks += held;
    }
}

/// Drops the choices that are known to lose, unless all are.
fn drop_losers<E: Engine>(choices: &mut Choices<E>) {
    if choices.iter().any(|choice| choice.verdict != Some(Verdict::Loss)) {
        choices.retain(|choice| choice.verdict != Some(Verdict::Loss));
    }
}
