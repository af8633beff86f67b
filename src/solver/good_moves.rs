//! Reading the good moves off what has been proven.

use super::{
    closed_form::ClosedForm, misere::Sum, nim_sum::NimSum, period::Period, sequence::Sequence,
    splits::first_winning_split,
};
use crate::{
    error::SolveError,
    limits::Budget,
    moves::Move,
    position::Position,
    rules::{Cut, Rules},
};
use hashbrown::HashSet;

const TICKS_PER_TAKE: usize = 32;

/// Proven facts that decide one position, and every position a move away from it.
pub(super) enum Theory<'a> {
    ClosedForm(ClosedForm, NimSum),
    Sequence(&'a Sequence, NimSum),
    Quotient(Sum<'a>),
}

impl Theory<'_> {
    pub(super) fn is_bad(&self) -> bool {
        match self {
            Self::ClosedForm(_, sum) | Self::Sequence(_, sum) => sum.is_bad(),
            Self::Quotient(sum) => sum.is_bad(),
        }
    }

    /// The first good cut after `after` on a heap of `size`.
    fn next_cut(&self, rules: &Rules, size: u64, after: Cut, budget: &mut Budget) -> Option<Cut> {
        let mut takes_tried = 0;
        let cut = match self {
            Self::ClosedForm(form, sum) => {
                let take = form.next_take(size, after.take, sum.target(form.value(size)))?;
                Some(Cut { take, split_off: 0 })
            }
            Self::Sequence(sequence, sum) => {
                let target = sum.target(sequence.value(size));
                let pick_rest = |rest| {
                    takes_tried += 1;
                    sequence.value(rest) == target
                };
                rules.next_cut(size, after, pick_rest, |rest, from| {
                    sequence.first_split_to(target, rules, rest, from, budget)
                })
            }
            Self::Quotient(sum) => {
                let wins = sum.is_bad_after_replacing(size);
                let pick_rest = |rest| {
                    takes_tried += 1;
                    wins(rest, 0)
                };
                rules.next_cut(size, after, pick_rest, |rest, from| {
                    first_winning_split(rules, rest, from, sum.period(), budget, &wins)
                })
            }
        };
        budget.spend(takes_tried * TICKS_PER_TAKE);
        cut
    }

    /// A key shared by heaps of which all or none have a good move, if it is worth keeping.
    fn kind_of_heap(&self, rules: &Rules, size: u64) -> Option<u64> {
        let period = match self {
            Self::ClosedForm(..) => return None,
            Self::Sequence(sequence, _) => sequence.period(),
            Self::Quotient(sum) => sum.period(),
        };
        // From here on, the options of a heap repeat as its value does.
        Some(period.map_or(size, |Period { start, length }| {
            Period { start: 2 * (start + 1 + length) + rules.largest_take(), length }.fold(size)
        }))
    }
}

/// A place in the list of the good moves of one position.
pub(super) struct GoodMoves<'a> {
    rules: &'a Rules,
    theory: Theory<'a>,
    heap: usize,
    last: Cut,
    /// The kinds of heap that have no good move, so that many equal heaps are searched once.
    fruitless: HashSet<u64>,
}

impl<'a> GoodMoves<'a> {
    pub(super) fn new(rules: &'a Rules, theory: Theory<'a>) -> Self {
        let heap = if theory.is_bad() { usize::MAX } else { 0 };
        Self { rules, theory, heap, last: Cut::START, fruitless: HashSet::new() }
    }

    /// The next good move. `at` must be the position that the theory was made for.
    pub(super) fn next(
        &mut self,
        at: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Move>, SolveError> {
        while let Some(&size) = at.heaps().get(self.heap) {
            budget.check_steps()?;
            let kind = self.theory.kind_of_heap(self.rules, size);
            if !kind.is_some_and(|kind| self.fruitless.contains(&kind)) {
                if let Some(cut) = self.theory.next_cut(self.rules, size, self.last, budget) {
                    self.last = cut;
                    return Ok(Some(cut.on(self.heap)));
                }
                if self.last == Cut::START {
                    self.fruitless.extend(kind);
                }
            }
            (self.heap, self.last) = (self.heap + 1, Cut::START);
        }
        Ok(None)
    }
}
