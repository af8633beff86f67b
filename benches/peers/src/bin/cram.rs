//! The nim-values of Cram boards by `Memo` and by the solvers of `igs`, which get the same moves,
//! regions and symmetries.

#[allow(dead_code, reason = "only Cram is played here")]
#[path = "../../../common/games/mod.rs"]
mod games;
#[path = "../../../common/peak.rs"]
mod peak;
#[path = "../../../common/race.rs"]
mod race;

use games::{Cram, Dominoes, Regions};
use igs::{
    dbs::{NimbersProvider, NimbersStorer},
    game::{DecomposableGame, Game},
    moves::DifficultEvaluator,
    solver::{
        Solver, SolverForDecomposableGame, StatsCollector, br::BRDecomposableGameSolver,
        dedicated::BRSolver, lvb::LVBDecomposableGameSolver,
    },
};
use nim_core::Memo;
use race::{Contender, lead, print_geometric_mean, race};
use std::collections::HashMap;

struct Board(u64);

impl Game for Board {
    type Position = u64;
    type NimberSet = u64;

    fn moves_count(&self, &free: &u64) -> u16 {
        Cram::dominoes(free).size_hint().0 as u16
    }

    fn initial_position(&self) -> u64 {
        Cram::least_image(self.0)
    }
}

impl DecomposableGame for Board {
    type DecomposablePosition = u64;
    type Successors<'s> = Dominoes;
    type HeuristicallyOrderedSuccessors<'s> = Dominoes;
    type Components<'s> = LeastImages;

    fn successors(&self, &free: &u64) -> Dominoes {
        Cram::dominoes(free)
    }

    fn successors_in_heuristic_ordered(&self, &free: &u64) -> Dominoes {
        Cram::dominoes(free)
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

struct LeastImages(Regions);

impl Iterator for LeastImages {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.0.next().map(Cram::least_image)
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

struct FewestMovesFirst;

impl DifficultEvaluator for FewestMovesFirst {
    type Game = Board;
    type PositionDifficult = u16;

    fn difficult_of(&self, game: &Board, free: &u64) -> u16 {
        game.moves_count(free)
    }
}

fn tuned(board: &Board) -> Solver<'_, Board, FastTable, (), FewestMovesFirst> {
    Solver::new(board, FastTable::default(), (), FewestMovesFirst, ())
}

fn main() {
    let leads = [(4, 7, 3), (5, 6, 2), (5, 7, 1)].map(|(rows, columns, value)| {
        let board = &Board(Cram::board(rows, columns));
        // Without its aspiration sets, `br` takes more than ten times as long.
        let contenders: [Contender<'_, u8>; 4] = [
            ("Memo", &|| Memo::new(Cram).nim_value(&board.0).unwrap() as u8),
            ("br_aspset as it comes", &|| {
                Solver::new(board, HashMap::new(), (), (), ()).nimber_of_initial_br_aspset()
            }),
            ("br_aspset tuned", &|| tuned(board).nimber_of_initial_br_aspset()),
            ("lvb tuned", &|| tuned(board).nimber_of_initial_lvb()),
        ];
        let times = race(&format!("{rows}x{columns}"), 5, &contenders);
        println!(
            "  MB: {:.1?}",
            contenders.map(|(_, solve)| peak::megabytes(|| assert_eq!(solve(), value)))
        );
        lead(&times)
    });
    print_geometric_mean(&leads);
}
