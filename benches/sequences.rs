//! Long tables of nim-values, each beside its baseline.

mod common;

use common::{
    ogs_values,
    plain::heap_values,
    race::{Contender, lead, print_geometric_mean, race},
    scattered_takes, suite, unlimited,
};
use nim_core::{Rules, Solver};
use ogs::{RC2Solver, RCSolver};
use std::hint::black_box;

fn octal_games() {
    let mut leads = Vec::new();
    for (code, last) in suite().filter(|&(game, _)| game != "grundy") {
        let mut solver = unlimited(code);
        let ours = (0..=last).map(|heap| solver.nim_value(heap).unwrap());
        assert!(ours.eq(ogs_values::<RC2Solver>(code).take(last as usize + 1)));
        let contenders: [Contender<'_, Option<u64>>; 5] = [
            ("nim-core", &|| unlimited(code).nim_value(last).ok()),
            ("RC2", &|| ogs_values::<RC2Solver>(code).nth(last as usize)),
            ("RC2<false>", &|| ogs_values::<RC2Solver<false>>(code).nth(last as usize)),
            ("RC", &|| ogs_values::<RCSolver>(code).nth(last as usize)),
            ("RC<false>", &|| ogs_values::<RCSolver<false>>(code).nth(last as usize)),
        ];
        // The `RC` modes know no parity, without which 0.106 has no sparse space and takes minutes.
        let times = race(code, 3, &contenders[..if code == "0.106" { 3 } else { 5 }]);
        leads.push(lead(&times));
    }
    print_geometric_mean(&leads);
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

fn main() {
    if !common::is_measuring() {
        return;
    }
    let sets = [20, 50, 100, 200].into_iter().flat_map(|count| [(count, 20_000), (count, 100_000)]);
    let leads = sets.map(|(count, largest)| {
        subtraction_set(&format!("{count} takes up to {largest}"), &scattered_takes(count, largest))
    });
    print_geometric_mean(&Vec::from_iter(leads));
    subtraction_set("the squares", &Vec::from_iter((1..=1_000).map(|root| root * root)));
    octal_games();
    ten_times_the_heaps();
}
