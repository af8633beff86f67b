//! How long the default limits take to end a hopeless question. Each is timed once.

mod common;

use common::{is_selected, race::timed, solver, table};
use nim_core::{Position, Rules, find_good_move_memoized};

fn main() {
    if !common::is_measuring() {
        return;
    }
    let huge = Position::single(10_u64.pow(18));
    let games = ["0.007", "0.106", "0.07/misere", "0.26/misere", "0.125/misere", "0.56/misere"];
    table::header(&["Question", "Gives up after"]);
    for game in games.into_iter().filter(|game| is_selected(game)) {
        let (_, time) = timed(|| solver(game).find_good_move(&huge).unwrap_err());
        table::row(&[&format!("`Solver`, {game}"), &table::time(time)]);
    }
    if is_selected("nim/misere") {
        let (_, time) =
            timed(|| find_good_move_memoized(&Rules::nim().misere(), &huge).unwrap_err());
        table::row(&["`Memo`, nim/misere", &table::time(time)]);
    }
}
