//! Long tables of nim-values. `peers/` runs the octal games beside `ogs`.

mod common;

use common::{
    is_selected,
    plain::heap_values,
    race::{best_times, race},
    scattered_takes, suite, table, unlimited,
};
use nim_core::{Rules, Solver};
use std::hint::black_box;

/// Games whose moves split heaps.
fn splitting_games() {
    let games =
        Vec::from_iter(suite().filter(|(game, _)| is_selected(&format!("splitting {game}"))));
    if !games.is_empty() {
        table::header(&["Table", "nim-core"]);
    }
    for (game, last) in games {
        let [time] = best_times(5, [&|| unlimited(game).nim_value(last).unwrap()]);
        table::row(&[&format!("{game} to {last}"), &table::time(time)]);
    }
}

/// A plain loop would take a hundred times as long, as each heap also has ten times the splits.
fn ten_times_the_heaps() {
    table::header(&["Table", "nim-core", "Ten times the heaps", "Ratio"]);
    for (game, last) in [("grundy", 100_000), ("0.161", 500_000), ("0.106", 1_000_000)] {
        let fill = |last| unlimited(game).nim_value(last).map(drop).unwrap();
        race(&format!("{game} to {last}"), 3, || fill(last), || fill(10 * last));
    }
}

/// The loop that anyone would write for sorted `takes`.
fn plain_mex_loop(takes: &[u64], last: u64) -> u64 {
    let leavings =
        |heap| takes.iter().take_while(move |&&take| take <= heap).map(move |take| [heap - take]);
    heap_values(last, leavings)[last as usize].into()
}

fn subtraction_set(name: &str, takes: &[u64]) {
    const LAST: u64 = 1_000_000;
    let ours = || {
        let mut solver = Solver::new(Rules::subtraction(takes.iter().copied()).unwrap());
        (solver.nim_value(LAST).unwrap(), solver.heaps_solved())
    };
    // Equal counts of heaps show that no period cut our table short.
    let plain = || (plain_mex_loop(black_box(takes), LAST), LAST + 1);
    race(name, 5, ours, plain);
}

fn subtraction_sets() {
    table::header(&["Takes", "nim-core", "Plain loop", "Ratio"]);
    for (count, largest) in [(20, 20_000), (50, 100_000), (100, 20_000), (200, 100_000)] {
        subtraction_set(&format!("{count} up to {largest}"), &scattered_takes(count, largest));
    }
    subtraction_set("The squares", &Vec::from_iter((1..=1_000).map(|root| root * root)));
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    if is_selected("subtraction") {
        subtraction_sets();
    }
    splitting_games();
    if is_selected("ten times") {
        ten_times_the_heaps();
    }
}
