//! The checks of `canonical`, `parts`, `keeps_game_tree` and `index`. Short games are tried first.

use super::{
    GameError,
    sample::{Id, Node},
    shown,
    steps::Steps,
    trees::{Solution, Tree, ends_first, mex},
};
use crate::game::Game;
use alloc::{format, vec, vec::Vec};
use core::fmt::Debug;
use hashbrown::HashMap;

/// The steps for sums of trees, and again for trees that are cut off. They trade depth for time.
const STEPS_FOR_TREES: usize = 400_000;

/// `canonical` and `parts` keep the nim-value.
pub(super) fn check_values<P: Debug>(
    nodes: &[Node<P>],
    solution: &Solution,
) -> Result<(), GameError> {
    const KEY_ADVICE: &str = "return a position that has the same nim-value in normal play";
    let of_key = |id: Id| solution.nim_value(nodes[id].key?);
    let of_parts = |id: Id| {
        let parts = nodes[id].parts.as_ref()?;
        parts.iter().try_fold(0, |xor, &part| Some(xor ^ solution.nim_value(part)?))
    };
    for &id in &solution.solved {
        let (node, Some(value)) = (&nodes[id], solution.nim_value(id)) else { continue };
        if let Some((key, wrong)) = node.key.zip(of_key(id).filter(|&of_key| of_key != value)) {
            return Err(GameError(format!(
                "`canonical` turns {}, whose nim-value is {value}, into {}, whose nim-value is \
                 {wrong}; {KEY_ADVICE}",
                shown(&node.at),
                shown(&nodes[key].at),
            )));
        } else if let Some(wrong) = of_parts(id).filter(|&xor| xor != value) {
            return Err(GameError(format!(
                "`parts` splits {}, whose nim-value is {value}, into {}, whose nim-values xor to \
                 {wrong}; leave out no part that has a move, and split only where no move affects \
                 another part, which is nowhere if the players' moves differ",
                shown(&node.at),
                shown(&parts_of(nodes, id)),
            )));
        }
    }
    // A position that is too far from the end to be solved may still have a small key.
    for (id, node) in nodes.iter().enumerate().filter(|&(id, _)| solution.tree_of[id].is_none()) {
        let Some((options, claimed)) = node.options.as_ref().zip(of_key(id)) else { continue };
        if let Some(value) = mex(options.iter().map(|&id| of_key(id))).filter(|&mex| mex != claimed)
        {
            return Err(GameError(format!(
                "`canonical` gives {} a key whose nim-value is {claimed}, but by the keys of its \
                 options that must be {value}; for it and for each of them, {KEY_ADVICE}",
                shown(&node.at),
            )));
        }
    }
    Ok(())
}

/// `canonical` and `parts` keep the game tree.
pub(super) fn check_trees<P: Debug>(
    nodes: &[Node<P>],
    Solution { solved, tree_of, trees }: &mut Solution,
) -> Result<(), GameError> {
    let mut steps = Steps(STEPS_FOR_TREES);
    for &id in &*solved {
        check_tree_of_key(nodes, id, tree_of)?;
        let sum = nodes[id].parts.as_ref().and_then(|parts| {
            let add = |sum, &part: &Id| trees.sum(sum, tree_of[part]?, &mut steps);
            parts.iter().try_fold(Tree::ORDINARY_END, add)
        });
        if sum.is_some_and(|sum| Some(sum) != tree_of[id]) {
            return Err(GameError(format!(
                "`keeps_game_tree` is true, but `parts` splits {} into {}, which side by side have \
                 another game tree; return false, or only separate what is independent, and leave \
                 out no move",
                shown(&nodes[id].at),
                shown(&parts_of(nodes, id)),
            )));
        }
    }

    // Where play can repeat or leave the sample, trees that are cut off at one depth must still be
    // equal. Only keys serve such games, and parts do not.
    let mut open = Vec::from_iter(0..nodes.len());
    let (mut cut_off, mut steps) =
        (vec![Some(Tree::ORDINARY_END); nodes.len()], Steps(STEPS_FOR_TREES));
    let is_in_doubt = |&id: &Id| {
        nodes[id].key.is_some_and(|key| key != id && tree_of[id].and(tree_of[key]).is_none())
    };
    for _depth in 0..nodes.len() {
        if !steps.are_left() || !open.iter().any(is_in_doubt) {
            break;
        }
        let mut deeper = vec![None; nodes.len()];
        open.retain(|&id| {
            steps.spend(nodes[id].options.as_ref().map_or(0, |options| 1 + options.len() / 4));
            deeper[id] = trees.of(nodes, id, &cut_off);
            deeper[id].is_some()
        });
        steps.spend(nodes.len() / 64);
        cut_off = deeper;
        open.iter().try_for_each(|&id| check_tree_of_key(nodes, id, &cut_off))?;
    }
    Ok(())
}

