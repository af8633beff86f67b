//! Choosing the engine for a game.

use super::{
    cell::{Cell, Filled},
    endless::Endless,
    planes::Planes,
    scattered::Scattered,
    sparse::Splitting,
    windows::{SHORTEST_RUN, Windows},
};
use crate::{budget::Meter, error::SolveError, rules::Rules};
use alloc::{boxed::Box, vec::Vec};

#[derive(Clone, Debug)]
pub(super) enum Engine<C> {
    Planes(Planes),
    Scattered(Scattered),
    Windows(Windows),
    Splitting(Box<Splitting<C>>),
    Endless(Box<Endless>),
}

/// The heaps that an engine is made for: those after `values`, up to `end`, while their values are
/// below `value_bound`.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a, C> {
    pub(super) rules: &'a Rules,
    pub(super) values: &'a [C],
    pub(super) value_bound: usize,
    pub(super) end: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Planes { width: usize },
    Scattered,
    Windows,
    Splitting,
    Endless,
}

impl<C: Cell> Stage<'_, C> {
    /// The engine that suits the stage, and the most bytes that it holds.
    pub(super) fn choose(self, meter: &Meter) -> (Kind, u64) {
        let Self { rules, values, value_bound, end } = self;
        if rules.splits_heaps() && rules.is_endless() {
            return (Kind::Endless, Endless::most_bytes(rules, value_bound));
        } else if rules.splits_heaps() {
            return (Kind::Splitting, Splitting::<C>::most_bytes(rules, value_bound, end));
        }
        let (runs, takes, largest) = (rules.shrinking_takes().runs_below(end))
            .fold((0, 0, 0), |(runs, takes, _), (min, max)| {
                (runs + 1, takes + (max - min + 1), max)
            });
        if takes / SHORTEST_RUN > runs {
            return (Kind::Windows, Windows::most_bytes(value_bound, runs));
        }
        // Planes are made anew for each stage, which few or very long takes do not repay.
        let width = Planes::width_for(values, value_bound)
            .filter(|width| width.saturating_mul(largest) / takes.max(1) <= 1 << 18);
        let planes =
            width.map(|width| (Kind::Planes { width }, Planes::most_bytes(width, takes, largest)));
        let fits = |&(_, bytes): &(Kind, u64)| {
            usize::try_from(bytes).is_ok_and(|bytes| meter.fits(bytes).is_ok())
        };
        planes.filter(fits).unwrap_or((Kind::Scattered, Scattered::most_bytes(value_bound, takes)))
    }

    pub(super) fn engine(self, kind: Kind, meter: &mut Meter) -> Engine<C> {
        let Self { rules, values, value_bound, end } = self;
        match kind {
            Kind::Planes { width } => Engine::Planes(Planes::new(rules, values, width, end, meter)),
            Kind::Scattered => {
                Engine::Scattered(Scattered::new(rules, values.len(), value_bound, end))
            }
            Kind::Windows => Engine::Windows(Windows::new(rules, values, value_bound, end, meter)),
            Kind::Splitting => {
                Engine::Splitting(Box::new(Splitting::new(rules, values, value_bound)))
            }
            Kind::Endless => Engine::Endless(Box::new(Endless::new(rules))),
        }
    }
}

impl<C: Cell> Engine<C> {
    /// Whether it has learnt something that serves the next stage.
    pub(super) fn outlasts_stages(&self) -> bool {
        matches!(self, Self::Splitting(_) | Self::Endless(_))
    }

    /// The engine for a higher bound of the values, if this one can go on.
    pub(super) fn past_the_bound<Wider>(self) -> Option<Engine<Wider>> {
        let Self::Endless(engine) = self else { return None };
        Some(Engine::Endless(engine))
    }

    /// Adds heaps until there are `until`. It adds one before it checks the meter.
    pub(super) fn fill(
        &mut self,
        rules: &Rules,
        values: &mut Vec<C>,
        value_bound: usize,
        until: usize,
        meter: &mut Meter,
    ) -> Result<Filled, SolveError> {
        let heaps = OneByOne { values, value_bound, until, meter };
        match self {
            Self::Planes(engine) => loop {
                let filled = engine.add_block(rules, heaps.values, value_bound, until, heaps.meter);
                if filled != Filled::Done || heaps.values.len() == until {
                    return Ok(filled);
                }
                heaps.meter.check()?;
            },
            Self::Scattered(engine) => {
                heaps.add(|values, meter| engine.next_value(rules, values, meter))
            }
            Self::Windows(engine) => {
                heaps.add(|values, meter| engine.next_value(rules, values, meter))
            }
            Self::Splitting(engine) => heaps.add(|values, meter| engine.next_value(values, meter)),
            Self::Endless(engine) => {
                heaps.add(|values, meter| engine.next_value(rules, values, value_bound, meter))
            }
        }
    }
}

struct OneByOne<'a, C> {
    values: &'a mut Vec<C>,
    value_bound: usize,
    until: usize,
    meter: &'a mut Meter,
}

impl<C: Cell> OneByOne<'_, C> {
    #[inline(never)]
    fn add(
        self,
        mut next_value: impl FnMut(&[C], &mut Meter) -> usize,
    ) -> Result<Filled, SolveError> {
        loop {
            let value = next_value(self.values, self.meter);
            if value == self.value_bound {
                return Ok(Filled::AtBound);
            }
            self.values.push(C::from_index(value));
            if self.values.len() == self.until {
                return Ok(Filled::Done);
            }
            self.meter.check()?;
        }
    }
}
