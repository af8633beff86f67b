//! The set of all bad sums of the generators.
//!
//! Each operation makes its result slice by slice, from the results of other operations. When one
//! of those is not known yet, `?` hands it to `work_out`, which does it first and then comes back.
//! So the stack is plain data, and the work can stop after any slice.

use super::{
    cache::{Results, Task},
    diagram::{Level, Set, Sets},
};
use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
};
use alloc::vec::Vec;

/// The options of one generator. Each is a sum of earlier generators.
pub(super) type Options = Vec<Vec<Level>>;

/// Works out sets of positions, and remembers every result. So the sets for one more generator are
/// mostly made of those that it has.
#[derive(Clone, Debug, Default)]
pub(super) struct Calculator {
    sets: Sets,
    results: Results,
    /// The tasks in hand, innermost last, each with the place of its first slice in `slices`.
    tasks: Vec<(Task, usize)>,
    slices: Vec<Set>,
}

impl Footprint for Calculator {
    fn bytes(&self) -> usize {
        self.sets.bytes() + self.results.bytes() + self.tasks.bytes() + self.slices.bytes()
    }
}

enum Stop {
    Needs(Task),
    Fails(SolveError),
}

impl From<SolveError> for Stop {
    fn from(error: SolveError) -> Self {
        Self::Fails(error)
    }
}

impl Calculator {
    pub(super) fn holds_empty_position(&self, set: Set) -> bool {
        self.sets.holds_empty_position(set)
    }

    pub(super) fn forget_from(&mut self, level: Level, meter: &mut Meter) {
        self.results.forget_from(level, meter);
    }

    /// The set of only the empty position, which is the one in which the game is over.
    pub(super) fn game_over(
        &mut self,
        generators: usize,
        meter: &mut Meter,
    ) -> Result<Set, SolveError> {
        (1..=generators as Level)
            .try_fold(Set::FULL, |set, level| self.sets.make(level, &[set, Set::EMPTY], 1, meter))
    }

    /// The bad positions, given that those in `won` are won.
    pub(super) fn bad_positions(
        &mut self,
        won: Set,
        options: &[Options],
        meter: &mut Meter,
    ) -> Result<Set, SolveError> {
        self.work_out(options, meter, |this, meter| this.solved(won, options.len() as Level, meter))
    }

    /// The positions that are in `set` once the generator `by` is added.
    pub(super) fn shift(
        &mut self,
        set: Set,
        by: Level,
        meter: &mut Meter,
    ) -> Result<Set, SolveError> {
        self.work_out(&[], meter, |this, meter| this.shifted(set, by, meter))
    }

    /// Does tasks until `wanted` is known. A call that runs out of steps must be the next one made.
    #[inline]
    fn work_out(
        &mut self,
        options: &[Options],
        meter: &mut Meter,
        wanted: impl Fn(&Self, &mut Meter) -> Result<Set, Stop>,
    ) -> Result<Set, SolveError> {
        loop {
            meter.check()?;
            let innermost = self.tasks.last().copied();
            let outcome = match innermost {
                None => wanted(self, meter),
                Some((Task::Union(one, other), first)) => self.make_union(one, other, first, meter),
                Some((Task::Shift { set, level, by }, first)) => {
                    self.make_shift(set, level, by, first, meter)
                }
                Some((Task::Reach(set, level), first)) => {
                    self.make_reach(set, &options[level as usize - 1], first, meter)
                }
                Some((Task::Solve(won, level), first)) => {
                    self.make_solution(won, level, first, meter)
                }
            };
            match (outcome, innermost) {
                (Ok(set), None) => return Ok(set),
                (Ok(set), Some((task, first))) => {
                    self.results.insert(task, set, meter)?;
                    self.slices.truncate(first);
                    self.tasks.pop();
                }
                (Err(Stop::Needs(task)), _) => {
                    meter.push(&mut self.tasks, (task, self.slices.len()))?
                }
                (Err(Stop::Fails(error)), _) => return Err(error),
            }
        }
    }

    /// Decides the positions with none of the generator `level`, then those with one, and so on.
    fn make_solution(
        &mut self,
        won: Set,
        level: Level,
        first: usize,
        meter: &mut Meter,
    ) -> Result<Set, Stop> {
        let won = self.sets.slices(won, level);
        loop {
            let done = &self.slices[first..];
            let before = |count: usize| count.checked_sub(1).map_or(Set::EMPTY, |last| done[last]);
            let (count, previous) = (done.len(), before(done.len()));
            // A slice follows from the one before and that of `won`. Once both repeat, all do.
            let mut alike = (won.lasso.place(count)..count).step_by(won.lasso.loop_len());
            meter.spend(Work::Read, count);
            if let Some(loop_start) = alike.find(|&earlier| before(earlier) == previous) {
                return Ok(self.sets.make(level, done, loop_start, meter)?);
            }
            // A move in this generator wins if it leads into the previous slice.
            let won_by_a_move = self.reached(previous, level, meter)?;
            let won_here = self.united(self.sets.slice(won, count), won_by_a_move, meter)?;
            self.push(self.solved(won_here, level - 1, meter)?, meter)?;
        }
    }

