//! The nim-values of Cram boards by `Memo` and by the solvers of `igs`, always on the same moves,
//! regions and symmetries: first those of the Cram that `igs` ships, and then those of ours.

#[path = "../../../common/mod.rs"]
mod common;
#[path = "../../../common/peak.rs"]
mod peak;

use common::{
    games::{
        Cram, Dominoes, board,
        grid::{Regions, least_image},
    },
    is_selected,
    race::best_times,
    table,
};
use igs::{
    dbs::{NimbersProvider, NimbersStorer},
    game::{DecomposableGame, Game},
    games::cram::{self, LessMovesFirst},
    moves::DifficultEvaluator,
    solver::{
        Solver, SolverForDecomposableGame, StatsCollector, br::BRDecomposableGameSolver,
        dedicated::BRSolver, lvb::LVBDecomposableGameSolver,
    },
};
use nim_core::Memo;
use std::collections::HashMap;

/// The Cram of `igs` as a game for `Memo`. Its parts come in their canonical form already.
struct TheirCram<'a>(&'a cram::Cram);

impl nim_core::Game for TheirCram<'_> {
    type Position = u64;
    type Move = ();

    fn options(&self, free: u64) -> impl Iterator<Item = ((), u64)> {
        self.0.successors_in_heuristic_ordered(&free).map(|left| ((), left))
    }

    fn parts(&self, free: u64) -> impl Iterator<Item = u64> {
        self.0.decompose(&free)
    }
}

/// A board of our Cram as a game for `igs`.
struct Board(u64);

impl Game for Board {
    type Position = u64;
    type NimberSet = u64;

    fn moves_count(&self, &free: &u64) -> u16 {
        Dominoes::on(free).size_hint().0 as u16
    }

    fn initial_position(&self) -> u64 {
        least_image(self.0)
    }
}

impl DecomposableGame for Board {
    type DecomposablePosition = u64;
    type Successors<'s> = Dominoes<u64>;
    type HeuristicallyOrderedSuccessors<'s> = Dominoes<u64>;
    type Components<'s> = LeastImages;

    fn successors(&self, &free: &u64) -> Dominoes<u64> {
        Dominoes::on(free)
    }

    fn successors_in_heuristic_ordered(&self, &free: &u64) -> Dominoes<u64> {
        Dominoes::on(free)
    }

    fn decompose(&self, &free: &u64) -> Self::Components<'_> {
        LeastImages(Cram::regions(free))
    }

    fn solver_with_stats<'s, S: 's + StatsCollector>(
        &'s self,
        stats: S,
    ) -> Box<dyn SolverForDecomposableGame<Game = Self, StatsCollector = S> + 's> {
        Box::new(BRSolver { solver: Solver::new(self, HashMap::new(), (), (), stats) })
    }
}

struct LeastImages(Regions<u64>);

impl Iterator for LeastImages {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.0.next().map(least_image)
    }
}

/// The same hash table and hasher as `Memo` uses.
#[derive(Default)]
struct FastTable(hashbrown::HashMap<u64, u8>);

impl NimbersProvider<u64> for FastTable {
    fn get_nimber(&self, position: &u64) -> Option<u8> {
        self.0.get(position).copied()
    }
}

impl NimbersStorer<u64> for FastTable {
    fn store_nimber(&mut self, position: u64, nimber: u8) {
        self.0.insert(position, nimber);
    }
}

/// What `LessMovesFirst` does for the Cram of `igs`.
struct FewestMovesFirst;

impl DifficultEvaluator for FewestMovesFirst {
    type Game = Board;
    type PositionDifficult = u16;

    fn difficult_of(&self, game: &Board, free: &u64) -> u16 {
        game.moves_count(free)
    }
}

/// A solver of `igs` with our hash table, which tries the options in the given order.
fn tuned<G: Game<Position = u64>, Order>(
    game: &G,
    order: Order,
) -> Solver<'_, G, FastTable, (), Order> {
    Solver::new(game, FastTable::default(), (), order, ())
}

/// Prints a row with `Memo` beside the faster of two solvers of `igs`, and returns the ratio of
/// their times. The third solver, `br` without aspiration sets, takes more than ten times as long.
fn compare(
    row: &str,
    memo: impl Fn() -> u8,
    br_aspset: impl Fn() -> u8,
    lvb: impl Fn() -> u8,
) -> f64 {
    let [ours, by_br_aspset, by_lvb] = best_times(3, [&memo, &br_aspset, &lvb]);
    let (name, theirs, their_memory) = if by_br_aspset <= by_lvb {
        ("`br_aspset`", by_br_aspset, peak::megabytes(br_aspset))
    } else {
        ("`lvb`", by_lvb, peak::megabytes(lvb))
    };
    table::row(&[
        row,
        &table::time_and_memory(ours, peak::megabytes(memo)),
        &table::time_and_memory(theirs, their_memory),
        name,
        &table::figure(theirs / ours),
    ]);
    theirs / ours
}

fn on_their_cram(row: &str, rows: usize, columns: usize) -> f64 {
    let game = &cram::Cram::new(columns as u8, rows as u8);
    compare(
        row,
        || Memo::new(TheirCram(game)).nim_value(&game.initial_position()).unwrap() as u8,
        || tuned(game, LessMovesFirst).nimber_of_initial_br_aspset(),
        || tuned(game, LessMovesFirst).nimber_of_initial_lvb(),
    )
}

fn on_our_cram(row: &str, rows: usize, columns: usize) -> f64 {
    let game = &Board(board(rows, columns));
    compare(
        row,
        || Memo::new(Cram::NORMAL).nim_value(&game.0).unwrap() as u8,
        || tuned(game, FewestMovesFirst).nimber_of_initial_br_aspset(),
        || tuned(game, FewestMovesFirst).nimber_of_initial_lvb(),
    )
}

fn main() {
    for (whose, solve) in [("Their", on_their_cram as fn(&str, _, _) -> _), ("Our", on_our_cram)] {
        table::header(&["Board", "`Memo`", "`igs`", "Its solver", "Ratio"]);
        let ratios = [(4, 7), (5, 6), (5, 7)].into_iter().filter_map(|(rows, columns)| {
            let row = format!("{whose} {rows}x{columns}");
            is_selected(&row).then(|| solve(&row, rows, columns))
        });
        table::summary(&Vec::from_iter(ratios));
    }
}
