//! Finding the good cuts of one heap, by the proof that decided its position.

use super::splits::{first_split_to_value, first_winning_split, largest_total_of_value};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    rules::{Cut, Family, Rules, Takes},
    solver::{
        formula::Formula, grundy::Sequence, misere::Product, period::Period, xor_rule::NimSum,
    },
};

/// An endless code has a take for each coin, and reading the splits of them all would take a time
/// that grows with the square of the heap. So one in so many failed takes is followed by a jump to
/// the next good one. A jump costs as much as trying a few takes, and the next is often good
/// anyway.
const TAKES_PER_JUMP: u64 = 4;

/// What is proven about one position. It decides each option with no more search.
pub(in crate::solver) enum Proof<'a> {
    /// The xor of the nim-values, which follow a formula.
    Formula(Formula, NimSum),
    /// The xor of the nim-values, which the sequence covers.
    Values(&'a Sequence, NimSum),
    /// The product of the heaps' elements in the misère quotient.
    Quotient(Product<'a>),
    /// All the good cuts, in order, as a search has found them.
    Search(List<GoodCut>),
}

/// A cut that is good on every heap of `size` in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) struct GoodCut {
    pub(in crate::solver) size: u64,
    pub(in crate::solver) cut: Cut,
}

impl Proof<'_> {
    /// The [kind](super::Cursor) of a heap of `size`, or `None` where trying the heap is quicker
    /// than looking its kind up.
    pub(super) fn kind_of_heap(&self, rules: &Rules, size: u64) -> Option<u64> {
        let period = match self {
            Self::Formula(..) | Self::Search(_) => return None,
            Self::Values(sequence, _) => sequence.period(),
            Self::Quotient(product) => product.quotient.period,
        };
        let Some(Period { start, length }) = period else { return Some(size) };
        // Heaps with the same value or element need not have the same options. They do once every
        // move leaves a part that is a whole period past `start`, for changing that part by a
        // period turns each option of a heap into one of the next heap of its kind. This is the
        // argument of the periodicity theorem, with a bound that is generous enough for all rules.
        // The other heaps add up to the same in both cases, as heaps of one kind have one value or
        // element.
        let first_round_end = (start + 1).saturating_add(length);
        let options_repeat_from =
            first_round_end.saturating_mul(2).saturating_add(rules.largest_take());
        Some(Period { start: options_repeat_from, length }.fold(size))
    }

    /// The first good cut on a heap of `size`, from `from` on. `from` moves on as cuts are ruled
    /// out, so that a call that runs out of steps loses no work.
    pub(super) fn first_good_cut(
        &self,
        rules: &Rules,
        size: u64,
        from: &mut Cut,
        meter: &mut Meter,
    ) -> Result<Option<Cut>, SolveError> {
        match self {
            Self::Formula(formula, sum) => Ok(formula.first_good_cut(size, *from, *sum)),
            Self::Values(sequence, sum) => {
                // The values of a sequence have 64 bits, and so has every xor of them.
                let target = sum.target(sequence.value(size).into()) as u64;
                match rules.family() {
                    Family::Subtraction(takes) => match Wanted::new(sequence, size, target) {
                        Some(wanted) => first_take_to_value(takes, sequence, wanted, from, meter),
                        None => Ok(None),
                    },
                    _ => first_cut_to_value(rules, sequence, size, target, from, meter),
                }
            }
            Self::Quotient(product) => first_cut_to_bad_product(rules, product, size, from, meter),
            Self::Search(good_cuts) => {
                let index = good_cuts.partition_point(|&good| good < GoodCut { size, cut: *from });
                Ok(good_cuts.get(index).filter(|good| good.size == size).map(|good| good.cut))
            }
        }
    }
}

/// What is wanted in a subtraction game: a take of `least..=most` that leaves the value `target` of
/// a heap of `size`.
struct Wanted {
    size: u64,
    target: u64,
    least: u64,
    most: u64,
}

impl Wanted {
    /// The same takes as leave the value `target` of a heap of `size`, or `None` if it
    /// is plain that none does.
    ///
    /// Where the values rise, only a few heaps can have the target. Moving them and the `size` down
    /// by whole rounds changes no take, and brings them to where their values are quick to read.
    fn new(sequence: &Sequence, size: u64, target: u64) -> Option<Self> {
        let Some(rise) = sequence.rise() else {
            return Some(Self { size, target, least: 0, most: size });
        };
        let (first, last) = rise.heaps_near(target)?.into_inner();
        let (least, most) = (size.saturating_sub(last), size.checked_sub(first)?);
        let (first, fall) = rise.period.fold(first);
        Some(Self { size: first + most, target: target.checked_sub(fall)?, least, most })
    }
}

