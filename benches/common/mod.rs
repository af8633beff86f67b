//! What the benchmarks share, also those in `peers/`.
//!
//! `peak.rs` and `sampling.rs` are named by their paths where they are needed, as the first
//! replaces the allocator, and the second needs criterion.

#![allow(dead_code, unused_imports, reason = "each benchmark uses a part")]

pub mod games;
pub mod plain;
pub mod race;
pub mod table;

use nim_core::{Limits, Solver};
use std::env;

pub fn solver(rules: &str) -> Solver {
    Solver::new(rules.parse().unwrap())
}

pub fn unlimited(rules: &str) -> Solver {
    solver(rules).with_limits(Limits::unlimited())
}

/// About so many different takes up to `largest`, in order and the same in every run.
pub fn scattered_takes(count: u64, largest: u64) -> Vec<u64> {
    let random = std::iter::successors(Some(count ^ largest), |n| {
        Some(n.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
    });
    let takes = random.skip(2).take(count as usize).map(|n| (n >> 32) % largest + 1);
    std::collections::BTreeSet::from_iter(takes).into_iter().collect()
}

/// The games of the long sequences, each with its last heap.
pub fn suite() -> impl Iterator<Item = (&'static str, u64)> {
    include_str!("../../tests/data/sequences.tsv").lines().skip(1).map(|row| {
        let mut columns = row.split('\t');
        (columns.next().unwrap(), columns.next().unwrap().parse().unwrap())
    })
}

/// Whether this is `cargo bench`, and not `cargo test --benches`.
pub fn is_measuring() -> bool {
    env::args().any(|arg| arg == "--bench")
}

/// Whether the row of this name is to run: it holds one of the words on the command line, or there
/// is none.
pub fn is_selected(row: &str) -> bool {
    let mut filters = env::args().skip(1).filter(|arg| !arg.starts_with("--")).peekable();
    filters.peek().is_none() || filters.any(|filter| row.contains(&filter))
}
