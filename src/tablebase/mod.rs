//! `Tablebase`: whole games, which may repeat, solved by retrograde analysis.
//!
//! | File | Job |
//! |---|---|
//! | `slots` | finding the number of a position by its hash |
//! | `table` | numbering positions, and keeping what is proven about each |
//! | `parents` | the moves that lead into each position |
//! | `analysis` | exploring from one position, and working back from the ends |

mod analysis;
mod parents;
mod slots;
mod table;

use crate::{
    budget::{Errand, Limits, Workspace},
    engine::{Engine, Kept, Prover},
    error::SolveError,
    game::{Game, NextTurn, key, owned_bytes},
    verdict::Verdict,
};
use analysis::Analysis;
use core::{fmt, hash::Hash};
use table::{State, StateTable};

/// How best play ends for the player to move.
///
/// The number is the *remoteness*: how many moves both players make in all, if the winner hurries
/// and the loser delays. An extra turn counts as a move, and a player who is passed over makes
/// none. It is 0 when the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins after so many moves.
    Win(u64),
    /// The player to move loses after so many moves.
    Loss(u64),
    /// Neither player can force a win: play ends in a [tie](Game::is_tie), or goes on for ever.
    Draw,
}

impl Outcome {
    /// The outcome without its remoteness.
    #[must_use]
    pub const fn verdict(self) -> Verdict {
        match self {
            Self::Win(_) => Verdict::Win,
            Self::Loss(_) => Verdict::Loss,
            Self::Draw => Verdict::Draw,
        }
    }

    fn of(state: State) -> Self {
        match state.remoteness() {
            Some(moves) if state.verdict() == Verdict::Loss => Self::Loss(moves.into()),
            Some(moves) => Self::Win(moves.into()),
            None => Self::Draw,
        }
    }
}

/// A solver for any [`Game`], even one that can repeat a position, which also tells how long it
/// lasts.
///
/// It solves every position that can be reached from the one asked about, and keeps them all. A
/// question about one of those is a look-up, and any other question builds on them.
///
/// ```
/// use nim_core::{Game, Outcome, Tablebase};
///
/// /// A position is the cells of the player to move, and those of the other, with a bit for each.
/// struct TicTacToe;
///
/// fn has_line(cells: u16) -> bool {
///     [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124].iter().any(|it| it & !cells == 0)
/// }
///
/// impl Game for TicTacToe {
///     type Position = (u16, u16);
///     type Move = u16;
///
///     fn options(&self, (mine, theirs): (u16, u16)) -> impl Iterator<Item = (u16, (u16, u16))> {
///         let is_legal = move |cell: &u16| !has_line(theirs) && (mine | theirs) >> cell & 1 == 0;
///         (0..9).filter(is_legal).map(move |cell| (cell, (theirs, mine | 1 << cell)))
///     }
///
///     fn is_tie(&self, &(_, theirs): &(u16, u16)) -> bool {
///         !has_line(theirs)
///     }
/// }
///
/// let mut tablebase = Tablebase::new(TicTacToe);
/// assert_eq!(tablebase.outcome(&(0, 0))?, Outcome::Draw);
/// assert_eq!(tablebase.positions_known(), 5_478);
///
/// // Only the centre answers an opening in a corner. The edge beside it loses.
/// assert_eq!(tablebase.best_move(&(0, 0o001))?, Some(4));
/// assert_eq!(tablebase.outcome(&(0o001, 0o002))?, Outcome::Win(5));
/// # Ok::<(), nim_core::SolveError>(())
/// ```
///
/// The players may have different moves, if a position is seen from the player to move, as here, or
/// holds the turn. Endless play is a draw in both [conventions](Game::convention).
///
/// # Which games fit
///
/// The default [`Limits`] reach five million small positions with a few moves each, such as those
/// of Connect Four on 5 by 4 cells. If mirror images play alike, map them to one with
/// [`canonical`](Game::canonical), which is used only if the game [keeps its game
/// tree](Game::keeps_game_tree). [`parts`](Game::parts) is never used.
///
/// Nothing is proven until all that can be reached has been listed. So a position from which
/// endlessly many can be reached ends at the limits, even if it has a win in one move. If play
/// always ends, a [`Memo`](crate::Memo) needs far fewer positions.
#[derive(Clone)]
#[doc(alias = "retrograde analysis", alias = "loopy", alias = "endgame database")]
pub struct Tablebase<G: Game> {
    game: G,
    workspace: Workspace<StateTable<G::Position>, G::Position, Analysis<G::Position>>,
}

