//! Choosing the filler for a stage, and running it.
//!
//! A filler works out the value of the heap after those in the table. What it keeps from one heap
//! to the next only saves time, so the table may drop it and make another. The exception is
//! `endless`, which must see every heap from 0 on.

use super::{
    endless::Endless,
    plain::Plain,
    planes::Planes,
    scattered::Scattered,
    sparse::Sparse,
    stage::{Filled, Stage},
    values::Nimber,
    windows::Windows,
};
use crate::{
    budget::{Boxed, List, Meter, Work},
    error::SolveError,
    rules::Rules,
};

/// Up to this length a table is filled by the plain loop, as the other fillers would not repay
/// their setting up.
const MOST_PLAIN_HEAPS: usize = 64;

/// Runs of about so many takes or more, on average, are read as windows, whose cost does not depend
/// on their length. Planes are quicker for short runs, but cannot hold the large values of long
/// ones.
const SHORTEST_WINDOW: usize = 16;

#[derive(Clone, Debug)]
pub(super) enum Filler {
    Plain(Plain),
    Windows(Windows),
    Scattered(Scattered),
    Planes(Planes),
    Endless(Endless),
    Sparse(Boxed<Sparse>),
}

impl Filler {
    /// The filler that suits `stage`.
    pub(super) fn new<N: Nimber>(
        stage: Stage<'_, N>,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let rules = stage.rules;
        if rules.splits_heaps() && rules.is_endless() {
            return Endless::new(rules, meter).map(Self::Endless);
        } else if stage.end <= MOST_PLAIN_HEAPS {
            return Plain::new(stage, meter).map(Self::Plain);
        } else if rules.splits_heaps() {
            return Boxed::new(Sparse::new(stage, meter)?, meter).map(Self::Sparse);
        }

        // The rest is for rules that never split a heap.
        let runs = || rules.shrinking_takes().runs_below(stage.end);
        let (run_count, take_count) =
            (runs().count(), runs().map(|(min, max)| max - min + 1).sum());
        // Choosing reads the runs, and looks for the table's largest value 16 heaps at a time.
        meter.spend(Work::Read, run_count + stage.values.len() / 16);
        if take_count / SHORTEST_WINDOW > run_count {
            return Windows::new(stage, meter).map(Self::Windows);
        }
        match Planes::width_for(stage, take_count).map(|width| Planes::new(stage, width, meter)) {
            Some(Ok(planes)) => Ok(Self::Planes(planes)),
            // If the planes do not fit the memory, `Scattered` still may.
            _ => Scattered::new(stage, meter).map(Self::Scattered),
        }
    }

    /// Whether it can go on in the next stage. The others list only the takes that fit their own.
    pub(super) fn outlasts_its_stage(&self) -> bool {
        matches!(self, Self::Sparse(_) | Self::Endless(_))
    }

    /// Whether it must see every heap from 0 on, so that no new one could take its place. Such an
    /// filler copes with a rising value bound, and with being asked again for a heap after an
    /// error.
    pub(super) fn is_irreplaceable(&self) -> bool {
        matches!(self, Self::Endless(_))
    }

    /// Adds heaps to `values` until there are `until`.
    /// It adds some before it checks the steps, so that it always gets ahead.
    pub(super) fn fill<N: Nimber>(
        &mut self,
        rules: &Rules,
        values: &mut List<N>,
        value_bound: usize,
        until: usize,
        meter: &mut Meter,
    ) -> Result<Filled, SolveError> {
        let heaps = HeapByHeap { values, value_bound, until, meter };
        match self {
            Self::Plain(it) => heaps.fill(|values, meter| Ok(it.next_value(rules, values, meter))),
            Self::Windows(it) => {
                heaps.fill(|values, meter| Ok(it.next_value(rules, values, meter)))
            }
            Self::Scattered(it) => {
                heaps.fill(|values, meter| Ok(it.next_value(rules, values, meter)))
            }
            Self::Planes(it) => it.fill(rules, values, value_bound, until, meter),
            Self::Endless(it) => {
                heaps.fill(|values, meter| it.next_value(rules, values, value_bound, meter))
            }
            Self::Sparse(it) => heaps.fill(|values, meter| it.next_value(values, meter)),
        }
    }

    pub(super) fn as_endless(&self) -> Option<&Endless> {
        let Self::Endless(filler) = self else { return None };
        Some(filler)
    }

    pub(super) fn as_sparse(&self) -> Option<&Sparse> {
        let Self::Sparse(filler) = self else { return None };
        Some(filler)
    }
}

/// The loop of [`Filler::fill`] for the fillers that work out one heap at a time.
struct HeapByHeap<'a, N> {
    values: &'a mut List<N>,
    value_bound: usize,
    until: usize,
    meter: &'a mut Meter,
}

impl<N: Nimber> HeapByHeap<'_, N> {
    /// It is not inlined, so that each filler's loop is optimised on its own.
    #[inline(never)]
    fn fill(
        self,
        mut next_value: impl FnMut(&[N], &mut Meter) -> Result<usize, SolveError>,
    ) -> Result<Filled, SolveError> {
        loop {
            let value = next_value(self.values, self.meter)?;
            if value == self.value_bound {
                return Ok(Filled::Outgrown(value));
            }
            self.values.push(N::from_index(value), self.meter)?;
            if self.values.len() == self.until {
                return Ok(Filled::Done);
            }
            self.meter.check()?;
        }
    }
}
