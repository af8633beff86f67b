//! Reading the good moves off what has been proven.

use super::{
    closed_form::ClosedForm, grundy::Sequence, misere::Product, period::Period,
    searched::SearchedMoves, splits::first_winning_split, xor_rule::XorRule,
};
use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    moves::Move,
    rules::{Cut, Family, Rules},
};
use hashbrown::HashSet;

/// Proven facts that decide every position a move away from a won one.
pub(super) enum Theory<'a> {
    Values(&'a Sequence, XorRule),
    Quotient(Product<'a>),
    Search(SearchedMoves),
}

/// A place in the list of the good moves of one position.
#[derive(Clone, Debug, Default)]
pub(super) struct Cursor {
    pub(super) heap: usize,
    /// The first cut of that heap that has not been tried.
    cut: Cut,
    is_fruitful: bool,
    /// The kinds of heap that have no good move, so that many equal heaps are tried once.
    fruitless: HashSet<u64>,
}

impl Footprint for Cursor {
    fn bytes(&self) -> usize {
        self.fruitless.allocation_size()
    }
}

impl Cursor {
    /// The next good move in `heaps`: those of the position that `theory` is for, or its first few.
    pub(super) fn next(
        &mut self,
        rules: &Rules,
        theory: &Theory<'_>,
        heaps: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Move>, SolveError> {
        while let Some(&size) = heaps.get(self.heap) {
            let kind = theory.kind_of_heap(rules, size);
            if !kind.is_some_and(|kind| self.fruitless.contains(&kind)) {
                if let Some(cut) = theory.next_cut(rules, size, &mut self.cut, meter)? {
                    (self.cut, self.is_fruitful) = (cut.successor(), true);
                    return Ok(Some(cut.on(self.heap)));
                }
                // The set only saves time, so it is not worth a refusal.
                if !self.is_fruitful
                    && self.heap + 1 < heaps.len()
                    && meter.fits(3 * self.bytes() + 256).is_ok()
                {
                    self.fruitless.extend(kind);
                }
            }
            (self.heap, self.cut, self.is_fruitful) = (self.heap + 1, Cut::default(), false);
            meter.spend(Work::Lookup, 1);
        }
        Ok(None)
    }
}

impl Theory<'_> {
    /// The first good cut on a heap of `size`, from `from` on, which moves on as cuts are tried.
    fn next_cut(
        &self,
        rules: &Rules,
        size: u64,
        from: &mut Cut,
        meter: &mut Meter,
    ) -> Result<Option<Cut>, SolveError> {
        match self {
            Self::Values(sequence, sum) => {
                let target = sum.target(sequence.value(size));
                let Family::Subtraction(takes) = rules.family() else {
                    let split = |rest, from, meter: &mut Meter| {
                        sequence.first_split_to(target, rules, rest, from, meter)
                    };
                    let last_take = sequence.last_take_to(target, rules, size);
                    return try_takes(
                        rules,
                        size,
                        last_take,
                        from,
                        meter,
                        |rest| sequence.value(rest) == target,
                        split,
                    );
                };
                let Some(floor) = from.first_unsplit_take() else {
                    return Ok(None);
                };
                for (min, max) in takes.runs_from(floor).take_while(|&(min, _)| min <= size) {
                    *from = Cut { take: min, split_off: 0 };
                    if let Some(take) = sequence.first_take_to(target, size, (min, max), meter)? {
                        return Ok(Some(Cut { take, split_off: 0 }));
                    }
                }
                Ok(None)
            }
            Self::Quotient(product) => {
                let (wins, period) =
                    (product.is_bad_after_replacing(size), product.quotient.period);
                let split = |rest, from, meter: &mut Meter| {
                    first_winning_split(rules, rest, from, period, meter, &wins)
                };
                try_takes(rules, size, size, from, meter, |rest| wins(rest, 0), split)
            }
            Self::Search(moves) => Ok(moves.cut_from(size, *from)),
        }
    }

    /// A key shared by heaps of which all or none have a good move, if it is worth keeping.
    fn kind_of_heap(&self, rules: &Rules, size: u64) -> Option<u64> {
        let period = match self {
            _ if ClosedForm::of(rules).is_some() => return None,
            Self::Values(sequence, _) => sequence.period(),
            Self::Quotient(product) => product.quotient.period,
            Self::Search(_) => None,
        };
        // From here on, the options of a heap repeat as its value does.
        Some(period.map_or(size, |Period { start, length }| {
            let start = (start + 1)
                .saturating_add(length)
                .saturating_mul(2)
                .saturating_add(rules.largest_take());
            Period { start, length }.fold(size)
        }))
    }
}

/// `leaving_wins(rest)` judges leaving `rest` coins unsplit. `winning_split(rest, from, _)` gives
/// the first good split-off from `from` on.
fn try_takes(
    rules: &Rules,
    size: u64,
    last_take: u64,
    from: &mut Cut,
    meter: &mut Meter,
    leaving_wins: impl Fn(u64) -> bool,
    winning_split: impl Fn(u64, u64, &mut Meter) -> Option<u64>,
) -> Result<Option<Cut>, SolveError> {
    while let Some(Cut { take, split_off }) =
        rules.cut_from(size, *from).filter(|cut| cut.take <= last_take)
    {
        meter.check()?;
        meter.spend(Work::Test, 4);
        let rest = size - take;
        if split_off == 0 && leaving_wins(rest) {
            return Ok(Some(Cut { take, split_off }));
        } else if rules.may_split(take, rest) {
            if let Some(split_off) = winning_split(rest, split_off.max(1), meter) {
                return Ok(Some(Cut { take, split_off }));
            }
        }
        *from = Cut { take, split_off: rest.max(1) };
    }
    Ok(None)
}
