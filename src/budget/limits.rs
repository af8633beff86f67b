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
/// A step is about 64 reads of a table; a search spends a few on each position. The default comes
/// to up to about 5 seconds in a release build, and far more in a
/// [debug build](crate#debug-builds). How many steps a question takes may change between versions.
///
/// # Four promises
///
/// 1. **Every retry gets ahead.** A call that runs out of steps keeps its work, and the same
///    question goes on from there. For a `Solver`, slices of 1,000 steps or more cost at most twice
///    one long call.
/// 2. **An earlier question never causes a refusal.** What a new solver answers, a used one
///    answers: if what it knows is in the way, it forgets that and starts the call afresh.
/// 3. **No work or memory goes uncounted.** A call ends with the piece of work that uses up its
///    steps, which is at most a pass over one table or over the options of one position.
/// 4. **An error's advice can be followed.**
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
pub struct Limits {
    pub(crate) steps: u64,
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
