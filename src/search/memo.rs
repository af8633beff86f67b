//! The recursion, memoized.

use super::{Facts, Measure, Path, Walk};
use crate::{
    budget::Footprint, budget::Limits, budget::Workspace, convention::Convention,
    error::SolveError, game::Game,
};
use alloc::vec::Vec;
use core::{fmt, hash::Hash};

/// The same answer as [`find_good_move`](crate::find_good_move), deciding each position once.
///
/// Time and memory grow with the number of positions, and the call stack does not grow at all.
/// It has the default [`Limits`], which solve the textbook game at 2,000,000 coins, and it keeps
/// nothing. To ask more than one question, to go on after an error or to set limits, use a
/// [`Memo`].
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

/// A memoized search of any [`Game`], which keeps what it has learnt between calls.
///
/// In normal play it solves the [`parts`](Game::parts) of a position one by one. Where several
/// moves answer a question, it returns the first in the order of [`options`](Game::options).
///
/// ```
/// use nim_core::{Memo, Position, Rules};
///
/// let mut memo = Memo::new(Rules::take_up_to(3)?.misere());
/// assert!(memo.is_bad_position(&Position::single(1_001))?);
/// assert!(memo.is_bad_position(&Position::single(997))?); // already known
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Memo<G: Game> {
    game: G,
    workspace: MemoWorkspace<G::Position>,
}

type MemoWorkspace<P> = Workspace<Tables<P>, (Question, P), Progress<P>>;

/// One table for each [`Measure`].
type Tables<P> = [Facts<P>; 3];

impl<P> Footprint for Tables<P> {
    fn bytes(&self) -> usize {
        self.iter().map(Facts::bytes).sum()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Value(Measure),
    IsBad,
    MoveTo(Measure, u32),
    GoodMoves,
    BestMove,
}

#[derive(Clone)]
struct Progress<P> {
    path: Path<P>,
    scan: Scan,
}

/// How far a question has got with the options of its position.
#[derive(Clone, Default)]
struct Scan {
    tried: usize,
    /// The places of the good ones.
    good: Vec<usize>,
    remoteness: Option<u32>,
}

impl<P> Default for Progress<P> {
    fn default() -> Self {
        Self { path: Path::default(), scan: Scan::default() }
    }
}

impl<P> Footprint for Progress<P> {
    fn bytes(&self) -> usize {
        self.path.bytes() + self.scan.good.bytes()
    }
}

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
        self.workspace.limits = limits;
    }

    /// How many positions, or parts of positions, it has proven something about.
    #[must_use]
    pub fn positions_known(&self) -> usize {
        self.workspace.known.iter().map(Facts::known).sum()
    }
}

