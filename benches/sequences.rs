//! Long tables of nim-values, each beside its baseline.

mod common;

use common::{ogs_values, slow_group, suite, unlimited};
use criterion::{BenchmarkId, Criterion};
use nim_core::{Rules, Solver};
use std::{hint::black_box, sync::Once};

fn octal_games(criterion: &mut Criterion) {
    let mut group = slow_group(criterion, "octal");
    for (code, last) in suite().filter(|&(game, _)| game != "grundy") {
        let compared = Once::new();
        group.bench_function(BenchmarkId::new("nim-core", code), |b| {
            compared.call_once(|| {
                let mut solver = unlimited(code);
                let ours = (0..=last).map(|heap| solver.nim_value(heap).unwrap());
                assert!(ours.eq(ogs_values(code).take(last as usize + 1)));
            });
            b.iter(|| unlimited(code).nim_value(black_box(last)).unwrap());
        });
        group.bench_function(BenchmarkId::new("ogs", code), |b| {
            b.iter(|| ogs_values(code).nth(black_box(last as usize)))
        });
    }
}

fn ten_times_the_heaps(criterion: &mut Criterion) {
    let mut group = slow_group(criterion, "scaling");
    for (game, last) in [("grundy", 100_000), ("0.161", 500_000), ("0.106", 1_000_000)] {
        for last in [last, 10 * last] {
            group.bench_function(BenchmarkId::new(game, last), |b| {
                b.iter(|| unlimited(game).nim_value(black_box(last)).unwrap())
            });
        }
    }
}

/// The loop that anyone would write for sorted `takes`.
fn plain_mex_loop(takes: &[u64], last: usize) -> u64 {
    let (mut values, mut reached_from) = (vec![0_u32; last + 1], vec![usize::MAX; takes.len() + 1]);
    for heap in 0..=last {
        for &take in takes.iter().take_while(|&&take| take as usize <= heap) {
            reached_from[values[heap - take as usize] as usize] = heap;
        }
        values[heap] = reached_from.iter().position(|&from| from != heap).unwrap() as u32;
    }
    values[last].into()
}

fn subtraction_sets(criterion: &mut Criterion) {
    const LAST: usize = 1_000_000;
    let mut group = slow_group(criterion, "subtraction");
    let squares: Vec<u64> = (1..=1_000).map(|n| n * n).collect();
    let mut scattered: Vec<u64> = (1..=100).map(|n| n * n * n * 7_919 % 10_007).collect();
    scattered.sort_unstable();
    for (name, takes) in [("squares", squares), ("scattered", scattered)] {
        let ours = || {
            let mut solver = Solver::new(Rules::subtraction(takes.iter().copied()).unwrap());
            (solver.nim_value(LAST as u64).unwrap(), solver.heaps_solved())
        };
        let compared = Once::new();
        group.bench_function(BenchmarkId::new("nim-core", name), |b| {
            // No period may cut our table short.
            compared
                .call_once(|| assert_eq!(ours(), (plain_mex_loop(&takes, LAST), LAST as u64 + 1)));
            b.iter(ours);
        });
        group.bench_function(BenchmarkId::new("plain", name), |b| {
            b.iter(|| plain_mex_loop(black_box(&takes), LAST))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    octal_games(&mut criterion);
    ten_times_the_heaps(&mut criterion);
    subtraction_sets(&mut criterion);
}
