//! Choosing the engine for a game.

use super::{
    cell::Cell,
    scattered::Scattered,
    splitting::Splitting,
    windows::{SHORTEST_RUN, Windows},
};
use crate::{limits::Budget, rules::Rules};
use alloc::boxed::Box;

#[derive(Clone, Debug)]
pub(super) enum Engine<C> {
    Scattered(Scattered),
    Windows(Windows),
    Splitting(Box<Splitting<C>>),
}

/// Which engine suits a stage, with what sizes it.
#[derive(Clone, Copy)]
enum Kind {
    Scattered { takes: usize },
    Windows { runs: usize },
    Splitting,
}

impl Kind {
    fn of(rules: &Rules, stage_end: usize) -> Self {
        let runs = rules.shrinking_takes().runs_below(stage_end);
        let (runs, takes) =
            runs.fold((0, 0), |(runs, takes), (min, max)| (runs + 1, takes + (max - min + 1)));
        if rules.splits_heaps() {
            Self::Splitting
        } else if takes / SHORTEST_RUN > runs {
            Self::Windows { runs }
        } else {
            Self::Scattered { takes }
        }
    }
}

impl<C: Cell> Engine<C> {
    /// An engine for the heaps after `values`, up to `stage_end`, and values below `value_bound`.
    pub(super) fn new(
        rules: &Rules,
        values: &[C],
        value_bound: usize,
        stage_end: usize,
        budget: &mut Budget,
    ) -> Self {
        match Kind::of(rules, stage_end) {
            Kind::Scattered { .. } => {
                Self::Scattered(Scattered::new(rules, values.len(), value_bound, stage_end))
            }
            Kind::Windows { .. } => {
                Self::Windows(Windows::new(rules, values, value_bound, stage_end, budget))
            }
            Kind::Splitting => {
                Self::Splitting(Box::new(Splitting::new(rules, values, value_bound)))
            }
        }
    }

    /// The most that an engine holds in a stage that ends at `stage_end`.
    pub(super) fn most_bytes(rules: &Rules, value_bound: usize, stage_end: usize) -> u64 {
        match Kind::of(rules, stage_end) {
            Kind::Scattered { takes } => Scattered::most_bytes(value_bound, takes),
            Kind::Windows { runs } => Windows::most_bytes(value_bound, runs),
            Kind::Splitting => Splitting::<C>::most_bytes(rules, value_bound, stage_end),
        }
    }

    /// The engine for the next stage, if this one can go on. Only splitting has learnt anything.
    pub(super) fn into_next_stage(self) -> Option<Self> {
        let Self::Splitting(mut engine) = self else { return None };
        engine.shrink();
        Some(Self::Splitting(engine))
    }

    /// The nim-value of the heap after `values`. The caller must add it to them.
    #[inline]
    pub(super) fn next_value(&mut self, rules: &Rules, values: &[C], budget: &mut Budget) -> usize {
        match self {
            Self::Scattered(engine) => engine.next_value(rules, values, budget),
            Self::Windows(engine) => engine.next_value(rules, values, budget),
            Self::Splitting(engine) => engine.next_value(values, budget),
        }
    }
}
