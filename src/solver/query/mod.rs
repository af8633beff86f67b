//! The route of one question to its answer, for rules that have no closed form.
//!
//! There are two routes. Where the xor rule holds, the heaps' nim-values decide everything, so a
//! query extends the table until it covers the heaps. In the other misère games it asks
//! [`Misere`], which decides by a quotient or by search.
//!
//! A query may run out of steps anywhere, and is then started again from the top. So each step is
//! either cheap to repeat, or keeps its place in [`Known`] or in the question's [`Progress`].

mod misere_route;
mod xor_route;

use super::{
    explanation::Explanation,
    good_moves::{Cursor, GoodCut, Proof},
    grundy::Sequence,
    misere::{Misere, Quotient, Schedule, Tame},
    xor_rule::{self, NimSum},
};
use crate::{
    budget::Meter,
    convention::Convention,
    error::SolveError,
    moves::Move,
    position::Position,
    rules::{Family, Rules},
};
use alloc::{boxed::Box, vec::Vec};
use core::mem;
use misere_route::{proof_by_quotient, search_for_good_cut};

/// No search ends on a heap of this size: even the longest code needs over 2^32 moves to use it up.
const BEYOND_ANY_SEARCH: u64 = 1 << 48;

/// All that a solver has proven.
#[derive(Clone, Debug, Default)]
pub(super) struct Known {
    pub(super) sequence: Sequence,
    pub(super) misere: Misere,
}

/// Where one question stands.
#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    /// The largest heap that does not cancel, kept because finding it takes a sort.
    largest_unpaired: Option<u64>,
    /// Whether the position is bad, once [`Misere`] has said so.
    is_bad: Option<bool>,
    schedule: Schedule,
    /// Moves on to the first good move.
    cursor: Cursor,
    /// Moves over all the options that a list of good moves needs searched, and what it has found.
    search_cursor: Cursor,
    good_cuts: Vec<GoodCut>,
    /// What an explanation has worked out for itself.
    own_misere: Option<Box<Misere>>,
    tame: Tame,
}

/// The start of a list of good moves. It borrows nothing, so it can outlive its query.
pub(super) struct Listing {
    pub(super) cursor: Cursor,
    /// All the good cuts, if they were found by search.
    pub(super) good_cuts: Vec<GoodCut>,
}

impl Known {
    /// The proof of `at`, for which a query has just returned a [`Listing`] with these `good_cuts`.
    pub(super) fn proof(&self, rules: &Rules, at: &Position, good_cuts: Vec<GoodCut>) -> Proof<'_> {
        if xor_rule::holds_for(rules) {
            let values = at.heaps().iter().map(|&size| self.sequence.value(size));
            return Proof::Values(&self.sequence, NimSum::new(rules.convention(), 0, values));
        }
        proof_by_quotient(&self.misere, at).unwrap_or(Proof::Search(good_cuts))
    }
}

/// One call's work on one question.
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
            return Ok(self.add_values(at, self.rules.convention(), 0)?.is_bad());
        }
        // The schedule serves one position at a time, and may have gone on to an option of this one.
        let is_bad = match self.progress.is_bad {
            Some(is_bad) => is_bad,
            None => self.misere.is_bad(self.rules, at, &mut self.progress.schedule, self.meter)?,
        };
        Ok(*self.progress.is_bad.insert(is_bad))
    }

    /// The first good move. The question's cursor is left on it.
    pub(super) fn first_good_move(&mut self, at: &Position) -> Result<Option<Move>, SolveError> {
        if xor_rule::holds_for(self.rules) {
            let sum = self.add_values(at, self.rules.convention(), 0)?;
            return self.first_move_by_values(at, sum);
        }
        if self.is_bad(at)? {
            return Ok(None);
        }
        let Self { rules, misere, progress: Progress { cursor, schedule, .. }, meter, .. } = self;
        if let Some(proof) = proof_by_quotient(misere, at) {
            return cursor.seek(rules, &proof, at.heaps(), meter);
        }
        cursor.seek_with(at.heaps(), meter, Some, |heap, from, meter| {
            search_for_good_cut(rules, misere, schedule, at, heap, from, meter)
        })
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

    /// Proves all that a list of the good moves needs. `None` if there is no good move.
    pub(super) fn list_good_moves(&mut self, at: &Position) -> Result<Option<Listing>, SolveError> {
        if self.is_bad(at)? {
            return Ok(None);
        }
        if xor_rule::holds_for(self.rules) {
            self.sequence.cover(self.rules, at.largest_heap(), self.meter)?;
        } else if !self.misere.quotient().covers(at.largest_heap()) {
            let good_cuts = self.search_for_all_good_cuts(at)?;
            return Ok(Some(Listing { cursor: Cursor::default(), good_cuts }));
        }
        let first = self.first_good_move(at)?;
        let cursor = mem::take(&mut self.progress.cursor);
        Ok(first.map(|_| Listing { cursor, good_cuts: Vec::new() }))
    }

    /// Explains `at` in words that do not depend on what earlier questions have proven.
    pub(super) fn explain(&mut self, at: &Position) -> Result<Explanation, SolveError> {
        if xor_rule::holds_for(self.rules) {
            return self.explain_by_values(at);
        } else if at.largest_heap() >= BEYOND_ANY_SEARCH {
            // Only the quotient of all heaps can decide this, and that is the same for everyone.
            return self.explain_misere_play(at);
        }
        // How far the quotient has grown decides both the route and the numbers of the elements.
        // So the explanation starts from nothing, as it would in a new solver.
        let Self { rules, sequence, progress, meter, .. } = self;
        let mut misere = progress.own_misere.take().unwrap_or_default();
        let explanation = meter.for_question(|meter| {
            Query { rules, sequence, misere: &mut misere, progress, meter }.explain_misere_play(at)
        });
        progress.own_misere = Some(misere);
        explanation
    }

    pub(super) fn misere_quotient(&mut self, up_to: u64) -> Result<Quotient, SolveError> {
        let Self { rules, sequence, misere, progress, meter } = self;
        if let Family::Subtraction(_) = rules.family() {
            sequence.cover(rules, up_to, meter)?;
            return progress.tame.quotient(sequence, up_to, meter);
        }
        misere.quotient_up_to(rules, up_to, &mut progress.schedule, meter)
    }
}
