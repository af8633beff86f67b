//! Retrograde analysis: the work on one question.
//!
//! It first *explores*: it numbers every position that can be reached, and notes every move. Then
//! it *spreads* outwards from the ends, one *level* of remoteness at a time. A position is won as
//! soon as one move wins, and lost as soon as all lose. What is never reached is drawn.
//!
//! Each question has a table of its own, which joins the solved positions only when it is complete.
//! So an unfinished question never holds up another. Exploring stops at a position that is solved
//! already, and that is an end which enters at the level of its remoteness.
//!
//! Nearly all the time would go in waiting for memory, one move after the other. So both phases
//! take their moves in *batches*, and read what a whole batch needs before they act on any of it.

use super::{
    parents::{Link, Origin, Parents},
    table::{Entry, State, StateTable},
};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    game::{Game, NextTurn, key, owned_bytes, verdict_on_ending},
    verdict::Verdict,
};
use core::{cmp::Reverse, hash::Hash, mem};

/// A call that goes on in the middle of a position has to skip the options that are listed. It then
/// lists at least one more for so many of those, whatever its steps, or a wide position would take
/// quadratic time in short slices. A larger number makes such calls shorter, and their sum longer.
const SKIPS_PER_OPTION: u32 = 16;

/// The bytes of a batch of options, and the moves of a batch that is followed back. Larger batches
/// hide more of the waiting, until they crowd each other out of the nearest cache.
const BATCH_BYTES: usize = 2_048;
const BATCH_MOVES: usize = 128;

/// An option that is listed, and has yet to be numbered.
#[derive(Clone)]
struct Listed<P> {
    origin: Origin,
    hash: u32,
    at: P,
}

#[derive(Clone)]
pub(super) struct Analysis<P> {
    /// Its list of positions is also the queue of those to explore.
    table: StateTable<P>,
    parents: Parents,
    /// How many positions are explored, and how many options of the next one are listed.
    explored: u32,
    listed: u32,
    batch: List<Listed<P>>,
    /// What the positions in the batch own.
    batch_owns: usize,
    /// The remoteness and the number of each end that has yet to enter. Once all is explored, the
    /// least remote is the last.
    ends: List<(u32, u32)>,
    level: u32,
    /// The chains of moves into this level that are still to be followed, and into the next. Each
    /// has the verdict on the position that its moves lead to.
    chains: List<(Link, Verdict)>,
    next_chains: List<(Link, Verdict)>,
}

default_by_fields! {
    Analysis<P> { table, parents, explored, listed, batch, batch_owns, ends, level, chains, next_chains }
}

impl<P: Clone + Eq + Hash> Analysis<P> {
    /// The state of `start`. If it is not `solved`, it is added with all that can be reached from
    /// it.
    pub(super) fn solve(
        &mut self,
        game: &impl Game<Position = P>,
        start: &P,
        solved: &mut StateTable<P>,
        meter: &mut Meter,
    ) -> Result<State, SolveError> {
        loop {
            if let Some(state) = solved.get(start) {
                return Ok(state);
            }
            // An analysis that was paused is finished first, even if it has another start.
            if self.table.len() == 0 {
                self.table.number(game, self.table.hash(start), start, meter)?;
            }
            self.explore(game, solved, meter)?;
            self.spread(meter)?;
            solved.merge(game, mem::take(self).table, meter)?;
        }
    }

    fn explore(
        &mut self,
        game: &impl Game<Position = P>,
        solved: &StateTable<P>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        while let Some(Entry { at, .. }) = self.table.entries.get(self.explored as usize) {
            meter.check()?;
            meter.spend(Work::Lookup, 1);
            // A position that has some of its moves noted cannot become an end.
            let known = if solved.len() > 0 && self.listed == 0 { solved.get(at) } else { None };
            let state = match known {
                Some(state) => state,
                None => self.list_options(game, at.clone(), meter)?,
            };
            self.table.entries[self.explored as usize].state = state;
            if let Some(remoteness) = state.remoteness() {
                self.ends.push((remoteness, self.explored), meter)?;
            }
            self.explored += 1;
            if self.explored as usize == self.table.len() {
                self.number_batch(game, meter)?;
            }
            // All is explored only if that batch held no new position.
            if self.explored as usize == self.table.len() {
                meter.spend(Work::Test, self.ends.len());
                self.ends.sort_unstable_by_key(|&(remoteness, _)| Reverse(remoteness));
            }
        }
        Ok(())
    }

