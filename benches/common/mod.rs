//! What the benchmarks share.

#![allow(dead_code, unused_imports, reason = "each benchmark uses a part")]

pub mod games;
pub mod plain;
pub mod race;

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};
use nim_core::{Limits, Solver};
use std::time::Duration;

pub fn solver(rules: &str) -> Solver {
    Solver::new(rules.parse().unwrap())
}

pub fn unlimited(rules: &str) -> Solver {
    solver(rules).with_limits(Limits::unlimited())
}

/// The nim-values by one of the solvers of the `ogs` crate.
pub fn ogs_values<S: ogs::Solver<Stats = ()>>(code: &str) -> impl Iterator<Item = u64> + use<S> {
    S::new(code.parse().unwrap()).map(u64::from)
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

/// A group whose runs may take seconds each.
pub fn slow_group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    group
}

/// Whether this is `cargo bench`, and not `cargo test --benches`.
pub fn is_measuring() -> bool {
    std::env::args().any(|arg| arg == "--bench")
}
