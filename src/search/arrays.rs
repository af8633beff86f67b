//! Fast paths for positions that have an [index](Game::index), as single heaps do.
//!
//! Such a position may have hundreds of options, and all but the first few are already in the
//! table's array. Reading one takes a few instructions, far fewer than the bookkeeping of a loop
//! that can pause at every option. So these loops read the known options in *runs*, and do their
//! bookkeeping once for each run. They change no result.

use super::{
    context::{Search, Searchable, Tables},
    options::CREDIT_FOR_A_POSITION,
    parts::{Fact, Source},
};
use crate::{
    bits::NumberSet,
    budget::{Meter, Stop, Work},
    game::{Game, Internal, canonical_parts, coins, hashed_bytes, key, owned_bytes},
    verdict::Verdict,
};
use core::iter;

/// A run ends after so many options, since a game may list endlessly many. It also ends at an
/// option of so many parts.
const LONGEST_RUN: usize = 4_096;
const TOO_MANY_PARTS: usize = 4;

/// Adds the nim-values of the next `options` to `values`, and counts them as `read`. If the run
/// ends before they do, it returns the option in hand: the xor of its first parts, and the other
/// parts.
#[inline(always)]
fn read_values<G: Game, Parts: Iterator<Item = G::Position>>(
    game: &G,
    known: &[Fact],
    options: &mut impl Iterator<Item = Parts>,
    values: &mut NumberSet,
    read: &mut usize,
) -> Option<(u32, Option<G::Position>, Parts)> {
    let last = *read + LONGEST_RUN;
    options.find_map(
        #[inline(always)]
        |mut parts| {
            let mut xor = 0;
            *read += 1;
            let parts_to_read = if *read < last { TOO_MANY_PARTS } else { 0 };
            for _ in 0..parts_to_read {
                let Some(part) = parts.next() else {
                    values.insert(xor);
                    return None;
                };
                match game.index(&part).and_then(|index| known.get(index)?.value()) {
                    Some(value) => xor ^= value,
                    None => return Some((xor, Some(part), parts)),
                }
            }
            Some((xor, None, parts))
        },
    )
}

impl<G: Searchable> Search<'_, G> {
    /// The nim-value of `part`, given the function that finds the `value` of another.
    ///
    /// A resumed call reads all its options again. The `place` counts what it had read, and it does
    /// not pause there, so every retry gets further.
    #[inline(always)]
    pub(super) fn mex_by_array(
        &mut self,
        part: &G::Position,
        place: &mut usize,
        value: impl Fn(&mut Self, &G::Position) -> Result<u32, Stop>,
    ) -> Result<u32, Stop> {
        let (game, owned) = (self.game, owned_bytes(self.game, part));
        let mut options = self.start(game.options_in_parts(part.clone(), Internal), owned, 0);
        let (mut values, mut read, mut held) = (NumberSet::default(), 0, 0);
        loop {
            let (before, known) = (read, self.tables.nim_values.array());
            let in_hand = read_values(game, known, &mut options, &mut values, &mut read);
            charge(game, part, read - before, self.meter);
            let Some((mut xor, next, others)) = in_hand else { break };
            self.progress.goals.hold_while_live(values.bytes() - held);
            held = values.bytes();
            for (index, part) in next.into_iter().chain(others).enumerate() {
                self.notice_part(index, Source::Move)?;
                xor ^= value(self, &part)?;
            }
            values.insert(xor);
            if read > *place {
                *place = read;
                self.meter.check()?;
            }
        }
        if read == 0 {
            self.refuse_if_scored(part)?;
        }
        Ok(self.meter.index_in_31_bits(values.mex())?)
    }

    /// The verdict on `at`, in normal or in misère play, or `None` to leave that to the plain loop.
    ///
    /// It answers if `at` has some options, but no more than one run of them, and the array has
    /// their verdicts. The plain loop does better with an unknown option, as it looks the others up
    /// before it searches any. But where it would not do so, that option is passed to `is_bad` from
    /// here.
    #[inline(always)]
    pub(super) fn verdict_by_array<const IS_NORMAL: bool>(
        &mut self,
        at: &G::Position,
        is_bad: impl Fn(&mut Self, &G::Position) -> Result<bool, Stop>,
    ) -> Result<Option<Verdict>, Stop> {
        let game = self.game;
        if !has_options_in_parts(game, at, IS_NORMAL) {
            return Ok(None);
        }
        let options = game.options_in_parts(at.clone(), Internal);
        let (mut options, mut read) = (self.start(options, owned_bytes(game, at), 0), 0);
        let verdict = loop {
            let (before, tables, mut lacking) = (read, &*self.tables, None);
            let look_up = |parts| look_up::<IS_NORMAL, G>(game, tables, parts, &mut lacking);
            let known = read_verdicts(&mut options, &mut read, look_up);
            charge(game, at, read - before, self.meter);
            match (known, lacking.filter(|_| !self.looks_ahead())) {
                (Some(verdict), _) => break verdict,
                (None, Some(next)) if is_bad(self, &next)? => break Verdict::Win,
                (None, Some(_)) => {}
                (None, None) => return Ok(None),
            }
        };
        self.progress.look_ahead_credit += CREDIT_FOR_A_POSITION;
        // The plain loop knows who wins when there is no move.
        Ok((read > 0).then_some(verdict))
    }
}

