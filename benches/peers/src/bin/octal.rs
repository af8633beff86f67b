//! Tables of nim-values of octal games, beside each sparse-space mode of `ogs`.

#[path = "../../../common/mod.rs"]
mod common;
#[path = "../modes.rs"]
mod modes;

use common::{
    is_selected,
    race::{Contender, lead, print_summary, race},
    suite, unlimited,
};

/// Games that the engines were not tuned on, and whose periods are unknown, with their last heaps.
const OTHER_GAMES: [(&str, u64); 10] = [
    ("0.014", 100_000),
    ("0.035", 100_000),
    ("0.104", 500_000),
    ("0.14", 200_000),
    ("0.167", 500_000),
    ("0.36", 200_000),
    ("0.454", 500_000),
    ("0.64", 100_000),
    ("0.74", 100_000),
    ("0.76", 100_000),
];

/// How many times as long the best mode of `ogs` takes.
fn compare((code, last): (&str, u64)) -> f64 {
    let mut solver = unlimited(code);
    let values = (0..=last).map(|heap| solver.nim_value(heap).unwrap());
    assert!(values.eq(modes::values::<ogs::RC2Solver>(code).take(last as usize + 1)));
    assert!(solver.heaps_solved() > last, "a period cut the table of {code} short");

    let ours = || unlimited(code).nim_value(last).unwrap();
    let theirs = modes::ALL.map(|mode| (mode.name, move || (mode.value)(code, last)));
    let mut contenders: Vec<Contender<'_, u64>> = vec![("nim-core", &ours)];
    // The `RC` modes know no parity, without which these have no sparse space and take minutes.
    let modes = if ["0.104", "0.106"].contains(&code) { &theirs[..2] } else { &theirs };
    contenders.extend(modes.iter().map(|(name, fill)| (*name, fill as &dyn Fn() -> u64)));
    lead(&race(&format!("{code} to {last}"), 3, &contenders))
}

fn main() {
    let tuned_on = Vec::from_iter(suite().filter(|&(game, _)| game != "grundy"));
    for (set, games) in [("suite", &tuned_on[..]), ("others", &OTHER_GAMES)] {
        let games = games.iter().filter(|(code, _)| is_selected(&format!("{set} {code}")));
        print_summary(&Vec::from_iter(games.copied().map(compare)));
    }
}
