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

/// For each direction, the run of `discs` that starts next to `from`, and the cell after it.
fn runs(from: u64, discs: u64) -> impl Iterator<Item = (u64, u64)> {
    let run = move |step: &dyn Fn(u64) -> u64, discs: u64| {
        let run = (0..6).fold(0, |run, _| step(run | from) & discs);
        (run, step(run))
    };
    LINES.into_iter().flat_map(move |(step, inner)| {
        [run(&|it| it << step, discs & inner), run(&|it| it >> step, discs & inner)]
    })
}

impl Reversi {
    pub fn new(columns: u32, rows: u32) -> Self {
        let cells = (0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum();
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
        runs(mine, theirs).fold(0, |all, (_, after)| all | after) & self.cells & !(mine | theirs)
    }

    pub fn place(self, Discs { mine, theirs, turn }: Discs, cell: usize) -> Discs {
        let enclosed = runs(1 << cell, theirs).filter(|(_, after)| after & mine != 0);
        let turned = enclosed.fold(0, |all, (run, _)| all | run);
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
