//! The route of one question to its answer, for rules that have no closed form.
//!
//! There are two routes. Where the xor rule holds, the heaps' nim-values decide everything, so a
//! query extends the table until it covers the heaps. In the other misère games it asks
//! [`Misere`], which decides by a quotient or by search.
//!
//! A query may run out of steps anywhere, and is then started again from the top. So each step is
//! either cheap to repeat, or keeps its place in [`Known`] or in the question's [`Progress`].

use super::{
    explanation::Explanation,
    good_moves::{Cursor, GoodCut, Proof},
    grundy::Sequence,
    misere::{Misere, Product, Quotient, Schedule, Tame},
    xor_rule::XorRule,
};
use crate::{
    budget::{Meter, Work},
    convention::Convention,
    error::SolveError,
    moves::Move,
    position::Position,
    rules::{Cut, Family, Rules},
};
use alloc::{boxed::Box, vec::Vec};
use core::mem;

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
        if XorRule::holds_for(rules) {
            let values = at.heaps().iter().map(|&size| self.sequence.value(size));
            return Proof::Values(&self.sequence, XorRule::new(rules.convention(), 0, values));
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
        if XorRule::holds_for(self.rules) {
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
        if XorRule::holds_for(self.rules) {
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
        if XorRule::holds_for(self.rules) {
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
        if XorRule::holds_for(self.rules) {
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

    /// Adds up the nim-values of the heaps and an `extra` one.
    fn add_values(
        &mut self,
        at: &Position,
        convention: Convention,
        extra: u64,
    ) -> Result<XorRule, SolveError> {
        if !self.sequence.covers(at.largest_heap()) {
            let needed = self.largest_needed(at, convention)?;
            self.sequence.cover(self.rules, needed, self.meter)?;
        }
        // The heaps that are still not covered come in pairs, which cancel.
        let covered = at.heaps().iter().filter(|&&size| self.sequence.covers(size));
        Ok(XorRule::new(convention, extra, covered.map(|&size| self.sequence.value(size))))
    }

    /// The largest heap whose value a verdict needs. In normal play equal heaps cancel, so it is
    /// the largest that occurs an odd number of times.
    fn largest_needed(&mut self, at: &Position, convention: Convention) -> Result<u64, SolveError> {
        if convention == Convention::Misere || at.heaps().len() == 1 {
            return Ok(at.largest_heap());
        } else if let Some(size) = self.progress.largest_unpaired {
            return Ok(size);
        }
        let size = match self.meter.fits(size_of_val(at.heaps())) {
            Ok(()) => {
                self.meter.spend(Work::Test, at.heaps().len());
                let sorted = at.clone().sorted(|_| true);
                let unpaired = sorted.heaps().chunk_by(u64::eq).rfind(|equal| equal.len() % 2 == 1);
                unpaired.map_or(0, |equal| equal[0])
            }
            Err(error) if self.meter.may_start_afresh => return Err(error),
            // There is no room to sort the heaps, but there may be room for all their values.
            Err(_) => at.largest_heap(),
        };
        Ok(*self.progress.largest_unpaired.insert(size))
    }

    /// The first good move by the xor rule. Heaps that cancelled in `sum` get their values only
    /// when the cursor comes to them, as an earlier heap may have a good move.
    fn first_move_by_values(
        &mut self,
        at: &Position,
        sum: XorRule,
    ) -> Result<Option<Move>, SolveError> {
        let Self { rules, sequence, progress: Progress { cursor, .. }, meter, .. } = self;
        if sum.is_bad() {
            return Ok(None);
        }
        while let Some(&size) = at.heaps().get(cursor.heap()) {
            sequence.cover(rules, size, meter)?;
            let ahead = at.heaps()[cursor.heap()..].iter();
            let end = cursor.heap() + ahead.take_while(|&&size| sequence.covers(size)).count();
            let proof = Proof::Values(sequence, sum);
            if let Some(found) = cursor.seek(rules, &proof, &at.heaps()[..end], meter)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The good cuts of each size of heap in `at`, in order.
    fn search_for_all_good_cuts(&mut self, at: &Position) -> Result<Vec<GoodCut>, SolveError> {
        let Self { rules, misere, progress, meter, .. } = self;
        let Progress { search_cursor, good_cuts, schedule, .. } = progress;
        // The cursor is never told of a good cut, so it passes over every later heap of that size.
        search_cursor.seek_with(at.heaps(), meter, Some, |heap, from, meter| {
            while let Some(cut) =
                search_for_good_cut(rules, misere, schedule, at, heap, from, meter)?
            {
                let good_cut = GoodCut { size: at.heaps()[heap], cut };
                meter.for_question(|meter| meter.push(good_cuts, good_cut))?;
                *from = cut.successor();
            }
            Ok(None)
        })?;
        good_cuts.sort_unstable();
        Ok(mem::take(good_cuts))
    }

    fn explain_by_values(&mut self, at: &Position) -> Result<Explanation, SolveError> {
        let convention = self.rules.convention();
        let needed = self.largest_needed(at, convention)?;
        let sum = self.add_values(at, convention, 0)?;
        let good_move = self.first_move_by_values(at, sum)?;
        // Only the values that every solver must have worked out are shown.
        let looked_at = &at.heaps()[..good_move.map_or(0, |mv| mv.heap() + 1)];
        let largest_shown = looked_at.iter().copied().fold(needed, u64::max);
        Ok(Explanation::by_values(self.rules, at, good_move, self.sequence, sum, largest_shown))
    }

    fn explain_misere_play(&mut self, at: &Position) -> Result<Explanation, SolveError> {
        self.progress.schedule.favour_the_quotient();
        let (is_bad, good_move) = (self.is_bad(at)?, self.first_good_move(at)?);
        let quotient = self.misere.quotient();
        Ok(if quotient.covers(at.largest_heap()) {
            Explanation::by_quotient(self.rules, at, good_move, quotient)
        } else {
            Explanation::by_search(self.rules, at, good_move, is_bad)
        })
    }
}

/// The proof of `at` by the misère quotient, if that covers all its heaps.
fn proof_by_quotient<'a>(misere: &'a Misere, at: &Position) -> Option<Proof<'a>> {
    let quotient = misere.quotient();
    quotient.covers(at.largest_heap()).then(|| Proof::Quotient(Product::new(quotient, at)))
}

/// The first good cut on one `heap` of `at`, from `from` on, by deciding the options in turn.
/// `from` moves on as they are decided.
fn search_for_good_cut(
    rules: &Rules,
    misere: &mut Misere,
    schedule: &mut Schedule,
    at: &Position,
    heap: usize,
    from: &mut Cut,
    meter: &mut Meter,
) -> Result<Option<Cut>, SolveError> {
    while let Some(cut) = rules.cut_from(at.heaps()[heap], *from) {
        meter.check()?;
        let is_good = misere.is_bad(rules, &at.after(cut.on(heap)), schedule, meter)?;
        // Each option is a new copy of the position.
        meter.spend(Work::Lookup, 1);
        meter.spend(Work::Test, at.heaps().len());
        if is_good {
            return Ok(Some(cut));
        }
        *from = cut.successor();
    }
    Ok(None)
}
