//! How much work a call may do.

/// How much a [`Memo`](crate::Memo) or a [`Solver`](crate::Solver) may do before it gives up.
///
/// Limits count work, not time, so the speed of the machine never changes an outcome.
///
/// | Limit | Default | Covers |
/// |---|---|---|
/// | steps | 100,000,000 | one call, which also gets two for each heap that it is asked about |
/// | memory | 1 GiB | all that the solver keeps, and its working space |
///
/// A step is about 64 reads of an array in order, and a look-up in a hash table is about two. The
/// default comes to about 5 seconds in a release build, and far more in a [debug
/// build](crate#debug-builds). The work of your own [`Game`](crate::Game) cannot be counted, so a
/// costly `canonical` may make that 15 seconds. How many steps a question takes may change between
/// versions.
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
/// 3. **No work or memory goes uncounted.** A call ends with the piece of work that uses up its
///    steps, which is at most a pass over one table or over the options of one position. To put up
///    to 256 options in order, a `Memo` may also count as many moves in each of their parts.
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
}
