//! Cram: put a domino on two free cells.

use super::grid::{Cells, ROW, Regions, least_image, neighbours, pop_first};
use nim_core::{Convention, Game};
use std::marker::PhantomData;

/// A position is the free cells, and a move is the two that it covers.
#[derive(Clone, Copy, Debug)]
pub struct Cram<C = u64>(Convention, PhantomData<C>);

impl<C: Cells> Cram<C> {
    pub const NORMAL: Self = Self(Convention::Normal, PhantomData);
    pub const MISERE: Self = Self(Convention::Misere, PhantomData);

    /// The connected regions of two cells or more, as a lone cell has no move.
    pub fn regions(free: C) -> Regions<C> {
        Regions(free & neighbours(free))
    }
}

impl<C: Cells> Game for Cram<C> {
    type Position = C;
    type Move = C;

    fn options(&self, free: C) -> impl Iterator<Item = (C, C)> {
        Dominoes::on(free).map(move |left| (free ^ left, left))
    }

    fn convention(&self) -> Convention {
        self.0
    }

    fn canonical(&self, free: C) -> C {
        least_image(free)
    }

    fn parts(&self, free: C) -> impl Iterator<Item = C> {
        Self::regions(free)
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}

/// The free cells that each move leaves.
pub struct Dominoes<C> {
    free: C,
    /// The first cell of each domino that is still to come, by its direction.
    across: C,
    down: C,
}

impl<C: Cells> Dominoes<C> {
    pub fn on(free: C) -> Self {
        Self { free, across: free & free >> 1, down: free & free >> ROW }
    }
}

impl<C: Cells> Iterator for Dominoes<C> {
    type Item = C;

    fn next(&mut self) -> Option<C> {
        let (cells, domino): (_, u64) = if self.across.is_zero() {
            (&mut self.down, 1 | 1 << ROW)
        } else {
            (&mut self.across, 0b11)
        };
        let domino: C = domino.into();
        Some(self.free ^ domino << pop_first(cells)?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = (self.across.count_ones() + self.down.count_ones()) as usize;
        (len, Some(len))
    }
}
