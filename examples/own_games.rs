//! Games that no `Rules` describe: by their options, by their parts, by a rule for one heap, and
//! one that can go on for ever.

#[path = "common/exit.rs"]
mod exit;

use nim_core::{
    Convention, Game, GameState, HeapGame, Memo, Position, SolveError, Tablebase, check_game,
};
use std::{
    error::Error,
    hash::Hash,
    io::{self, Write},
    process::ExitCode,
};

/// Take any number from one of two piles, or the same number from both. The last coin wins.
struct Wythoff;

impl Game for Wythoff {
    type Position = (u32, u32);
    type Move = (u32, u32);

    fn options(&self, (a, b): (u32, u32)) -> impl Iterator<Item = ((u32, u32), (u32, u32))> {
        let takes = (1..=a.max(b)).flat_map(|take| [(take, 0), (0, take), (take, take)]);
        takes.filter_map(move |(x, y)| Some(((x, y), (a.checked_sub(x)?, b.checked_sub(y)?))))
    }

    /// The order of the piles does not matter.
    fn canonical(&self, (a, b): (u32, u32)) -> (u32, u32) {
        (a.min(b), a.max(b))
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }

    /// With this, a `Memo` keeps the piles below 1,000 in an array, and hashes only the others.
    fn index(&self, &(a, b): &(u32, u32)) -> Option<usize> {
        (b < 1_000).then(|| (b * 1_000 + a) as usize)
    }
}

/// Both players mark crosses on boards of 3 by 3, and three in a row end a board. Whoever ends the
/// last board loses.
struct Notakto;

/// A bit for each marked cell. In octal, each digit is a row.
type Board = u16;

const EMPTY: Board = 0;
const LINES: [Board; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

fn is_in_play(board: Board) -> bool {
    LINES.iter().all(|&line| board & line != line)
}

impl Game for Notakto {
    type Position = Vec<Board>;
    /// The index of a board, and a cell from 0 to 8.
    type Move = (usize, u8);

    fn options(&self, boards: Vec<Board>) -> impl Iterator<Item = ((usize, u8), Vec<Board>)> {
        let places = (0..boards.len()).flat_map(|index| (0..9).map(move |cell| (index, cell)));
        places.filter_map(move |(index, cell)| {
            let is_legal = is_in_play(boards[index]) && boards[index] & 1 << cell == 0;
            is_legal.then(|| {
                let mut next = boards.clone();
                next[index] |= 1 << cell;
                ((index, cell), next)
            })
        })
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    /// Each board is a game of its own.
    fn parts(&self, boards: Vec<Board>) -> impl Iterator<Item = Vec<Board>> {
        boards.into_iter().filter(|&board| is_in_play(board)).map(|board| vec![board])
    }

    /// `parts` only separates the boards and drops those that have no move, so it holds in misère
    /// play too. Without this promise, the search would have to take all the boards together.
    fn keeps_game_tree(&self) -> bool {
        true
    }
}

/// A token goes round a ring of 8 cells, and whoever lands it on cell 0 wins. One player moves it
/// on by 1 or 2, and the other by 2 or 3.
struct Ring;

impl Game for Ring {
    /// The cell, and the shorter step of the player to move, which tells whose turn it is.
    type Position = (u8, u8);
    type Move = u8;

    fn options(&self, (cell, shorter): (u8, u8)) -> impl Iterator<Item = (u8, (u8, u8))> {
        let steps = (shorter..=shorter + 1).filter(move |_| cell != 0);
        steps.map(move |step| (step, ((cell + step) % 8, 3 - shorter)))
    }
}

/// Those of the `cases` whose `position` is lost for the player to move.
fn lost<G: Game<Position: Eq + Hash>, Case: Copy>(
    game: G,
    cases: impl Iterator<Item = Case>,
    position: impl Fn(Case) -> G::Position,
) -> Result<Vec<Case>, SolveError> {
    let (mut memo, mut lost) = (Memo::new(game), Vec::new());
    for case in cases {
        if memo.is_bad_position(&position(case))? {
            lost.push(case);
        }
    }
    Ok(lost)
}

fn run() -> Result<(), Box<dyn Error>> {
    // A slip in `canonical` or `parts` would give wrong answers with no sign. In a program of your
    // own, these checks belong in a test.
    check_game(&Wythoff, &(10, 10))?;
    check_game(&Notakto, &vec![EMPTY; 2])?;
    check_game(&Ring, &(1, 1))?;

    let mut out = io::stdout();
    let pairs = (0..=10).flat_map(|b| (0..=b).map(move |a| (a, b)));
    writeln!(out, "Lost in Wythoff's game: {:?}", lost(Wythoff, pairs, |pair| pair)?)?;

    // Take at most half the heap, but at least one coin. The last coin loses.
    let at_most_half =
        HeapGame::new(|heap: u64| (1..=(heap / 2).max(1)).map(move |take| [heap - take])).misere();
    check_game(&at_most_half, &Position::single(100))?;
    let heaps = lost(at_most_half, 0..=100, Position::single)?;
    writeln!(out, "Lost when taking at most half: {heaps:?}")?;

    let counts = lost(Notakto, 1..=10, |count| vec![EMPTY; count])?;
    writeln!(out, "Lost in Notakto, by the number of boards: {counts:?}")?;

    // A position can come back on the ring, so it needs a `Tablebase` and not a `Memo`.
    let mut ring = Tablebase::new(Ring);
    let outcomes: Result<Vec<_>, _> = (1..8).map(|cell| ring.outcome(&(cell, 1))).collect();
    writeln!(out, "On the ring, from the cells 1 to 7: {:?}", outcomes?)?;

    // The winner hurries and the loser resists, and the referee checks both.
    let (mut game, mut memo) = (GameState::of(Notakto, vec![EMPTY]), Memo::new(Notakto));
    let mut cells = Vec::new();
    while let Some((board, cell)) = memo.best_move(game.position())? {
        game.play((board, cell))?;
        cells.push(cell);
    }
    let winner = game.winner().ok_or("the game is not over")?;
    Ok(writeln!(out, "Best play on one board marks {cells:?}, and the {winner} player wins.")?)
}

fn main() -> ExitCode {
    exit::status(run())
}
