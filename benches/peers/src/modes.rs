//! The sparse-space modes of `ogs`. Which is the fastest depends on the game.

use ogs::{RC2Solver, RCSolver, Solver};

#[derive(Clone, Copy)]
pub struct Mode {
    pub name: &'static str,
    /// Fills the table of an octal code up to a heap, and returns the nim-value of that heap.
    pub value: fn(code: &str, heap: u64) -> u64,
}

pub const ALL: [Mode; 4] = [
    Mode { name: "RC2Solver", value: value::<RC2Solver> },
    Mode { name: "RC2Solver<false>", value: value::<RC2Solver<false>> },
    Mode { name: "RCSolver", value: value::<RCSolver> },
    Mode { name: "RCSolver<false>", value: value::<RCSolver<false>> },
];

/// The nim-values of an octal code, from heap 0 on.
pub fn values<S: Solver<Stats = ()>>(code: &str) -> impl Iterator<Item = u64> + use<S> {
    S::new(code.parse().unwrap()).map(u64::from)
}

fn value<S: Solver<Stats = ()>>(code: &str, heap: u64) -> u64 {
    values::<S>(code).nth(heap as usize).unwrap()
}