impl<G: Game> Tablebase<G> {
    /// A tablebase that knows nothing yet, with the default [`Limits`]. `game` may be a reference.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game, workspace: Workspace::new(Limits::default()) }
    }

    /// The same tablebase with these limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Sets the limits of later calls, and keeps what is known as long as it fits them.
    pub fn set_limits(&mut self, limits: Limits) {
        self.workspace.meter.limits = limits;
    }

    /// How many positions are solved. Those of an unfinished question do not count yet.
    #[must_use]
    pub fn positions_known(&self) -> usize {
        self.workspace.known.len()
    }

    /// Every solved position with its outcome, in no particular order.
    ///
    /// If the game [keeps its game tree](Game::keeps_game_tree), positions that play alike are
    /// listed by their [`canonical`](Game::canonical) one.
    pub fn positions(&self) -> impl Iterator<Item = (&G::Position, Outcome)> {
        self.workspace.known.iter().map(|(at, state)| (at, Outcome::of(state)))
    }

    /// The game that this tablebase solves.
    #[must_use]
    pub const fn game(&self) -> &G {
        &self.game
    }
}

impl<G: Game<Position: Eq + Hash>> Tablebase<G> {
    /// Whether the player to move wins, loses or draws, and how soon.
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfSteps`] or [`SolveError::OutOfMemory`] past the [`Limits`].
    pub fn outcome(&mut self, at: &G::Position) -> Result<Outcome, SolveError> {
        self.ask(at, |game, solve| solve(&key(game, at.clone())).map(Outcome::of))
    }

    /// The quickest win, the longest resistance, or a move that keeps the draw. `None` if the game
    /// is over.
    ///
    /// It is the first move in the order of [`options`](Game::options) that keeps the verdict and,
    /// unless that is a draw, lowers the remoteness by 1.
    ///
    /// # Errors
    ///
    /// As for [`outcome`](Self::outcome).
    pub fn best_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        Ok(self.first_best(at)?.map(|(mv, _)| mv))
    }

    /// The [best move](Self::best_move), with the verdict that it keeps.
    fn first_best(&mut self, at: &G::Position) -> Result<Option<(G::Move, Verdict)>, SolveError> {
        self.ask(at, |game, solve| {
            let state = solve(&key(game, at.clone()))?;
            let wanted = (state.verdict(), state.remoteness().map(|it| it.saturating_sub(1)));
            // A `canonical` may miss that two positions play alike, so the options of `at` need not
            // have been solved with those of its key.
            for (mv, next) in game.options(at.clone()) {
                let (turn, left) = (NextTurn::of(game, at, &next), solve(&key(game, next))?);
                if (turn.for_mover(left.verdict()), left.remoteness()) == wanted {
                    return Ok(Some((mv, state.verdict())));
                }
            }
            Ok(None)
        })
    }

    /// Works for one call on a `question` about `at`, which is given a function that solves a key.
    fn ask<T>(
        &mut self,
        at: &G::Position,
        question: impl Fn(&G, &mut Solve<'_, G::Position>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let game = &self.game;
        self.workspace.ask(
            || key(game, at.clone()),
            owned_bytes(game, at),
            |solved, analysis, meter| {
                question(game, &mut |key| analysis.solve(game, key, solved, meter))
            },
        )
    }
}

type Solve<'a, P> = dyn FnMut(&P) -> Result<State, SolveError> + 'a;

impl<G: Game<Position: Eq + Hash>> Engine for Tablebase<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.game
    }

    fn limits(&self) -> Limits {
        self.workspace.meter.limits
    }

    fn set_limits(&mut self, limits: Limits) {
        self.set_limits(limits);
    }

    fn verdict(&mut self, at: &G::Position) -> Result<Verdict, SolveError> {
        self.outcome(at).map(Outcome::verdict)
    }

    fn choose_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        self.best_move(at)
    }
}

impl<G: Game<Position: Eq + Hash>> Prover<G> for Tablebase<G> {
    fn errand(&mut self) -> &mut Option<Errand> {
        &mut self.workspace.errand
    }

    fn prove(&mut self, at: &G::Position) -> Result<Kept<G::Move>, SolveError> {
        Ok(self.first_best(at)?.filter(|&(_, verdict)| verdict != Verdict::Loss))
    }

    fn is_detour(&self, at: &G::Position, next: &G::Position) -> bool {
        let known = |at: &G::Position| self.workspace.known.get(&key(&self.game, at.clone()));
        let [before, after] = [at, next].map(|at| known(at)?.remoteness());
        before.is_some() && after.map(|moves| moves + 1) != before
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Tablebase<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("game", &self.game)
            .field("limits", &self.workspace.meter.limits)
            .field("positions", &self.positions_known())
            .finish_non_exhaustive()
    }
}
