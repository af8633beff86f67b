//! The chess ending of king and rook against king. Stalemate and the loss of the rook are ties.

use nim_core::Game;
use std::iter;

/// A move is the square that a piece leaves, and the one that it goes to.
#[derive(Clone, Copy, Debug)]
pub struct KingAndRook;

/// Squares count from a1 along the ranks. A rook that is taken shares the black king's square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    king: u8,
    rook: u8,
    black_king: u8,
    is_whites_turn: bool,
}

impl KingAndRook {
    pub const START: Board = Board { king: 4, rook: 0, black_king: 60, is_whites_turn: true };
}

const A_FILE: u64 = 0x0101_0101_0101_0101;

/// The square of a king, and those next to it.
fn around(square: u8) -> u64 {
    let king = 1 << square;
    let row = king | (king & !A_FILE) >> 1 | (king << 1 & !A_FILE);
    row | row << 8 | row >> 8
}

impl Board {
    /// The squares that the rook attacks. Only its own king can be in its way: it sees through the
    /// other when that flees, and never has that in line on its own turn.
    fn rook_attacks(self) -> u64 {
        let lines = [A_FILE << (self.rook % 8), 0xff << (self.rook & 56)];
        let lower = (1 << self.king) - 1;
        let own_side = if self.rook < self.king { lower } else { !lower << 1 };
        let open =
            lines.map(|line| if line >> self.king & 1 == 1 { line & own_side } else { line });
        open[0] ^ open[1]
    }
}

fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let square = (set != 0).then_some(set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(square)
    })
}

impl Game for KingAndRook {
    type Position = Board;
    type Move = (u8, u8);

    fn options(&self, at: Board) -> impl Iterator<Item = ((u8, u8), Board)> {
        let Board { king, rook, black_king, is_whites_turn } = at;
        let [by_king, by_rook, by_black] = if rook == black_king {
            [0; 3]
        } else if is_whites_turn {
            [around(king) & !(around(black_king) | 1 << king | 1 << rook), at.rook_attacks(), 0]
        } else {
            [0, 0, around(black_king) & !(around(king) | 1 << black_king | at.rook_attacks())]
        };
        let next = Board { is_whites_turn: !is_whites_turn, ..at };
        (squares(by_king).map(move |to| ((king, to), Board { king: to, ..next })))
            .chain(squares(by_rook).map(move |to| ((rook, to), Board { rook: to, ..next })))
            .chain(
                squares(by_black)
                    .map(move |to| ((black_king, to), Board { black_king: to, ..next })),
            )
    }

    fn is_tie(&self, at: &Board) -> bool {
        at.rook_attacks() >> at.black_king & 1 == 0
    }
}
