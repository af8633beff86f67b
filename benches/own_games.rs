//! Games of a user's own, each beside what the user would write instead. Cram is in `peers/`.

mod common;

use common::{
    games::{Chomp, DistinctNim, Wythoff, take_a_square},
    is_selected,
    plain::{heap_values, is_bad_by_hash_map, value_by_hash_map},
    race::race,
    table,
};
use nim_core::{Game, HeapGame, Memo, Position};
use std::{collections::HashMap, hash::Hash, hint::black_box};

fn verdict<G: Game<Position: Eq + Hash + Copy>>(name: &str, game: G, at: G::Position) -> f64 {
    let by_memo = || Memo::new(&game).is_bad_position(black_box(&at)).unwrap();
    race(name, 5, by_memo, || is_bad_by_hash_map(&game, black_box(at), &mut HashMap::new()))
}

/// These games never fall apart, so all that `Memo` can gain lies in its table and in the order in
/// which it tries the options.
fn verdicts() {
    table::header(&["Verdict", "`Memo`", "`HashMap`", "Ratio"]);
    table::summary(&[
        verdict("Chomp 10×12", Chomp, Chomp::bar(10, 12)),
        verdict("Wythoff's game at 80, 90, 100", Wythoff, [80, 90, 100]),
        verdict("Nim with no equal piles at 20, 25, 30, 35, 40", DistinctNim, [20, 25, 30, 35, 40]),
    ]);
}

fn values() {
    table::header(&["Nim-value", "`Memo`", "Plain", "Ratio"]);
    let bar = Chomp::bar(10, 10);
    let by_memo = || Memo::new(Chomp).nim_value(black_box(&bar)).unwrap();
    let by_hash_map = || value_by_hash_map(&Chomp, black_box(bar), &mut HashMap::new()).into();
    race("Chomp 10×10, beside a `HashMap`", 9, by_memo, by_hash_map);

    let heap = Position::single(100_000);
    let by_memo = || Memo::new(HeapGame::new(take_a_square)).nim_value(black_box(&heap)).unwrap();
    let by_array = || heap_values(black_box(100_000), take_a_square)[100_000].into();
    race("Take-a-square at 100,000, beside an array", 15, by_memo, by_array);
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    if is_selected("verdicts") {
        verdicts();
    }
    if is_selected("values") {
        values();
    }
}
