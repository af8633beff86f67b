//! Tables of nim-values of octal games, beside each sparse-space mode of `ogs`.

#[path = "../../../common/mod.rs"]
mod common;
#[path = "../modes.rs"]
mod modes;

use common::{is_selected, race::best_times, suite, table, unlimited};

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

/// Prints a row, and returns how many times as long the best mode of `ogs` takes.
fn compare((code, last): (&str, u64)) -> f64 {
    let best = modes::fastest(code, last);
    let mut solver = unlimited(code);
    let values = (0..=last).map(|heap| solver.nim_value(heap).unwrap());
    assert!(values.eq(best.values), "the tables of {code} differ");
    assert!(solver.heaps_solved() > last, "a period cut the table of {code} short");

    let ours = || unlimited(code).nim_value(last).unwrap();
    let [ours, theirs] = best_times(2, [&ours, &|| best.mode.value(code, last)]);
    table::row(&[
        &format!("{code} to {last}"),
        &table::time(ours),
        &table::time(theirs),
        best.mode.name,
        &table::figure(theirs / ours),
    ]);
    theirs / ours
}

fn main() {
    let tuned_on = Vec::from_iter(suite().filter(|&(game, _)| game != "grundy"));
    for (set, games) in [("suite", &tuned_on[..]), ("others", &OTHER_GAMES)] {
        table::header(&["Table", "nim-core", "`ogs`", "Its mode", "Ratio"]);
        let games = games.iter().filter(|(code, _)| is_selected(&format!("{set} {code}")));
        table::summary(&Vec::from_iter(games.copied().map(compare)));
    }
}
