//! Tic-tac-toe on a larger board, where four in a line win.

use super::{
    connect_four::{has_four, threats},
    grid::bits,
};
use nim_core::Game;

/// These are the cells of a [`board`](super::board). A position is those of the player to move, and
/// those of the other.
#[derive(Clone, Copy, Debug)]
pub struct FourInARow(pub u64);

impl FourInARow {
    /// The lead in free cells that would complete a line.
    pub fn evaluate(&self, &[mine, theirs]: &[u64; 2]) -> i32 {
        let count = |marks| (threats(marks) & self.0 & !(mine | theirs)).count_ones() as i32;
        count(mine) - count(theirs)
    }
}

impl Game for FourInARow {
    type Position = [u64; 2];
    type Move = usize;

    fn options(&self, [mine, theirs]: [u64; 2]) -> impl Iterator<Item = (usize, [u64; 2])> {
        let free = if has_four(theirs) { 0 } else { self.0 & !(mine | theirs) };
        bits(free).map(move |cell| (cell, [theirs, mine | 1 << cell]))
    }

    fn is_tie(&self, &[_, theirs]: &[u64; 2]) -> bool {
        !has_four(theirs)
    }
}
