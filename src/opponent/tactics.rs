//! Avoiding *blunders*: moves that lose at once, or let the other player win at once.

use super::{
    allowance::Allowance,
    context::{Choice, Choices, Context, Move, Position, verdict_if_over},
};
use crate::{
    engine::{Engine, MOST_WEIGHED},
    game::NextTurn,
    verdict::Verdict,
};
use fastrand::Rng;

/// What is known of the moves that are no blunders.
pub(super) enum Safe<Move> {
    None,
    Only(Move),
    /// There may be several. This is one, unless the ticks ran out first.
    Maybe(Option<Move>),
}

impl<E: Engine> Context<'_, E> {
    /// Reads the options until two are safe, as a sample might miss the one move that blocks.
    pub(super) fn safe_moves(&mut self, at: &Position<E>) -> Safe<Move<E>> {
        let (game, mut safe) = (self.engine.game(), None);
        for (read, option) in E::options(game, at, self.rng.fork()).enumerate() {
            let choice = Choice::<E>::new(game, at, option, &mut self.allowance);
            let is_safe = !is_blunder(game, &choice, &mut self.allowance, self.rng);
            let is_second = is_safe && safe.replace(choice.mv).is_some();
            if is_second || self.allowance.ticks == 0 || E::SAMPLES_OPTIONS && read == MOST_WEIGHED
            {
                return Safe::Maybe(safe);
            }
        }
        safe.map_or(Safe::None, Safe::Only)
    }

    /// The first of the `choices` that is no blunder, or else a `safe` move, or else the first
    /// choice.
    pub(super) fn first_safe(&mut self, mut choices: Choices<E>, safe: Safe<Move<E>>) -> Move<E> {
        self.allowance.ticks += self.allowance.reserve;
        let game = self.engine.game();
        match (
            choices.iter().position(|it| !is_blunder(game, it, &mut self.allowance, self.rng)),
            safe,
        ) {
            (None, Safe::Maybe(Some(safe))) => safe,
            (first, _) => choices.swap_remove(first.unwrap_or(0)).mv,
        }
    }
}

/// Whether `choice` is a blunder, as far as half of the ticks can tell.
fn is_blunder<E: Engine>(
    game: &E::Game,
    Choice { next, turn, .. }: &Choice<E>,
    allowance: &mut Allowance,
    rng: &mut Rng,
) -> bool {
    let before = allowance.ticks;
    let is_blunder = match verdict_if_over(game, next, allowance) {
        Some(end) => turn.for_mover(end) == Verdict::Loss,
        // After an extra turn the other player has no reply.
        None if *turn == NextTurn::SamePlayer => false,
        None => {
            let replies = E::options(game, next, rng.fork());
            let mut wins = replies.map_while(|it| {
                (allowance.ticks > before / 2)
                    .then(|| Choice::<E>::new(game, next, it, allowance).wins())
            });
            wins.any(|wins| wins)
        }
    };
    // Blunders are paid from a purse of their own, so that the one block among many is found.
    let refund = if is_blunder { allowance.for_blunders.min(before - allowance.ticks) } else { 0 };
    (allowance.for_blunders, allowance.ticks) =
        (allowance.for_blunders - refund, allowance.ticks + refund);
    is_blunder
}
