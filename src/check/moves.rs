//! The checks of `options`, `referee_moves` and `referee_play`.

use super::{
    GameError,
    sample::{Id, Node},
    shown,
    steps::{Listing, Options, Steps},
    trees::Solution,
};
use crate::game::Game;
use alloc::{format, string::String, vec, vec::Vec};
use core::{fmt::Debug, hash::Hash};
use fastrand::Rng;

/// The steps for all these checks, which trade the number of positions for time.
const STEPS: usize = 600_000;
/// The most legal moves, and the most illegal ones, that are played in one position. Each may cost
/// a pass over its options, so more would leave fewer steps for other positions.
const MOST_PLAYED: usize = 12;

/// Checks the moves in positions of real play, as a referee never sees a key or a part. Returns how
/// many of those positions were checked here, or are solved for the checks of keys.
pub(super) fn check<G: Game<Position: Eq + Hash + Debug, Move: PartialEq>>(
    game: &G,
    nodes: &[Node<G::Position>],
    solution: &Solution,
    rng: &mut Rng,
) -> Result<usize, GameError> {
    let earlier = earlier_positions(nodes);
    let mut real = Vec::from_iter((0..nodes.len()).filter(|&id| earlier[id].is_some()));
    rng.shuffle(&mut real);
    // The shortest games show a slip best, but some slips show only in long ones.
    let played = (0..nodes.len()).filter(|&id| nodes[id].was_played).collect();
    let rounds = [(&solution.solved, STEPS / 2), (&played, STEPS / 4), (&real, 0)];

    let mut is_checked = vec![false; nodes.len()];
    let mut check = MoveCheck { game, nodes, steps: Steps(STEPS), rng };
    for (round, reserve) in rounds {
        for &id in round {
            let Some(earlier) = earlier[id].filter(|_| !is_checked[id]) else { continue };
            if check.steps.0 <= reserve {
                break;
            }
            is_checked[id] = true;
            // The moves of the last position are the likeliest to be let through by mistake.
            let is_random = earlier == id || check.rng.u8(..4) == 0;
            let other = if is_random { real[check.rng.usize(..real.len())] } else { earlier };
            check.check_position(id, &nodes[other].at)?;
        }
    }
    Ok(real.into_iter().filter(|&id| is_checked[id] || solution.tree_of[id].is_some()).count())
}

/// For each position that play can reach, one that has it as an option, or else itself.
fn earlier_positions<P>(nodes: &[Node<P>]) -> Vec<Option<Id>> {
    let mut earlier = Vec::from_iter((0..nodes.len()).map(|id| nodes[id].was_played.then_some(id)));
    let mut open = Vec::from_iter(earlier.iter().copied().flatten());
    while let Some(id) = open.pop() {
        for &option in nodes[id].options.iter().flatten() {
            open.extend(earlier[option].is_none().then_some(option));
            earlier[option] = Some(id);
        }
    }
    earlier
}

struct MoveCheck<'a, G: Game> {
    game: &'a G,
    nodes: &'a [Node<G::Position>],
    steps: Steps,
    rng: &'a mut Rng,
}

