//! Reversi: enclose discs to turn them. A player who cannot is passed over, and most discs win.

use super::grid::bits;
use nim_core::{Game, Player};

/// A move is the number of a cell, with eight to a row.
#[derive(Clone, Copy, Debug)]
pub struct Reversi {
    columns: u32,
    rows: u32,
    cells: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Discs {
    mine: u64,
    theirs: u64,
    turn: Player,
}

/// The step along each line, and the cells that can be enclosed along it without leaving a row.
const LINES: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, u64::MAX), (9, INNER)];
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The union over the eight directions of what `add` makes of the run of `discs` that starts next
/// to `from`, and of the cell after that run.
fn fold_runs(from: u64, discs: u64, add: impl Fn(u64, u64) -> u64) -> u64 {
    let mut all = 0;
    for (step, inner) in LINES {
        let (mut up, mut down) = (0, 0);
        for _ in 0..6 {
            up = (up | from) << step & discs & inner;
            down = (down | from) >> step & discs & inner;
        }
        all |= add(up, up << step) | add(down, down >> step);
    }
    all
}

impl Reversi {
    pub const fn new(columns: u32, rows: u32) -> Self {
        let cells = ((1 << columns) - 1) * (0x0101_0101_0101_0101 >> (64 - 8 * rows));
        Self { columns, rows, cells }
    }

    pub fn start(self) -> Discs {
        let corner = 8 * (self.rows / 2 - 1) + self.columns / 2 - 1;
        Discs { mine: 0x102 << corner, theirs: 0x201 << corner, turn: Player::First }
    }

    /// The lead in moves, and in corners, which count five times.
    pub fn evaluate(&self, &Discs { mine, theirs, .. }: &Discs) -> i32 {
        let ends = 1 | 1 << (self.columns - 1);
        let corners = ends | ends << (8 * (self.rows - 1));
        let worth = |mine: u64, theirs| {
            (self.moves(mine, theirs).count_ones() + 5 * (mine & corners).count_ones()) as i32
        };
        worth(mine, theirs) - worth(theirs, mine)
    }

    fn moves(self, mine: u64, theirs: u64) -> u64 {
        fold_runs(mine, theirs, |_, after| after) & self.cells & !(mine | theirs)
    }

    pub fn place(self, Discs { mine, theirs, turn }: Discs, cell: usize) -> Discs {
        let turned =
            fold_runs(1 << cell, theirs, |run, after| if after & mine != 0 { run } else { 0 });
        let (mine, theirs) = (mine | turned | 1 << cell, theirs ^ turned);
        match self.moves(theirs, mine) {
            0 => Discs { mine, theirs, turn },
            _ => Discs { mine: theirs, theirs: mine, turn: !turn },
        }
    }
}

impl Game for Reversi {
    type Position = Discs;
    type Move = usize;

    fn options(&self, at: Discs) -> impl Iterator<Item = (usize, Discs)> {
        bits(self.moves(at.mine, at.theirs)).map(move |cell| (cell, self.place(at, cell)))
    }

    fn referee_moves(&self, at: &Discs) -> impl Iterator<Item = usize> {
        bits(self.moves(at.mine, at.theirs))
    }

    fn turn(&self, at: &Discs) -> Option<Player> {
        Some(at.turn)
    }

    fn is_tie(&self, at: &Discs) -> bool {
        at.mine.count_ones() == at.theirs.count_ones()
    }

    fn is_won(&self, at: &Discs) -> bool {
        at.mine.count_ones() > at.theirs.count_ones()
    }
}
