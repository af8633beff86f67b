//! Chomp: eat a cell and all above it and to its right, but not the corner.

use nim_core::Game;
use std::iter;

/// A position is the length of each row, and a move is the row and the column of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Chomp;

impl Chomp {
    /// A whole bar of up to ten rows.
    pub fn bar(rows: usize, columns: u8) -> [u8; 10] {
        let mut bar = [0; 10];
        bar[..rows].fill(columns);
        bar
    }
}

impl Game for Chomp {
    type Position = [u8; 10];
    type Move = (usize, u8);

    fn options(&self, rows: [u8; 10]) -> impl Iterator<Item = ((usize, u8), [u8; 10])> {
        let (mut row, mut column) = (0, 0);
        iter::from_fn(move || {
            column += 1;
            if column >= *rows.get(row)? {
                (row, column) = (row + 1, 0);
                rows.get(row).filter(|&&length| length > 0)?;
            }
            let left = std::array::from_fn(|other| {
                if other < row { rows[other] } else { rows[other].min(column) }
            });
            Some(((row, column), left))
        })
    }
}
