//! The textbook game by the plain recursion, the memoized one and `Solver`, as the heap grows.

#[path = "common/sampling.rs"]
mod sampling;

use criterion::{BenchmarkId, Criterion};
use nim_core::{Position, Rules, Solver, find_good_move, find_good_move_memoized};
use std::hint::black_box;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = sampling::slow_group(&mut criterion, "textbook");
    let rules = Rules::take_up_to(3).unwrap().misere();
    // Each is a lost position, so that every move must be tried.
    for coins in [5, 13, 21, 29, 1_001, 100_001, 1_000_001, 10_u64.pow(18) + 1] {
        let (id, at) = (|name| BenchmarkId::new(name, coins), Position::single(coins));
        if coins <= 30 {
            group.bench_function(id("naive"), |b| {
                b.iter(|| find_good_move(&rules, black_box(&at)).unwrap())
            });
        }
        if coins <= 2_000_000 {
            group.bench_function(id("memoized"), |b| {
                b.iter(|| find_good_move_memoized(&rules, black_box(&at)).unwrap())
            });
        }
        group.bench_function(id("solver"), |b| {
            b.iter(|| Solver::new(rules.clone()).find_good_move(black_box(&at)).unwrap());
        });
    }
}
