//! Finding a good move under the default limits: on a new solver, and then again.

mod common;
#[path = "common/sampling.rs"]
mod sampling;

use common::table;
use criterion::{BenchmarkId, Criterion};
use nim_core::{Position, Solver};
use sampling::Sampler;
use std::hint::black_box;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut sampler = Sampler::new(&mut criterion, "questions");
    let huge = Position::single(10_u64.pow(18));
    let three: Position = "1e18, 7e17, 3e17".parse().unwrap();
    let many = |largest: u64| Position::new((0..1_000).map(|index| index * 7 % largest + 1));
    let questions = [
        ("0.77", "1e18", huge.clone()),
        ("0.56", "1e18", huge.clone()),
        ("0.777/misere", "3,5,7", Position::new([3, 5, 7])),
        ("0.77/misere", "20", Position::single(20)),
        ("0.77/misere", "1e18", huge),
        ("take:1,2,1e9", "1e18", Position::single(10_u64.pow(18))),
        ("lasker", "1e18,7e17,3e17", three.clone()),
        ("all but {4,9,26,30}", "1e18,7e17,3e17", three),
        ("0.[7]", "10000", Position::single(10_000)),
        ("0.[7]/misere", "100,99,98", Position::new([100, 99, 98])),
        ("0.07/misere", "60", Position::single(60)),
        ("0.07/misere", "1000 heaps to 30", many(30)),
        ("grundy/misere", "1000 heaps to 20", many(20)),
    ];
    let rows = questions.map(|(game, name, at)| {
        let question = format!("{game} at {name}");
        let id = |state| BenchmarkId::new(state, &question);
        let ask = |solver: &mut Solver| solver.find_good_move(black_box(&at)).unwrap();
        let new = sampler.best_time(id("new"), || ask(&mut common::solver(game)));
        let mut solver = common::solver(game);
        ask(&mut solver);
        let again = sampler.best_time(id("again"), || ask(&mut solver));
        (question, [new, again])
    });
    table::of_times(&["Question", "New", "Again"], rows);
}