    /// Notes the moves from `at`, which is the next position to explore, and returns its state.
    #[inline]
    fn list_options(
        &mut self,
        game: &impl Game<Position = P>,
        at: P,
        meter: &mut Meter,
    ) -> Result<State, SolveError> {
        let at_least = self.listed + self.listed / SKIPS_PER_OPTION;
        meter.spend(Work::Access, self.listed as usize);
        for (_, next) in game.options(at.clone()).skip(self.listed as usize) {
            if self.listed > at_least {
                meter.check()?;
            }
            let origin = Origin::new(self.explored, NextTurn::of(game, &at, &next));
            self.add_to_batch(game, origin, key(game, next), meter)?;
            self.listed += 1;
        }
        Ok(match mem::take(&mut self.listed) {
            0 => State::of(verdict_on_ending(game, &at), 0),
            options => State::undecided(options),
        })
    }

    #[inline]
    fn add_to_batch(
        &mut self,
        game: &impl Game<Position = P>,
        origin: Origin,
        at: P,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let owned = owned_bytes(game, &at);
        // A position that owns memory costs an allocation, and a cache miss to compare.
        meter.spend(Work::Lookup, if owned == 0 { 1 } else { 3 });
        meter.spend(Work::Read, size_of::<P>().saturating_add(owned));
        self.batch.lease.grow(owned, meter)?;
        self.batch_owns += owned;
        self.batch.push(Listed { origin, hash: self.table.hash(&at), at }, meter)?;
        if size_of_val(&*self.batch) + self.batch_owns >= BATCH_BYTES {
            self.number_batch(game, meter)?;
        }
        Ok(())
    }

    /// Numbers the options in the batch, and notes their moves.
    fn number_batch(
        &mut self,
        game: &impl Game<Position = P>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.table.prefetch(self.batch.iter().map(|option| option.hash));
        for option in self.batch.iter() {
            let number = self.table.number(game, option.hash, &option.at, meter)?;
            self.parents.add(
                option.origin,
                &mut self.table.entries[number as usize].chain,
                meter,
            )?;
        }
        self.batch.truncate(0);
        self.batch.lease.shrink(mem::take(&mut self.batch_owns));
        Ok(())
    }

    fn spread(&mut self, meter: &mut Meter) -> Result<(), SolveError> {
        loop {
            meter.check()?;
            meter.spend(Work::Test, 2);
            match self.ends.last().copied() {
                Some((remoteness, end)) if remoteness == self.level => {
                    self.ends.pop();
                    let Entry { state, chain, .. } = self.table.entries[end as usize];
                    self.chains.extend(chain.map(|it| (it, state.verdict())).into_iter(), meter)?;
                }
                _ if !self.chains.is_empty() => self.follow_batch(meter)?,
                _ if !self.next_chains.is_empty() => {
                    mem::swap(&mut self.chains, &mut self.next_chains);
                    self.level += 1;
                }
                Some((remoteness, _)) => self.level = remoteness,
                None => return Ok(()),
            }
        }
    }

    /// Follows some moves back from this level, one from each of the last chains. The processor can
    /// wait for the links of many chains at once, but only for one link of each.
    fn follow_batch(&mut self, meter: &mut Meter) -> Result<(), SolveError> {
        let first = self.chains.len().saturating_sub(BATCH_MOVES);
        let (mut moves, mut kept) = ([(0, Verdict::Draw); BATCH_MOVES], first);
        let moves = &mut moves[..self.chains.len() - first];
        meter.spend(Work::Test, 2 * moves.len());
        self.parents.prefetch(self.chains[first..].iter().map(|&(link, _)| link));
        for (mv, chain) in moves.iter_mut().zip(first..) {
            let (link, verdict) = self.chains[chain];
            let (origin, rest) = self.parents.follow(link);
            *mv = (origin.parent(), origin.next_turn().for_mover(verdict));
            self.chains[kept] = (rest.unwrap_or(Link::MAX), verdict);
            kept += usize::from(rest.is_some());
        }
        self.chains.truncate(kept);
        self.table.prefetch_entries(moves.iter().map(|&(parent, _)| parent));
        moves.iter().try_for_each(|&(parent, verdict)| self.close_option(parent, verdict, meter))
    }

    /// Tells `parent` that one of its moves is decided at this level, with a `verdict` for the
    /// mover.
    #[inline]
    fn close_option(
        &mut self,
        parent: u32,
        verdict: Verdict,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let Entry { state, chain, .. } = &mut self.table.entries[parent as usize];
        match state.open() {
            Some(open) if verdict == Verdict::Win || open == 1 => {
                *state = State::of(verdict, self.level + 1);
                self.next_chains.extend(chain.map(|it| (it, verdict)).into_iter(), meter)?;
            }
            Some(open) => *state = State::undecided(open - 1),
            None => {}
        }
        Ok(())
    }
}