/// The verdict on the option with these canonical `parts`, if the arrays tell. If they lack its
/// only part, that is put in `lacking`. The convention is a constant so that this is small enough
/// to be inlined into the game's iterators.
#[inline(always)]
fn look_up<const IS_NORMAL: bool, G: Searchable>(
    game: &G,
    tables: &Tables<G::Position>,
    mut parts: impl Iterator<Item = G::Position>,
    lacking: &mut Option<G::Position>,
) -> Option<Verdict> {
    let fact = |part: &G::Position| tables.nim_values.in_array(game, part);
    match (parts.next(), parts.next()) {
        (None, _) => Some(Verdict::loss_if(IS_NORMAL)),
        (Some(only), None) => {
            let known = match IS_NORMAL {
                true => fact(&only).unwrap_or_default().has_value(0).map(Verdict::loss_if),
                false => tables.misere_verdicts.in_array(game, &only).flatten(),
            };
            *lacking = known.is_none().then_some(only);
            known
        }
        (Some(one), Some(other)) if IS_NORMAL && parts.next().is_none() => {
            Some(Verdict::loss_if(fact(&one)?.value()? == fact(&other)?.value()?))
        }
        _ => None,
    }
}

/// The verdict on a position that has the next `options`, if one run of `look_up` tells. It counts
/// them as `read`.
#[inline(always)]
fn read_verdicts<I: Iterator>(
    options: &mut I,
    read: &mut usize,
    mut look_up: impl FnMut(I::Item) -> Option<Verdict>,
) -> Option<Verdict> {
    // An `Err` ends the run, with the count and whatever is known.
    let end = options.try_fold(
        *read,
        #[inline(always)]
        move |count, option| match look_up(option) {
            Some(Verdict::Win) if count < LONGEST_RUN => Ok(count + 1),
            known => Err((count + 1, (known == Some(Verdict::Loss)).then_some(Verdict::Win))),
        },
    );
    let verdict;
    (*read, verdict) = end.map_or_else(|stop| stop, |count| (count, Some(Verdict::Loss)));
    verdict
}

/// Whether `at` has an index, and its options may be read by their parts. Misère play needs the
/// game tree for that, and the rule of a heap game must not be asked about an empty heap.
#[inline(always)]
fn has_options_in_parts<G: Game>(game: &G, at: &G::Position, is_normal: bool) -> bool {
    let may_split = is_normal || game.keeps_game_tree();
    may_split && game.index(at).is_some() && coins(game, at) != Some(0)
}

/// The nim-value of `at`, if one run over the array gives it. This spares a question all its
/// bookkeeping, which would be most of the work on a table that is asked for in rising order.
#[inline(always)]
pub(super) fn value_at_once<G: Searchable>(
    game: &G,
    tables: &mut Tables<G::Position>,
    at: &G::Position,
    meter: &mut Meter,
) -> Option<u32> {
    let (part, table) = (only_part(game, at)?, &mut tables.nim_values);
    table.in_array(game, &part)?.value().or_else(|| {
        let (mut values, mut read) = (NumberSet::default(), 0);
        let mut options = game.options_in_parts(part.clone(), Internal);
        let in_hand = read_values(game, table.array(), &mut options, &mut values, &mut read);
        let value = (in_hand.is_none() && read > 0).then(|| values.mex() as u32)?;
        table.set(game, &part, Fact::of_value(value), meter).ok().map(|()| value)
    })
}

/// The same for the verdict on `at`.
#[inline(always)]
pub(super) fn verdict_at_once<const IS_NORMAL: bool, G: Searchable>(
    game: &G,
    tables: &mut Tables<G::Position>,
    at: &G::Position,
    meter: &mut Meter,
) -> Option<Verdict> {
    let at = if IS_NORMAL { only_part(game, at)? } else { key(game, at.clone()) };
    let (known, mut read) = (&*tables, 0);
    let whole = |at| look_up::<IS_NORMAL, G>(game, known, iter::once(at), &mut None);
    if let Some(verdict) = whole(at.clone()) {
        return Some(verdict);
    }
    let verdict = if has_options_in_parts(game, &at, IS_NORMAL) {
        let in_parts = move |parts| look_up::<IS_NORMAL, G>(game, known, parts, &mut None);
        read_verdicts(&mut game.options_in_parts(at.clone(), Internal), &mut read, in_parts)
    } else if IS_NORMAL {
        None
    } else {
        read_verdicts(&mut game.options(at.clone()), &mut read, |(_, next)| whole(key(game, next)))
    };
    let verdict = verdict.filter(|_| read > 0)?;
    let stored = if IS_NORMAL {
        let before = tables.nim_values.in_array(game, &at)?;
        tables.nim_values.set(game, &at, before.with_verdict(verdict), meter)
    } else {
        tables.misere_verdicts.set(game, &at, Some(verdict), meter)
    };
    stored.ok().map(|()| verdict)
}

#[inline(always)]
fn only_part<G: Game>(game: &G, at: &G::Position) -> Option<G::Position> {
    let mut parts = canonical_parts(game, at.clone());
    parts.next().filter(|_| parts.next().is_none())
}

/// Charges for making so many options of `at`, and for reading them from the array.
#[inline(always)]
fn charge<G: Searchable>(game: &G, at: &G::Position, options: usize, meter: &mut Meter) {
    let owning = match hashed_bytes(game, at) {
        0 => 0,
        owned => owned.saturating_add(Work::Lookup as usize),
    };
    let each = owning.saturating_add(2 * Work::Access as usize + size_of::<G::Position>() / 8);
    meter.spend(Work::Read, options.saturating_mul(each));
}
