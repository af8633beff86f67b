//! Board games with ties, extra turns or a winner by the score, beside a user's own alpha-beta.

mod common;

use common::{
    games::{Boxes, ConnectFour, Estimated, FourInARow, Kalah, Reversi, board},
    is_selected,
    race::best_times,
    table,
};
use nim_core::{Game, Memo};
use std::{collections::HashMap, hash::Hash};

/// The value of `at` for the player to move, from -1 to 1, as far as it lies within the window.
///
/// The table holds a lower and an upper bound for each canonical position. If the game has an
/// estimate, the options are sorted by it.
fn alpha_beta<G: Game<Position: Eq + Hash + Copy>>(
    game: &G,
    at: G::Position,
    (alpha, beta): (i8, i8),
    known: &mut HashMap<G::Position, (i8, i8)>,
) -> i8 {
    let at = game.canonical(at);
    if game.referee_moves(&at).next().is_none() {
        return if game.is_tie(&at) { 0 } else { 2 * i8::from(game.is_won(&at)) - 1 };
    }
    let (least, most) = known.get(&at).copied().unwrap_or((-1, 1));
    if least >= beta || least == most {
        return least;
    } else if most <= alpha {
        return most;
    }
    let (alpha, beta, mut best) = (alpha.max(least), beta.min(most), -1);
    let moves_again = |next: &_| game.turn(&at).is_some() && game.turn(next) == game.turn(&at);
    let is_cut_off = |next| {
        let alpha = alpha.max(best);
        best = best.max(match moves_again(&next) {
            true => alpha_beta(game, next, (alpha, beta), known),
            false => -alpha_beta(game, next, (-beta, -alpha), known),
        });
        best >= beta
    };
    let mut options = game.options(at).map(|(_, next)| next);
    if game.estimate(&at).is_some() {
        let rank = |next| game.estimate(&next).map(|it| if moves_again(&next) { -it } else { it });
        let mut ranked = Vec::from_iter(options.map(|next| (rank(next), next)));
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, next)| next).any(is_cut_off);
    } else {
        options.any(is_cut_off);
    }
    let bounds = (if best > alpha { best } else { least }, if best < beta { best } else { most });
    known.insert(at, bounds);
    best
}

/// Prints a row, and returns how many times as fast a `Memo` is: without the estimate, with it, and
/// if both sides have it.
fn race<G: Game<Position: Eq + Hash + Copy>>(
    name: &str,
    estimated: Estimated<G>,
    at: G::Position,
) -> Option<[f64; 3]> {
    is_selected(name).then(|| {
        let [ours, guided, plain, sorted] = best_times(
            2,
            [
                &|| Memo::new(&estimated.0).verdict(&at).unwrap() as i8 - 1,
                &|| Memo::new(&estimated).verdict(&at).unwrap() as i8 - 1,
                &|| alpha_beta(&estimated.0, at, (-1, 1), &mut HashMap::new()),
                &|| alpha_beta(&estimated, at, (-1, 1), &mut HashMap::new()),
            ],
        );
        let ratios = [plain / ours, plain / guided, sorted / guided];
        let times = [ours, guided, plain, sorted].map(table::time).join(" | ");
        table::row(&[name, &times, &ratios.map(table::figure).join(" | ")]);
        ratios
    })
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    table::header(&[
        "Verdict",
        "`Memo`",
        "With estimate",
        "Alpha-beta",
        "With estimate",
        "Ratio, neither has it",
        "`Memo` has it",
        "Both have it",
    ]);
    let (kalah, boxes, reversi) = (Kalah { houses: 4 }, Boxes::new(4, 2), Reversi::new(6, 4));
    let connect_four = Estimated(ConnectFour::new(5, 5), ConnectFour::evaluate);
    let four_in_a_row = Estimated(FourInARow(board(4, 4)), FourInARow::evaluate);
    let rows = [
        race("Connect Four 5×5", connect_four, ConnectFour::START),
        race("Kalah, 4 houses of 3", Estimated(kalah, Kalah::evaluate), kalah.start(3)),
        race("Dots and Boxes 4×2", Estimated(boxes.clone(), Boxes::evaluate), boxes.start()),
        race("Reversi 6×4", Estimated(reversi, Reversi::evaluate), reversi.start()),
        race("Four in a row 4×4", four_in_a_row, [0, 0]),
    ];
    for column in 0..3 {
        table::summary(&Vec::from_iter(rows.iter().flatten().map(|ratios| ratios[column])));
    }
}
