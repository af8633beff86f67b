//! Choosing a move by the game's estimate: alpha-beta with iterative deepening.
//!
//! Each *round* looks one move further ahead than the last, and tries first the options that did
//! best then. It knows positions only by their hashes, which may be equal, so it proves nothing.

use super::{
    allowance::Allowance,
    context::{Choice, Context, Position, verdict_if_over},
    transpositions::{Finding, Transpositions},
};
use crate::{
    engine::Engine,
    game::{Game, NextTurn},
    verdict::Verdict,
};
use alloc::vec::Vec;
use core::{cmp::Reverse, hash::Hash};

/// The score of a won ending. Each move on the way there takes 1 off, so a nearer win counts more.
const WON: i32 = i32::MAX - 1;
/// Estimates are cut off here, so that none outweighs a win.
const BEST_ESTIMATE: i32 = WON - 1_000;

/// A line ends after so many moves, or sooner if its frames would take more than so much stack. A
/// frame holds about so many options.
const LONGEST_LINE: usize = 100;
const STACK_BYTES: usize = 48 << 10;
const OPTIONS_IN_A_FRAME: usize = 12;

/// Options are sorted by their estimates from this depth on. Nearer to the leaves that costs more
/// than it spares. The sorted options of one position take at most one part in so many of the room.
const LEAST_DEPTH_TO_SORT: u8 = 3;
const SORTED_SHARE: usize = 16;

/// After so many options, the others are first searched so many moves less deep (*late move
/// reduction*). An even number leaves the same player to move at the leaves.
const OPTIONS_IN_FULL: usize = 2;
const REDUCTION: u8 = 2;

struct LookAhead<'a, G> {
    game: &'a G,
    allowance: &'a mut Allowance,
    table: &'a mut Transpositions,
    /// Without an estimate it only looks for a win, and has no order to rely on.
    sorts: bool,
    most_sorted: usize,
    /// The moves from the root to the position that is searched, and the most that there may be.
    ply: usize,
    last_ply: usize,
    /// For each ply, the index of the option that last caused a cut-off. It often does so again.
    killers: [u16; LONGEST_LINE],
}

/// The search of one position. Only the scores strictly between `alpha` and `beta` need be exact.
struct Node<'p, P> {
    at: &'p P,
    depth: u8,
    alpha: i32,
    beta: i32,
    tried: usize,
    best: i32,
    best_index: usize,
}

impl<'p, P> Node<'p, P> {
    fn new(at: &'p P, depth: u8, alpha: i32, beta: i32) -> Self {
        Self { at, depth, alpha, beta, tried: 0, best: -i32::MAX, best_index: 0 }
    }

    /// Counts the `score` of an option, and returns whether the others no longer matter.
    fn note(&mut self, index: usize, score: i32) -> bool {
        if score > self.best {
            (self.best, self.best_index) = (score, index);
        }
        self.tried += 1;
        self.best >= self.beta
    }
}

/// Puts the best of the `choices` from `at` first. Returns whether it sees a win there.
pub(super) fn sort<E: Engine>(
    cx: &mut Context<'_, E>,
    table: &mut Transpositions,
    at: &Position<E>,
    choices: &mut [Choice<E>],
) -> bool {
    table.fit(&cx.allowance);
    let longest =
        (STACK_BYTES / OPTIONS_IN_A_FRAME / size_of::<Choice<E>>()).clamp(2, LONGEST_LINE);
    let (most_sorted, killers) = (cx.fitting(at, SORTED_SHARE), [0; LONGEST_LINE]);
    let (game, allowance, sorts) = (cx.engine.game(), &mut cx.allowance, cx.has_estimate);
    let mut search =
        LookAhead { game, allowance, table, sorts, most_sorted, ply: 0, last_ply: 0, killers };
    let mut best = 0;
    for depth in 1..=longest as u8 {
        // Extra turns may lengthen a line to twice the depth.
        search.last_ply = longest.min(2 * usize::from(depth));
        let mut root = Node::new(at, depth, -i32::MAX, i32::MAX);
        for index in 0..choices.len() {
            let is_drawn = choices[index].verdict == Some(Verdict::Draw);
            let score = if is_drawn { Some(0) } else { search.score(&root, &choices[index].next) };
            // An unfinished round counts as far as it has got, as it began with the best so far.
            let Some(score) = score else { return best > BEST_ESTIMATE };
            root.note(index, score);
            if root.best_index == index {
                best = score;
                choices[..=index].rotate_right(1);
            }
        }
        if WON - best.abs() <= depth.into() {
            break;
        }
    }
    best > BEST_ESTIMATE
}

