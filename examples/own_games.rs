//! Games that no `Rules` describe: by their options, by their parts, and by a rule for one heap.

#[path = "common/exit.rs"]
mod exit;

use nim_core::{Game, GameState, HeapGame, Memo, Position, SolveError};
use std::{
    error::Error,
    hash::Hash,
    io::{self, Write},
    iter,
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
}

/// Put a domino on two free cells of a board. The last domino wins.
///
/// A position has a bit for each free cell, in rows of 8. The last column stays unused, so that no
/// domino wraps round.
struct Cram;

impl Cram {
    fn board(rows: u32, columns: u32) -> u64 {
        (0..rows).fold(0, |free, row| free | ((1 << columns) - 1) << (8 * row))
    }
}

impl Game for Cram {
    type Position = u64;
    /// The two cells.
    type Move = (u32, u32);

    fn options(&self, free: u64) -> impl Iterator<Item = ((u32, u32), u64)> {
        let dominoes = (0..56).flat_map(|cell| [(cell, cell + 1), (cell, cell + 8)]);
        dominoes.filter_map(move |(one, other)| {
            let cells = 1 << one | 1 << other;
            (free & cells == cells).then_some(((one, other), free ^ cells))
        })
    }

    /// A shape plays alike wherever it lies, so push it into the corner.
    fn canonical(&self, free: u64) -> u64 {
        let columns = free.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        free.checked_shr(free.trailing_zeros() / 8 * 8 + columns.trailing_zeros()).unwrap_or(0)
    }

    /// Each connected region is a game of its own.
    fn parts(&self, mut free: u64) -> impl Iterator<Item = u64> {
        iter::from_fn(move || {
            let (mut region, mut grown) = (0, free & free.wrapping_neg());
            while grown != region {
                region = grown;
                grown |= (region << 1 | region >> 1 | region << 8 | region >> 8) & free;
            }
            free ^= region;
            (region != 0).then_some(region)
        })
    }
}

fn lost<G: Game<Position: Eq + Hash>>(
    game: G,
    among: impl Iterator<Item = G::Position>,
) -> Result<Vec<G::Position>, SolveError> {
    let (mut memo, mut lost) = (Memo::new(game), Vec::new());
    for at in among {
        if memo.is_bad_position(&at)? {
            lost.push(at);
        }
    }
    Ok(lost)
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let pairs = (0..=10).flat_map(|b| (0..=b).map(move |a| (a, b)));
    writeln!(out, "Lost in Wythoff's game: {:?}", lost(Wythoff, pairs)?)?;

    // Take at most half the heap, but at least one coin. The last coin loses.
    let at_most_half =
        HeapGame::new(|heap: u64| (1..=(heap / 2).max(1)).map(move |take| [heap - take])).misere();
    let lost = lost(at_most_half, (0..=100).map(Position::single))?;
    writeln!(
        out,
        "Lost when taking at most half: {:?}",
        Vec::from_iter(lost.iter().map(|at| at.heaps()[0]))
    )?;

    let mut memo = Memo::new(Cram);
    writeln!(out, "Cram on 4 by 5 has the nim-value {}.", memo.nim_value(&Cram::board(4, 5))?)?;

    // The winner hurries and the loser resists, and the referee checks both.
    let (mut game, mut dominoes) = (GameState::of(Cram, Cram::board(3, 4)), Vec::new());
    while let Some(domino) = memo.best_move(game.position())? {
        game.play(domino)?;
        dominoes.push(domino);
    }
    Ok(writeln!(out, "Best play on 3 by 4 is {dominoes:?}, and the {} player wins.", !game.turn())?)
}

fn main() -> ExitCode {
    exit::status(run())
}
