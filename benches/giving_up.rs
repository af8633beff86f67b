//! Runs that are too long to repeat, so each is timed once: proving the longest periods, and
//! giving up under the default limits.

mod common;

use nim_core::{Position, find_good_move_memoized};
use std::{hint::black_box, time::Instant};

fn seconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    for (code, largest_take) in [("0.354", 3), ("0.376", 3)] {
        let (period, ours) = seconds(|| common::unlimited(code).period().unwrap().unwrap());
        let needed = 2 * (period.start + period.length) + largest_take;
        let (_, ogs) =
            seconds(|| common::ogs_values::<ogs::RC2Solver>(code).nth(needed as usize - 1));
        println!(
            "{code}: {period:?} in {ours:.1} s; ogs fills {needed} heaps in {ogs:.1} s: {:.1}x",
            ogs / ours
        );
    }
    let huge = Position::single(10_u64.pow(18));
    for game in ["0.007", "0.106", "0.07/misere", "0.26/misere", "0.125/misere", "0.56/misere"] {
        let (_, time) = seconds(|| common::solver(game).find_good_move(&huge).unwrap_err());
        println!("{game} at 1e18: Solver gives up after {time:.1} s");
    }
    let (_, time) =
        seconds(|| find_good_move_memoized(&nim_core::Rules::nim().misere(), &huge).unwrap_err());
    println!("nim/misere at 1e18: the memo gives up after {time:.1} s");
}
