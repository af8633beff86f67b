//! Node Kayles on a grid: take a cell, and with it those of its four neighbours that are left.

use super::grid::{Regions, least_image, neighbours, pop_first};
use nim_core::{Convention, Game};
use std::iter;

/// A position is the cells that are left, and a move is the bit of the chosen one.
#[derive(Clone, Copy, Debug)]
pub struct NodeKayles(Convention);

impl NodeKayles {
    pub const NORMAL: Self = Self(Convention::Normal);
    pub const MISERE: Self = Self(Convention::Misere);
}

impl Game for NodeKayles {
    type Position = u64;
    type Move = u64;

    fn options(&self, cells: u64) -> impl Iterator<Item = (u64, u64)> {
        let mut untried = cells;
        let chosen = iter::from_fn(move || Some(1 << pop_first(&mut untried)?));
        chosen.map(move |cell: u64| (cell, cells & !(cell | neighbours(cell))))
    }

    fn convention(&self) -> Convention {
        self.0
    }

    fn canonical(&self, cells: u64) -> u64 {
        least_image(cells)
    }

    fn parts(&self, cells: u64) -> impl Iterator<Item = u64> {
        Regions(cells)
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}
