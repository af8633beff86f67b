//! One call's work on one question that no closed form answers at once.
//!
//! This file chooses between two routes. Where the xor rule holds, `xor_route` extends the table of
//! nim-values until it covers the heaps. In the other misère games `misere_route` asks [`Misere`],
//! which decides by a quotient or by search.
//!
//! [`budget`](crate::budget) says how a query stops at the limits, and goes on in a retry.

mod misere_route;
mod xor_route;

use super::{
    explanation::Explanation,
    good_moves::{Cursor, GoodCut, Proof},
    grundy::Sequence,
    misere::{Misere, Quotient, Schedule, Tame},
    saltus,
    xor_rule::{self, NimSum},
};
use crate::{
    budget::{Boxed, List, Meter},
    convention::Convention,
    error::SolveError,
    moves::Move,
    position::Position,
    rules::{Family, Rules},
    verdict::Verdict,
};

use core::mem;
use misere_route::proof_by_quotient;

/// All that a solver has proven.
#[derive(Clone, Debug, Default)]
pub(super) struct Known {
    /// The nim-values of the heaps.
    pub(super) sequence: Sequence,
    /// The misère quotient so far, and the verdicts that searches have found.
    pub(super) misere: Misere,
}

/// Where one question stands. Each kind of question uses only a few of the fields.
#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    /// No move before this place is good.
    cursor: Cursor,
    /// On the xor route, the largest size that an odd number of heaps have. Finding it takes a
    /// sort.
    largest_unpaired: Option<u64>,
    /// On the misère route, the verdict on the position that was asked about.
    verdict: Option<Verdict>,
    /// The work of [`Misere`] on that position, or later on one of its options. Each verdict clears
    /// its searches, and until then it must be asked about the same position.
    schedule: Schedule,
    /// If all the good moves must be found by search, how far that has got and what it has found.
    search_cursor: Cursor,
    good_cuts: List<GoodCut>,
    /// The quotient and searches of an explanation, which may not use those that are [`Known`].
    own_misere: Option<Boxed<Misere>>,
    /// The unfinished quotient of a subtraction game. Such a game is *tame*: it plays like misère
    /// Nim, so its quotient follows from its nim-values.
    tame: Tame,
}

/// What a query hands to the iterator of `Solver::good_moves`. The iterator needs a [`Proof`] too,
/// but that borrows from [`Known`], so [`Known::proof`] makes it after the query has ended.
pub(super) struct Listing {
    /// It is on the first good move, or before it.
    pub(super) cursor: Cursor,
    /// All the good cuts, if they were found by search.
    pub(super) good_cuts: List<GoodCut>,
}

impl Known {
    /// The proof of `at`, for which a query has just returned a [`Listing`] with these `good_cuts`.
    pub(super) fn proof(
        &self,
        rules: &Rules,
        at: &Position,
        good_cuts: List<GoodCut>,
    ) -> Proof<'_> {
        if xor_rule::holds_for(rules) {
            let values = at.heaps().iter().map(|&size| self.sequence.value(size));
            return Proof::Values(&self.sequence, NimSum::new(rules.convention(), 0, values));
        }
        proof_by_quotient(&self.misere, at).unwrap_or(Proof::Search(good_cuts))
    }
}

/// All that one call works with.
pub(super) struct Query<'a> {
    pub(super) rules: &'a Rules,
    pub(super) sequence: &'a mut Sequence,
    pub(super) misere: &'a mut Misere,
    pub(super) progress: &'a mut Progress,
    pub(super) meter: &'a mut Meter,
}

impl Query<'_> {
    pub(super) fn is_bad(&mut self, at: &Position) -> Result<bool, SolveError> {
        if xor_rule::holds_for(self.rules) {
            Ok(self.add_values(at, self.rules.convention(), 0)?.is_bad())
        } else {
            self.is_bad_in_misere_play(at)
        }
    }

    /// The first good move. The question's cursor is left on it.
    pub(super) fn first_good_move(&mut self, at: &Position) -> Result<Option<Move>, SolveError> {
        if xor_rule::holds_for(self.rules) {
            let sum = self.add_values(at, self.rules.convention(), 0)?;
            self.first_move_by_values(at, sum)
        } else {
            self.first_move_in_misere_play(at)
        }
    }

    /// A move to a `value` is a good move beside a Nim heap of that size, in normal play.
    pub(super) fn move_to_value(
        &mut self,
        at: &Position,
        value: u64,
    ) -> Result<Option<Move>, SolveError> {
        let sum = self.add_values(at, Convention::Normal, value)?;
        self.first_move_by_values(at, sum)
    }

    /// Proves so much that listing the good moves needs no more table and no more search, as the
    /// iterator has no way to report an error. `None` if there is no good move.
    pub(super) fn list_good_moves(&mut self, at: &Position) -> Result<Option<Listing>, SolveError> {
        if self.is_bad(at)? {
            return Ok(None);
        }
        if xor_rule::holds_for(self.rules) {
            // The verdict may have done without the values of heaps that cancel.
            self.sequence.cover(self.rules, at.largest_heap(), self.meter)?;
        } else if !self.misere.quotient().covers(at.largest_heap()) {
            let good_cuts = self.search_for_all_good_cuts(at)?;
            return Ok(Some(Listing { cursor: Cursor::default(), good_cuts }));
        }
        let first = self.first_good_move(at)?;
        let cursor = mem::take(&mut self.progress.cursor);
        Ok(first.map(|_| Listing { cursor, good_cuts: List::new() }))
    }

    /// Explains `at` in words that do not depend on what earlier questions have proven.
    pub(super) fn explain(&mut self, at: &Position) -> Result<Explanation, SolveError> {
        if xor_rule::holds_for(self.rules) {
            self.explain_by_values(at)
        } else {
            self.explain_misere_play(at)
        }
    }

    pub(super) fn misere_quotient(&mut self, up_to: u64) -> Result<Quotient, SolveError> {
        let Self { rules, sequence, misere, progress, meter } = self;
        if let Family::Subtraction(takes) = rules.family() {
            // Past the window, a quotient would have to list each heap, so to prove a rise would
            // be work in vain. Only one range of takes gives runs of heaps that share an entry.
            let window = saltus::window(rules).filter(|_| takes.ranges().len() > 1);
            if window.is_some_and(|window| up_to > window.max(u32::MAX.into())) {
                return Err(SolveError::HeapOutOfReach { heap: up_to });
            }
            sequence.cover(rules, up_to, meter)?;
            return progress.tame.quotient(sequence, up_to, meter);
        }
        misere.quotient_up_to(rules, up_to, &mut progress.schedule, meter)
    }
}
