//! `Tablebase` beside what a user would write instead: a `HashMap` from each position to its
//! parents.

mod common;
#[path = "common/peak.rs"]
mod peak;

use common::{
    games::{Chomp, Chopsticks, ConnectFour, KingAndRook, RandomGraph},
    race::best_times,
    table,
};
use nim_core::{Game, Outcome, Tablebase};
use std::{
    cell::Cell,
    collections::{HashMap, VecDeque},
    hash::Hash,
    mem,
};

struct Node<P> {
    parents: Vec<P>,
    open_options: u32,
    /// It is even in a loss, and odd in a win.
    remoteness: Option<u32>,
}

/// The outcome of `start` in normal play, and the number of positions. It makes one look-up for
/// each move in each direction, lists no options twice, and frees each list that it is done with.
fn by_hash_map<G: Game<Position: Eq + Hash + Copy>>(
    game: &G,
    start: G::Position,
) -> (Outcome, usize) {
    let new_node = || Node { parents: Vec::new(), open_options: 0, remoteness: None };
    let mut nodes = HashMap::from([(start, new_node())]);
    let (mut unexplored, mut decided) = (VecDeque::from([start]), VecDeque::new());
    while let Some(at) = unexplored.pop_front() {
        let mut options = 0;
        for (_, next) in game.options(at) {
            let node = nodes.entry(next).or_insert_with(|| {
                unexplored.push_back(next);
                new_node()
            });
            node.parents.push(at);
            options += 1;
        }
        let node = nodes.get_mut(&at).unwrap();
        node.open_options = options;
        if options == 0 && !game.is_tie(&at) {
            node.remoteness = Some(0);
            decided.push_back((at, 0));
        }
    }
    while let Some((at, remoteness)) = decided.pop_front() {
        for parent in mem::take(&mut nodes.get_mut(&at).unwrap().parents) {
            let node = nodes.get_mut(&parent).unwrap();
            node.open_options -= 1;
            if node.remoteness.is_none() && (remoteness % 2 == 0 || node.open_options == 0) {
                node.remoteness = Some(remoteness + 1);
                decided.push_back((parent, remoteness + 1));
            }
        }
    }
    let outcome = match nodes[&start].remoteness {
        Some(moves) if moves % 2 == 0 => Outcome::Loss(moves.into()),
        Some(moves) => Outcome::Win(moves.into()),
        None => Outcome::Draw,
    };
    (outcome, nodes.len())
}

/// Prints a row, and returns how many times as fast and how many times as large the tablebase is.
fn compare<G: Game<Position: Eq + Hash + Copy>>(
    name: &str,
    game: G,
    start: G::Position,
) -> Option<[f64; 2]> {
    common::is_selected(name).then(|| {
        let memory = [Cell::new(0.0), Cell::new(0.0)];
        let solve = |contender: usize| {
            let mut answer = None;
            memory[contender].set(peak::megabytes(|| {
                answer = Some(if contender == 0 {
                    let mut tablebase = Tablebase::new(&game);
                    (tablebase.outcome(&start).unwrap(), tablebase.positions_known())
                } else {
                    by_hash_map(&game, start)
                });
            }));
            answer
        };
        let (times, memory) =
            (best_times(3, [&|| solve(0), &|| solve(1)]), memory.map(Cell::into_inner));
        let ratios = [times[1] / times[0], memory[0] / memory[1]];
        let [ours, plain] = [0, 1].map(|it| table::time_and_memory(times[it], memory[it]));
        table::row(&[name, &ours, &plain, &table::figure(ratios[0]), &table::figure(ratios[1])]);
        ratios
    })
}

fn main() {
    if !common::is_measuring() {
        return;
    }
    table::header(&["Work", "`Tablebase`", "`HashMap`", "Speed", "Memory"]);
    let rows = [
        compare("Connect Four 5×4", ConnectFour::new(5, 4), ConnectFour::START),
        compare("King and rook against king", KingAndRook, KingAndRook::START),
        compare("A random graph of 10^6 nodes", RandomGraph { nodes: 1_000_000, most_edges: 8 }, 0),
        compare("Connect Four 4×4", ConnectFour::new(4, 4), ConnectFour::START),
        compare("Chopsticks with 30 fingers", Chopsticks { fingers: 30 }, Chopsticks::START),
        compare("Chomp 9×9", Chomp, Chomp::bar(9, 9)),
    ];
    for column in 0..2 {
        table::summary(&Vec::from_iter(rows.iter().flatten().map(|ratios| ratios[column])));
    }
}
