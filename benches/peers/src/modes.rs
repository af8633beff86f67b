//! The sparse-space modes of `ogs`. Which is the fastest depends on the game.

use ogs::{RC2Solver, RCSolver, Solver};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Mode {
    pub name: &'static str,
    /// The nim-values of an octal code up to a heap, or `None` if the time runs out first.
    fill: fn(code: &str, last: u64, allowed: Duration) -> Option<Vec<u64>>,
    value: fn(code: &str, heap: u64) -> u64,
}

impl Mode {
    fn of<S: Solver<Stats = ()>>(name: &'static str) -> Self {
        Self { name, fill: fill::<S>, value: value::<S> }
    }

    /// Fills the table of an octal code up to a heap, and returns the nim-value of that heap.
    pub fn value(self, code: &str, heap: u64) -> u64 {
        (self.value)(code, heap)
    }
}

/// The mode that filled a table soonest, and that table.
pub struct Winner {
    pub mode: Mode,
    pub values: Vec<u64>,
}

/// Tries every mode, and stops each as soon as it has taken longer than the best before it.
pub fn fastest(code: &str, last: u64) -> Winner {
    // The first has no time to beat. It must know parity, as the `RC2` modes do, for without that
    // some games have no sparse space and take minutes.
    let modes = [
        Mode::of::<RC2Solver>("`RC2Solver`"),
        Mode::of::<RCSolver<false>>("`RCSolver<false>`"),
        Mode::of::<RCSolver>("`RCSolver`"),
        Mode::of::<RC2Solver<false>>("`RC2Solver<false>`"),
    ];
    let (mut winner, mut time_to_beat) = (None, Duration::MAX);
    for mode in modes {
        let start = Instant::now();
        if let Some(values) = (mode.fill)(code, last, time_to_beat) {
            (winner, time_to_beat) = (Some(Winner { mode, values }), start.elapsed());
        }
    }
    winner.expect("the first mode always finishes")
}

fn fill<S: Solver<Stats = ()>>(code: &str, last: u64, allowed: Duration) -> Option<Vec<u64>> {
    /// Reading the clock for every heap would slow down the cheapest games.
    const HEAPS_BETWEEN_LOOKS: usize = 1_024;

    let (start, mut values) = (Instant::now(), Vec::new());
    let mut rest = S::new(code.parse().unwrap()).map(u64::from).take(last as usize + 1);
    while values.len() <= last as usize {
        values.extend(rest.by_ref().take(HEAPS_BETWEEN_LOOKS));
        if start.elapsed() > allowed {
            return None;
        }
    }
    Some(values)
}

fn value<S: Solver<Stats = ()>>(code: &str, heap: u64) -> u64 {
    S::new(code.parse().unwrap()).nth(heap as usize).unwrap().into()
}