impl<G: Game<Position: Eq + Hash + Debug, Move: PartialEq>> MoveCheck<'_, G> {
    fn check_position(&mut self, id: Id, other: &G::Position) -> Result<(), GameError> {
        let (game, nodes, at) = (self.game, self.nodes, &*self.nodes[id].at);
        let options = self.steps.options(game, at);
        self.steps.spend(options.cost.saturating_mul(2));
        let verdict = self
            .check_list(at, &options)
            .and_then(|()| self.check_legal(at, &options))
            .and_then(|()| self.check_illegal(at, other, &options));

        // By default the referee calls `options`, so it would get the blame for an order that
        // changes only now and then.
        let listings = if verdict.is_ok() { 1 } else { 32 };
        let has_changed = |_| {
            first_difference(&options, game.options(at.clone()), |old, new| *old == new).is_some()
        };
        let differs_from_sample = nodes[id].options.as_ref().is_some_and(|sampled| {
            first_difference(&options, sampled.iter(), |(_, next), &id| *next == *nodes[id].at)
                .is_some()
        });
        if differs_from_sample || (0..listings).any(has_changed) {
            return Err(GameError(format!(
                "`options` lists the options of {} differently from one call to the next; list them in \
             a fixed order, which a `HashMap` or a `HashSet` does not have",
                shown(at),
            )));
        }
        verdict.map_err(GameError)
    }

    fn check_list(&self, at: &G::Position, options: &Options<G>) -> Result<(), String> {
        match first_difference(options, self.game.referee_moves(at), |(listed, _), mv| {
            *listed == mv
        }) {
            Some(index) => Err(format!(
                "`referee_moves` differs from `options` in {}, first at index {index}; list the same \
             moves in the same order, or remove the method",
                shown(at),
            )),
            None => Ok(()),
        }
    }

    fn check_legal(&mut self, at: &G::Position, options: &Options<G>) -> Result<(), String> {
        // A move cannot be cloned, so they are listed again.
        let mut moves = Vec::from_iter(options.items.iter().zip(self.game.referee_moves(at)));
        self.rng.shuffle(&mut moves);
        for ((listed, next), mv) in moves.into_iter().take(MOST_PLAYED) {
            self.steps.spend(options.cost / 2);
            let mut after = at.clone();
            // Equal moves, such as `()`, may stand for several options.
            let is_listed = |after: &G::Position| {
                options.items.iter().any(|(mv, next)| mv == listed && next == after)
            };
            let slip = match self.game.referee_play(&mut after, mv) {
                Ok(()) if after == *next || is_listed(&after) => continue,
                Ok(()) => format!("leads to {}", shown(&after)),
                Err(reason) => format!("refuses it with \"{reason}\""),
            };
            return Err(format!(
                "a move in `options` leads from {} to {}, but `referee_play` {slip}; play each move as \
             `options` lists it, or remove the method",
                shown(at),
                shown(next),
            ));
        }
        Ok(())
    }

    /// Tries those moves of the `other` position that `at` does not have.
    fn check_illegal(
        &mut self,
        at: &G::Position,
        other: &G::Position,
        options: &Options<G>,
    ) -> Result<(), String> {
        if !options.is_whole {
            return Ok(());
        }
        let mut moves = self.steps.options(self.game, other).items;
        // Comparing two moves is much cheaper than making a position.
        self.steps.spend(moves.len() * options.items.len() / 32);
        moves.retain(|(mv, _)| options.items.iter().all(|(legal, _)| legal != mv));
        self.rng.shuffle(&mut moves);
        for (mv, next) in moves.into_iter().take(MOST_PLAYED) {
            self.steps.spend(options.cost);
            let mut after = at.clone();
            let (slip, advice) = match self.game.referee_play(&mut after, mv) {
                Err(_) if after == *at => continue,
                Err(_) => ("changes the position as it refuses", "check a move before you make it"),
                Ok(()) => ("accepts", "refuse every move that `options` does not list"),
            };
            return Err(format!(
                "in {}, `referee_play` {slip} an illegal move, the one that leads from {} to {}; \
             {advice}, or remove the method",
                shown(at),
                shown(other),
                shown(&next),
            ));
        }
        Ok(())
    }
}

/// The first index at which `others` are not like the items of `listing`.
fn first_difference<T, U>(
    listing: &Listing<T>,
    mut others: impl Iterator<Item = U>,
    are_alike: impl Fn(&T, U) -> bool,
) -> Option<usize> {
    let differs = |item| others.next().is_none_or(|other| !are_alike(item, other));
    let index = listing.items.iter().position(differs);
    index.or_else(|| (listing.is_whole && others.next().is_some()).then_some(listing.items.len()))
}
