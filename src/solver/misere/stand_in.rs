//! Phase 2: finding a sum of generators that may stand in for the next heap.
//!
//! Any sum that meets the three conditions of the [module](super) is right, so the order in which
//! they are tried matters only for speed:
//!
//! 1. The stand-in that the heap had in the last round.
//! 2. The sums that stand in for other heaps. The fewer distinct stand-ins there are, the fewer
//!    distinct options the generators have, and the cheaper phase 1 is.
//! 3. All other sums, shortest first, until they run out or have cost too much.

use super::{
    candidates::{Candidate, Candidates},
    generators::{Generators, Sum},
    monoid::Monoid,
    next_heap::NextHeap,
    quotient::Quotient,
};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    rules::Rules,
};

/// The search for the stand-ins of one heap after another, in one round.
#[derive(Clone, Debug)]
pub(super) struct StandInSearch {
    next_heap: NextHeap,
    /// A candidate for each of [`Generators::sums_in_use`], at the same index.
    in_use: List<Candidate>,
    /// The list of all sums, as far as any heap of this round has needed it.
    all_sums: Candidates,
    /// How many of `all_sums` the next heap has refused. After a stop, the search goes on from
    /// here.
    refused: usize,
    /// The ticks that the next heap has spent on extending `all_sums`.
    spent: u64,
}

impl StandInSearch {
    pub(super) fn new(
        generators: &Generators,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let next_heap = NextHeap::new(monoid, meter)?;
        let all_sums = Candidates::new(generators, monoid, meter)?;
        Ok(Self { next_heap, in_use: List::new(), all_sums, refused: 0, spent: 0 })
    }

    /// A stand-in for the first heap that `quotient` does not cover, or `None` if that heap must
    /// become a generator. The search gives up once it has spent more than `allowance` ticks on
    /// listing new sums.
    pub(super) fn find(
        &mut self,
        rules: &Rules,
        generators: &Generators,
        quotient: &Quotient,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<Sum>, SolveError> {
        let (heap, monoid) = (quotient.heap_count(), quotient.monoid());
        self.next_heap.find_options(rules, quotient, meter)?;
        if !rules.has_move(heap) {
            return Ok(Some(Sum::default()));
        } else if let Some(itself) = generators.of_size(heap) {
            return Ok(Some([itself].into()));
        }
        // Catch up with the sums that have come into use since the last call.
        for sum in &generators.sums_in_use()[self.in_use.len()..] {
            self.all_sums.candidate_for(sum, monoid, meter).store(&mut self.in_use, meter)?;
        }

        let earlier = generators.stand_in(heap).map(|index| &self.in_use[index]);
        // A heap below the largest generator may occur in a generator's options, and the monoid was
        // then calculated with its earlier stand-in. So it cannot change to another.
        let may_change = heap > generators.largest();
        for candidate in earlier.into_iter().chain(self.in_use.iter().filter(|_| may_change)) {
            if may_stand_in(candidate, &mut self.next_heap, monoid, meter)? {
                return Ok(Some(candidate.sum.clone()));
            }
        }
        if may_change { self.find_new_sum(monoid, allowance, meter) } else { Ok(None) }
    }

    /// The first of `all_sums` that may stand in. That list is extended whenever it runs out.
    fn find_new_sum(
        &mut self,
        monoid: &Monoid,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<Sum>, SolveError> {
        loop {
            while let Some(candidate) = self.all_sums.get(self.refused) {
                if may_stand_in(candidate, &mut self.next_heap, monoid, meter)? {
                    (self.refused, self.spent) = (0, 0);
                    return Ok(Some(candidate.sum.clone()));
                }
                self.refused += 1;
            }
            let before = meter.spent();
            if self.spent > allowance || !self.all_sums.extend(monoid, meter)? {
                return Ok(None);
            }
            self.spent += meter.spent() - before;
            meter.check()?;
        }
    }

    /// The ticks of its allowance that the search has spent on a heap for which it found nothing.
    pub(super) fn spent_in_vain(&self) -> u64 {
        self.spent
    }
}

/// The conditions (a), (b) and (c) of the [module](super), for a `heap` that has a move.
#[inline]
fn may_stand_in(
    sum: &Candidate,
    heap: &mut NextHeap,
    monoid: &Monoid,
    meter: &mut Meter,
) -> Result<bool, SolveError> {
    meter.spend(Work::Test, 1);
    Ok(!sum.options.is_empty()
        && sum.options.iter().all(|&option| heap.has_option(option))
        && !heap.clashes_with(sum.element, monoid, meter)?)
}
