//! Tic-tac-toe: three in a line win, and a full board without one is a tie.

use nim_core::Game;

/// A position is the cells of the player to move, and those of the other, with a bit for each.
#[derive(Clone, Copy, Debug)]
pub struct TicTacToe;

impl TicTacToe {
    pub const START: [u16; 2] = [0, 0];
}

fn has_line(cells: u16) -> bool {
    [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124].iter().any(|line| line & !cells == 0)
}

impl Game for TicTacToe {
    type Position = [u16; 2];
    type Move = u16;

    fn options(&self, [mine, theirs]: [u16; 2]) -> impl Iterator<Item = (u16, [u16; 2])> {
        let free = if has_line(theirs) { 0 } else { !(mine | theirs) };
        let cells = (0..9).filter(move |cell| free >> cell & 1 == 1);
        cells.map(move |cell| (cell, [theirs, mine | 1 << cell]))
    }

    fn is_tie(&self, &[_, theirs]: &[u16; 2]) -> bool {
        !has_line(theirs)
    }
}
