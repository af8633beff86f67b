//! What every memoized function works with: the game, the tables, and the state of one question.

use super::{
    forms::{Agendas, Form, FormTables, Sum},
    parts::Fact,
    scored::{Aim, Bounds, FIRST_CREDIT},
    table::PositionMap,
};
use crate::{
    budget::{Goals, Meter, Recursion, Stop, Work},
    game::{Game, Internal, hashed_bytes, items_collected, refuse_if_scored},
    verdict::Verdict,
};
use core::{hash::Hash, mem, num::NonZeroU32};

/// An iterator that owns memory may own more than its `size_hint` tells, so at most so many of them
/// are live at once. With fewer, deep lines of play must find their place again more often.
const MOST_LIVE_OWNERS: usize = 32;

/// A position may have endlessly many parts, so the meter is checked after so many. Each retry
/// must read them from the start, so it goes so many further than the last.
const PARTS_BETWEEN_CHECKS: usize = 8_192;

/// The bytes owned by a sum or a form whose options are listed, as those are counted elsewhere.
pub(super) const NOTHING_OWNED: usize = 0;

/// A game whose positions can be the keys of a table.
pub(crate) trait Searchable: Game<Position: Eq + Hash> {}

impl<G: Game<Position: Eq + Hash>> Searchable for G {}

/// All that has been proven about one game. Each memoized function has a table of its own.
#[derive(Clone, Debug)]
pub(crate) struct Tables<P> {
    /// For the parts of positions, in normal play.
    pub(super) nim_values: PositionMap<P, Fact, true>,
    /// These three are for whole positions. Numbers are kept 1 higher, so that they fit four bytes.
    pub(super) misere_verdicts: PositionMap<P, Option<Verdict>>,
    pub(super) misere_values: PositionMap<P, Option<NonZeroU32>>,
    pub(super) remoteness: PositionMap<P, Option<NonZeroU32>>,
    /// For whole positions too, once the game has shown that it [is scored](Self::is_scored).
    pub(super) bounds: PositionMap<P, Bounds>,
    pub(super) is_scored: bool,
    /// For positions that have fallen apart in misère play.
    pub(super) forms: FormTables<P>,
}

default_by_fields! {
    Tables<P> { nim_values, misere_verdicts, misere_values, remoteness, bounds, is_scored, forms }
}

impl<P> Tables<P> {
    pub(super) fn positions_known(&self) -> usize {
        let whole = self.misere_verdicts.len() + self.misere_values.len() + self.remoteness.len();
        self.nim_values.len() + whole + self.bounds.len() + self.forms.positions_known()
    }
}

/// A call of one of the memoized functions, as plain data. `query.rs` says which each one names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal<P> {
    NimValue(P),
    HasNimValue(P, u32),
    MisereVerdict(P),
    MisereValue(P),
    Remoteness(P),
    Achieves(P, Aim),
    Term(P),
    Add(Form, Form),
    SumVerdict(Sum),
    SumValue(Sum),
}

/// Where the search for one question stands.
#[derive(Clone, Debug)]
pub(crate) struct Progress<P> {
    pub(super) goals: Goals<Goal<P>>,
    /// Whether this question has met a position that falls apart. Couples and forms pay only
    /// then. It starts as false in every question, so that an earlier one makes no later one
    /// dearer. A misère question sets it only if the game keeps its game tree.
    pub(super) falls_apart: bool,
    /// Whether it keeps to whole positions in misère play, whatever their parts.
    pub(super) ignores_parts: bool,
    /// Whether it goes by the method for [scored games](super::scored).
    pub(super) is_scored: bool,
    /// The look-ups that it may spend on [looking ahead](Search::any_option).
    pub(super) look_ahead_credit: i64,
    pub(super) agendas: Agendas,
    /// How many parts of one position had been read when the steps last ran out among them.
    parts_read: usize,
}

default_by_fields! {
    Progress<P> { goals, falls_apart, ignores_parts, is_scored, look_ahead_credit, agendas, parts_read }
}

impl<P> Progress<P> {
    pub(super) fn scored() -> Self {
        Self { is_scored: true, look_ahead_credit: FIRST_CREDIT, ..Self::default() }
    }

    pub(super) fn drop_goals(&mut self) {
        (self.goals, self.agendas) = Default::default();
    }
}

/// One run of the memoized functions, which are its methods. Each file adds its own.
pub(crate) struct Search<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) tables: &'a mut Tables<G::Position>,
    pub(super) progress: &'a mut Progress<G::Position>,
    pub(super) meter: &'a mut Meter,
}

impl<'a, G: Searchable> Search<'a, G> {
    /// To be called for each position that has no move, in the recursions that go by the last move.
    #[inline]
    pub(super) fn refuse_if_scored(&self, ending: &G::Position) -> Result<(), Stop> {
        Ok(refuse_if_scored(self.game, ending)?)
    }

    /// Whether to look for a known option before searching any.
    #[inline(always)]
    pub(super) fn looks_ahead(&self) -> bool {
        self.progress.look_ahead_credit >= 0
    }

