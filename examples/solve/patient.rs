//! A solver that works in short calls, and shows its progress between them.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nim_core::{Limits, Rules, SolveError, Solver};
use std::{cell::LazyCell, error::Error};

/// About a twentieth of a second between two updates of the progress bar.
const STEPS_PER_CALL: u64 = 2_000_000;

#[derive(Clone)]
pub struct Patient {
    pub solver: Solver,
    calls: u64,
}

impl Patient {
    /// `steps` are for each question, and `memory` is in bytes.
    pub fn new(rules: Rules, steps: u64, memory: usize) -> Self {
        let calls = steps.div_ceil(STEPS_PER_CALL).max(1);
        let limits = Limits::default().with_steps(steps / calls).with_memory(memory);
        Self { solver: Solver::new(rules).with_limits(limits), calls }
    }

    /// Asks about heaps that the user has given.
    pub fn ask<T>(
        &mut self,
        question: impl Fn(&mut Solver) -> Result<T, SolveError>,
    ) -> Result<T, Box<dyn Error>> {
        self.persist("raise it, or try smaller heaps", question)
    }

    /// Asks a question in which there is no heap to make smaller.
    pub fn ask_about_rules<T>(
        &mut self,
        question: impl Fn(&mut Solver) -> Result<T, SolveError>,
    ) -> Result<T, Box<dyn Error>> {
        self.persist("raise it to look further", question)
    }

    /// Asks again and again, until there is an answer or a limit is reached, which gets the
    /// `advice`.
    fn persist<T>(
        &mut self,
        advice: &str,
        question: impl Fn(&mut Solver) -> Result<T, SolveError>,
    ) -> Result<T, Box<dyn Error>> {
        // indicatif draws on standard error, and only if that is a terminal.
        let bar = LazyCell::new(|| {
            let style = ProgressStyle::with_template("{wide_bar} {percent}% of --steps, {msg}");
            let style = style.expect("the template is well formed");
            ProgressBar::new(self.calls).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        for _ in 0..self.calls {
            match question(&mut self.solver) {
                Err(SolveError::OutOfSteps { .. }) => {
                    bar.set_message(format!("{} heaps solved", self.solver.heaps_solved()));
                    bar.inc(1);
                }
                Err(SolveError::OutOfMemory { .. }) => {
                    return Err(format!("no answer can be proven within --memory; {advice}").into());
                }
                result => return Ok(result?),
            }
        }
        let heaps = self.solver.heaps_solved();
        Err(format!("no answer was proven within --steps ({heaps} heaps solved); {advice}").into())
    }
}
