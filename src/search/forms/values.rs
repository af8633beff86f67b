//! The misère nim-value of a sum: the size of the one Nim heap beside which it is bad.

use super::{
    moves::Moves,
    sum::{Sum, Term},
};
use crate::{
    budget::{Recursion, Stop},
    search::{
        context::{Goal, NOTHING_OWNED, Search, Searchable},
        couples,
    },
};
use alloc::vec::Vec;

impl<G: Searchable> Search<'_, G> {
    /// Like a couple in normal play, a verdict beside one heap skips most options. So small values
    /// are found by trying each heap in turn, and only large ones by the mex.
    pub(in crate::search) fn sum_misere_value(&mut self, sum: &Sum) -> Result<u32, Stop> {
        let mut smaller_heaps = Vec::new();
        for size in 0..couples::FIRST_FOR_THE_MEX {
            // The options of a Nim heap are all the smaller heaps.
            let heap = self.tables.forms.forms.make(smaller_heaps.clone(), self.meter)?;
            let mut terms: Vec<Term> = sum.iter().copied().chain([Term::of_form(heap)]).collect();
            let beside_heap = self.sum_of_terms(&mut terms)?;
            if self.sum_is_bad(&beside_heap)? {
                return Ok(size);
            }
            smaller_heaps.push(heap);
        }
        self.sum_mex(sum)
    }

    /// The misère nim-value is the mex of those of the options, but 1 when the game is over.
    pub(in crate::search) fn sum_mex(&mut self, sum: &Sum) -> Result<u32, Stop> {
        if let Some(known) = self.tables.forms.values.look_up(sum, self.meter) {
            return Ok(known);
        }
        let goal = || Goal::SumValue(sum.clone());
        let value = self.call(goal, |search, place| {
            let (game, moves) = (search.game, Moves::of(sum, &search.tables.forms));
            let (moves, mut scratch) = (|| moves.clone().list(game), Vec::new());
            let mex = search.mex(moves, NOTHING_OWNED, place, |search, mv| {
                let option = search.sum_after(sum, mv, &mut scratch, Self::new_term)?;
                search.sum_mex(&option)
            })?;
            Ok(mex.unwrap_or(1))
        })?;
        self.tables.forms.values.lease.grow(sum.allocated_bytes(), self.meter)?;
        self.tables.forms.values.insert(sum.clone(), value, self.meter)?;
        Ok(value)
    }
}
