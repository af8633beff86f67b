//! Long tables of nim-values. `peers/` runs the octal games beside `ogs`.

mod common;

use common::{
    is_selected,
    plain::heap_values,
    race::{lead, print_summary, race},
    scattered_takes, suite, unlimited,
};
use nim_core::{Rules, Solver};
use std::hint::black_box;

fn splitting_games() {
    for (game, last) in suite().filter(|(game, _)| is_selected(&format!("splitting {game}"))) {
        race(game, 5, &[(&format!("to {last}"), &|| unlimited(game).nim_value(last).unwrap())]);
    }
}

fn ten_times_the_heaps() {
    for (game, last) in [("grundy", 100_000), ("0.161", 500_000), ("0.106", 1_000_000)] {
        let fill = |last| unlimited(game).nim_value(last).is_ok();
        race(
            game,
            3,
            &[(&format!("to {last}"), &|| fill(last)), ("ten times", &|| fill(10 * last))],
        );
    }
}

/// The loop that anyone would write for sorted `takes`.
fn plain_mex_loop(takes: &[u64], last: u64) -> u64 {
    let leavings =
        |heap| takes.iter().take_while(move |&&take| take <= heap).map(move |take| [heap - take]);
    heap_values(last, leavings)[last as usize].into()
}

fn subtraction_set(name: &str, takes: &[u64]) -> f64 {
    const LAST: u64 = 1_000_000;
    let ours = || {
        let mut solver = Solver::new(Rules::subtraction(takes.iter().copied()).unwrap());
        (solver.nim_value(LAST).unwrap(), solver.heaps_solved())
    };
    // Equal counts of heaps show that no period cut our table short.
    let plain = || (plain_mex_loop(black_box(takes), LAST), LAST + 1);
    lead(&race(name, 5, &[("nim-core", &ours), ("plain", &plain)]))
}

fn subtraction_sets() {
    let sets = [20, 50, 100, 200].into_iter().flat_map(|count| [(count, 20_000), (count, 100_000)]);
    let leads = sets.map(|(count, largest)| {
        subtraction_set(&format!("{count} takes up to {largest}"), &scattered_takes(count, largest))
    });
    print_summary(&Vec::from_iter(leads));
    subtraction_set("the squares", &Vec::from_iter((1..=1_000).map(|root| root * root)));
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
