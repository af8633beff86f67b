//! The set of all bad positions whose heaps have at most some size.

use super::{
    results::{Results, Task},
    sets::{Set, Sets},
};
use crate::{error::SolveError, limits::Budget, rules::Rules};
use alloc::vec::Vec;
use hashbrown::HashMap;

const TICKS_PER_SET: usize = 450;
const TICKS_PER_SLICE: usize = 16;
/// What a pending slice holds, with its share of the states in `solve`.
const BYTES_PER_PENDING: usize = 48;

/// Works out sets of positions, and remembers every result. So work that is interrupted is not
/// lost, and the sets for one heap size are mostly made of those for the size below.
#[derive(Clone, Debug)]
pub(super) struct Calculator {
    sets: Sets,
    results: Results,
    /// The slices of the sets that are being made, innermost last.
    pending: Vec<Set>,
}

impl Calculator {
    pub(super) fn new() -> Self {
        Self { sets: Sets::new(), results: Results::default(), pending: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.sets.bytes() + self.results.bytes() + self.pending.len() * BYTES_PER_PENDING
    }

    pub(super) fn holds_empty_position(&self, set: Set) -> bool {
        self.sets.holds_empty_position(set)
    }

    /// The bad positions of misère play with heaps of at most `bound`. It recurses that deep.
    pub(super) fn bad_positions(
        &mut self,
        rules: &Rules,
        bound: u32,
        budget: &mut Budget,
    ) -> Result<Set, SolveError> {
        self.pending.clear();
        let mut game_over = Set::FULL;
        for size in (1..=bound).filter(|&size| rules.has_move(size.into())) {
            self.pending.extend([game_over, Set::EMPTY]);
            game_over = self.finish(size, 0, 1, budget)?;
        }
        self.solve(rules, game_over, bound, budget)
    }

    /// Decides the positions with no heap of `size`, then those with one, with two, and so on.
    fn solve(
        &mut self,
        rules: &Rules,
        won: Set,
        size: u32,
        budget: &mut Budget,
    ) -> Result<Set, SolveError> {
        if size == 0 || won == Set::FULL {
            return Ok(if won == Set::FULL { Set::EMPTY } else { Set::FULL });
        }
        self.once(Task::Solve(won, size), budget, |this, budget| {
            let (first, lasso) = (this.pending.len(), this.sets.lasso(won, size));
            // Each slice follows from these two, so when they repeat, so do all later slices.
            let (mut place, mut previous) = (0, Set::EMPTY);
            let mut states = HashMap::new();
            let loop_start = loop {
                if let Some(start) = states.insert((place, previous), states.len()) {
                    break start;
                }
                // A move in a heap of `size` wins if it leads into the previous slice.
                let won_by_a_move = this.reach(rules, previous, size, budget)?;
                let won_here =
                    this.union(this.sets.slice(won, size, place), won_by_a_move, budget)?;
                previous = this.solve(rules, won_here, size - 1, budget)?;
                this.push(previous, budget)?;
                place = lasso.after(place);
            };
            this.finish(size, first, loop_start, budget)
        })
    }

    fn reach(
        &mut self,
        rules: &Rules,
        set: Set,
        size: u32,
        budget: &mut Budget,
    ) -> Result<Set, SolveError> {
        if set == Set::EMPTY {
            return Ok(set);
        }
        self.once(Task::Reach(set, size), budget, |this, budget| {
            // In the order of the options, the unions are mostly those of the sizes before.
            let (mut all, mut seen) = (Set::EMPTY, Vec::new());
            for (part, other) in rules.distinct_options(size.into()) {
                let with_part = this.shift(set, part as u32, budget)?;
                let with_both = this.shift(with_part, other as u32, budget)?;
                if let Err(place) = seen.binary_search(&with_both) {
                    seen.insert(place, with_both);
                    all = this.union(all, with_both, budget)?;
                }
            }
            Ok(all)
        })
    }

    pub(super) fn shift(
        &mut self,
        set: Set,
        size: u32,
        budget: &mut Budget,
    ) -> Result<Set, SolveError> {
        let level = self.sets.level(set);
        if size == 0 || size > level {
            return Ok(set);
        }
        self.once(Task::Shift { set, level, size }, budget, |this, budget| {
            let (first, lasso) = (this.pending.len(), this.sets.lasso(set, level));
            for place in 0..lasso.len {
                let slice = if size == level {
                    this.sets.slice(set, level, lasso.after(place))
                } else {
                    this.shift(this.sets.slice(set, level, place), size, budget)?
                };
                this.push(slice, budget)?;
            }
            this.finish(level, first, lasso.loop_start as usize, budget)
        })
    }

    fn union(&mut self, one: Set, other: Set, budget: &mut Budget) -> Result<Set, SolveError> {
        let (low, high) = (one.min(other), one.max(other));
        if low == Set::EMPTY || low == high {
            return Ok(high);
        } else if low == Set::FULL {
            return Ok(low);
        }
        self.once(Task::Union(low, high), budget, |this, budget| {
            let level = this.sets.level(low).max(this.sets.level(high));
            let lassos = (this.sets.lasso(low, level), this.sets.lasso(high, level));
            let (first, loop_start) =
                (this.pending.len(), lassos.0.loop_start.max(lassos.1.loop_start) as usize);
            // Once both lists are in their loops, go on until they stand where they stood then.
            let (mut places, mut loop_places) = ((0, 0), None);
            while Some(places) != loop_places {
                if this.pending.len() - first == loop_start {
                    loop_places = Some(places);
                }
                let slices =
                    (this.sets.slice(low, level, places.0), this.sets.slice(high, level, places.1));
                let slice = this.union(slices.0, slices.1, budget)?;
                this.push(slice, budget)?;
                places = (lassos.0.after(places.0), lassos.1.after(places.1));
            }
            this.finish(level, first, loop_start, budget)
        })
    }

    fn push(&mut self, slice: Set, budget: &mut Budget) -> Result<(), SolveError> {
        budget.spend(TICKS_PER_SLICE);
        self.pending.push(slice);
        // Lists can grow very long out of known results alone, which no other check would see.
        if self.pending.len() % 1_024 == 0 {
            budget.check_memory(self.bytes())?;
        }
        budget.check_steps()
    }

    /// Makes a set of the pending slices from `first` on.
    fn finish(
        &mut self,
        level: u32,
        first: usize,
        loop_start: usize,
        budget: &mut Budget,
    ) -> Result<Set, SolveError> {
        budget.spend(TICKS_PER_SET);
        let elsewhere = self.results.bytes();
        let set = self.sets.make(level, &self.pending[first..], loop_start, elsewhere, budget);
        self.pending.truncate(first);
        set
    }

    /// The remembered result of `task`, or else that of `work`.
    fn once(
        &mut self,
        task: Task,
        budget: &mut Budget,
        work: impl FnOnce(&mut Self, &mut Budget) -> Result<Set, SolveError>,
    ) -> Result<Set, SolveError> {
        if let Some(result) = self.results.get(task, budget) {
            return Ok(result);
        }
        let result = work(self, budget)?;
        self.results.insert(task, result, self.sets.bytes(), budget)?;
        budget.note_progress();
        budget.check_steps()?;
        Ok(result)
    }
}
