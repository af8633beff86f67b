//! The memoized search, in a form that the schedule can interrupt and drop.

use crate::{
    budget::{Boxed, Meter},
    error::SolveError,
    search::{Progress, Searchable, Tables, query},
};

/// The tables of one search, which a solver keeps from question to question.
#[derive(Clone, Debug)]
pub(super) struct Search<P> {
    /// They are made when they are first needed. Most solvers never search, and setting up so many
    /// empty tables would double the time of a new one in the `recursions` benchmark.
    tables: Option<Boxed<Tables<P>>>,
    /// How often the tables have been cleared.
    generation: u64,
}

/// How far one question has got with a [`Search`].
#[derive(Clone, Debug)]
pub(super) struct SearchProgress<P> {
    progress: Progress<P>,
    /// The generation of the tables that `progress` refers to. Another question may clear them
    /// while this one is paused, and the numbers of forms in its goals then mean nothing.
    generation: u64,
}

impl<P> Default for Search<P> {
    fn default() -> Self {
        Self { tables: None, generation: 0 }
    }
}

impl<P> Default for SearchProgress<P> {
    fn default() -> Self {
        Self { progress: Progress::default(), generation: 0 }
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
            *paused = SearchProgress { generation: self.generation, ..Default::default() };
        }
        let tables = Boxed::or_default(&mut self.tables, meter)?;
        let verdict = query::run(game, tables, &mut paused.progress, meter, |search| {
            query::is_bad(search, at.clone())
        });
        if let Err(SolveError::OutOfMemory { .. }) = verdict {
            paused.progress = Progress::default();
        }
        verdict
    }

    pub(super) fn clear(&mut self) {
        *self = Self { tables: None, generation: self.generation + 1 };
    }
}
