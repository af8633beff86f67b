//! Peak memory, counted by the allocator. A block that moves counts twice while it does.

mod common;

use nim_core::{Position, Rules, find_good_move_memoized};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

fn peak_bytes<T>(work: impl FnOnce() -> T) -> f64 {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    std::hint::black_box(work());
    (ALLOCATOR.peak_usage() - before) as f64
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    let textbook = Rules::take_up_to(3).unwrap().misere();
    for coins in [100_001, 1_000_001] {
        let bytes =
            peak_bytes(|| find_good_move_memoized(&textbook, &Position::single(coins)).unwrap());
        println!("memoized, {coins} coins: {:.0} MB", bytes / 1e6);
    }
    for (game, last) in common::suite().chain([("grundy", 1_000_000)]) {
        let bytes = peak_bytes(|| common::unlimited(game).nim_value(last).unwrap());
        println!("{game} to {last}: {:.1} bytes a heap", bytes / last as f64);
    }
    let huge = Position::single(10_u64.pow(18));
    let bytes = peak_bytes(|| common::solver("0.77/misere").find_good_move(&huge).unwrap());
    println!("0.77/misere at 1e18: {:.0} MB", bytes / 1e6);
}