/// Each method gives `None` when the ticks run out.
impl<G: Game<Position: Hash>> LookAhead<'_, G> {
    /// The score of the option `next`, for the player to move at `node`.
    #[inline(always)]
    fn score(&mut self, node: &Node<'_, G::Position>, next: &G::Position) -> Option<i32> {
        let (turn, end) = (NextTurn::of(self.game, node.at, next), self.ending(next));
        // A line does not end in the middle of a player's turn, where the estimate is least sure.
        let depth = (node.depth - 1).max(u8::from(turn == NextTurn::SamePlayer));
        if self.allowance.ticks == 0 {
            return None;
        } else if end.is_some() || depth == 0 || self.ply + 1 >= self.last_ply {
            return Some(turn.score_for_mover(end.unwrap_or_else(|| self.estimate(next))));
        }
        let (alpha, beta) = (node.alpha.max(node.best), node.beta);
        let is_late = node.tried >= OPTIONS_IN_FULL && self.sorts && turn == NextTurn::OtherPlayer;
        let mut search = |depth, alpha: i32, beta: i32| {
            let (alpha, beta) =
                if turn == NextTurn::SamePlayer { (alpha, beta) } else { (-beta, -alpha) };
            self.ply += 1;
            let score = self.search(Node::new(next, depth, alpha, beta));
            self.ply -= 1;
            score.map(|score| turn.score_for_mover(score))
        };
        // A later option is likely to be no better, which a null window shows sooner.
        if is_late && depth > REDUCTION {
            let score = search(depth - REDUCTION, alpha, alpha + 1)?;
            if score <= alpha {
                return Some(score);
            }
        }
        let probe = if node.tried > 0 { Some(search(depth, alpha, alpha + 1)?) } else { None };
        probe
            .filter(|&score| score <= alpha || score >= beta)
            .or_else(|| search(depth, alpha, beta))
    }

    /// The score of a position that has a move.
    fn search(&mut self, mut node: Node<'_, G::Position>) -> Option<i32> {
        let (spot, ply) = (self.table.spot(node.at), self.ply as i32);
        let known = self.table.get(spot);
        if let Some(Finding { score, depth, is_at_least, is_at_most, .. }) = known {
            let score = further_away(score, ply);
            let is_outside = is_at_least && score >= node.beta || is_at_most && score <= node.alpha;
            let is_deep_enough = depth >= node.depth;
            if is_outside && (is_deep_enough || score.abs() > BEST_ESTIMATE)
                || is_at_least && is_at_most && is_deep_enough
            {
                return Some(score);
            }
        }
        let first = known.map(|it| it.best).or((node.depth == 1).then_some(self.killers[self.ply]));
        self.try_options(&mut node, first.map(usize::from))?;
        let (is_at_least, is_at_most) = (node.best > node.alpha, node.best < node.beta);
        // If no option beat `alpha`, their scores are only bounds, and tell no best one.
        let best = known.filter(|_| !is_at_least).map_or(node.best_index as u16, |it| it.best);
        if !is_at_most {
            self.killers[self.ply] = best;
        }
        let score = further_away(node.best, -ply);
        self.table.set(spot, Finding { score, best, depth: node.depth, is_at_least, is_at_most });
        Some(node.best)
    }

    /// Scores options until one causes a cut-off: that at the index `first`, then those that it has
    /// room to sort, and then the rest.
    #[inline(always)]
    fn try_options(
        &mut self,
        node: &mut Node<'_, G::Position>,
        first: Option<usize>,
    ) -> Option<()> {
        let (game, at) = (self.game, node.at);
        let options = || game.options(at.clone()).map(|(_, next)| next).enumerate();
        if let Some((index, next)) = first.and_then(|index| options().nth(index)) {
            self.allowance.spend(self.allowance.price * index as u64);
            if node.note(index, self.score(node, &next)?) {
                return Some(());
            }
        }
        let (mut others, mut sorted) = (options().filter(|it| Some(it.0) != first), Vec::new());
        if self.sorts && node.depth >= LEAST_DEPTH_TO_SORT {
            sorted.extend(others.by_ref().take(self.most_sorted).map(|(index, next)| {
                let guess = self.ending(&next).unwrap_or_else(|| self.estimate(&next));
                let turn = NextTurn::of(game, at, &next);
                ((Reverse(turn.score_for_mover(guess)), turn), (index, next))
            }));
            sorted.sort_by_key(|&(rank, _)| rank);
        }
        for (index, next) in sorted.into_iter().map(|(_, option)| option).chain(others) {
            if node.note(index, self.score(node, &next)?) {
                break;
            }
        }
        Some(())
    }

    /// The score of an option for its own player to move, if the game is over there.
    #[inline(always)]
    fn ending(&mut self, next: &G::Position) -> Option<i32> {
        let verdict = verdict_if_over(self.game, next, self.allowance)?;
        Some((verdict as i32 - Verdict::Draw as i32) * (WON - self.ply as i32 - 1))
    }

    #[inline(always)]
    fn estimate(&self, at: &G::Position) -> i32 {
        self.game.estimate(at).unwrap_or(0).clamp(-BEST_ESTIMATE, BEST_ESTIMATE)
    }
}

/// The same score, if its ending were so many `moves` further away. The table counts the moves from
/// its position, and the search from the root.
fn further_away(score: i32, moves: i32) -> i32 {
    if score.abs() > BEST_ESTIMATE { score - score.signum() * moves } else { score }
}