fn check_tree_of_key<P: Debug>(
    nodes: &[Node<P>],
    id: Id,
    tree_of: &[Option<Tree>],
) -> Result<(), GameError> {
    let differs = |&key: &Id| tree_of[key].is_some() && tree_of[key] != tree_of[id];
    let Some(key) = nodes[id].key.filter(differs) else { return Ok(()) };
    Err(GameError(format!(
        "`keeps_game_tree` is true, but `canonical` turns {} into {}, which has another game tree; \
         return false, or only reorder, mirror and drop what has no move, and keep who has won, \
         what is a tie and who moves next",
        shown(&nodes[id].at),
        shown(&nodes[key].at),
    )))
}

/// Where play ends, it also ends for a search that goes on from the keys of the parts.
pub(super) fn check_that_play_ends<P: Debug>(
    nodes: &[Node<P>],
    solution: &Solution,
) -> Result<(), GameError> {
    // Each node is two vertices. As a position it leads to the keys of its parts, and as a key to
    // its options.
    let count = nodes.len();
    let as_key = |id: Id| count + id;
    let keys_of_parts = Vec::from_iter(nodes.iter().map(|node| {
        let keys = node.parts.iter().flatten().filter_map(|&part| nodes[part].key);
        Vec::from_iter(keys.filter(|&key| solution.nim_value(key).is_some()).map(as_key))
    }));
    let mut ends = vec![false; 2 * count];
    let successors = |vertex: usize| match vertex.checked_sub(count) {
        None => Some(&keys_of_parts[vertex][..]),
        Some(key) => nodes[key].options.as_deref(),
    };
    ends_first(2 * count, successors).into_iter().for_each(|vertex| ends[vertex] = true);
    match solution.solved.iter().find(|&&id| !ends[id] && solution.nim_value(id).is_some()) {
        Some(&id) => Err(GameError(format!(
            "play from {} ends, but not if it goes on from what `parts` and `canonical` return, as \
             a search does; return positions that are no further from the end",
            shown(&nodes[id].at),
        ))),
        None => Ok(()),
    }
}

/// No two keys have one index.
pub(super) fn check_indexes<G: Game<Position: Debug>>(
    game: &G,
    nodes: &[Node<G::Position>],
) -> Result<(), GameError> {
    let mut owners = HashMap::new();
    for key in nodes.iter().filter_map(|node| node.key) {
        let Some(index) = game.index(&nodes[key].at) else { continue };
        if let Some(other) = owners.insert(index, key).filter(|&other| other != key) {
            return Err(GameError(format!(
                "`index` gives {index} to both {} and {}; give each key a number of its own, or \
                 `None` if it has none, as where it lies outside your table",
                shown(&nodes[other].at),
                shown(&nodes[key].at),
            )));
        }
    }
    Ok(())
}

pub(super) fn parts_of<P>(nodes: &[Node<P>], id: Id) -> Vec<&P> {
    nodes[id].parts.iter().flatten().map(|&part| &*nodes[part].at).collect()
}
