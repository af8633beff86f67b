//! Peak memory.

mod common;
#[path = "common/peak.rs"]
mod peak;

use common::{
    games::{Chomp, take_a_square},
    plain::{heap_values, value_by_hash_map},
};
use nim_core::{HeapGame, Memo, Position, Rules, find_good_move_memoized};
use peak::megabytes;

fn main() {
    if !common::is_measuring() {
        return;
    }
    let textbook = Rules::take_up_to(3).unwrap().misere();
    for coins in [100_001, 1_000_001] {
        let peak =
            megabytes(|| find_good_move_memoized(&textbook, &Position::single(coins)).unwrap());
        println!("memoized, {coins} coins: {peak:.0} MB");
    }
    let scattered = Rules::subtraction(common::scattered_takes(100, 10_000)).unwrap().to_string();
    let mut tables = Vec::from_iter(common::suite());
    tables.extend([("grundy", 1_000_000), (&scattered, 1_000_000)]);
    for (game, last) in tables {
        let peak = megabytes(|| common::unlimited(game).nim_value(last).unwrap());
        println!("{game:.12} to {last}: {:.1} bytes a heap", peak * 1e6 / last as f64);
    }
    let ours = megabytes(|| Memo::new(Chomp).nim_value(&[10; 10]).unwrap());
    let plain = megabytes(|| value_by_hash_map(&Chomp, [10; 10], &mut Default::default()));
    println!("Chomp: Memo {ours:.1} MB, HashMap {plain:.1} MB");
    let ours = megabytes(|| {
        Memo::new(HeapGame::new(take_a_square)).nim_value(&Position::single(100_000)).unwrap()
    });
    println!(
        "Take-a-square: Memo {ours:.1} MB, array {:.1} MB",
        megabytes(|| heap_values(100_000, take_a_square))
    );
}
