//! Peak memory.

mod common;
#[path = "common/peak.rs"]
mod peak;

use common::{
    games::{Chomp, take_a_square},
    plain::{heap_values, value_by_hash_map},
    table,
};
use nim_core::{HeapGame, Memo, Position, Rules, find_good_move_memoized};
use peak::megabytes;

fn print<T>(name: &str, work: impl FnOnce() -> T) {
    table::row(&[name, &format!("{} MB", table::figure(megabytes(work)))]);
}

fn searches() {
    table::header(&["Search", "Memory"]);
    let (textbook, coins) = (Rules::take_up_to(3).unwrap().misere(), Position::single(1_000_001));
    print("The textbook game at 1,000,001, memoized", || {
        find_good_move_memoized(&textbook, &coins).unwrap()
    });
    let bar = Chomp::bar(10, 10);
    print("The value of Chomp 10×10, by `Memo`", || Memo::new(Chomp).nim_value(&bar).unwrap());
    print("The same by a `HashMap`", || value_by_hash_map(&Chomp, bar, &mut Default::default()));
    print("Take-a-square at 100,000, by `Memo`", || {
        Memo::new(HeapGame::new(take_a_square)).nim_value(&Position::single(100_000)).unwrap()
    });
    print("The same by an array", || heap_values(100_000, take_a_square));
}

fn tables() {
    let scattered = Rules::subtraction(common::scattered_takes(100, 10_000)).unwrap().to_string();
    let mut tables = Vec::from_iter(common::suite());
    tables.extend([("grundy", 1_000_000), (&scattered, 1_000_000)]);
    let bytes = tables.into_iter().map(|(game, last)| {
        megabytes(|| common::unlimited(game).nim_value(last).unwrap()) * 1e6 / last as f64
    });
    let (least, most) =
        bytes.fold((f64::MAX, 0_f64), |(least, most), bytes| (least.min(bytes), most.max(bytes)));
    println!("\nA table of nim-values takes {least:.1} to {most:.1} bytes a heap.");
}

fn main() {
    if common::is_measuring() {
        searches();
        tables();
    }
}
