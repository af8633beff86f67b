//! `Memo`: the public questions of the memoized search, each under the limits of one call.

use super::{
    arrays,
    context::{Progress, Search, Searchable, Tables},
    query,
    question::{Question, Scan},
    scored::Aim,
};
use crate::{
    budget::{Errand, Limits, Meter, Stop, Workspace},
    convention::Convention,
    engine::{Engine, Kept, MOST_WEIGHED, Prover},
    error::SolveError,
    game::{Game, key, owned_bytes},
    verdict::Verdict,
};
use alloc::vec::Vec;
use core::{fmt, hash::Hash};

/// The same answer as [`find_good_move`](crate::find_good_move), deciding each position once.
///
/// Time and memory grow with the number of positions, but the call stack [stays
/// small](Limits#stack). It has the default [`Limits`], which solve the textbook game at 2,000,000
/// coins, and it keeps nothing. To ask more than one question, to go on after an error or to set
/// limits, use a [`Memo`].
///
/// ```
/// # use nim_core::{Move, Position, Rules, find_good_move_memoized};
/// let rules = Rules::take_up_to(3)?.misere();
/// let good = find_good_move_memoized(&rules, &Position::single(10_000))?;
/// assert_eq!(good, Some(Move::new(0, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`Memo::find_good_move`].
pub fn find_good_move_memoized<G: Game>(
    game: &G,
    at: &G::Position,
) -> Result<Option<G::Move>, SolveError>
where
    G::Position: Eq + Hash,
{
    Memo::new(game).find_good_move(at)
}

/// A memoized search of any [`Game`] that ends, which keeps what it has learnt between calls.
///
/// It solves the [`parts`](Game::parts) of a position one by one, and keeps positions that have an
/// [`index`](Game::index) in an array. Where several moves answer a question, it returns the first
/// in the order of [`options`](Game::options).
///
/// ```
/// use nim_core::{Memo, Position, Rules};
///
/// let mut memo = Memo::new(Rules::take_up_to(3)?.misere());
/// assert!(memo.is_bad_position(&Position::single(1_001))?);
/// assert!(memo.is_bad_position(&Position::single(997))?); // already known
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// In a [scored game](Game#a-scored-game), ask for the [`verdict`](Self::verdict) or for moves.
/// Such a game has no nim-values, and only a [`Tablebase`](crate::Tablebase) tells how long it
/// lasts. On a large board the first good move can be far harder to prove than the verdict, as
/// every move before it must be shown to fail.
///
/// For a game loop, give it to an [`Opponent`](crate::Opponent), which has a move even where
/// nothing can be proven in time.
#[derive(Clone)]
pub struct Memo<G: Game> {
    game: G,
    workspace: MemoWorkspace<G::Position>,
}

type MemoWorkspace<P> = Workspace<Tables<P>, (Question, P), (Progress<P>, Scan<P>)>;

impl<G: Game> Memo<G> {
    /// A memo that knows nothing yet, with the default [`Limits`]. `game` may be a reference.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game, workspace: Workspace::new(Limits::default()) }
    }

    /// The same memo with these limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Sets the limits of later calls, and keeps what is known as long as it fits them.
    pub fn set_limits(&mut self, limits: Limits) {
        self.workspace.meter.limits = limits;
    }

    /// How many positions, or parts of positions, it has proven something about.
    #[must_use]
    pub fn positions_known(&self) -> usize {
        self.workspace.known.positions_known()
    }

    /// The game that this memo solves.
    #[must_use]
    pub const fn game(&self) -> &G {
        &self.game
    }
}

