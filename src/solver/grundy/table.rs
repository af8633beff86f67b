//! The table of nim-values, with the filler that extends it.

use super::{
    filler::Filler,
    stage::{Filled, Stage},
    values::{Values, with_values},
};
use crate::{budget::Meter, error::SolveError, rules::Rules};

/// A filler is made for one stage and one value bound. So the table drops it when the stage ends
/// or a value outgrows it, unless it can go on, and makes another when the next heap is wanted.
#[derive(Clone, Debug)]
pub(super) struct ValueTable {
    values: Values,
    /// See [`Stage::value_bound`].
    value_bound: usize,
    filler: Option<Filler>,
    /// The end of the stage that the filler was made for.
    filler_end: usize,
}

impl Default for ValueTable {
    fn default() -> Self {
        Self { values: Values::default(), value_bound: 64, filler: None, filler_end: 0 }
    }
}

impl ValueTable {
    #[inline]
    pub(super) fn values(&self) -> &Values {
        &self.values
    }

    pub(super) fn value_bound(&self) -> usize {
        self.value_bound
    }

    pub(super) fn filler(&self) -> Option<&Filler> {
        self.filler.as_ref()
    }

    /// Adds heaps until there are `until`, in a stage that ends at `stage_end`.
    pub(super) fn fill(
        &mut self,
        rules: &Rules,
        until: usize,
        stage_end: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if self.filler_end != stage_end {
            self.filler.take_if(|filler| !filler.outlasts_its_stage());
            self.filler_end = stage_end;
        }
        with_values!(&mut self.values, values => values.reserve_total(stage_end, meter))?;
        while self.values.len() < until {
            meter.check()?;
            match self.run_filler(rules, until, meter) {
                Ok(Filled::Done) => {}
                // The table stores this value itself, as it may first have to widen its integers.
                Ok(Filled::Outgrown(value)) => {
                    self.filler.take_if(|filler| !filler.is_irreplaceable());
                    self.values.push(value, meter)?;
                    self.value_bound = self.value_bound.max((value + 1).next_power_of_two());
                }
                // Steps run out only between two heaps, so the filler can go on in the next call.
                Err(error @ SolveError::OutOfSteps { .. }) => return Err(error),
                // Memory may run out in the middle of a heap, and leave the filler half updated.
                Err(error) => {
                    self.filler.take_if(|filler| !filler.is_irreplaceable());
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    /// Runs the filler, which is made first if there is none.
    fn run_filler(
        &mut self,
        rules: &Rules,
        until: usize,
        meter: &mut Meter,
    ) -> Result<Filled, SolveError> {
        let (value_bound, end) = (self.value_bound, self.filler_end);
        with_values!(&mut self.values, values => {
            let filler = match &mut self.filler {
                Some(filler) => filler,
                none => none.insert(Filler::new(Stage { rules, values, value_bound, end }, meter)?),
            };
            filler.fill(rules, values, value_bound, until, meter)
        })
    }
}
