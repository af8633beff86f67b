//! The oracle: game trees, with their nim-values and sums, straight from the definitions.

use super::{
    sample::{Id, Node},
    steps::Steps,
};
use crate::{game::NextTurn, verdict::Verdict};
use alloc::{vec, vec::Vec};
use hashbrown::HashMap;

/// A game tree, in which equal options count once. It knows who has won each ending, and which
/// moves pass the turn. Equal trees have equal numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tree(usize);

impl Tree {
    /// The endings: one that the convention decides, a tie, and one that goes against the
    /// convention.
    pub(super) const ORDINARY_END: Self = Self(0);
    const TIE: Self = Self(1);
    const REVERSED_END: Self = Self(2);
}

struct Root {
    options: Vec<(NextTurn, Tree)>,
    /// The tree of a scored game has none.
    nim_value: Option<usize>,
    height: usize,
}

pub(super) struct Trees {
    roots: Vec<Root>,
    by_options: HashMap<Vec<(NextTurn, Tree)>, Tree>,
    sums: HashMap<[Tree; 2], Tree>,
}

impl Trees {
    fn new() -> Self {
        let endings =
            [Some(0), None, None].map(|nim_value| Root { options: vec![], nim_value, height: 0 });
        Self { roots: endings.into(), by_options: HashMap::new(), sums: HashMap::new() }
    }

    fn nim_value(&self, tree: Tree) -> Option<usize> {
        self.roots[tree.0].nim_value
    }

    /// The tree of a node, if those of all its options are `known`.
    pub(super) fn of<P>(
        &mut self,
        nodes: &[Node<P>],
        id: Id,
        known: &[Option<Tree>],
    ) -> Option<Tree> {
        let turn = |next: Id| NextTurn::between(nodes[id].turn, nodes[next].turn);
        let option = |&next: &Id| Some((turn(next), known[next]?));
        let options = nodes[id].options.as_ref()?.iter().map(option).collect::<Option<_>>()?;
        Some(match nodes[id].score {
            Some(Verdict::Draw) => Tree::TIE,
            Some(_) => Tree::REVERSED_END,
            None => self.with_options(options),
        })
    }

    fn with_options(&mut self, mut options: Vec<(NextTurn, Tree)>) -> Tree {
        options.sort_unstable();
        options.dedup();
        if options.is_empty() {
            return Tree::ORDINARY_END;
        }
        *self.by_options.entry(options).or_insert_with_key(|options| {
            let roots = options.iter().map(|(_, option)| &self.roots[option.0]);
            let alternates = options.iter().all(|&(turn, _)| turn == NextTurn::OtherPlayer);
            let nim_value = mex(roots.clone().map(|root| root.nim_value)).filter(|_| alternates);
            let height = roots.fold(0, |height, root| height.max(root.height + 1));
            self.roots.push(Root { options: options.clone(), nim_value, height });
            Tree(self.roots.len() - 1)
        })
    }

    /// The tree of two games side by side, unless it is too large. Neither may be scored.
    pub(super) fn sum(&mut self, a: Tree, b: Tree, steps: &mut Steps) -> Option<Tree> {
        /// The recursion goes as deep as the sum is high, so this bounds the stack.
        const HIGHEST: usize = 64;
        let [a, b] = [a.min(b), a.max(b)];
        if a == Tree::ORDINARY_END {
            return Some(b);
        } else if let Some(&sum) = self.sums.get(&[a, b]) {
            return Some(sum);
        }
        if self.roots[a.0].height + self.roots[b.0].height > HIGHEST || !steps.are_left() {
            return None;
        }
        let mut options = Vec::new();
        for (moved, other) in [(a, b), (b, a)] {
            for (turn, option) in self.roots[moved.0].options.clone() {
                steps.spend(1);
                options.push((turn, self.sum(option, other, steps)?));
            }
        }
        let sum = self.with_options(options);
        self.sums.insert([a, b], sum);
        Some(sum)
    }
}

/// The least number that is not among `values`, if all of them are known.
pub(super) fn mex(values: impl Iterator<Item = Option<usize>>) -> Option<usize> {
    let mut values: Vec<usize> = values.collect::<Option<_>>()?;
    values.sort_unstable();
    Some(values.into_iter().fold(0, |least, value| least + usize::from(value == least)))
}

/// The nodes of a sample from which all play ends within the sample.
pub(super) struct Solution {
    /// Those nodes, by the length of their longest game.
    pub(super) solved: Vec<Id>,
    pub(super) tree_of: Vec<Option<Tree>>,
    pub(super) trees: Trees,
}

impl Solution {
    pub(super) fn of<P>(nodes: &[Node<P>]) -> Self {
        let solved = ends_first(nodes.len(), |id| nodes[id].options.as_deref());
        let (mut tree_of, mut trees) = (vec![None; nodes.len()], Trees::new());
        for &id in &solved {
            tree_of[id] = trees.of(nodes, id, &tree_of);
        }
        Self { solved, tree_of, trees }
    }

    pub(super) fn nim_value(&self, id: Id) -> Option<usize> {
        self.trees.nim_value(self.tree_of[id]?)
    }
}

/// The vertices of a graph, each after all its `successors`. It leaves out those that can reach a
/// cycle, or a vertex whose successors are not known.
pub(super) fn ends_first<'a>(
    vertices: usize,
    successors: impl Fn(usize) -> Option<&'a [usize]>,
) -> Vec<usize> {
    let (mut predecessors, mut open) = (vec![Vec::new(); vertices], vec![0; vertices]);
    let mut order = Vec::new();
    for (vertex, successors) in (0..vertices).filter_map(|at| Some((at, successors(at)?))) {
        open[vertex] = successors.len();
        successors.iter().for_each(|&next| predecessors[next].push(vertex));
        order.extend(successors.is_empty().then_some(vertex));
    }
    let mut done = 0;
    while let Some(&vertex) = order.get(done) {
        done += 1;
        for &earlier in &predecessors[vertex] {
            open[earlier] -= 1;
            order.extend((open[earlier] == 0).then_some(earlier));
        }
    }
    order
}
