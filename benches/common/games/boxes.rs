//! Dots and Boxes: draw a line. One that closes a box scores it, and earns another turn.

use super::grid::bits;
use nim_core::{Game, Player};

/// A move is the number of a line. A board has at most 64 of them.
#[derive(Clone, Debug)]
pub struct Boxes {
    /// For each line, the sides of the one or two boxes that it borders.
    borders: Vec<Vec<u64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sheet {
    free: u64,
    /// The boxes of the player to move, less those of the other.
    lead: i8,
    turn: Player,
}

impl Boxes {
    pub fn new(columns: usize, rows: usize) -> Self {
        let across = columns * (rows + 1);
        let mut borders = vec![Vec::new(); across + (columns + 1) * rows];
        for top in 0..columns * rows {
            let left = across + top + top / columns;
            let lines = [top, top + columns, left, left + 1];
            let sides = lines.iter().map(|line| 1 << line).sum();
            lines.iter().for_each(|&line| borders[line].push(sides));
        }
        Self { borders }
    }

    pub fn start(&self) -> Sheet {
        Sheet { free: u64::MAX >> (64 - self.borders.len()), lead: 0, turn: Player::First }
    }

    /// The lead in boxes.
    pub fn evaluate(&self, at: &Sheet) -> i32 {
        at.lead.into()
    }

    pub fn draw(&self, Sheet { free, lead, turn }: Sheet, line: usize) -> Sheet {
        let free = free ^ 1 << line;
        match self.borders[line].iter().filter(|&sides| sides & free == 0).count() {
            0 => Sheet { free, lead: -lead, turn: !turn },
            closed => Sheet { free, lead: lead + closed as i8, turn },
        }
    }
}

impl Game for Boxes {
    type Position = Sheet;
    type Move = usize;

    fn options(&self, at: Sheet) -> impl Iterator<Item = (usize, Sheet)> {
        bits(at.free).map(move |line| (line, self.draw(at, line)))
    }

    fn turn(&self, at: &Sheet) -> Option<Player> {
        Some(at.turn)
    }

    fn is_tie(&self, at: &Sheet) -> bool {
        at.lead == 0
    }

    fn is_won(&self, at: &Sheet) -> bool {
        at.lead > 0
    }

    /// Both players have the same moves, so it does not matter who is to move.
    fn canonical(&self, at: Sheet) -> Sheet {
        Sheet { turn: Player::First, ..at }
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}
