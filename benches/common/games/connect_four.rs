//! Connect Four: drop a disc into a column. Four in a line win, and a full board is a tie.

use nim_core::Game;

/// A position is the discs of the player to move, and those of the other. Each column has a byte,
/// whose lowest bit is the bottom row. A move is a column.
#[derive(Clone, Copy, Debug)]
pub struct ConnectFour {
    columns: u32,
    rows: u32,
}

impl ConnectFour {
    pub const START: [u64; 2] = [0, 0];

    pub const fn new(columns: u32, rows: u32) -> Self {
        assert!(columns <= 7 && rows <= 6);
        Self { columns, rows }
    }
}

fn has_four(discs: u64) -> bool {
    [1, 7, 8, 9].iter().any(|step| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step) != 0
    })
}

impl Game for ConnectFour {
    type Position = [u64; 2];
    type Move = u32;

    fn options(&self, [mine, theirs]: [u64; 2]) -> impl Iterator<Item = (u32, [u64; 2])> {
        let columns = if has_four(theirs) { 0 } else { self.columns };
        (0..columns).filter_map(move |column| {
            let row = ((mine | theirs) >> (8 * column)).trailing_ones();
            (row < self.rows).then_some((column, [theirs, mine | 1 << (8 * column + row)]))
        })
    }

    fn is_tie(&self, &[_, theirs]: &[u64; 2]) -> bool {
        !has_four(theirs)
    }
}
