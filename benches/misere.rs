//! Misère play in parts: the time and the memory of a new `Memo` or `Solver` under the default
//! limits. The last rows of some games lie at the edge of those limits, or beyond it.

mod common;
#[path = "common/peak.rs"]
mod peak;

use common::{
    games::{Cram, NodeKayles, Notakto, TacTix, board, grid::ROW, kayles, long_board},
    is_selected,
    race::timed,
    solver, table,
};
use nim_core::{Game, HeapGame, Memo, Position, SolveError};
use std::hash::Hash;

/// Quick work is repeated for about so many seconds, and its best time counts.
const SECONDS_FOR_A_ROW: f64 = 0.5;

fn measure(name: &str, ask: impl Fn() -> Result<String, SolveError>) {
    if !is_selected(name) {
        return;
    }
    let (mut answer, mut times) = (String::new(), Vec::new());
    let megabytes = peak::megabytes(|| {
        while times.iter().sum::<f64>() < SECONDS_FOR_A_ROW && times.len() < 100 {
            let (result, seconds) = timed(&ask);
            answer = result.unwrap_or_else(|_| "refused".into());
            times.push(seconds);
        }
    });
    let best = times.into_iter().fold(f64::MAX, f64::min);
    table::row(&[name, &answer, &table::time_and_memory(best, megabytes)]);
}

fn win_or_loss(is_bad: bool) -> String {
    if is_bad { "loss" } else { "win" }.into()
}

fn verdict<G: Game<Position: Eq + Hash>>(name: &str, game: G, at: G::Position) {
    measure(name, || Memo::new(&game).is_bad_position(&at).map(win_or_loss));
}

fn boards() {
    for (rows, columns) in [(5, 6), (5, 7), (6, 6)] {
        verdict(&format!("Cram {rows}x{columns}"), Cram::MISERE, board(rows, columns));
    }
    verdict("Cram 4x9", Cram::MISERE, long_board(4, 9));
    verdict("Node Kayles 7x7", NodeKayles::MISERE, board(7, 7));
    for (rows, columns) in [(4, 6), (5, 5)] {
        verdict(&format!("Tac Tix {rows}x{columns}"), TacTix, board(rows, columns));
    }
}

fn boards_with_pieces_missing() {
    let without = |cells: u64, missing: &[(usize, usize)]| {
        missing.iter().fold(cells, |cells, (row, column)| cells & !(1 << (row * ROW + column)))
    };
    verdict("Cram 6x6 less two cells", Cram::MISERE, without(board(6, 6), &[(0, 0), (2, 3)]));
    let missing = [(0, 1), (2, 4), (5, 2)];
    verdict("Node Kayles 7x7 less three cells", NodeKayles::MISERE, without(board(7, 7), &missing));
    verdict("Tac Tix 5x5 less one piece", TacTix, without(board(5, 5), &[(0, 1)]));
}

fn sums_of_boards() {
    // An empty row keeps the second board apart from the first.
    let beside = |(rows, columns), (other_rows, other_columns)| {
        board(rows, columns) | board(other_rows, other_columns) << ((rows + 1) * ROW)
    };
    verdict("Cram 3x7 beside 3x6", Cram::MISERE, beside((3, 7), (3, 6)));
    verdict("Node Kayles 4x7 beside 3x7", NodeKayles::MISERE, beside((4, 7), (3, 7)));
    verdict("Tac Tix 3x4 beside 3x5", TacTix, beside((3, 4), (3, 5)));
    verdict("Notakto, 2 boards of 4x4 with one mark", Notakto::new(4), vec![0, 1]);
}

fn notakto() {
    for (boards, side) in [(4, 3), (50, 3), (1_000, 3), (2, 4)] {
        let name = format!("Notakto, {boards} boards of {side}x{side}");
        verdict(&name, Notakto::new(side), Notakto::empty_boards(boards));
    }
    let game = Notakto::new(3);
    measure("Notakto, `best_move` on 3 boards of 3x3", || {
        let best = Memo::new(&game).best_move(&Notakto::empty_boards(3))?;
        Ok(best.map_or("none".into(), |(_, cell)| format!("cell {cell}")))
    });
}

fn heaps() {
    for rows in [Position::new([41, 20]), Position::single(70)] {
        verdict(&format!("Kayles as a `HeapGame` at {rows}"), HeapGame::new(kayles).misere(), rows);
    }
    for (game, heaps) in [
        ("grundy", &[80, 100, 130][..]),
        ("0.07", &[100, 110, 150]),
        ("0.007", &[140]),
        ("0.36", &[77]),
        ("0.6", &[70]),
    ] {
        for &heap in heaps {
            measure(&format!("`Solver`, {game} at {heap}"), || {
                let mut solver = solver(&format!("{game}/misere"));
                solver.is_bad_position(&Position::single(heap)).map(win_or_loss)
            });
        }
    }
}

fn main() {
    if common::is_measuring() {
        table::header(&["Misère game", "Answer", "Time and memory"]);
        boards();
        boards_with_pieces_missing();
        sums_of_boards();
        notakto();
        heaps();
    }
}
