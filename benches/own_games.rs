//! Games of a user's own, each beside what the user would write instead. Cram is in `igs/`.

mod common;

use common::{
    games::{Chomp, take_a_square},
    plain::{heap_values, value_by_hash_map},
    race::race,
};
use nim_core::{HeapGame, Memo, Position};
use std::hint::black_box;

fn main() {
    if !common::is_measuring() {
        return;
    }
    let by_memo = || Memo::new(Chomp).nim_value(black_box(&[10; 10])).unwrap();
    let by_hash_map =
        || value_by_hash_map(&Chomp, black_box([10; 10]), &mut Default::default()).into();
    race("Chomp 10x10", 9, &[("Memo", &by_memo), ("HashMap", &by_hash_map)]);

    let heap = Position::single(100_000);
    let by_memo = || Memo::new(HeapGame::new(take_a_square)).nim_value(black_box(&heap)).unwrap();
    let by_array = || heap_values(black_box(100_000), take_a_square)[100_000].into();
    race("Take-a-square at 100,000", 15, &[("array", &by_array), ("HeapGame", &by_memo)]);
}