    /// Its "slices" are the set shifted by each option, and then the union of those so far.
    fn make_reach(
        &mut self,
        set: Set,
        options: &Options,
        first: usize,
        meter: &mut Meter,
    ) -> Result<Set, Stop> {
        for option in options.iter().skip(self.slices.len() - first) {
            let shifted = option.iter().try_fold(set, |set, &by| self.shifted(set, by, meter))?;
            self.push(shifted, meter)?;
        }
        for index in self.slices.len() - first - options.len()..options.len() {
            let (earlier, shifted) =
                (&self.slices[first..first + index], self.slices[first + index]);
            let so_far = if index == 0 { Set::EMPTY } else { self.slices[self.slices.len() - 1] };
            meter.spend(Work::Read, index / 4);
            let all = if earlier.contains(&shifted) {
                so_far
            } else {
                self.united(so_far, shifted, meter)?
            };
            self.push(all, meter)?;
        }
        Ok(self.slices[self.slices.len() - 1])
    }

    fn make_shift(
        &mut self,
        set: Set,
        level: Level,
        by: Level,
        first: usize,
        meter: &mut Meter,
    ) -> Result<Set, Stop> {
        let slices = self.sets.slices(set, level);
        for count in self.slices.len() - first..slices.lasso.len {
            let slice = if by == level {
                self.sets.slice(slices, count + 1)
            } else {
                self.shifted(self.sets.slice(slices, count), by, meter)?
            };
            self.push(slice, meter)?;
        }
        Ok(self.sets.make(level, &self.slices[first..], slices.lasso.loop_start, meter)?)
    }

    fn make_union(
        &mut self,
        one: Set,
        other: Set,
        first: usize,
        meter: &mut Meter,
    ) -> Result<Set, Stop> {
        let level = self.sets.level(one).max(self.sets.level(other));
        let (one, other) = (self.sets.slices(one, level), self.sets.slices(other, level));
        // Once both lists are in their loops, go on until they stand where they stood then.
        let loop_start = one.lasso.loop_start.max(other.lasso.loop_start);
        let places = |count| (one.lasso.place(count), other.lasso.place(count));
        loop {
            let count = self.slices.len() - first;
            if count > loop_start && places(count) == places(loop_start) {
                return Ok(self.sets.make(level, &self.slices[first..], loop_start, meter)?);
            }
            self.push(
                self.united(self.sets.slice(one, count), self.sets.slice(other, count), meter)?,
                meter,
            )?;
        }
    }

    #[inline]
    fn push(&mut self, slice: Set, meter: &mut Meter) -> Result<(), SolveError> {
        meter.spend(Work::Test, 1);
        meter.push(&mut self.slices, slice)?;
        meter.check()
    }

    #[inline]
    fn solved(&self, won: Set, level: Level, meter: &mut Meter) -> Result<Set, Stop> {
        match won {
            Set::FULL => Ok(Set::EMPTY),
            _ if level == 0 => Ok(Set::FULL),
            _ => self.known(Task::Solve(won, level), meter),
        }
    }

    #[inline]
    fn reached(&self, set: Set, level: Level, meter: &mut Meter) -> Result<Set, Stop> {
        if set == Set::EMPTY { Ok(set) } else { self.known(Task::Reach(set, level), meter) }
    }

    #[inline]
    fn shifted(&self, set: Set, by: Level, meter: &mut Meter) -> Result<Set, Stop> {
        let level = self.sets.level(set);
        if by > level { Ok(set) } else { self.known(Task::Shift { set, level, by }, meter) }
    }

    #[inline]
    fn united(&self, one: Set, other: Set, meter: &mut Meter) -> Result<Set, Stop> {
        match (one.min(other), one.max(other)) {
            (Set::FULL, _) => Ok(Set::FULL),
            (low, high) if low == Set::EMPTY || low == high => Ok(high),
            (low, high) => self.known(Task::Union(low, high), meter),
        }
    }

    #[inline(always)]
    fn known(&self, task: Task, meter: &mut Meter) -> Result<Set, Stop> {
        self.results.get(task, meter).ok_or(Stop::Needs(task))
    }
}
