//! Tac Tix: take a straight run of neighbouring pieces. Whoever takes the last piece loses.

use super::grid::{ROW, Regions, least_image, pop_first};
use nim_core::{Convention, Game};
use std::iter;

/// A position is the cells that hold a piece, and a move is those that it empties.
#[derive(Clone, Copy, Debug)]
pub struct TacTix;

impl Game for TacTix {
    type Position = u64;
    type Move = u64;

    fn options(&self, pieces: u64) -> impl Iterator<Item = (u64, u64)> {
        let mut starts = pieces;
        let runs = iter::from_fn(move || pop_first(&mut starts)).flat_map(move |start| {
            let runs_along = |step: usize| {
                iter::successors(Some(1 << start), move |&run: &u64| {
                    let next = run << step & !run & pieces;
                    (next != 0).then_some(run | next)
                })
            };
            // A single piece is a run in both directions, and is listed once.
            runs_along(1).chain(runs_along(ROW).skip(1))
        });
        runs.map(move |run| (run, pieces ^ run))
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn canonical(&self, pieces: u64) -> u64 {
        least_image(pieces)
    }

    fn parts(&self, pieces: u64) -> impl Iterator<Item = u64> {
        Regions(pieces)
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}
