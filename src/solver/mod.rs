//! Solving heap games by theory.
//!
//! A search decides one position after another. The theory looks at single heaps instead: it gives
//! each size of heap a number, and decides any position by combining the numbers of its heaps. A
//! question takes the first of these *routes* that its rules allow:
//!
//! | Rules | What decides a position | Where the numbers come from |
//! |---|---|---|
//! | one range of takes | the xor of the nim-values | a formula: `closed_form` |
//! | Lasker's Nim | the same | another formula: `lasker` |
//! | normal play, or any subtraction set | the same | a table, or that formula if all further takes change nothing: `grundy` |
//! | all others, in misère play | a product in the misère quotient, or else a search | `misere` |
//!
//! # Words
//!
//! A position is *bad* if the player to move loses, and a move is *good* if it leaves a bad
//! position. A *cut* is a move within one heap. It removes some coins, the *take*, and may divide
//! the *rest* into two *parts*, the first of which is its *split-off*. A split-off of 0 means no
//! split. Cuts are ordered by their take, and then by their split-off.
//!
//! A table or a quotient *covers* a heap if it can give that heap's number with no more work. It
//! covers heaps of every size once it has proven that the numbers repeat.
//!
//! # Reading order
//!
//! 1. `xor_rule`, `closed_form` and `lasker` are all of the first two routes, which `formula`
//!    joins. They need no memory and no limits, so [`Solver`], in this file, follows them at once.
//! 2. `query` follows the other two routes, within the limits that `budget` explains.
//! 3. `period` proves that a table repeats for ever, and `saltus` that it repeats with a rise.
//! 4. `good_moves` reads the moves off whatever gave the verdict, and `explanation` puts that in
//!    words.
//! 5. `grundy` and `misere` each start with an essay, and can be read in either order.

mod closed_form;
mod engine;
mod explanation;
mod formula;
mod good_moves;
mod grundy;
mod lasker;
mod misere;
mod period;
mod query;
mod saltus;
mod xor_rule;

pub use explanation::Explanation;
pub use misere::Quotient;
pub use period::Period;
pub use saltus::ArithmeticPeriod;

use crate::{
    budget::{Limits, Workspace},
    convention::Convention,
    error::SolveError,
    moves::Move,
    position::Position,
    rules::Rules,
};
use core::{fmt, iter};
use formula::Formula;
use good_moves::{Cursor, Proof};
use query::{Known, Listing, Progress, Query};

/// A perfect player for any [`Rules`], by theory wherever there is one.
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
/// | Nim, Lasker's Nim, or one range of takes | any size, by a closed form | the same |
/// | All takes but finitely many | any size once the [arithmetic period](Self::arithmetic_period) is proven; else about 10<sup>8</sup> coins divided by the number of forbidden takes, up to 10<sup>7</sup> | the same |
/// | Other subtraction sets | any size once a period is proven, which long takes that change no value do not delay; else about 10<sup>9</sup> coins divided by the number of takes, up to 10<sup>7</sup> | the same |
/// | Octal games | any size once the period is proven; else 10<sup>4</sup> to 10<sup>7</sup> coins | any size once the quotient is proven; else heaps up to a bound, typically 10 to 150 coins but up to 80,000, and by search a few that are some tens larger |
/// | Other endless octal codes | 10<sup>4</sup> coins | as for octal games; `0.[7]` gets heaps of 200 |
/// | Grundy's game | 10<sup>6</sup> coins | heaps of 28 coins, or one of 130 |
///
/// The 10<sup>4</sup> coins hold for codes of up to 1,000 digits, and the longest codes get half as
/// many. In normal play equal heaps cancel, so they need not be within reach for a verdict. A move
/// takes more steps than a verdict, as it reads the options of each size of heap up to the first
/// that has a good one. That matters with thousands of large heaps, or of digits.
///
/// | Octal codes | Solved at any size in normal play | In misère play |
/// |---|--:|--:|
/// | the 63 from `0.01` to `0.77` | 48 | 33 |
/// | the 511 from `0.001` to `0.777` | 317 | 193 |
///
/// Kayles is among them in both conventions. Dawson's Kayles, `0.07`, is not in misère play: it
/// gets any number of heaps of 33 coins, or one of 145, and the verdict on one of 150.
///
/// Periods and [misère quotients](Quotient) are worked out and proven at run time. Under any
/// limits, a table of nim-values ends below 2<sup>32</sup> heaps.
///
/// [`Limits`] says how to show progress, and how much stack a thread needs.
#[derive(Clone)]
pub struct Solver {
    rules: Rules,
    formula: Option<Formula>,
    workspace: Workspace<Known, (Question, Position), Progress>,
}

