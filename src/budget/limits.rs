//! How much work a call may do.

/// How much a [`Solver`](crate::Solver), a [`Memo`](crate::Memo) or a
/// [`Tablebase`](crate::Tablebase) may do before it gives up.
///
/// Limits count work, not time, so the speed of the machine never changes an outcome.
///
/// | Limit | Default | Covers |
/// |---|---|---|
/// | steps | 100,000,000 | one call, which also gets two for each heap that it is asked about |
/// | memory | 1 GiB | all that the solver keeps, and its working space |
///
/// The default steps take a few seconds in a release build, and far more in a [debug
/// build](crate#debug-builds). How many a question takes may change between versions.
///
/// # Four promises
///
/// 1. **Every retry gets ahead.** A call that runs out of steps keeps its work, and the same
///    question goes on from there. For a `Solver`, slices of 1,000 steps or more cost at most twice
///    one long call. Other questions may come in between, and the retries still end: in the answer,
///    or in [`OutOfMemory`](crate::SolveError::OutOfMemory) if the questions do not fit together.
/// 2. **An earlier question never causes a refusal.** For memory this is exact: if what a solver
///    knows is in the way, it forgets that and starts the call afresh, with all its steps. Only an
///    unfinished question that keeps losing its work to others is refused, as the first promise
///    says. The steps of a used solver may differ a little from those of a new one, as what it
///    knows changes the order of its search.
/// 3. **Steps bound the library's own work, and memory stays within about the limit.** A call ends
///    with the piece of work that uses up its steps, such as a pass over one table or over the
///    options of one position. What a [`Game`](crate::Game) does inside its methods is its own: a
///    costly `canonical` makes each step slower, and a list that `options` collects comes on top.
/// 4. **An error's advice can be followed.** Each [`SolveError`](crate::SolveError) says what to
///    do, and leaves the solver fit to do it. Higher limits are advised only where they may help.
///    Where none can, the error says that the question is out of reach.
///
/// So slices are the way to show progress, or to cancel. Such a loop needs an end of its own if the
/// question may have no provable answer.
///
/// ```
/// use nim_core::{Limits, Rules, SolveError, Solver};
///
/// let slice = Limits::default().with_steps(10_000);
/// let mut solver = Solver::new(Rules::grundys_game()).with_limits(slice);
/// let value = loop {
///     match solver.nim_value(10_000) {
///         Err(SolveError::OutOfSteps { .. }) => println!("{} heaps", solver.heaps_solved()),
///         result => break result?,
///     }
/// };
/// assert_eq!(value, Solver::new(Rules::grundys_game()).nim_value(10_000)?);
/// # Ok::<(), SolveError>(())
/// ```
///
/// # Stack
///
/// However long a game lasts, a thread of 128 KiB will do in a release build, and one of 1 MiB in a
/// debug build. Allow more if a position takes kilobytes.
///
/// # Saving
///
/// With the feature `serde`, limits are stored as `{"steps":100000,"memory":"unlimited"}`. A
/// missing field has its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// The names and the order of the fields are part of the stored form.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Limits {
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::steps"))]
    pub(crate) steps: u64,
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::memory"))]
    pub(crate) memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 100_000_000, memory: 1 << 30 }
    }
}

impl Limits {
    /// No limits. A question that has no provable answer then runs until memory runs out.
    #[must_use]
    pub const fn unlimited() -> Self {
        Self { steps: u64::MAX, memory: usize::MAX }
    }

    /// Sets the steps allowed in each call.
    #[must_use]
    pub const fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Sets the memory allowed, in bytes.
    #[must_use]
    pub const fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// The steps allowed in each call.
    #[must_use]
    pub const fn steps(&self) -> u64 {
        self.steps
    }

    /// The memory allowed, in bytes.
    #[must_use]
    pub const fn memory(&self) -> usize {
        self.memory
    }
}