/// The first of the `takes` that is wanted.
fn first_take_to_value(
    takes: &Takes,
    sequence: &Sequence,
    Wanted { size, target, least, most }: Wanted,
    from: &mut Cut,
    meter: &mut Meter,
) -> Result<Option<Cut>, SolveError> {
    let Some(floor) = from.first_unsplit_take() else { return Ok(None) };
    // The values may follow the formula of the first range of takes, with no table behind them.
    let form = sequence.closed_form_up_to(size - least);
    for (min, max) in takes.runs_from(floor.max(least)).take_while(|&(min, _)| min <= most) {
        let max = max.min(most);
        *from = unsplit(min);
        meter.check()?;
        let found = if let Some(form) = form {
            meter.spend(Work::Test, 3);
            form.first_take(size, min..=max, target)
        } else {
            // This loop is about as short as the table, even for a huge heap. No take is a multiple
            // of the period, as it would join equal values. So a range is shorter than the period.
            // Where the values rise instead, `least..=most` keeps it short.
            let found = sequence.last_heap_of_value(size - max..=size - min, target);
            let found = found.map(|left| size - left);
            meter.spend(Work::Access, 2 * (found.unwrap_or(max) - min + 1) as usize);
            found
        };
        if let Some(take) = found {
            return Ok(Some(unsplit(take)));
        }
    }
    Ok(None)
}

/// The first cut of an octal game, or of Grundy's, that leaves the value `target` of a heap of
/// `size`.
fn first_cut_to_value(
    rules: &Rules,
    sequence: &Sequence,
    size: u64,
    target: u64,
    from: &mut Cut,
    meter: &mut Meter,
) -> Result<Option<Cut>, SolveError> {
    // Takes beyond the listed digits exist only in an endless code, and all share its repeating
    // digit. The table knows which values that digit reaches, so it may rule them all out at once.
    let last_listed_take = rules.last_listed_take();
    let last_take =
        if sequence.repeating_digit_may_reach(target, size) { size } else { last_listed_take };
    while let Some(cut) = rules.cut_from(size, *from).filter(|cut| cut.take <= last_take) {
        let is_good_unsplit = |rest| sequence.value(rest) == target;
        let first_good_split = |rest, from, meter: &mut Meter| {
            first_split_to_value(rules, sequence, rest, from, target, meter)
        };
        if let Some(cut) = try_take(rules, size, cut, meter, is_good_unsplit, first_good_split)? {
            return Ok(Some(cut));
        }
        let rest = size - cut.take;
        let is_time_to_jump = cut.take > last_listed_take && cut.take % TAKES_PER_JUMP == 0;
        *from = if is_time_to_jump && rules.may_split(cut.take, rest) {
            let may_leave_whole = rules.shrinking_takes().contains(cut.take);
            // The smallest good take is the one that leaves the most. If there is none, this goes
            // to the last take of all, which empties the heap.
            let left = largest_total_of_value(sequence, rest - 1, target, may_leave_whole, meter)?;
            unsplit(size - left)
        } else {
            past_the_take(size, cut)
        };
    }
    Ok(None)
}

/// The first cut on a heap of `size` after which the `product` is a bad element.
fn first_cut_to_bad_product(
    rules: &Rules,
    product: &Product<'_>,
    size: u64,
    from: &mut Cut,
    meter: &mut Meter,
) -> Result<Option<Cut>, SolveError> {
    let quotient = product.quotient;
    // Leaving a heap out takes one product for each element that the other heaps have.
    meter.spend(Work::Access, quotient.order().min(quotient.heap_count() as usize));
    // It tells whether the move is good that leaves two given parts, of which one may be 0.
    let wins = product.is_bad_after_replacing(size);
    while let Some(cut) = rules.cut_from(size, *from) {
        let is_good_unsplit = |rest| wins(rest, 0);
        let first_good_split = |rest, from, meter: &mut Meter| {
            first_winning_split(rules, rest, from, quotient.period, meter, &wins)
        };
        if let Some(cut) = try_take(rules, size, cut, meter, is_good_unsplit, first_good_split)? {
            return Ok(Some(cut));
        }
        *from = past_the_take(size, cut);
    }
    Ok(None)
}

/// The first good cut that has the take of the legal cut `from`, and is not before it.
///
/// Both functions are given the coins that the take leaves. `first_good_split` also gets the
/// smallest split-off that it may return.
fn try_take(
    rules: &Rules,
    size: u64,
    from: Cut,
    meter: &mut Meter,
    is_good_unsplit: impl FnOnce(u64) -> bool,
    first_good_split: impl FnOnce(u64, u64, &mut Meter) -> Option<u64>,
) -> Result<Option<Cut>, SolveError> {
    meter.check()?;
    meter.spend(Work::Test, 4);
    let (take, rest) = (from.take, size - from.take);
    if from.split_off == 0 && is_good_unsplit(rest) {
        return Ok(Some(from));
    } else if !rules.may_split(take, rest) {
        return Ok(None);
    }
    let split_off = first_good_split(rest, from.split_off.max(1), meter);
    Ok(split_off.map(|split_off| Cut { take, split_off }))
}

fn unsplit(take: u64) -> Cut {
    Cut { take, split_off: 0 }
}

/// A place in the order of cuts after all that have the take of `cut`: a split-off that is too
/// large to be legal. The first cut of the next take would do as well, but that take might
/// overflow.
fn past_the_take(size: u64, cut: Cut) -> Cut {
    Cut { take: cut.take, split_off: (size - cut.take).max(1) }
}
