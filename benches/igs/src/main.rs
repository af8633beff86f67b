//! The nim-values of Cram boards by `Memo` and by the solvers of `igs`, which get the same moves,
//! regions and symmetries.

#[allow(dead_code, reason = "only Cram is played here")]
#[path = "../../common/games.rs"]
mod games;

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
use peak_alloc::PeakAlloc;
use std::{collections::HashMap, time::Instant};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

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

/// A name, and a way to the value of a board.
type Contender = (&'static str, fn(&Board) -> u8);

const CONTENDERS: [Contender; 4] = [
    ("Memo", |board| Memo::new(Cram).nim_value(&board.0).unwrap() as u8),
    ("igs br_aspset, as it comes", |board| {
        Solver::new(board, HashMap::new(), (), (), ()).nimber_of_initial_br_aspset()
    }),
    ("igs br_aspset, tuned", |board| tuned(board).nimber_of_initial_br_aspset()),
    ("igs lvb, tuned", |board| tuned(board).nimber_of_initial_lvb()),
];

fn tuned(board: &Board) -> Solver<'_, Board, FastTable, (), FewestMovesFirst> {
    Solver::new(board, FastTable::default(), (), FewestMovesFirst, ())
}

fn main() {
    const ROUNDS: usize = 3;
    let boards = [(4, 7, 3), (5, 6, 2), (5, 7, 1)];
    let mut log_ratios = [0.0; CONTENDERS.len()];
    for (rows, columns, value) in boards {
        let board = Board(Cram::board(rows, columns));
        let mut best = [(f64::MAX, 0.0); CONTENDERS.len()];
        // The contenders take turns, so that a slow spell of the machine hits them all.
        for _ in 0..ROUNDS {
            for ((_, solve), (seconds, megabytes)) in CONTENDERS.iter().zip(&mut best) {
                ALLOCATOR.reset_peak_usage();
                let start = Instant::now();
                assert_eq!(solve(&board), value);
                *seconds = seconds.min(start.elapsed().as_secs_f64());
                *megabytes = ALLOCATOR.peak_usage() as f64 / 1e6;
            }
        }
        for (index, (seconds, megabytes)) in best.into_iter().enumerate() {
            let (name, ratio) = (CONTENDERS[index].0, seconds / best[0].0);
            println!("{rows}x{columns} {name}: {:.0} ms, {megabytes:.1} MB, {ratio:.2}x", seconds * 1e3);
            log_ratios[index] += ratio.ln() / boards.len() as f64;
        }
    }
    for ((name, _), log_ratio) in CONTENDERS.iter().zip(log_ratios).skip(1) {
        println!("{name}: {:.2}x in geometric mean", log_ratio.exp());
    }
}