/// The method that was called. A later call with the same question and position is a retry, and
/// goes on with the work of the earlier one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    IsBad,
    GoodMove,
    GoodMoves,
    MoveTo(u64),
    Explain,
    NimValue,
    Quotient,
}

impl Solver {
    /// A solver with the default [`Limits`]. It does no work until it is asked.
    #[must_use]
    #[inline]
    pub fn new(rules: Rules) -> Self {
        Self { formula: Formula::of(&rules), rules, workspace: Workspace::new(Limits::default()) }
    }

    /// The rules that it plays by.
    ///
    /// ```
    /// # use nim_core::{Rules, Solver};
    /// assert_eq!(Solver::new(Rules::nim()).rules(), &Rules::nim());
    /// ```
    #[must_use]
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same solver with these limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Sets the limits of later calls, and keeps what is known as long as it fits them.
    pub fn set_limits(&mut self, limits: Limits) {
        self.workspace.meter.limits = limits;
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
    #[doc(alias = "P-position", alias = "N-position")]
    #[inline]
    pub fn is_bad_position(&mut self, at: &Position) -> Result<bool, SolveError> {
        match self.formula {
            Some(formula) => Ok(formula.add_values(at, self.rules.convention(), 0).is_bad()),
            None => self.ask(Question::IsBad, at, |query| query.is_bad(at)),
        }
    }

    /// The first move that leaves a bad position.
    ///
    /// `Ok(None)` proves that there is none: the position is lost, or the game is over.
    ///
    /// # Errors
    ///
    /// As for [`is_bad_position`](Self::is_bad_position). Equal heaps that cancel in the verdict
    /// need their values here if they come before the first good move.
    pub fn find_good_move(&mut self, at: &Position) -> Result<Option<Move>, SolveError> {
        let convention = self.rules.convention();
        match self.formula {
            Some(formula) => Ok(formula.first_good_move(at, formula.add_values(at, convention, 0))),
            None => self.ask(Question::GoodMove, at, |query| query.first_good_move(at)),
        }
    }

    /// Every good move, lazily and in [order](Move). A huge heap may have as many as it has coins.
    /// [`Memo::good_moves`](crate::Memo::good_moves) shows how to count them without mirror images.
    ///
    /// The proof is done, and the first move found, before this returns. The iterator is not held
    /// to the [`Limits`], but its work is bounded. Call the heaps that have been
    /// [worked out one by one](Self::heaps_solved) the table. For each heap that one `next` looks
    /// at, however large, it needs at most:
    ///
    /// | Rules | Work for one heap |
    /// |---|---|
    /// | Nim, or one range of takes | a few divisions |
    /// | Lasker's Nim | a few passes over the bits of its size |
    /// | Other subtraction sets | one pass over the table for each range of takes |
    /// | Octal codes, and Grundy's game | one pass over the table for each digit, or the one take |
    /// | The repeating digit of an endless code | seven more passes in normal play; in misère play, one for each coin of the heap |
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
    /// As for [`is_bad_position`](Self::is_bad_position). In a won position every heap must be
    /// within reach, even those that cancel.
    pub fn good_moves(
        &mut self,
        at: &Position,
    ) -> Result<impl Iterator<Item = Move> + use<'_>, SolveError> {
        // This is `None` if there is proven to be no good move.
        let mut list = match self.formula {
            Some(formula) => {
                let sum = formula.add_values(at, self.rules.convention(), 0);
                Some((Cursor::default(), Proof::Formula(formula, sum)))
            }
            None => {
                let listing =
                    self.ask(Question::GoodMoves, at, |query| query.list_good_moves(at))?;
                let (rules, known) = (&self.rules, &self.workspace.known);
                listing.map(|Listing { cursor, good_cuts }| {
                    (cursor, known.proof(rules, at, good_cuts))
                })
            }
        };
        let (rules, at) = (&self.rules, at.clone());
        Ok(iter::from_fn(move || {
            let (cursor, proof) = list.as_mut()?;
            cursor.next(rules, proof, at.heaps())
        }))
    }

