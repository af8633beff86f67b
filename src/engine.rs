//! What the three solvers have in common. Each implements it beside its own methods.

use crate::{
    budget::{Errand, Limits},
    error::SolveError,
    game::Game,
    verdict::Verdict,
};
use core::hash::Hash;
use fastrand::Rng;

/// The most options of one position that an opponent weighs. More give better traps and more
/// variety in wide games, and leave fewer steps for each.
pub(crate) const MOST_WEIGHED: usize = 256;

/// What a [`Solver`](crate::Solver), a [`Memo`](crate::Memo) and a [`Tablebase`](crate::Tablebase)
/// have in common. No other type can implement it.
///
/// An [`Opponent`](crate::Opponent) thinks with any of them, and so can your own code:
///
/// ```
/// use nim_core::{Engine, Game, Memo, Position, Rules, Solver, Tablebase, Verdict};
///
/// fn outlook<E: Engine>(engine: &mut E, at: &<E::Game as Game>::Position) -> &'static str {
///     engine.set_limits(engine.limits().with_steps(100_000));
///     match engine.verdict(at) {
///         Ok(Verdict::Win) => "You can win.",
///         Ok(Verdict::Draw) => "It is a draw.",
///         Ok(Verdict::Loss) => "You need luck.",
///         Err(_) => "It is too early to tell.",
///     }
/// }
///
/// let at = Position::new([3, 4, 5]);
/// assert_eq!(outlook(&mut Solver::new(Rules::nim()), &at), "You can win.");
/// assert_eq!(outlook(&mut Memo::new(Rules::nim()), &at), "You can win.");
/// assert_eq!(outlook(&mut Tablebase::new(Rules::nim()), &at), "You can win.");
/// ```
#[expect(private_bounds, reason = "that seals it, and keeps its methods out of the API")]
pub trait Engine: Prover<<Self as Engine>::Game> {
    /// The game that it solves.
    type Game: Game<Position: Eq + Hash>;

    /// The rules of that game.
    fn game(&self) -> &Self::Game;

    /// The limits of each call.
    fn limits(&self) -> Limits;

    /// Sets the limits of later calls, and keeps what is known as long as it fits them.
    fn set_limits(&mut self, limits: Limits);

    /// Whether the player to move wins, draws or loses.
    ///
    /// # Errors
    ///
    /// A [`SolveError`] past the [`Limits`], and from a `Memo` if play repeats.
    fn verdict(&mut self, at: &<Self::Game as Game>::Position) -> Result<Verdict, SolveError>;

    /// The first move that keeps the verdict, or from a `Tablebase` its
    /// [`best_move`](crate::Tablebase::best_move). `None` if the game is over.
    ///
    /// # Errors
    ///
    /// As for [`verdict`](Self::verdict).
    fn choose_move(
        &mut self,
        at: &<Self::Game as Game>::Position,
    ) -> Result<Option<<Self::Game as Game>::Move>, SolveError>;
}

/// A move that keeps a win or a draw, and which of the two that is. `None` if every move loses.
pub(crate) type Kept<Move> = Option<(Move, Verdict)>;

/// What an opponent needs of its engine beside the public methods.
pub(crate) trait Prover<G: Game> {
    /// Whether [`options`](Self::options) may be only a sample, as that of a `Solver`.
    const SAMPLES_OPTIONS: bool = false;
    /// Whether a player who makes only winning moves may go round in circles, as with a `Memo`.
    const MAY_CIRCLE: bool = false;

    /// The place for the [`Errand`] that its next question is to be.
    fn errand(&mut self) -> &mut Option<Errand>;

    /// Proves the verdict on a position that has a move.
    fn prove(&mut self, at: &G::Position) -> Result<Kept<G::Move>, SolveError>;

    /// The verdict if a table has it, and the look-ups that this took. It changes nothing.
    fn recall(&self, _at: &G::Position) -> (Option<Verdict>, u64) {
        (None, 0)
    }

    /// Whether it has found its game to be scored, where it takes long to give up a hopeless proof.
    fn is_scored(&self) -> bool {
        false
    }

    /// Whether it knows a quicker way from `at` than the option `next`, which keeps the verdict.
    fn is_detour(&self, _at: &G::Position, _next: &G::Position) -> bool {
        false
    }

    /// A good move that need not be the first, for a position whose sample of options holds none.
    fn any_good_move(&mut self, _at: &G::Position, _: Rng) -> Option<G::Move> {
        None
    }

    /// All options, or a random sample of more than [`MOST_WEIGHED`].
    fn options(game: &G, at: &G::Position, _: Rng) -> impl Iterator<Item = (G::Move, G::Position)> {
        game.options(at.clone())
    }
}
