//! Fast paths for a single heap of one of this crate's heap games.
//!
//! A heap may have hundreds of options, and all but the first few leave heaps that are already in
//! the table's array. Reading one takes a few instructions, far fewer than the bookkeeping of a
//! loop that can pause at every option. So these loops read the known options in *runs*, and do
//! their bookkeeping once for each run. They change no result.

use super::{
    context::{Search, Searchable, Tables},
    options::CREDIT_FOR_A_POSITION,
    parts::Fact,
};
use crate::{
    bits::NumberSet,
    budget::{Stop, Work},
    game::{Internal, Parts},
};

/// A run ends after so many options, since a rule may list endlessly many.
const LONGEST_RUN: usize = 1_024;

/// The nim-value of `heap`, given the function that finds the `value` of a smaller heap. As a part,
/// the heap has coins.
///
/// A resumed call reads all its options again. The `place` counts those that it had read, and it
/// does not pause among them, so every retry gets further.
#[inline(always)]
pub(super) fn mex<G: Searchable>(
    search: &mut Search<'_, G>,
    heap: &G::Position,
    place: &mut usize,
    value: impl Fn(&mut Search<'_, G>, &G::Position) -> Result<u32, Stop>,
) -> Result<u32, Stop> {
    let game = search.game;
    let mut options = search.start(game.options_in_parts(heap.clone(), Internal), 0, 0);
    let (mut values, mut options_read) = (NumberSet::default(), 0);
    loop {
        let (known, mut run, mut heaps) = (search.tables.nim_values.by_heap(), 0, 0);
        let end_of_run = options.find(|left| {
            (run, heaps) = (run + 1, heaps + left.heaps().len());
            run == LONGEST_RUN
                || !xor_of(known, left.heaps()).is_some_and(|xor| values.insert_if_it_fits(xor))
        });
        search.meter.spend(Work::Test, heaps.max(run));
        let Some(mut parts) = end_of_run else {
            return Ok(search.meter.index_in_31_bits(values.mex())?);
        };
        let xor = parts.try_fold(0, |xor, part| value(search, &part).map(|value| xor ^ value))?;
        search.progress.goals.hold_while_live(values.insert(xor));
        options_read += run;
        if options_read > *place {
            *place = options_read;
            search.meter.check()?;
        }
    }
}

/// Whether `at` is bad, in either convention, or `None` to leave that to the plain loop.
///
/// It answers if `at` is a single heap with some options, but no more than one run of them, and
/// `look_up` finds their verdicts in the array. The plain loop does better with an unknown option,
/// as it looks the others up before it searches any. But where it would not do so,
/// an option that is a single heap is passed to `is_bad` from here.
#[inline(always)]
pub(super) fn verdict<G: Searchable>(
    search: &mut Search<'_, G>,
    at: &G::Position,
    look_up: impl Fn(&Tables<G::Position>, &[u64]) -> Option<bool>,
    is_bad: impl Fn(&mut Search<'_, G>, &G::Position) -> Result<bool, Stop>,
) -> Result<Option<bool>, Stop> {
    let game = search.game;
    // The rule of a heap game must not be asked about an empty heap.
    if game.as_single_heap(at, Internal).is_none_or(|size| size == 0) {
        return Ok(None);
    }
    let mut options = search.start(game.options_in_parts(at.clone(), Internal), 0, 0);
    let mut read = 0;
    let has_bad_option = loop {
        let before = read;
        let maybe_bad = options.find(|left| {
            read += left.heaps().len().max(1);
            read > LONGEST_RUN || look_up(search.tables, left.heaps()) != Some(false)
        });
        search.meter.spend(Work::Test, read - before);
        let Some(mut left) = maybe_bad else { break false };
        let option_is_bad = match look_up(search.tables, left.heaps()) {
            _ if read > LONGEST_RUN => return Ok(None),
            Some(known) => known,
            None => match (left.next(), left.next()) {
                (Some(heap), None) if !search.looks_ahead() => is_bad(search, &heap)?,
                _ => return Ok(None),
            },
        };
        if option_is_bad {
            break true;
        }
    };
    search.progress.look_ahead_credit += CREDIT_FOR_A_POSITION;
    // Who wins when there is no move depends on the convention, which the plain loop knows.
    Ok((read > 0).then_some(!has_bad_option))
}

/// Whether `heaps` are bad in normal play, if the array tells.
#[inline(always)]
pub(super) fn is_bad_in_normal_play<P>(tables: &Tables<P>, heaps: &[u64]) -> Option<bool> {
    let known = tables.nim_values.by_heap();
    match only_heap(heaps) {
        Some(0) | None => xor_of(known, heaps).map(|xor| xor == 0),
        Some(size) => slot(known, size)?.is(0),
    }
}

/// Whether `heaps` are bad in misère play, if the array tells.
#[inline(always)]
pub(super) fn is_bad_in_misere_play<P>(tables: &Tables<P>, heaps: &[u64]) -> Option<bool> {
    slot(tables.misere_verdicts.by_heap(), only_heap(heaps)?)?
}

/// The xor of the nim-values of `heaps`, if all are `known`.
#[inline(always)]
fn xor_of(known: &[Fact], heaps: &[u64]) -> Option<u32> {
    let mut sizes = heaps.iter().filter(|&&size| size > 0);
    sizes.try_fold(0, |xor, &size| Some(xor ^ slot(known, size)?.value()?))
}

/// The size of the one heap that has coins, 0 if none has, or `None` if several have.
#[inline(always)]
fn only_heap(heaps: &[u64]) -> Option<u64> {
    heaps.iter().try_fold(0, |found, &size| (found == 0 || size == 0).then_some(found | size))
}

#[inline(always)]
fn slot<V: Copy>(by_heap: &[V], size: u64) -> Option<V> {
    by_heap.get(usize::try_from(size).ok()?).copied()
}
