//! The route by the misère quotient or by search, for the games in which the xor rule fails.

use super::{Progress, Query};
use crate::{
    budget::{Boxed, List, Meter, Work},
    error::SolveError,
    moves::Move,
    position::Position,
    rules::{Cut, Rules},
    solver::{
        explanation::Explanation,
        good_moves::{GoodCut, Proof},
        misere::{Misere, Product, Schedule},
    },
    verdict::Verdict,
};
use core::mem;

/// The schedule starts no search on a heap of this size, unless the limits allow hundreds of
/// gigabytes: no code lists a take of 2^16 coins, so it would need room for a line of 2^32 moves.
const BEYOND_ANY_SEARCH: u64 = 1 << 48;

impl Query<'_> {
    pub(super) fn is_bad_in_misere_play(&mut self, at: &Position) -> Result<bool, SolveError> {
        // A schedule holds the work on one position. After this verdict it goes on to the options,
        // so a retry that asked about `at` again would spoil the work on them.
        let Self { rules, misere, progress: Progress { verdict, schedule, .. }, meter, .. } = self;
        if verdict.is_none() {
            *verdict = Some(Verdict::loss_if(misere.is_bad(rules, at, schedule, meter)?));
        }
        Ok(*verdict == Some(Verdict::Loss))
    }

    pub(super) fn first_move_in_misere_play(
        &mut self,
        at: &Position,
    ) -> Result<Option<Move>, SolveError> {
        if self.is_bad_in_misere_play(at)? {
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

    /// The good cuts of each size of heap in `at`, in order.
    pub(super) fn search_for_all_good_cuts(
        &mut self,
        at: &Position,
    ) -> Result<List<GoodCut>, SolveError> {
        let Self { rules, misere, progress, meter, .. } = self;
        let Progress { search_cursor, good_cuts, schedule, .. } = progress;
        // Heaps of one size have the same good cuts. The closure stores them and tells the cursor
        // that it found none, which makes the cursor go on and skip all later heaps of that size.
        search_cursor.seek_with(at.heaps(), meter, Some, |heap, from, meter| {
            while let Some(cut) =
                search_for_good_cut(rules, misere, schedule, at, heap, from, meter)?
            {
                let good_cut = GoodCut { size: at.heaps()[heap], cut };
                good_cuts.push(good_cut, meter)?;
                *from = cut.successor();
            }
            Ok(None)
        })?;
        good_cuts.sort_unstable();
        Ok(mem::take(good_cuts))
    }

    pub(super) fn explain_misere_play(&mut self, at: &Position) -> Result<Explanation, SolveError> {
        if at.largest_heap() >= BEYOND_ANY_SEARCH {
            // Only the quotient of all heaps can decide this, and that is the same in every solver.
            return self.explain_by_what_is_known(at);
        }
        // How far the quotient has grown decides whether it or a search gives the verdict, and how
        // its elements are numbered. So the explanation starts from nothing, as in a new solver.
        let Self { rules, sequence, progress, meter, .. } = self;
        let mut own = progress.own_misere.take();
        let misere = Boxed::or_default(&mut own, meter)?;
        let explanation =
            Query { rules, sequence, misere, progress, meter }.explain_by_what_is_known(at);
        progress.own_misere = own;
        explanation
    }

    fn explain_by_what_is_known(&mut self, at: &Position) -> Result<Explanation, SolveError> {
        // This only makes the better explanation likelier. Either one is right.
        self.progress.schedule.favour_the_quotient();
        let (is_bad, good_move) =
            (self.is_bad_in_misere_play(at)?, self.first_move_in_misere_play(at)?);
        let quotient = self.misere.quotient();
        Ok(if quotient.covers(at.largest_heap()) {
            Explanation::by_quotient(self.rules, at, good_move, quotient)
        } else {
            Explanation::by_search(self.rules, at, good_move, is_bad)
        })
    }
}

/// The proof of `at` by the misère quotient, if that covers all its heaps.
pub(super) fn proof_by_quotient<'a>(misere: &'a Misere, at: &Position) -> Option<Proof<'a>> {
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
