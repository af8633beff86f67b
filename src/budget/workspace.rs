//! What a solver keeps between calls. The first two promises of [`Limits`] are kept here.

use crate::{
    budget::Limits,
    budget::{Footprint, Meter},
    error::SolveError,
};
use alloc::boxed::Box;
use core::hash::Hash;
use hashbrown::HashMap;

/// What is `Known` for good, and the `Progress` of each `Question` that ran out of steps.
#[derive(Clone)]
pub(crate) struct Workspace<Known, Question, Progress> {
    pub(crate) limits: Limits,
    pub(crate) known: Known,
    paused: HashMap<Question, Paused<Progress>>,
    paused_bytes: usize,
    calls: u64,
}

#[derive(Clone)]
struct Paused<Progress> {
    progress: Box<Progress>,
    bytes: usize,
    /// The last call, if all that was known then came from this question.
    alone_until: Option<u64>,
}

impl<Known: Default, Question, Progress> Workspace<Known, Question, Progress> {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { limits, known: Known::default(), paused: HashMap::new(), paused_bytes: 0, calls: 0 }
    }
}

impl<Known, Question, Progress> Workspace<Known, Question, Progress>
where
    Known: Footprint + Default,
    Question: Eq + Hash,
    Progress: Footprint + Default,
{
    /// Does one call's `work` on a `question` of `asked` bytes, which is only made if needed.
    pub(crate) fn ask<T>(
        &mut self,
        question: impl Fn() -> Question,
        asked: usize,
        work: impl Fn(&mut Known, &mut Progress, &mut Meter) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let paused = if self.paused.is_empty() { None } else { self.paused.remove(&question()) };
        let (mut progress, mut is_alone) = match paused {
            Some(paused) => {
                self.paused_bytes -= paused.bytes;
                (*paused.progress, paused.alone_until == Some(self.calls))
            }
            None => (Progress::default(), self.bytes() == 0),
        };
        self.calls += 1;
        loop {
            let mut meter = Meter::new(self.limits, asked, self.bytes() + progress.bytes());
            meter.has_leftovers = !is_alone;
            let result =
                meter.fits(0).and_then(|()| work(&mut self.known, &mut progress, &mut meter));
            match result {
                Err(SolveError::OutOfMemory { .. }) if !is_alone => {
                    (*self, progress, is_alone) =
                        (Self::new(self.limits), Progress::default(), true);
                    continue;
                }
                Err(SolveError::OutOfSteps { .. }) => {
                    let bytes = (size_of::<Progress>() + progress.bytes()).saturating_add(asked);
                    let alone_until = is_alone.then_some(self.calls);
                    self.paused_bytes = self.paused_bytes.saturating_add(bytes);
                    self.paused.insert(
                        question(),
                        Paused { progress: Box::new(progress), bytes, alone_until },
                    );
                }
                _ => {}
            }
            return result;
        }
    }

    fn bytes(&self) -> usize {
        // The table of questions is counted with the room that it needs to grow.
        (self.known.bytes() + 3 * self.paused.allocation_size()).saturating_add(self.paused_bytes)
    }
}