impl<G: Game> Memo<G>
where
    G::Position: Eq + Hash,
{
    /// The first move that leaves a bad position. `Ok(None)` proves that there is none.
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfSteps`] or [`SolveError::OutOfMemory`] past the [`Limits`], and
    /// [`SolveError::Cycle`] if a line of play that it tries comes back to a position.
    pub fn find_good_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        self.move_to(at, self.measure_of_verdicts(), 0)
    }

    /// Whether the player to move loses against best play.
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    #[doc(alias = "P-position", alias = "N-position")]
    pub fn is_bad_position(&mut self, at: &G::Position) -> Result<bool, SolveError> {
        self.ask(Question::IsBad, self.measure_of_verdicts(), at, |walk, _| {
            walk.has_value(at.clone(), 0)
        })
    }

    /// Every move that leaves a bad position. All options are decided before this returns.
    ///
    /// ```
    /// # use nim_core::{Memo, Position, Rules};
    /// assert_eq!(Memo::new(Rules::nim()).good_moves(&Position::new([3, 5, 7]))?.count(), 3);
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn good_moves(
        &mut self,
        at: &G::Position,
    ) -> Result<impl Iterator<Item = G::Move> + use<G>, SolveError> {
        self.ask(
            Question::GoodMoves,
            self.measure_of_verdicts(),
            at,
            |walk, Scan { tried, good, .. }| {
                let game = walk.game;
                for (_, next) in game.options(at.clone()).skip(*tried) {
                    if walk.has_value(next, 0)? {
                        walk.meter.push(good, *tried)?;
                    }
                    *tried += 1;
                }
                // Only places are kept between calls, as a move need not be `Clone`.
                let mut moves = Vec::new();
                walk.meter.grow_to(&mut moves, good.len())?;
                let options = game.options(at.clone()).enumerate();
                let chosen = options.filter(|(place, _)| good.binary_search(place).is_ok());
                moves.extend(chosen.take(good.len()).map(|(_, (mv, _))| mv));
                Ok(moves.into_iter())
            },
        )
    }

    /// A move to play: the first good one, or else the first legal one. `None` if the game is over.
    ///
    /// It neither hurries nor resists. [`best_move`](Self::best_move) does, at a higher cost.
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn choose_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        Ok(self.find_good_move(at)?.or_else(|| self.game.referee_moves(at).next()))
    }

    /// How many moves are left if the winner hurries and the loser delays.
    ///
    /// It is 0 when the game is over. Otherwise it is 1 more than the least among the bad options
    /// if there are any, and else 1 more than the greatest among all options. This searches whole
    /// positions, as neither parts nor canonical forms tell how long a game lasts.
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
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn remoteness(&mut self, at: &G::Position) -> Result<u64, SolveError> {
        self.value(at, Measure::Remoteness).map(u64::from)
    }

    /// The move of a real opponent: the quickest win, or the longest resistance. It is the first
    /// move that lowers the [`remoteness`](Self::remoteness) by 1, or `None` if the game is over.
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
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn best_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        self.ask(Question::BestMove, Measure::Remoteness, at, |walk, scan| {
            let remoteness = scan.remoteness.map_or_else(|| walk.value(at.clone()), Ok)?;
            scan.remoteness = Some(remoteness);
            first_move_to(walk, at, scan, remoteness.saturating_sub(1))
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
    /// As for [`find_good_move`](Self::find_good_move).
    #[doc(alias = "Sprague-Grundy", alias = "Grundy value", alias = "nimber", alias = "mex")]
    pub fn nim_value(&mut self, at: &G::Position) -> Result<u64, SolveError> {
        self.value(at, Measure::NimValue).map(u64::from)
    }

    /// The first move to a position whose [nim-value](Self::nim_value) is `value`.
    ///
    /// There is one for every smaller value than that of `at`. This is how to play
    /// [a sum of different games](crate#sums-of-different-games).
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn move_to_value(
        &mut self,
        at: &G::Position,
        value: u64,
    ) -> Result<Option<G::Move>, SolveError> {
        // No value that a table can hold is as large as `u32::MAX`.
        self.move_to(at, Measure::NimValue, u32::try_from(value).unwrap_or(u32::MAX))
    }

    fn measure_of_verdicts(&self) -> Measure {
        match self.game.convention() {
            Convention::Normal => Measure::NimValue,
            Convention::Misere => Measure::MisereVerdict,
        }
    }

    fn value(&mut self, at: &G::Position, measure: Measure) -> Result<u32, SolveError> {
        self.ask(Question::Value(measure), measure, at, |walk, _| walk.value(at.clone()))
    }

    fn move_to(
        &mut self,
        at: &G::Position,
        measure: Measure,
        value: u32,
    ) -> Result<Option<G::Move>, SolveError> {
        let question = Question::MoveTo(measure, value);
        self.ask(question, measure, at, |walk, scan| first_move_to(walk, at, scan, value))
    }

    fn ask<T>(
        &mut self,
        question: Question,
        measure: Measure,
        at: &G::Position,
        work: impl Fn(&mut Walk<'_, G>, &mut Scan) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let game = &self.game;
        self.workspace.ask(
            || (question, at.clone()),
            game.allocated_bytes(at),
            |tables, Progress { path, scan }, meter| {
                let table = &mut tables[measure as usize];
                work(&mut Walk { game, measure, table, path, meter }, scan)
            },
        )
    }
}

/// The first move to a position of this value, among those that `scan` has not tried.
fn first_move_to<G: Game<Position: Eq + Hash>>(
    walk: &mut Walk<'_, G>,
    at: &G::Position,
    scan: &mut Scan,
    value: u32,
) -> Result<Option<G::Move>, SolveError> {
    let game = walk.game;
    for (mv, next) in game.options(at.clone()).skip(scan.tried) {
        if walk.has_value(next, value)? {
            return Ok(Some(mv));
        }
        scan.tried += 1;
    }
    Ok(None)
}

impl<G: Game + fmt::Debug> fmt::Debug for Memo<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo")
            .field("game", &self.game)
            .field("limits", &self.workspace.limits)
            .field("positions", &self.positions_known())
            .finish_non_exhaustive()
    }
}
