//! Connect Four: drop a disc into a column. Four in a line win, and a full board is a tie.

use nim_core::Game;

/// A position is the discs of the player to move, and those of the other. Each column has a byte,
/// whose lowest bit is the bottom row. A move is a column, and those in the middle come first.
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

    /// The position after the columns of `digits`, which count from 1.
    pub fn after(digits: &str) -> [u64; 2] {
        digits.bytes().fold(Self::START, |at, digit| Self::drop(at, (digit - b'1').into()))
    }

    pub fn drop([mine, theirs]: [u64; 2], column: u32) -> [u64; 2] {
        [theirs, mine | 1 << (8 * column + ((mine | theirs) >> (8 * column)).trailing_ones())]
    }

    /// The lead in free cells that would complete a line, and a little for the middle column.
    pub fn evaluate(&self, &[mine, theirs]: &[u64; 2]) -> i32 {
        let cells = ((1 << self.rows) - 1) * (0x0101_0101_0101_0101 >> (64 - 8 * self.columns));
        let (free, middle) = (cells & !(mine | theirs), 0xff << (self.columns / 2 * 8));
        let worth = |it: u64| 4 * (threats(it) & free).count_ones() + (it & middle).count_ones();
        worth(mine) as i32 - worth(theirs) as i32
    }
}

/// The cells that would give `discs` four in a line.
pub(super) fn threats(discs: u64) -> u64 {
    [1, 7, 8, 9].iter().fold(0, |all, step| {
        let (below, above) =
            (discs << step & discs << (2 * step), discs >> step & discs >> (2 * step));
        all | below & (discs << (3 * step) | discs >> step)
            | above & (discs >> (3 * step) | discs << step)
    })
}

pub(super) fn has_four(discs: u64) -> bool {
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
        let middle = self.columns / 2;
        let in_order = (0..columns)
            .map(move |nth| if nth % 2 == 0 { middle + nth / 2 } else { middle - 1 - nth / 2 });
        let open =
            in_order.filter(move |column| (mine | theirs) >> (8 * column + self.rows - 1) & 1 == 0);
        open.map(move |column| (column, Self::drop([mine, theirs], column)))
    }

    fn is_tie(&self, &[_, theirs]: &[u64; 2]) -> bool {
        !has_four(theirs)
    }
}
