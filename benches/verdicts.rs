//! Counting the lost positions of three heaps, beside a xor over a new `Vec`.

mod common;

use common::{race::race, table};
use nim_core::Position;
use std::hint::black_box;

fn count(mut is_bad: impl FnMut([u64; 3]) -> bool) -> usize {
    (0..1 << 21).filter(|n| is_bad(black_box([n & 127, n >> 7 & 127, n >> 14]))).count()
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    let by_solver = |game| {
        let mut solver = common::solver(game);
        count(|heaps| solver.is_bad_position(&Position::new(heaps)).unwrap())
    };
    let by_xor =
        || count(|heaps| black_box(heaps.to_vec()).iter().fold(0, |xor, size| xor ^ size) == 0);
    table::header(&["Rules", "`Solver`", "The xor", "Ratio"]);
    race("nim", 15, || by_solver("nim"), by_xor);
    let by_xor = || {
        count(|heaps| black_box(heaps.to_vec()).iter().fold(0, |xor, size| xor ^ (size % 6)) == 0)
    };
    race("take:1-5", 15, || by_solver("take:1-5"), by_xor);
}
