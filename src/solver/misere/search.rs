//! The memoized search, in a form that the schedule can interrupt and drop.

use crate::{
    budget::{Account, Meter, ProgressAccount},
    error::SolveError,
    search::{Progress, Searchable, Tables, query},
};
use alloc::boxed::Box;

/// The tables of one search, which a solver keeps from question to question.
#[derive(Clone, Debug)]
pub(super) struct Search<P> {
    /// They are made when they are first needed. Most solvers never search, and setting up so many
    /// empty tables would double the time of a new one in the `recursions` benchmark.
    tables: Account<Option<Box<Tables<P>>>>,
    /// How often the tables have been cleared.
    generation: u64,
}

/// How far one question has got with a [`Search`].
#[derive(Clone, Debug)]
pub(super) struct SearchProgress<P> {
    progress: ProgressAccount<Progress<P>>,
    /// The generation of the tables that `progress` refers to. Another question may clear them
    /// while this one is paused, and the numbers of forms in its goals then mean nothing.
    generation: u64,
}

impl<P> Default for Search<P> {
    fn default() -> Self {
        Self { tables: Account::default(), generation: 0 }
    }
}

impl<P> Default for SearchProgress<P> {
    fn default() -> Self {
        Self { progress: ProgressAccount::default(), generation: 0 }
    }
}

impl<P> SearchProgress<P> {
    pub(super) fn clear(&mut self, meter: &mut Meter) {
        self.progress.clear(meter);
    }
}

impl<P: Clone> Search<P> {
    /// Works on the verdict of `at` until it is known or the steps are used up.
    pub(super) fn is_bad(
        &mut self,
        game: &impl Searchable<Position = P>,
        at: &P,
        paused: &mut SearchProgress<P>,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        if paused.generation != self.generation {
            paused.clear(meter);
            paused.generation = self.generation;
        }
        let verdict = paused.progress.with(meter, |progress, meter| {
            self.tables.with(meter, |tables, meter| {
                if tables.is_none() {
                    meter.hold(size_of::<Tables<P>>())?;
                }
                query::run(game, tables.get_or_insert_default(), progress, meter, |search| {
                    query::is_bad(search, at.clone())
                })
            })
        });
        if let Err(SolveError::OutOfMemory { .. }) = verdict {
            paused.clear(meter);
        }
        verdict
    }

    /// The bytes that [`clear`](Self::clear) would free.
    pub(super) fn bytes(&self, paused: &SearchProgress<P>) -> usize {
        self.tables.bytes() + paused.progress.bytes()
    }

    pub(super) fn clear(&mut self, paused: &mut SearchProgress<P>, meter: &mut Meter) {
        paused.clear(meter);
        self.tables.clear(meter);
        self.generation += 1;
    }
}