impl<G: Game> Memo<G>
where
    G::Position: Eq + Hash,
{
    /// The first move that wins. `Ok(None)` proves that the position is lost, or the game over.
    ///
    /// # Errors
    ///
    /// As for [`verdict`](Self::verdict), and [`SolveError::Tie`] if `at` is drawn.
    pub fn find_good_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        Ok(self.ask_move(Question::GoodMove, at)?.map(|(mv, _)| mv))
    }

    /// Whether the player to move loses against best play.
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    #[doc(alias = "P-position", alias = "N-position")]
    pub fn is_bad_position(&mut self, at: &G::Position) -> Result<bool, SolveError> {
        match self.verdict(at)? {
            Verdict::Draw => Err(SolveError::Tie),
            verdict => Ok(verdict == Verdict::Loss),
        }
    }

    /// Whether the player to move wins, draws or loses.
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfSteps`] or [`SolveError::OutOfMemory`] past the [`Limits`], and
    /// [`SolveError::Cycle`] if a line of play that it tries comes back to a position.
    pub fn verdict(&mut self, at: &G::Position) -> Result<Verdict, SolveError> {
        let known = match self.game.convention() {
            Convention::Normal => self.at_once(at, arrays::verdict_at_once::<true, G>),
            Convention::Misere => self.at_once(at, arrays::verdict_at_once::<false, G>),
        };
        if let Some(verdict) = known {
            return Ok(verdict);
        }
        self.ask(Question::Verdict, at, |search, scan| match search.progress.is_scored {
            true => Ok(search.best_aim(at.clone())?.map_or(Verdict::Loss, Aim::least)),
            false => scan.alternation.is_bad(search, at.clone()).map(Verdict::loss_if),
        })
    }

    /// The answer of [`is_bad_position`](Self::is_bad_position), if it needs no search.
    ///
    /// It is `Some` at least for every position that `is_bad_position` has answered, unless the
    /// memo has since had to [forget](Limits#four-promises) it. It is also `Some` for most
    /// positions that were decided on the way to some other answer, finished or not.
    ///
    /// ```
    /// # use nim_core::{Memo, Position, Rules};
    /// let (mut memo, five) = (Memo::new(Rules::take_up_to(3)?.misere()), Position::single(5));
    /// assert_eq!(memo.known_verdict(&five), None);
    /// memo.is_bad_position(&Position::single(13))?;
    /// assert_eq!(memo.known_verdict(&five), Some(true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn known_verdict(&self, at: &G::Position) -> Option<bool> {
        let verdict = query::known_verdict(&self.game, &self.workspace.known, at)?;
        (verdict != Verdict::Draw).then_some(verdict == Verdict::Loss)
    }

    /// Every move that wins. All options are decided before this returns.
    ///
    /// ```
    /// # use nim_core::{Memo, Position, Rules};
    /// assert_eq!(Memo::new(Rules::nim()).good_moves(&Position::new([3, 5, 7]))?.count(), 3);
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    ///
    /// Mirror images are different moves. To count them once, as a maker of puzzles must, count the
    /// [`canonical`](Game::canonical) positions that they leave:
    ///
    /// ```
    /// # use nim_core::{Game, Memo, Position, Rules};
    /// # use std::collections::HashSet;
    /// let (kayles, row) = (Rules::octal("0.77")?, Position::single(6));
    /// let good: Vec<_> = Memo::new(&kayles).good_moves(&row)?.collect();
    /// let options = kayles.options(row).filter(|(mv, _)| good.contains(mv));
    /// let distinct: HashSet<_> = options.map(|(_, next)| kayles.canonical(next)).collect();
    /// assert_eq!((good.len(), distinct.len()), (3, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn good_moves(
        &mut self,
        at: &G::Position,
    ) -> Result<impl Iterator<Item = G::Move> + use<G>, SolveError> {
        self.ask(Question::GoodMoves, at, |search, scan| {
            scan.kept_move(Question::GoodMoves, search, at)?;
            search.meter.fits(scan.good.len().saturating_mul(size_of::<G::Move>()))?;
            let mut moves = Vec::with_capacity(scan.good.len());
            let options = search.game.options(at.clone()).enumerate();
            let good = options.filter(|(index, _)| scan.good.binary_search(index).is_ok());
            moves.extend(good.take(scan.good.len()).map(|(_, (mv, _))| mv));
            Ok(moves.into_iter())
        })
    }

    /// A move to play: the first that keeps the verdict. `None` if the game is over.
    ///
    /// It neither hurries nor resists, and it can fail. For a game loop, use an
    /// [`Opponent`](crate::Opponent).
    ///
    /// # Errors
    ///
    /// As for [`verdict`](Self::verdict).
    pub fn choose_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        let kept = self.ask_move(Question::ChosenMove, at)?.map(|(mv, _)| mv);
        Ok(kept.or_else(|| self.game.referee_moves(at).next()))
    }

    /// How many moves are left if the winner hurries and the loser delays.
    ///
    /// It is 0 when the game is over. Otherwise it is 1 more than the least among the bad options
    /// if there are any, and else 1 more than the greatest among all options. This searches whole
    /// positions, as the parts of a position do not tell how long it lasts. It uses
    /// [`canonical`](Game::canonical) only if the game [keeps its game
    /// tree](Game::keeps_game_tree).
    ///
    /// ```
    /// # use nim_core::{Memo, Position, Rules};
    /// let mut memo = Memo::new(Rules::take_up_to(3)?.misere());
    /// assert_eq!(memo.remoteness(&Position::single(13))?, 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`verdict`](Self::verdict), and [`SolveError::Tie`] or [`SolveError::Scored`] if it
    /// meets a tie, a [`turn`](Game::turn) or a [winner by the score](Game::is_won).
    pub fn remoteness(&mut self, at: &G::Position) -> Result<u64, SolveError> {
        self.ask(Question::Remoteness, at, |search, _| {
            search.remoteness(&key(search.game, at.clone())).map(u64::from)
        })
    }

    /// The quickest win, or the longest resistance. It is the first move that lowers the
    /// [`remoteness`](Self::remoteness) by 1, or `None` if the game is over.
    ///
    /// It searches whole positions, and all their options, so it suits small games: three boards of
    /// Notakto, and not thirty. In larger ones use an [`Opponent`](crate::Opponent).
    ///
    /// ```
    /// # use nim_core::{Memo, Move, Position, Rules};
    /// let (mut memo, lost) = (Memo::new(Rules::nim()), Position::new([2, 5, 7]));
    /// assert_eq!(memo.best_move(&lost)?, Some(Move::new(1, 1)));
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    pub fn best_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        self.ask(Question::BestMove, at, |search, scan| {
            scan.first(search, at, |_, search, next| {
                let mut remoteness = |at| search.remoteness(&key(search.game, at));
                Ok(remoteness(at.clone())? == remoteness(next)? + 1)
            })
        })
    }

    /// The nim-value of `at`: the smallest number that is not the nim-value of an option.
    ///
    /// It is always the value in normal play, whatever the game's convention. Independent parts,
    /// even of different games, are together bad in normal play exactly when their values xor
    /// to 0.
    ///
    /// ```
    /// # use nim_core::{Memo, Position, Rules};
    /// let row = Memo::new(Rules::octal("0.77")?).nim_value(&Position::single(5))?;
    /// let heap = Memo::new(Rules::nim()).nim_value(&Position::single(4))?;
    /// assert_eq!(row ^ heap, 0); // side by side, they are lost for the player to move
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    #[doc(alias = "Sprague-Grundy", alias = "Grundy value", alias = "nimber", alias = "mex")]
    pub fn nim_value(&mut self, at: &G::Position) -> Result<u64, SolveError> {
        if let Some(value) = self.at_once(at, arrays::value_at_once) {
            return Ok(value.into());
        }
        self.ask(Question::NimValue, at, |search, _| search.nim_value(at.clone())).map(u64::from)
    }

    /// The size of the one Nim heap beside which `at` is bad in misère play, whatever the game's
    /// convention. So it is 0 exactly if `at` itself is bad in misère play.
    ///
    /// It is the smallest number that is not the misère nim-value of an option, but 1 when the game
    /// is over. Unlike nim-values, those of parts do not add up to that of the whole. It uses
    /// [`parts`](Game::parts) and [`canonical`](Game::canonical) only if the game
    /// [keeps its game tree](Game::keeps_game_tree).
    ///
    /// ```
    /// # use nim_core::{Memo, Position, Rules};
    /// let mut memo = Memo::new(Rules::nim());
    /// assert_eq!(memo.misere_nim_value(&Position::single(0))?, 1);
    /// assert_eq!(memo.misere_nim_value(&Position::single(1))?, 0);
    /// assert_eq!(memo.misere_nim_value(&Position::new([2, 2]))?, 0);
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    #[doc(alias = "misère Grundy value")]
    pub fn misere_nim_value(&mut self, at: &G::Position) -> Result<u64, SolveError> {
        self.ask(Question::MisereNimValue, at, |search, _| search.misere_value(at.clone()))
            .map(u64::from)
    }

    /// The first move to a position whose [nim-value](Self::nim_value) is `value`.
    ///
    /// There is one for every smaller value than that of `at`. This is how to play
    /// [a sum of different games](crate#sums-of-different-games).
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    pub fn move_to_value(
        &mut self,
        at: &G::Position,
        value: u64,
    ) -> Result<Option<G::Move>, SolveError> {
        // No value that a table can hold is as large as `u32::MAX`.
        let value = u32::try_from(value).unwrap_or(u32::MAX);
        self.ask(Question::MoveToValue(value), at, |search, scan| {
            scan.first(search, at, |_, search, next| search.has_nim_value(next, value))
        })
    }

    /// The answer that `read` gets from the arrays alone, with none of the bookkeeping of `ask`. It
    /// only reads tables that a game with a `turn` never fills.
    #[inline(always)]
    fn at_once<T>(
        &mut self,
        at: &G::Position,
        read: impl Fn(&G, &mut Tables<G::Position>, &G::Position, &mut Meter) -> Option<T>,
    ) -> Option<T> {
        let is_allowed = self.game.index(at).is_some() && self.workspace.is_idle();
        is_allowed
            .then(|| read(&self.game, &mut self.workspace.known, at, &mut self.workspace.meter))?
    }

    /// Asks a `question` for one move that keeps the verdict.
    fn ask_move(&mut self, asked: Question, at: &G::Position) -> Result<Kept<G::Move>, SolveError> {
        self.ask(asked, at, |search, scan| scan.kept_move(asked, search, at))
    }

    /// Works on a question for one call, under the limits.
    fn ask<T>(
        &mut self,
        question: Question,
        at: &G::Position,
        answer: impl Fn(&mut Search<'_, G>, &mut Scan<G::Position>) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        let (game, has_turn) = (&self.game, self.game.turn(at).is_some());
        if has_turn && !question.suits_scored_games() {
            return Err(SolveError::Scored);
        }
        self.workspace.ask(
            || (question, at.clone()),
            owned_bytes(game, at),
            |tables, (progress, scan), meter| loop {
                tables.is_scored |= has_turn;
                if tables.is_scored && question.suits_scored_games() && !progress.is_scored {
                    (*progress, *scan) = (Progress::scored(), Scan::default());
                }
                let may_start_again = question.suits_scored_games() && !progress.is_scored;
                match query::run(game, tables, progress, meter, |search| answer(search, scan)) {
                    Err(SolveError::Tie | SolveError::Scored) if may_start_again => {
                        tables.is_scored = true
                    }
                    result => return result,
                }
            },
        )
    }
}

impl<G: Game<Position: Eq + Hash>> Engine for Memo<G> {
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
        self.verdict(at)
    }

    fn choose_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        self.choose_move(at)
    }
}

impl<G: Searchable> Prover<G> for Memo<G> {
    const MAY_CIRCLE: bool = true;

    fn errand(&mut self) -> &mut Option<Errand> {
        &mut self.workspace.errand
    }

    fn prove(&mut self, at: &G::Position) -> Result<Kept<G::Move>, SolveError> {
        self.ask_move(Question::ProvenMove, at)
    }

    fn is_scored(&self) -> bool {
        self.workspace.known.is_scored
    }

    /// The parts may be endless, and no meter counts them here.
    fn recall(&self, at: &G::Position) -> (Option<Verdict>, u64) {
        let parts = self.game.parts(at.clone()).take(MOST_WEIGHED).count();
        let known = || query::known_verdict(&self.game, &self.workspace.known, at);
        ((parts < MOST_WEIGHED).then(known).flatten(), parts as u64)
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Memo<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo")
            .field("game", &self.game)
            .field("limits", &self.workspace.meter.limits)
            .field("positions", &self.positions_known())
            .finish_non_exhaustive()
    }
}
