//! The route by the misère quotient or by search, for the games in which the xor rule fails.

use super::{Progress, Query};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    position::Position,
    rules::{Cut, Rules},
    solver::{
        explanation::Explanation,
        good_moves::{GoodCut, Proof},
        misere::{Misere, Product, Schedule},
    },
};
use alloc::vec::Vec;
use core::mem;

impl Query<'_> {
    /// The good cuts of each size of heap in `at`, in order.
    pub(super) fn search_for_all_good_cuts(
        &mut self,
        at: &Position,
    ) -> Result<Vec<GoodCut>, SolveError> {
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

    pub(super) fn explain_misere_play(&mut self, at: &Position) -> Result<Explanation, SolveError> {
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
pub(super) fn proof_by_quotient<'a>(misere: &'a Misere, at: &Position) -> Option<Proof<'a>> {
    let quotient = misere.quotient();
    quotient.covers(at.largest_heap()).then(|| Proof::Quotient(Product::new(quotient, at)))
}

/// The first good cut on one `heap` of `at`, from `from` on, by deciding the options in turn.
/// `from` moves on as they are decided.
pub(super) fn search_for_good_cut(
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
