//! Choosing a move by random play, where nothing is proven: Monte Carlo tree search.
//!
//! Each round goes down a tree of positions, adds the options of the leaf that it comes to, and
//! plays a random game from there. At each level it takes the child with the best results so far,
//! with a bonus for those that are seldom tried (UCT). A position whose children decide it is
//! *settled*, and needs no more games. So short tactics are exact.

use super::context::{Among, Choice, Choices, Context, Position, sort_by_ranks};
use crate::{budget::Work, engine::Engine, game::NextTurn, verdict::Verdict};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A random game that lasts longer counts as a draw. More suits long games, and wastes more ticks
/// on endless ones.
const LONGEST_PLAYOUT: usize = 256;

/// The square of the bonus for a child that is seldom tried, with 1,000 for a win. More searches
/// wider, and less deeper.
const EXPLORATION: u64 = 300_000;

/// The children of one node take at most one part in so many of the room.
const CHILDREN_SHARE: usize = 16;

/// A position. Its verdict and its points are those of the player who has moved there.
struct Node<P> {
    at: P,
    turn: NextTurn,
    verdict: Option<Verdict>,
    children: Range<usize>,
    has_all_children: bool,
    visits: u64,
    /// Each visit adds 0 for a loss, 1 for a draw and 2 for a win.
    points: u64,
}

impl<P> Node<P> {
    const fn new(at: P, turn: NextTurn, verdict: Option<Verdict>) -> Self {
        Self { at, turn, verdict, children: 0..0, has_all_children: false, visits: 0, points: 0 }
    }

    fn record(&mut self, result: Verdict) {
        (self.visits, self.points) = (self.visits + 1, self.points + result as u64);
    }
}

struct SearchTree<'t, 'a, E: Engine> {
    cx: &'t mut Context<'a, E>,
    nodes: Vec<Node<Position<E>>>,
    bytes: usize,
    /// The last sample, whose room is used again.
    sample: Choices<E>,
}

/// Sorts the `choices` by how they do, the best first.
pub(super) fn sort<E: Engine>(cx: &mut Context<'_, E>, choices: &mut Choices<E>) {
    let nodes = choices.iter().map(|it| Node::new(it.next.clone(), it.turn, it.verdict));
    let mut tree = SearchTree { cx, nodes: nodes.collect(), bytes: 0, sample: Vec::new() };
    let roots = 0..choices.len();
    // Seeing which choices lose at once comes before any random game.
    for root in roots.clone() {
        if tree.cx.has_ticks() && tree.nodes[root].verdict.is_none() {
            tree.expand(root);
            tree.nodes[root].record(Verdict::Draw);
        }
    }
    while tree.cx.has_ticks() && !is_decided(&tree.nodes[roots.clone()]) {
        tree.play_a_round(roots.clone());
    }
    // A sure draw comes only before the hopes that score less, or a won game would be stalemated.
    // Of moves that lose, the most visited took longest to refute.
    let has_draw = tree.nodes[roots.clone()].iter().any(|it| it.verdict == Some(Verdict::Draw));
    let rank = |node: &Node<_>| {
        let is_hopeful = has_draw && node.verdict.is_none() && node.points >= node.visits;
        (node.verdict.unwrap_or(Verdict::Draw), is_hopeful, node.verdict.is_some(), node.visits)
    };
    sort_by_ranks(choices, tree.nodes.iter().map(rank));
}

/// Whether no more rounds can change the choice: one wins, or all others lose, or all are settled.
fn is_decided<P>(roots: &[Node<P>]) -> bool {
    let count = |wanted| roots.iter().filter(|it| it.verdict == wanted).count();
    count(Some(Verdict::Win)) > 0
        || count(None) == 0
        || count(Some(Verdict::Loss)) + 1 == roots.len()
}

