//! Games for testing the searches: random ones, and those that the benchmarks play.

#[path = "../../benches/common/games/mod.rs"]
mod of_the_benchmarks;

pub use of_the_benchmarks::*;

use nim_core::{Convention, Game};
use proptest::{collection::vec, prelude::*};
use std::iter;

/// The same game with neither parts nor any other help, which is the simple twin.
#[derive(Clone, Debug)]
pub struct Whole<G>(pub G);

impl<G: Game> Game for Whole<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn options(&self, from: G::Position) -> impl Iterator<Item = (G::Move, G::Position)> {
        self.0.options(from)
    }

    fn convention(&self) -> Convention {
        self.0.convention()
    }

    fn canonical(&self, at: G::Position) -> G::Position {
        self.0.canonical(at)
    }

    fn keeps_game_tree(&self) -> bool {
        self.0.keeps_game_tree()
    }
}

/// Tokens on a graph. A move replaces one token by those of one of its node's edges.
#[derive(Clone, Debug)]
pub struct Tokens {
    pub edges: Vec<Vec<Vec<u8>>>,
    pub convention: Convention,
}

impl Game for Tokens {
    type Position = Vec<u8>;
    type Move = (usize, usize);

    fn options(&self, from: Vec<u8>) -> impl Iterator<Item = ((usize, usize), Vec<u8>)> {
        from.clone().into_iter().enumerate().flat_map(move |(token, node)| {
            let from = from.clone();
            self.edges[usize::from(node)].iter().enumerate().map(move |(edge, left)| {
                ((token, edge), [&from[..token], left, &from[token + 1..]].concat())
            })
        })
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn canonical(&self, mut at: Vec<u8>) -> Vec<u8> {
        at.sort_unstable();
        at
    }

    fn parts(&self, at: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
        at.into_iter().map(|node| vec![node])
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }

    fn allocated_bytes(&self, at: &Vec<u8>) -> usize {
        at.capacity()
    }
}

/// A graph of so many nodes. The nodes that an edge leaves add up to less than its own, so that
/// games stay short.
pub fn any_tokens(nodes: u8, most_edges: usize) -> impl Strategy<Value = Tokens> {
    let edges = vec(vec(vec(any::<u8>(), 0..=3), 0..=most_edges), usize::from(nodes));
    (edges, prop::bool::weighted(0.2)).prop_map(|(mut edges, misere)| {
        for (edges, node) in iter::zip(&mut edges, 0_u8..) {
            for edge in edges {
                let mut room = node;
                edge.retain_mut(|left| {
                    let Some(smaller) = left.checked_rem(room) else { return false };
                    (*left, room) = (smaller, room - smaller - 1);
                    true
                });
            }
        }
        Tokens { edges, convention: if misere { Convention::Misere } else { Convention::Normal } }
    })
}
