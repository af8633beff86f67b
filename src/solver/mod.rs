//! Solving heap games by theory. This file picks the route; each module is one piece of theory.

mod closed_form;
mod good_moves;
mod misere;
mod nim_sum;
mod period;
mod sequence;
mod splits;

pub use period::Period;

use crate::{
    convention::Convention,
    error::SolveError,
    limits::{Budget, Limits},
    moves::Move,
    position::Position,
    rules::{Family, Rules},
};
use alloc::vec::Vec;
use closed_form::ClosedForm;
use core::{fmt, iter};
use good_moves::{GoodMoves, Theory};
use misere::{Misere, Sum};
use nim_sum::NimSum;
use sequence::Sequence;

/// A perfect player for any [`Rules`], by theory instead of search.
///
/// It works out only what a question needs, and keeps that for the next one. So keep one solver
/// for a whole game.
///
/// ```
/// use nim_core::{Move, Position, Rules, Solver};
///
/// let mut solver = Solver::new(Rules::take_up_to(3)?.misere());
/// let heap = Position::single(1_000_000_000_000_000_000);
/// assert_eq!(solver.find_good_move(&heap)?, Some(Move::new(0, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # What it answers
///
/// Under the default [`Limits`], for any number of heaps unless it says otherwise:
///
/// | Rules | Normal play | Misère play |
/// |---|---|---|
/// | Nim, or one range of takes | any size, by a closed form | the same |
/// | Other subtraction sets | any size once the period is proven; else about 10<sup>9</sup> coins divided by the number of takes, up to 10<sup>7</sup> | the same |
/// | Octal games | any size once the period is proven; else 10<sup>4</sup> to 10<sup>7</sup> coins | any size once the quotient is proven; else heaps up to a bound, typically 10 to 150 coins, and by search a few that are some tens larger |
/// | Grundy's game | 10<sup>6</sup> coins | heaps of 20 coins, or one of 60 |
///
/// Of the 63 octal codes from `0.01` to `0.77`, it solves 48 at any size in normal play, and 33 in
/// misère play, Kayles among them. Dawson's Kayles, `0.07`, is not among the 33: it gets any
/// number of heaps of 30 coins, or one of 80.
///
/// A *misère quotient* does for misère play what nim-values do for normal play. Periods and
/// quotients are worked out and proven at run time. Under any limits, a table of nim-values ends
/// below 2<sup>32</sup> heaps, and a quotient must be proven by heap 600.
///
/// # Long work
///
/// A call that runs out of [steps](Limits) keeps its work, and the next call goes on from there.
/// That is how to show progress, or to cancel:
///
/// ```
/// use nim_core::{Limits, Rules, SolveError, Solver};
///
/// let slice = Limits::default().with_steps(10_000);
/// let mut solver = Solver::new(Rules::grundys_game()).with_limits(slice);
/// let value = loop {
///     match solver.nim_value(10_000) {
///         Err(SolveError::OutOfSteps { .. }) => println!("{} heaps", solver.heaps_solved()),
///         result => break result?,
///     }
/// };
/// assert_eq!(value, Solver::new(Rules::grundys_game()).nim_value(10_000)?);
/// # Ok::<(), SolveError>(())
/// ```
///
/// Such a loop needs an end of its own if the question may have no provable answer. Every call gets
/// ahead, with one exception: a misère search of more than 1,000 coins first retraces its line of
/// play, and needs enough steps for that.
#[derive(Clone)]
pub struct Solver {
    rules: Rules,
    limits: Limits,
    sequence: Sequence,
    misere: Misere,
}