impl<E: Engine> SearchTree<'_, '_, E> {
    fn play_a_round(&mut self, roots: Range<usize>) {
        let mut leaf = self.most_promising(roots);
        let mut path = vec![leaf];
        while self.nodes[leaf].verdict.is_none() && !self.nodes[leaf].children.is_empty() {
            leaf = self.most_promising(self.nodes[leaf].children.clone());
            path.push(leaf);
        }
        if self.nodes[leaf].verdict.is_none() {
            self.expand(leaf);
        }
        // This is always the result for the player to move at the next node on the way up.
        let Node { turn, verdict, .. } = self.nodes[leaf];
        let mut result = verdict.map_or_else(|| self.play_out(leaf), |it| turn.for_mover(it));
        for &index in path.iter().rev() {
            self.settle(index);
            result = self.nodes[index].turn.for_mover(result);
            self.nodes[index].record(result);
        }
    }

    fn most_promising(&mut self, siblings: Range<usize>) -> usize {
        self.cx.allowance.spend(3 * Work::Test as u64 * siblings.len() as u64);
        let visits: u64 = self.nodes[siblings.clone()].iter().map(|node| node.visits).sum();
        let doubt = EXPLORATION * u64::from((visits + 1).ilog2());
        let promise = |node: &Node<_>| match (node.verdict, node.visits) {
            (Some(Verdict::Loss), _) => 0,
            (_, 0) => u64::MAX,
            (_, visits) => 1 + 500 * node.points / visits + (doubt / visits).isqrt(),
        };
        siblings.max_by_key(|&index| promise(&self.nodes[index])).unwrap_or(0)
    }

    /// Gives a leaf its children if there is room. A win at once settles it even without.
    fn expand(&mut self, leaf: usize) {
        let (first, node) = (self.nodes.len(), &mut self.nodes[leaf]);
        let most = self.cx.fitting(&node.at, CHILDREN_SHARE);
        let has_all = self.cx.sample(&node.at, most, Among::WinsIfAny, &mut self.sample);
        // A list that has just doubled has room for twice its nodes.
        let each = self.cx.bytes(&node.at).saturating_add(2 * size_of::<Node<()>>());
        let bytes = self.bytes.saturating_add(each.saturating_mul(self.sample.len()));
        if self.sample.first().is_some_and(Choice::wins) {
            node.verdict = Some(node.turn.for_mover(Verdict::Win));
        } else if bytes <= self.cx.allowance.room {
            (node.children, node.has_all_children) = (first..first + self.sample.len(), has_all);
            self.bytes = bytes;
            self.cx.rng.shuffle(&mut self.sample);
            self.nodes
                .extend(self.sample.drain(..).map(|it| Node::new(it.next, it.turn, it.verdict)));
            self.settle(leaf);
        }
    }

    fn settle(&mut self, index: usize) {
        let node = &self.nodes[index];
        let children = self.nodes[node.children.clone()].iter().map(|it| it.verdict);
        let is_known = node.has_all_children && children.clone().all(|it| it.is_some());
        if let Some(best) = children.flatten().max().filter(|&it| is_known || it == Verdict::Win) {
            self.nodes[index].verdict = Some(node.turn.for_mover(best));
        }
    }

    /// How one game from `leaf` ends for its player to move. The moves are random unless one wins
    /// at once.
    fn play_out(&mut self, leaf: usize) -> Verdict {
        let (mut at, mut is_same_player) = (self.nodes[leaf].at.clone(), true);
        for _ in 0..LONGEST_PLAYOUT {
            self.cx.sample(&at, 1, Among::WinsIfAny, &mut self.sample);
            match self.sample.pop() {
                Some(Choice { verdict: Some(end), .. }) => {
                    return if is_same_player { end } else { end.opposite() };
                }
                Some(choice) if self.cx.has_ticks() => {
                    is_same_player ^= choice.turn == NextTurn::OtherPlayer;
                    at = choice.next;
                }
                _ => break,
            }
        }
        Verdict::Draw
    }
}
