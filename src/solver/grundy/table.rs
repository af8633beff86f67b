//! The table of nim-values, with the engine that extends it.

use super::{
    engine::Engine,
    stage::{Filled, Stage},
    values::{Values, with_values},
};
use crate::{budget::Meter, error::SolveError, rules::Rules};

/// An engine is made for one stage and one value bound. So the table drops it when the stage ends
/// or a value outgrows it, unless it can go on, and makes another when the next heap is wanted.
#[derive(Clone, Debug)]
pub(super) struct Table {
    values: Values,
    /// See [`Stage::value_bound`].
    value_bound: usize,
    engine: Option<Engine>,
    /// The end of the stage that the engine was made for.
    engine_end: usize,
}

impl Default for Table {
    fn default() -> Self {
        Self { values: Values::default(), value_bound: 64, engine: None, engine_end: 0 }
    }
}

impl Table {
    #[inline]
    pub(super) fn values(&self) -> &Values {
        &self.values
    }

    pub(super) fn value_bound(&self) -> usize {
        self.value_bound
    }

    pub(super) fn engine(&self) -> Option<&Engine> {
        self.engine.as_ref()
    }

    /// Adds heaps until there are `until`, in a stage that ends at `stage_end`.
    pub(super) fn fill(
        &mut self,
        rules: &Rules,
        until: usize,
        stage_end: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if self.engine_end != stage_end {
            self.engine.take_if(|engine| !engine.outlasts_its_stage());
            self.engine_end = stage_end;
        }
        with_values!(&mut self.values, values => values.reserve_total(stage_end, meter))?;
        while self.values.len() < until {
            meter.check()?;
            match self.run_engine(rules, until, meter) {
                Ok(Filled::Done) => {}
                // The table stores this value itself, as it may first have to widen its integers.
                Ok(Filled::Outgrown(value)) => {
                    self.engine.take_if(|engine| !engine.is_irreplaceable());
                    self.values.push(value, meter)?;
                    self.value_bound = self.value_bound.max((value + 1).next_power_of_two());
                }
                // Steps run out only between two heaps, so the engine can go on in the next call.
                Err(error @ SolveError::OutOfSteps { .. }) => return Err(error),
                // Memory may run out in the middle of a heap, and leave the engine half updated.
                Err(error) => {
                    self.engine.take_if(|engine| !engine.is_irreplaceable());
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    /// Runs the engine, which is made first if there is none.
    fn run_engine(
        &mut self,
        rules: &Rules,
        until: usize,
        meter: &mut Meter,
    ) -> Result<Filled, SolveError> {
        let (value_bound, end) = (self.value_bound, self.engine_end);
        with_values!(&mut self.values, values => {
            let engine = match &mut self.engine {
                Some(engine) => engine,
                none => none.insert(Engine::new(Stage { rules, values, value_bound, end }, meter)?),
            };
            engine.fill(rules, values, value_bound, until, meter)
        })
    }
}
