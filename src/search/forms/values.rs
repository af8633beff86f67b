//! The misère nim-value of a sum: the size of the one Nim heap beside which it is bad.

use super::{
    moves::{self, Moves},
    reduce,
    sum::{Sum, Term},
    verdicts,
};
use crate::{
    budget::{Recursion, Stop},
    search::{
        context::{Goal, NOTHING_OWNED, Search, Searchable},
        couples, options,
    },
};
use alloc::vec::Vec;

/// Like a couple in normal play, a verdict beside one heap skips most options. So small values are
/// found by trying each heap in turn, and only large ones by the mex.
pub(in crate::search) fn misere_value<G: Searchable>(
    search: &mut Search<'_, G>,
    sum: &Sum,
) -> Result<u32, Stop> {
    let mut smaller_heaps = Vec::new();
    for size in 0..couples::FIRST_FOR_THE_MEX {
        // The options of a Nim heap are all the smaller heaps.
        let heap = search.tables.forms.forms.make(smaller_heaps.clone(), search.meter)?;
        let mut terms: Vec<Term> = sum.iter().copied().chain([Term::of_form(heap)]).collect();
        let beside_heap = reduce::sum_of_terms(search, &mut terms)?;
        if verdicts::is_bad(search, &beside_heap)? {
            return Ok(size);
        }
        smaller_heaps.push(heap);
    }
    by_mex(search, sum)
}

/// The misère nim-value is the mex of those of the options, but 1 when the game is over.
pub(in crate::search) fn by_mex<G: Searchable>(
    search: &mut Search<'_, G>,
    sum: &Sum,
) -> Result<u32, Stop> {
    if let Some(known) = search.tables.forms.values.look_up(sum, search.meter) {
        return Ok(known);
    }
    let value = search.call(
        || Goal::SumValue(sum.clone()),
        |search, place| {
            let (game, moves) = (search.game, Moves::of(sum, &search.tables.forms));
            let (moves, mut scratch) = (|| moves.clone().list(game), Vec::new());
            let mex = options::mex(search, moves, NOTHING_OWNED, place, |search, mv| {
                let option = moves::after(search, sum, mv, &mut scratch, reduce::new_term)?;
                by_mex(search, &option)
            })?;
            Ok(mex.unwrap_or(1))
        },
    )?;
    search.tables.forms.values.lease.grow(sum.allocated_bytes(), search.meter)?;
    search.tables.forms.values.insert(sum.clone(), value, search.meter)?;
    Ok(value)
}