/// How one position is decided.
enum Route<'a> {
    Theory(Theory<'a>),
    /// No theory covers the position yet, and a search has shown it to be bad.
    SearchedBad,
    /// A search has shown it to be won. Its options must be settled one at a time.
    SearchedWon(&'a mut Misere),
}

impl Solver {
    /// A solver with the default [`Limits`]. It does no work until it is asked.
    #[must_use]
    pub fn new(rules: Rules) -> Self {
        let (limits, sequence, misere) = Default::default();
        Self { rules, limits, sequence, misere }
    }

    /// Sets the limits, and keeps what is known.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether the player to move loses against best play.
    ///
    /// ```
    /// # use nim_core::{Position, Rules, Solver};
    /// let mut solver = Solver::new(Rules::nim().misere());
    /// assert!(solver.is_bad_position(&Position::new([1, 3, 5, 7]))?);
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfSteps`] or [`SolveError::OutOfMemory`] past the [`Limits`], and
    /// [`SolveError::HeapOutOfReach`] if no limits would do. The solver stays usable.
    pub fn is_bad_position(&mut self, at: &Position) -> Result<bool, SolveError> {
        Ok(match self.route(at, &mut Budget::new(self.limits))?.1 {
            Route::Theory(theory) => theory.is_bad(),
            Route::SearchedBad => true,
            Route::SearchedWon(_) => false,
        })
    }

    /// The first move that leaves a bad position.
    ///
    /// `Ok(None)` proves that there is none: the position is lost, or the game is over.
    ///
    /// # Errors
    ///
    /// As for [`is_bad_position`](Self::is_bad_position). Reading the move off a finished table
    /// cannot be resumed, so that part may always take the default number of steps.
    pub fn find_good_move(&mut self, at: &Position) -> Result<Option<Move>, SolveError> {
        let limits = self.limits;
        let mut budget = Budget::new(limits);
        match self.route(at, &mut budget)? {
            (rules, Route::Theory(theory)) => {
                GoodMoves::new(rules, theory).next(at, &mut Budget::at_least_default(limits))
            }
            (_, Route::SearchedBad) => Ok(None),
            (rules, Route::SearchedWon(misere)) => {
                Ok(misere.good_moves(rules, at, 1, &mut budget)?.pop())
            }
        }
    }

    /// Every good move, lazily and in [order](Move). A huge heap may have as many as it has coins.
    ///
    /// The proof is done before this returns. After that, the work for each move is bounded by the
    /// number of heaps and the length of the table, whatever the sizes of the heaps.
    ///
    /// ```
    /// # use nim_core::{Position, Rules, Solver};
    /// let mut solver = Solver::new(Rules::octal("0.77")?);
    /// let moves = solver.good_moves(&Position::single(u64::MAX))?;
    /// assert_eq!(moves.take(1_000).count(), 1_000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`is_bad_position`](Self::is_bad_position).
    pub fn good_moves(
        &mut self,
        at: &Position,
    ) -> Result<impl Iterator<Item = Move> + use<'_>, SolveError> {
        let mut budget = Budget::new(self.limits);
        let (mut by_theory, by_search) = match self.route(at, &mut budget)? {
            (rules, Route::Theory(theory)) => (Some(GoodMoves::new(rules, theory)), Vec::new()),
            (_, Route::SearchedBad) => (None, Vec::new()),
            (rules, Route::SearchedWon(misere)) => {
                (None, misere.good_moves(rules, at, usize::MAX, &mut budget)?)
            }
        };
        let (at, mut unlimited) = (at.clone(), Budget::new(Limits::unlimited()));
        let next = move || by_theory.as_mut()?.next(&at, &mut unlimited).ok()?;
        Ok(iter::from_fn(next).chain(by_search))
    }

    /// A move to play: the first good one, or else the first legal one. `None` if the game is over.
    ///
    /// In a lost position the first legal move takes as little from its heap as the rules allow,
    /// which leaves the opponent the most room to slip.
    ///
    /// ```
    /// # use nim_core::{GameState, Player, Solver};
    /// let mut game = GameState::default();
    /// let mut solver = Solver::new(game.rules().clone());
    /// while let Some(mv) = solver.choose_move(game.position())? {
    ///     game.play(mv)?;
    /// }
    /// assert_eq!(game.winner(), Some(Player::Second));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn choose_move(&mut self, at: &Position) -> Result<Option<Move>, SolveError> {
        Ok(self.find_good_move(at)?.or_else(|| self.rules.legal_moves(at).next()))
    }

    /// The nim-value of one heap. It is always the value in normal play, whatever the convention.
    ///
    /// ```
    /// # use nim_core::{Rules, Solver};
    /// assert_eq!(Solver::new(Rules::octal("0.77")?).nim_value(u64::MAX)?, 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`is_bad_position`](Self::is_bad_position).
    pub fn nim_value(&mut self, heap: u64) -> Result<u64, SolveError> {
        if let Some(form) = ClosedForm::of(&self.rules) {
            return Ok(form.value(heap));
        }
        if !self.sequence.covers(heap) {
            let mut budget = self.budget_for_sequence();
            self.sequence.cover(&self.rules, heap, &mut budget)?;
        }
        Ok(self.sequence.value(heap))
    }

    /// The proven [`Period`] of the [nim-values](Self::nim_value).
    ///
    /// `Ok(None)` means that there provably is none, as in Nim.
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfSteps`] or [`SolveError::OutOfMemory`] if no proof is found within the
    /// [`Limits`]. [`SolveError::PeriodOutOfReach`] if no limits would do, as for Grundy's game.
    pub fn period(&mut self) -> Result<Option<Period>, SolveError> {
        if let Some(form) = ClosedForm::of(&self.rules) {
            return form.period();
        }
        // Only a period reaches the largest heap.
        match self.nim_value(u64::MAX) {
            Err(SolveError::HeapOutOfReach { .. }) => Err(SolveError::PeriodOutOfReach),
            result => result.map(|_| self.sequence.period()),
        }
    }

    /// How many heaps, from 0 up, have been worked out one by one: a measure of progress.
    ///
    /// It stays 0 for rules that have a closed form, and stops growing once a period is proven.
    #[must_use]
    pub fn heaps_solved(&self) -> u64 {
        let bound = self.misere.quotient().bound();
        self.sequence.len().max(if bound == 0 { 0 } else { bound + 1 }) as u64
    }

    fn budget_for_sequence(&self) -> Budget {
        let mut budget = Budget::new(self.limits);
        budget.set_aside(self.misere.bytes());
        budget
    }

    fn route(
        &mut self,
        at: &Position,
        budget: &mut Budget,
    ) -> Result<(&Rules, Route<'_>), SolveError> {
        let Self { rules, sequence, misere, .. } = self;
        let (convention, heaps) = (rules.convention(), at.heaps().iter().copied());
        let route = if let Some(form) = ClosedForm::of(rules) {
            let sum = NimSum::new(convention, heaps.map(|size| form.value(size)));
            Route::Theory(Theory::ClosedForm(form, sum))
        } else if convention == Convention::Normal
            || matches!(rules.family(), Family::Subtraction(_))
        {
            sequence.cover(rules, at.largest_heap(), budget)?;
            let sum = NimSum::new(convention, heaps.map(|size| sequence.value(size)));
            Route::Theory(Theory::Sequence(sequence, sum))
        } else {
            budget.set_aside(sequence.bytes());
            let is_bad = misere.is_bad(rules, at, budget)?;
            if misere.quotient().covers(at.largest_heap()) {
                Route::Theory(Theory::Quotient(Sum::new(misere.quotient(), at)))
            } else if is_bad {
                Route::SearchedBad
            } else {
                Route::SearchedWon(misere)
            }
        };
        Ok((rules, route))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", &self.rules)
            .field("limits", &self.limits)
            .field("heaps_solved", &self.heaps_solved())
            .finish_non_exhaustive()
    }
}
