//! Misère nim-values of Cram: five that are published, and then three for which we found none.
//!
//! It takes a minute and most of a gigabyte, so plain `cargo bench` leaves it out. Run all of it
//! with `cargo bench --bench records`, or one board with `cargo bench --bench records -- 5x8`.

mod common;
#[path = "common/peak.rs"]
mod peak;

use common::{
    games::{Cram, board, grid::Cells, long_board},
    is_selected,
    race::timed,
    table,
};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use nim_core::{Limits, Memo, SolveError};
use std::{env, hash::Hash};

/// The rows, the columns and the misère nim-value of each board.
const PUBLISHED: [(usize, usize, u64); 5] = [(4, 7, 1), (5, 5, 2), (5, 6, 1), (5, 7, 1), (6, 6, 1)];
const RECORDS: [(usize, usize, u64); 3] = [(5, 8, 3), (6, 7, 0), (3, 16, 0)];

/// This one takes a quarter of an hour and over 8 GB, so it runs only if it is named.
const ON_REQUEST: (usize, usize, u64) = (5, 9, 3);

/// The progress bar is drawn again after so many steps.
const STEPS_OF_A_SLICE: u64 = 10_000_000;

/// The value of one board, by a new `Memo`.
fn misere_value<C: Cells + Hash>(name: &str, free: C, progress: &ProgressBar) -> u64 {
    let slice = Limits::unlimited().with_steps(STEPS_OF_A_SLICE);
    let mut memo = Memo::new(Cram::MISERE).with_limits(slice);
    loop {
        let known = HumanCount(memo.positions_known() as u64);
        progress.set_message(format!("{name}, {known} positions"));
        match memo.misere_nim_value(&free) {
            Err(SolveError::OutOfSteps { .. }) => {}
            value => return value.unwrap(),
        }
    }
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    let name = |rows, columns| format!("Cram {rows}x{columns}");
    let requested = env::args().any(|arg| arg == "5x9").then_some(ON_REQUEST);
    let boards = PUBLISHED.into_iter().chain(RECORDS).chain(requested);
    let boards = Vec::from_iter(boards.filter(|board| is_selected(&name(board.0, board.1))));

    table::header(&["Board", "Misère nim-value", "Time and peak memory"]);
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {elapsed_precise} {msg}");
    let progress = ProgressBar::new(boards.len() as u64).with_style(style.unwrap());
    for (rows, columns, expected) in boards {
        let (name, mut value, mut seconds) = (name(rows, columns), 0, 0.0);
        let megabytes = peak::megabytes(|| {
            (value, seconds) = timed(|| match rows.max(columns) {
                ..=8 => misere_value(&name, board(rows, columns), &progress),
                _ => misere_value(&name, long_board(rows, columns), &progress),
            });
        });
        let cost = table::time_and_memory(seconds, megabytes);
        progress.suspend(|| table::row(&[&name, &value.to_string(), &cost]));
        assert_eq!(value, expected, "{name}");
        progress.inc(1);
    }
    progress.finish_and_clear();
}
