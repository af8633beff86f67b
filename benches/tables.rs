//! Whole tables, asked for in rising order, beside a plain loop over an array.

mod common;
#[path = "common/peak.rs"]
mod peak;

use common::{
    games::{Indexed, Knight, Rectangle, ThreePiles, Turtles, TwoPiles},
    is_selected,
    race::best_times,
    table,
};
use nim_core::{Convention, Game, Memo};
use peak::megabytes;
use std::hash::Hash;

#[derive(Clone, Copy, PartialEq)]
enum Asked {
    Values,
    Verdicts,
}

/// The sum of all nim-values, or the number of bad positions, by a loop over an array.
fn by_loop<G: Game>(
    game: &G,
    asked: Asked,
    len: usize,
    all: impl Iterator<Item = G::Position>,
) -> u64 {
    let index = |at: &G::Position| game.index(at).unwrap();
    if asked == Asked::Verdicts {
        let (mut is_bad, is_misere) = (vec![false; len], game.convention() == Convention::Misere);
        return all.fold(0, |count, at| {
            let is_won = game.options(at.clone()).any(|(_, next)| is_bad[index(&next)])
                || is_misere && game.options(at.clone()).next().is_none();
            is_bad[index(&at)] = !is_won;
            count + u64::from(!is_won)
        });
    }
    // For each value, the last position that had an option of it, which spares clearing a set.
    let (mut values, mut reached_from) = (vec![0_u32; len], vec![usize::MAX; 4_096]);
    all.fold(0, |sum, at| {
        let here = index(&at);
        game.options(at).for_each(|(_, next)| reached_from[values[index(&next)] as usize] = here);
        values[here] = reached_from.iter().take_while(|&&from| from == here).count() as u32;
        sum + u64::from(values[here])
    })
}

fn by_memo<G: Game<Position: Eq + Hash>>(
    game: G,
    asked: Asked,
    all: impl Iterator<Item = G::Position>,
) -> u64 {
    let mut memo = Memo::new(game);
    match asked {
        Asked::Values => all.map(|at| memo.nim_value(&at).unwrap()).sum(),
        Asked::Verdicts => all.map(|at| u64::from(memo.is_bad_position(&at).unwrap())).sum(),
    }
}

/// Prints a row, and returns the speed of a `Memo` with the index and without, over that of the
/// loop.
fn race<G: Game<Position: Eq + Hash> + Copy>(
    name: &str,
    asked: Asked,
    game: Indexed<G, impl Fn(&G::Position) -> Option<usize> + Copy>,
    all: impl Iterator<Item = G::Position> + Clone,
) -> Option<[f64; 2]> {
    is_selected(name).then(|| {
        let len = all.clone().filter_map(|at| game.index(&at)).max().unwrap() + 1;
        let (indexed, plain) =
            (|| by_memo(game, asked, all.clone()), || by_loop(&game, asked, len, all.clone()));
        let [with, by_loop] = best_times(5, [&indexed, &plain]);
        let [without] = best_times(1, [&|| by_memo(game.0, asked, all.clone())]);
        let ratios = [by_loop / with, by_loop / without];
        let bytes = table::figure(megabytes(indexed) * 1e6 / len as f64);
        let times = [with, without, by_loop].map(table::time).join(" | ");
        table::row(&[name, &times, &ratios.map(table::figure).join(" | "), &bytes]);
        ratios
    })
}

fn square(side: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    (0..side).flat_map(move |a| (0..side).map(move |b| (a, b)))
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    table::header(&[
        "Table",
        "With index",
        "Without",
        "The loop",
        "Ratio with",
        "Without",
        "Bytes an index",
    ]);
    let by_rows = |side: u32| move |&(a, b): &(u32, u32)| Some((a * side + b) as usize);
    // Each move of the knight leads to an earlier diagonal.
    let diagonals = (0..1_999_u32)
        .flat_map(|sum| (sum.saturating_sub(999)..sum.min(999) + 1).map(move |a| (a, sum - a)));
    let cube = square(101).flat_map(|(a, b)| (0..101).map(move |c| [a, b, c]));
    let by_planes = |&[a, b, c]: &[u32; 3]| Some(((a * 101 + b) * 101 + c) as usize);
    let by_mask = |&coins: &u32| Some(coins as usize);
    let rows = [
        race(
            "Values of Wythoff's game to 500",
            Asked::Values,
            Indexed(TwoPiles, by_rows(501)),
            square(501),
        ),
        race(
            "Values of a knight, side 1,000",
            Asked::Values,
            Indexed(Knight(1_000), by_rows(1_000)),
            diagonals,
        ),
        race(
            "Verdicts of three piles to 100",
            Asked::Verdicts,
            Indexed(ThreePiles, by_planes),
            cube,
        ),
        race("Values of 22 coins to turn", Asked::Values, Indexed(Turtles, by_mask), 0..1 << 22),
        race(
            "Misère verdicts of bars to 600",
            Asked::Verdicts,
            Indexed(Rectangle, by_rows(601)),
            square(601),
        ),
    ];
    for column in 0..2 {
        table::summary(&Vec::from_iter(rows.iter().flatten().map(|ratios| ratios[column])));
    }
}
