//! The recursion, memoized.

use super::{answers::Answers, walk};
use crate::{
    error::SolveError,
    game::Game,
    limits::{Budget, Limits},
};
use core::{fmt, hash::Hash};

/// The same answer as [`find_good_move`](crate::find_good_move), deciding each position once.
///
/// Time and memory grow with the number of positions, and the call stack does not grow at all.
/// Under the default [`Limits`] it solves the textbook game at 2,000,000 coins. To ask more than
/// one question, or to set limits, use a [`Memo`].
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
/// It keeps its answers when a call runs out of steps. When memory runs out it forgets them,
/// to make room for the next question.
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
    limits: Limits,
    verdicts: Answers<G::Position>,
    nim_values: Answers<G::Position>,
}

impl<G: Game> Memo<G> {
    /// A memo that knows nothing yet, with the default [`Limits`]. `game` may be a reference.
    #[must_use]
    pub fn new(game: G) -> Self {
        let (verdicts, nim_values) = Default::default();
        Self { game, limits: Limits::default(), verdicts, nim_values }
    }

    /// Sets the limits, and keeps what is known.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    fn budget_beside(&self, other_table: &Answers<G::Position>) -> Budget {
        let mut budget = Budget::new(self.limits);
        budget.set_aside(other_table.bytes());
        budget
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
        let mut budget = self.budget_beside(&self.nim_values);
        for (mv, next) in self.game.options(at.clone()) {
            if walk::is_bad(&self.game, next, &mut self.verdicts, &mut budget)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Whether the player to move loses against best play.
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn is_bad_position(&mut self, at: &G::Position) -> Result<bool, SolveError> {
        let mut budget = self.budget_beside(&self.nim_values);
        walk::is_bad(&self.game, at.clone(), &mut self.verdicts, &mut budget)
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
    pub fn nim_value(&mut self, at: &G::Position) -> Result<u64, SolveError> {
        let mut budget = self.budget_beside(&self.verdicts);
        walk::nim_value(&self.game, at.clone(), &mut self.nim_values, &mut budget)
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Memo<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo")
            .field("game", &self.game)
            .field("limits", &self.limits)
            .field("positions", &(self.verdicts.len() + self.nim_values.len()))
            .finish_non_exhaustive()
    }
}
