//! The textbook game by the plain recursion, the memoized one and `Solver`, as the heap grows.

mod common;
#[path = "common/sampling.rs"]
mod sampling;

use common::table;
use criterion::{BenchmarkId, Criterion};
use nim_core::{Position, Rules, Solver, find_good_move, find_good_move_memoized};
use sampling::Sampler;
use std::hint::black_box;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut sampler = Sampler::new(&mut criterion, "textbook");
    let rules = Rules::take_up_to(3).unwrap().misere();
    // Each is a lost position, so that every move must be tried.
    let rows = [5, 13, 21, 29, 1_001, 100_001, 1_000_001, 10_u64.pow(18) + 1].map(|coins| {
        let (id, at) = (|name| BenchmarkId::new(name, coins), Position::single(coins));
        let plain = || find_good_move(&rules, black_box(&at)).unwrap();
        let memoized = || find_good_move_memoized(&rules, black_box(&at)).unwrap();
        let by_solver = || Solver::new(rules.clone()).find_good_move(black_box(&at)).unwrap();
        let times = [
            if coins <= 30 { sampler.best_time(id("plain"), plain) } else { None },
            if coins <= 2_000_000 { sampler.best_time(id("memoized"), memoized) } else { None },
            sampler.best_time(id("solver"), by_solver),
        ];
        (coins.to_string(), times)
    });
    table::of_times(&["Coins", "Plain", "Memoized", "`Solver`"], rows);
}