    /// A move to play: the first good one, or else the first legal one. `None` if the game is over.
    ///
    /// It neither hurries nor resists, and it can fail. For a game loop, use an
    /// [`Opponent`](crate::Opponent).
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

    /// Why `at` is won or lost, by the route that decided it: a remainder, the xor of nim-values, a
    /// period, a product in the misère quotient, or a search.
    ///
    /// The text does not depend on earlier questions. To that end, a misère position that the xor
    /// rule does not decide may be solved anew, which takes as long as it would in a new solver.
    ///
    /// ```
    /// # use nim_core::{Position, Rules, Solver};
    /// let why = Solver::new(Rules::take_up_to(3)?.misere()).explain(&Position::single(12))?;
    /// assert!(why.to_string().ends_with("Take 3, leaving 9 = 2 × 4 + 1."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn explain(&mut self, at: &Position) -> Result<Explanation, SolveError> {
        match self.formula {
            Some(formula) => Ok(Explanation::by_formula(&self.rules, at, formula)),
            None => self.ask(Question::Explain, at, |query| query.explain(at)),
        }
    }

    /// The nim-value of one heap. It is always the value in normal play, whatever the convention.
    ///
    /// So it does not say who wins in misère play: 12 coins of the textbook game have the value 0,
    /// and are won. Ask [`is_bad_position`](Self::is_bad_position) or [`explain`](Self::explain).
    ///
    /// ```
    /// # use nim_core::{Rules, Solver};
    /// assert_eq!(Solver::new(Rules::octal("0.77")?).nim_value(u64::MAX)?, 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`is_bad_position`](Self::is_bad_position). In Lasker's Nim, the heap `u64::MAX`
    /// gives [`SolveError::ValueTooLarge`], though all other questions about it are answered.
    #[doc(alias = "Sprague-Grundy", alias = "Grundy value", alias = "nimber", alias = "mex")]
    pub fn nim_value(&mut self, heap: u64) -> Result<u64, SolveError> {
        if let Some(formula) = self.formula {
            return formula.value(heap).try_into().or(Err(SolveError::ValueTooLarge { heap }));
        } else if !self.workspace.known.sequence.covers(heap) {
            self.ask(Question::NimValue, &Position::single(heap), |query| {
                query.sequence.cover(query.rules, heap, query.meter)
            })?;
        }
        Ok(self.workspace.known.sequence.value(heap))
    }

    /// The first move after which the [nim-values](Self::nim_value) of all heaps xor to `value`.
    ///
    /// There is one for every smaller value than that of `at`. This is how to play
    /// [a sum of different games](crate#sums-of-different-games).
    ///
    /// ```
    /// # use nim_core::{Move, Position, Rules, Solver};
    /// let mv = Solver::new(Rules::nim()).move_to_value(&Position::single(6), 4)?;
    /// assert_eq!(mv, Some(Move::new(0, 2)));
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`find_good_move`](Self::find_good_move).
    pub fn move_to_value(&mut self, at: &Position, value: u64) -> Result<Option<Move>, SolveError> {
        let Some(formula) = self.formula else {
            return self.ask(Question::MoveTo(value), at, |query| query.move_to_value(at, value));
        };
        Ok(formula.first_good_move(at, formula.add_values(at, Convention::Normal, value)))
    }

    /// The proven [`Period`] of the [nim-values](Self::nim_value).
    ///
    /// `Ok(None)` means that there provably is none, as in Nim. The values may still have an
    /// [arithmetic period](Self::arithmetic_period).
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfSteps`] or [`SolveError::OutOfMemory`] if no proof is found within the
    /// [`Limits`]. [`SolveError::PeriodOutOfReach`] if no limits would do, as for Grundy's game and
    /// most endless codes.
    pub fn period(&mut self) -> Result<Option<Period>, SolveError> {
        // The values of such a game grow for ever, however hard their pattern is to find.
        if saltus::window(&self.rules).is_some() {
            return Ok(None);
        }
        let ArithmeticPeriod { start, length, saltus } = self.arithmetic_period()?;
        Ok((saltus == 0).then_some(Period { start, length }))
    }

    /// The proven [`ArithmeticPeriod`] of the [nim-values](Self::nim_value), by which they repeat
    /// with a rise, the saltus.
    ///
    /// Nim and Lasker's Nim have one, and so has every subtraction set that forbids only finitely
    /// many takes. An ordinary [period](Self::period) comes with a saltus of 0.
    ///
    /// The proof for such a set works out more than twice as many heaps as its longest forbidden
    /// take. But one range of takes needs none, and nor does a set that allows 1 and forbids one
    /// range, such as `all but {1e18}` or `take:1-3,1e9..`.
    ///
    /// ```
    /// # use nim_core::Solver;
    /// let period = Solver::new("Lasker's Nim".parse()?).arithmetic_period()?;
    /// assert_eq!((period.start, period.length, period.saltus), (1, 4, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`period`](Self::period).
    #[doc(alias = "saltus")]
    pub fn arithmetic_period(&mut self) -> Result<ArithmeticPeriod, SolveError> {
        match self.formula {
            Some(Formula::Range(form)) => form.arithmetic_period(),
            Some(Formula::Lasker) => Ok(lasker::PERIOD),
            // No table is long enough for the largest heap, so asking for it forces a proof.
            None => match self.nim_value(u64::MAX) {
                Ok(_) | Err(SolveError::HeapOutOfReach { .. }) => {
                    let period = self.workspace.known.sequence.arithmetic_period();
                    period.ok_or(SolveError::PeriodOutOfReach)
                }
                Err(error) => Err(error),
            },
        }
    }

    /// The misère [`Quotient`] of exactly the heaps `0..=up_to`, whatever the convention of the
    /// rules.
    ///
    /// With `u64::MAX` it proves one for all heaps. The result never depends on earlier questions.
    ///
    /// # Errors
    ///
    /// As for [`is_bad_position`](Self::is_bad_position), and [`SolveError::QuotientOutOfReach`]
    /// if no limits could hold it. Many quotients grow without end, as Nim's does, or are infinite
    /// from some heap on; ask for a lower bound then.
    pub fn misere_quotient(&mut self, up_to: u64) -> Result<Quotient, SolveError> {
        self.ask(Question::Quotient, &Position::single(up_to), |query| query.misere_quotient(up_to))
    }

    /// How many heaps, from 0 up, have been worked out one by one: a measure of progress.
    ///
    /// It is the larger count of those with a nim-value and those with an element of the misère
    /// quotient. Each stops growing once its period is proven. With a closed form, both stay 0.
    #[must_use]
    pub fn heaps_solved(&self) -> u64 {
        let Known { sequence, misere } = &self.workspace.known;
        misere.quotient().heap_count().max(sequence.len() as u64)
    }

    /// Does one call's `work` on a question, within the limits.
    ///
    /// It is not inlined, so that the closed forms do not pay for its stack frame.
    #[inline(never)]
    fn ask<T>(
        &mut self,
        question: Question,
        at: &Position,
        work: impl Fn(&mut Query<'_>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let rules = &self.rules;
        self.workspace.ask(
            || (question, at.clone()),
            size_of_val(at.heaps()),
            |Known { sequence, misere }, progress, meter| {
                work(&mut Query { rules, sequence, misere, progress, meter })
            },
        )
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", &self.rules)
            .field("limits", &self.workspace.meter.limits)
            .field("heaps_solved", &self.heaps_solved())
            .finish_non_exhaustive()
    }
}