    /// The entry of `at` in one of the tables, which `work_out` finds if it is not there yet.
    #[inline(always)]
    pub(super) fn memoized<T: Copy + Eq>(
        &mut self,
        table: impl Fn(&mut Tables<G::Position>) -> &mut PositionMap<G::Position, Option<T>>,
        goal: impl FnOnce(G::Position) -> Goal<G::Position>,
        at: &G::Position,
        work_out: impl FnMut(&mut Self, &mut usize) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if let Some(known) = table(self.tables).get(self.game, at, self.meter) {
            return Ok(known);
        }
        let result = self.call(|| goal(at.clone()), work_out)?;
        table(self.tables).set(self.game, at, Some(result), self.meter)?;
        Ok(result)
    }

    /// The same for a number.
    #[inline(always)]
    pub(super) fn memoized_number(
        &mut self,
        table: impl Fn(&mut Tables<G::Position>) -> &mut PositionMap<G::Position, Option<NonZeroU32>>,
        goal: impl FnOnce(G::Position) -> Goal<G::Position>,
        at: &G::Position,
        mut work_out: impl FnMut(&mut Self, &mut usize) -> Result<u32, Stop>,
    ) -> Result<u32, Stop> {
        let higher = |search: &mut Self, place: &mut usize| {
            work_out(search, place).map(|it| NonZeroU32::MIN.saturating_add(it))
        };
        Ok(self.memoized(table, goal, at, higher)?.get() - 1)
    }

    /// Starts on the `options` of a position that owns `owned` bytes, after the first `skipped`.
    ///
    /// It charges for the making of the iterator, and for the skipping. The
    /// [first body](Goals::must_get_ahead) of a run has both for free, since a run of few steps
    /// would otherwise spend them all on finding its place.
    #[inline(always)]
    pub(super) fn start<I: Iterator>(&mut self, mut options: I, owned: usize, skipped: usize) -> I {
        let collected = items_collected(&options);
        if !self.progress.goals.must_get_ahead() {
            // Each position is a copy, which takes about a tick for a word of 8 bytes.
            self.meter.spend(Work::Read, collected + owned / 8);
            self.meter.spend(Work::Test, skipped.saturating_mul(1 + owned / 16));
        }
        // An iterator that has nothing to drop cannot own memory. One that has owns perhaps a copy
        // of its position, and perhaps all its items.
        if mem::needs_drop::<I>() {
            let unseen = self.live_allowance() / MOST_LIVE_OWNERS;
            let in_options = collected.saturating_mul(size_of::<I::Item>()).saturating_add(owned);
            self.progress.goals.hold_while_live(unseen.max(in_options.saturating_add(owned)));
        }
        if skipped > 0 {
            options.nth(skipped - 1);
        }
        options
    }

    /// Pauses if the steps are used up, in a loop that would have to start again from its first
    /// option. The [first body](Goals::must_get_ahead) of a run goes on regardless, as it has to
    /// get ahead.
    #[inline(always)]
    pub(super) fn check_in_look_ups(&self) -> Result<(), Stop> {
        let may_go_on = self.meter.has_steps() || self.progress.goals.must_get_ahead();
        if may_go_on { Ok(()) } else { Err(Stop::Paused) }
    }

    /// The bytes that all live calls together may hold.
    #[inline]
    pub(super) fn live_allowance(&self) -> usize {
        Goals::<Goal<G::Position>>::live_allowance(self.meter)
    }

    /// Abandons the calls so far, so that the question starts again by the method for positions
    /// that fall apart, unless it has done so already. The tables keep what they have learnt.
    #[inline]
    pub(super) fn restart_in_parts(&mut self) -> Result<(), Stop> {
        if mem::replace(&mut self.progress.falls_apart, true) {
            Ok(())
        } else {
            Err(Stop::Abandoned)
        }
    }

    /// Ends a list of parts that is too long for the limits. It is called with the `index` of each.
    ///
    /// The parts of one option have no place of their own, so a retry reads them from the start.
    /// It gets ahead all the same, as it may not pause until it is well past the last pause.
    #[inline(always)]
    pub(super) fn limit_parts(&mut self, index: usize) -> Result<(), Stop> {
        // Most options have one or two parts, and should not pay for this. And a list of heaps is
        // no longer than its position, whose size the meter knows.
        if index < 2 || self.game.is_heap_game(Internal) {
            return Ok(());
        }
        self.meter.fits(index.saturating_mul(size_of::<G::Position>().max(16)))?;
        if index >= self.progress.parts_read + PARTS_BETWEEN_CHECKS && !self.meter.has_steps() {
            self.progress.parts_read = index;
            return Err(Stop::Paused);
        }
        Ok(())
    }

    /// How many moves `part` has, up to `most`.
    pub(super) fn count_moves(&mut self, part: &G::Position, most: usize) -> usize {
        let bytes = size_of::<G::Position>().saturating_add(hashed_bytes(self.game, part));
        // A heap lists equal options once. Any other part is spared the splitting of its options.
        let moves = match self.game.is_heap_game(Internal) {
            true => count(self.game.options_in_parts(part.clone(), Internal), most, self.meter),
            false => count(self.game.options(part.clone()), most, self.meter),
        };
        self.meter.spend(Work::Access, moves.saturating_mul(1 + bytes / 8));
        moves
    }
}

#[inline(always)]
fn count(options: impl Iterator, most: usize, meter: &mut Meter) -> usize {
    meter.spend(Work::Read, items_collected(&options));
    match options.size_hint() {
        (least, exactly) if exactly == Some(least) => least.min(most),
        _ => options.take(most).count(),
    }
}
