//! The checks for scored games, and for those that repeat, where nim-values tell nothing.

use super::{
    GameError,
    keys::parts_of,
    sample::{Id, Node},
    shown,
};
use crate::verdict::Verdict;
use alloc::{format, vec, vec::Vec};
use core::{fmt::Debug, mem};

/// `turn` is given everywhere or nowhere.
pub(super) fn check_turns<P: Debug>(nodes: &[Node<P>]) -> Result<(), GameError> {
    let with = |is_given| nodes.iter().find(|node| node.turn.is_some() == is_given);
    let Some((given, missing)) = with(true).zip(with(false)) else { return Ok(()) };
    Err(GameError(format!(
        "`turn` names a player in {}, but none in {}; name one in every position, also when the \
         game is over",
        shown(&given.at),
        shown(&missing.at),
    )))
}

/// A scored game has no `parts`. Equal parts cancel unsolved, so a search might never notice.
pub(super) fn check_parts<P: Debug>(nodes: &[Node<P>]) -> Result<(), GameError> {
    let is_split = |&id: &Id| nodes[id].parts.as_ref().is_some_and(|parts| parts != &[id]);
    let scored = nodes.iter().find(|node| node.turn.is_some() || node.score.is_some());
    let Some((scored, id)) = scored.zip((0..nodes.len()).find(is_split)) else { return Ok(()) };
    let reason = match scored.score {
        None => "has a `turn`",
        Some(Verdict::Draw) => "is a tie",
        Some(_) => "is decided by `is_won` against the convention",
    };
    Err(GameError(format!(
        "`parts` splits {} into {}, but {} {reason}; remove `parts`, as only games that the last \
         move decides add up",
        shown(&nodes[id].at),
        shown(&parts_of(nodes, id)),
        shown(&scored.at),
    )))
}

/// `canonical` keeps the verdict, in normal play with no `turn`. A `Memo` relies on that until it
/// meets a scored ending or a cycle, which a wrong key may hide.
pub(super) fn check_verdicts<P: Debug>(nodes: &[Node<P>]) -> Result<(), GameError> {
    // Beyond the sample nothing is sure, and anything is possible.
    let (sure, possible) = (forced(nodes, &[]), forced(nodes, &[Verdict::Loss, Verdict::Win]));
    let conflict = |one: Id, other: Id| {
        let is_in_conflict =
            |&it: &Verdict| sure[one][it as usize] && !possible[other][it as usize];
        [Verdict::Loss, Verdict::Win].into_iter().find(is_in_conflict)
    };
    for (id, key) in (0..nodes.len()).rev().filter_map(|id| Some((id, nodes[id].key?))) {
        let sides = [("position", conflict(id, key)), ("key", conflict(key, id))];
        if let Some((side, verdict)) = sides.into_iter().find_map(|(it, of)| Some((it, of?))) {
            return Err(GameError(format!(
                "`canonical` turns {} into {}, but only the {side} is {} for the player to move; \
                 return a position that has the same verdict",
                shown(&nodes[id].at),
                shown(&nodes[key].at),
                if verdict == Verdict::Win { "won" } else { "lost" },
            )));
        }
    }
    Ok(())
}

/// For each node and each verdict, whether play forces that verdict, by working back from the ends.
/// A node whose options are not in the sample is taken to have all the `assumed` verdicts.
fn forced<P>(nodes: &[Node<P>], assumed: &[Verdict]) -> Vec<[bool; 3]> {
    let (mut parents, mut found) = (vec![Vec::new(); nodes.len()], Vec::new());
    let mut moves_left = vec![0; nodes.len()];
    for (id, node) in nodes.iter().enumerate() {
        match node.options.as_deref() {
            None => found.extend(assumed.iter().map(|&verdict| (id, verdict))),
            Some([]) => found.push((id, node.score.unwrap_or(Verdict::Loss))),
            Some(options) => {
                moves_left[id] = options.len();
                options.iter().for_each(|&option| parents[option].push(id));
            }
        }
    }
    let mut is_forced = vec![[false; 3]; nodes.len()];
    while let Some((id, verdict)) = found.pop() {
        if verdict == Verdict::Draw || mem::replace(&mut is_forced[id][verdict as usize], true) {
            continue;
        }
        for &parent in &parents[id] {
            moves_left[parent] -= usize::from(verdict == Verdict::Win);
            if verdict == Verdict::Loss || moves_left[parent] == 0 {
                found.push((parent, verdict.opposite()));
            }
        }
    }
    is_forced
}
