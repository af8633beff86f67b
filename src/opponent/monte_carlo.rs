//! Choosing a move by random play, where nothing is proven: Monte Carlo tree search.
//!
//! Each round goes down a tree of positions, adds the options of the leaf that it comes to, and
//! plays a random game from there. At each level it takes the child with the best results so far,
//! with a bonus for those that are seldom tried (UCT). A position whose children decide it is
//! *settled*, and needs no more games. So short tactics are exact.

use super::context::{Choice, Drawn, Position, Turn};
use crate::{
    budget::Work,
    engine::{Engine, MOST_WEIGHED, SOME_LOSS, SOME_WIN},
    tablebase::Outcome,
};
use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, ops::Range};

/// A random game that lasts longer counts as a draw. More suits long games, and wastes more ticks
/// on endless ones.
const LONGEST_PLAYOUT: usize = 256;

/// The square of the bonus for a child that is seldom tried, with 1,000 for a win. More searches
/// wider, and less deeper.
const EXPLORATION: u64 = 300_000;

struct Node<P> {
    at: P,
    outcome: Option<Outcome>,
    children: Range<usize>,
    has_all_children: bool,
    visits: u64,
    /// The sum of the [`points`] of all visits.
    points: u64,
}

impl<P> Node<P> {
    const fn new(at: P, outcome: Option<Outcome>) -> Self {
        Self { at, outcome, children: 0..0, has_all_children: false, visits: 0, points: 0 }
    }
}

/// The points of a position, for the player who has moved there.
const WON: u64 = 2;
const DRAWN: u64 = 1;
const LOST: u64 = 0;

const fn points(outcome: Outcome) -> u64 {
    match outcome {
        Outcome::Loss(_) => WON,
        Outcome::Draw => DRAWN,
        Outcome::Win(_) => LOST,
    }
}

struct Tree<'t, 'a, E: Engine> {
    turn: &'t mut Turn<'a, E>,
    nodes: Vec<Node<Position<E>>>,
    bytes: usize,
    /// The last sample, whose room is used again.
    sample: Vec<Choice<E>>,
}

/// The index of the best of `choices`.
pub(super) fn best_choice<E: Engine>(turn: &mut Turn<'_, E>, choices: &[Choice<E>]) -> usize {
    let nodes = choices.iter().map(|choice| Node::new(choice.next.clone(), choice.outcome));
    let mut tree = Tree { turn, nodes: nodes.collect(), bytes: 0, sample: Vec::new() };
    let roots = 0..choices.len();
    // Seeing which choices lose at once comes before any random game.
    for root in roots.clone() {
        if tree.turn.ticks > 0 && tree.nodes[root].outcome.is_none() {
            tree.expand(root);
            tree.nodes[root].visits = 1;
            tree.nodes[root].points = DRAWN;
        }
    }
    while tree.turn.ticks > 0 && !is_decided(&tree.nodes[roots.clone()]) {
        tree.play_a_round(roots.clone());
    }
    // A sure draw comes before a hope. Of moves that lose, the most visited took longest to refute.
    let rank =
        |node: &Node<_>| (node.outcome.map_or(DRAWN, points), node.outcome.is_some(), node.visits);
    roots.min_by_key(|&root| Reverse(rank(&tree.nodes[root]))).unwrap_or(0)
}

/// Whether no more rounds can change the choice: one wins, or all others lose, or all are settled.
fn is_decided<P>(roots: &[Node<P>]) -> bool {
    let count = |wanted| roots.iter().filter(|it| it.outcome.map(points) == wanted).count();
    count(Some(WON)) > 0 || count(None) == 0 || count(Some(LOST)) + 1 == roots.len()
}

impl<E: Engine> Tree<'_, '_, E> {
    fn play_a_round(&mut self, roots: Range<usize>) {
        let mut leaf = self.most_promising(roots);
        let mut path = vec![leaf];
        while self.nodes[leaf].outcome.is_none() && !self.nodes[leaf].children.is_empty() {
            leaf = self.most_promising(self.nodes[leaf].children.clone());
            path.push(leaf);
        }
        if self.nodes[leaf].outcome.is_none() {
            self.expand(leaf);
        }
        let mut result = self.nodes[leaf].outcome.map_or_else(|| self.play_out(leaf), points);
        for &index in path.iter().rev() {
            self.settle(index);
            self.nodes[index].visits += 1;
            self.nodes[index].points += result;
            result = WON - result;
        }
    }

    fn most_promising(&mut self, siblings: Range<usize>) -> usize {
        self.turn.spend(3 * Work::Test as u64 * siblings.len() as u64);
        let visits: u64 = self.nodes[siblings.clone()].iter().map(|node| node.visits).sum();
        let doubt = EXPLORATION * u64::from((visits + 1).ilog2());
        let promise = |node: &Node<_>| match (node.outcome, node.visits) {
            (Some(Outcome::Win(_)), _) => 0,
            (_, 0) => u64::MAX,
            (_, visits) => 1 + 500 * node.points / visits + (doubt / visits).isqrt(),
        };
        siblings.max_by_key(|&index| promise(&self.nodes[index])).unwrap_or(0)
    }

    /// Gives a leaf its children if there is room. A win at once settles it even without.
    fn expand(&mut self, leaf: usize) {
        let has_all = self.turn.sample(
            &self.nodes[leaf].at,
            MOST_WEIGHED,
            Drawn::OnlyWinsIfAny,
            &mut self.sample,
        );
        // A list that has just doubled has room for twice its nodes.
        let each = self.turn.bytes(&self.nodes[leaf].at).saturating_add(2 * size_of::<Node<()>>());
        let bytes = self.bytes.saturating_add(each.saturating_mul(self.sample.len()));
        if self.sample.first().is_some_and(Choice::wins) {
            self.nodes[leaf].outcome = Some(SOME_WIN);
        } else if bytes <= self.turn.room {
            self.turn.rng.shuffle(&mut self.sample);
            let first = self.nodes.len();
            self.nodes.extend(self.sample.drain(..).map(|it| Node::new(it.next, it.outcome)));
            self.nodes[leaf].children = first..self.nodes.len();
            (self.nodes[leaf].has_all_children, self.bytes) = (has_all, bytes);
            self.settle(leaf);
        }
    }

    fn settle(&mut self, index: usize) {
        let node = &self.nodes[index];
        let children = self.nodes[node.children.clone()].iter().map(|it| it.outcome.map(points));
        let is_known = node.has_all_children && children.clone().all(|it| it.is_some());
        self.nodes[index].outcome = match children.flatten().max() {
            Some(WON) => Some(SOME_WIN),
            Some(DRAWN) if is_known => Some(Outcome::Draw),
            Some(LOST) if is_known => Some(SOME_LOSS),
            _ => return,
        };
    }

    /// The [`points`] of one game from `leaf`, whose moves are random unless one wins at once.
    fn play_out(&mut self, leaf: usize) -> u64 {
        let mut at = self.nodes[leaf].at.clone();
        for played in 0..LONGEST_PLAYOUT {
            self.turn.sample(&at, 1, Drawn::OnlyWinsIfAny, &mut self.sample);
            match self.sample.pop() {
                Some(Choice { outcome: Some(end), .. }) if played % 2 == 0 => {
                    return WON - points(end);
                }
                Some(Choice { outcome: Some(end), .. }) => return points(end),
                Some(choice) if self.turn.ticks > 0 => at = choice.next,
                _ => break,
            }
        }
        DRAWN
    }
}
