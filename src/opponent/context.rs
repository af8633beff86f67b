//! What every way of choosing a move works with: the engine, chance, and samples of the options.

use super::allowance::Allowance;
use crate::{
    budget::{Errand, Work},
    engine::{Engine, MOST_WEIGHED},
    game::{Game, NextTurn, items_collected, owned_bytes, verdict_on_ending},
    verdict::Verdict,
};
use alloc::vec::Vec;
use fastrand::Rng;

/// However large a position is, a sample has room for so many.
const LEAST_KEPT: usize = 4;

pub(super) type Position<E> = <<E as Engine>::Game as Game>::Position;
pub(super) type Move<E> = <<E as Engine>::Game as Game>::Move;
pub(super) type Choices<E> = Vec<Choice<E>>;

/// A move with its option.
pub(super) struct Choice<E: Engine> {
    pub(super) mv: Move<E>,
    pub(super) next: Position<E>,
    pub(super) turn: NextTurn,
    /// The verdict for the player who makes the move, if that is known.
    pub(super) verdict: Option<Verdict>,
}

impl<E: Engine> Choice<E> {
    /// The choice of `option` at `from`, with its verdict if it ends the game. It is paid for here.
    #[inline]
    pub(super) fn new(
        game: &E::Game,
        from: &Position<E>,
        (mv, next): (Move<E>, Position<E>),
        allowance: &mut Allowance,
    ) -> Self {
        let turn = NextTurn::of(game, from, &next);
        let verdict = verdict_if_over(game, &next, allowance).map(|it| turn.for_mover(it));
        Self { mv, next, turn, verdict }
    }

    pub(super) fn wins(&self) -> bool {
        self.verdict == Some(Verdict::Win)
    }
}

/// The verdict on `at` if it has no move. It charges for making `at` and its first move, or all its
/// moves if they are collected.
#[inline]
pub(super) fn verdict_if_over<G: Game>(
    game: &G,
    at: &G::Position,
    allowance: &mut Allowance,
) -> Option<Verdict> {
    let mut moves = game.referee_moves(at);
    allowance.spend(allowance.price * (2 + items_collected(&moves) as u64));
    moves.next().is_none().then(|| verdict_on_ending(game, at))
}

/// Sorts the `choices` by their `ranks`, the greatest first. Equal ones keep their order.
pub(super) fn sort_by_ranks<T>(choices: &mut Vec<T>, ranks: impl Iterator<Item: Ord>) {
    let mut ranked = Vec::from_iter(ranks.zip(choices.drain(..)));
    ranked.sort_by(|(one, _), (other, _)| other.cmp(one));
    choices.extend(ranked.into_iter().map(|(_, choice)| choice));
}

/// Which options a sample is drawn from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Among {
    All,
    /// If some moves win at once, it is drawn from those alone.
    WinsIfAny,
}

pub(super) struct Context<'a, E> {
    pub(super) engine: &'a mut E,
    pub(super) rng: &'a mut Rng,
    pub(super) allowance: Allowance,
    pub(super) has_estimate: bool,
}

impl<'a, E: Engine> Context<'a, E> {
    pub(super) fn new(engine: &'a mut E, rng: &'a mut Rng, at: &Position<E>) -> Self {
        let (game, owned) = (engine.game(), owned_bytes(engine.game(), at));
        let making = if owned == 0 { 2 * Work::Test as u64 } else { Work::Lookup as u64 };
        // A game may claim any size, which must not earn a move endless ticks.
        let price = making + (owned.min(1 << 24) + size_of::<Position<E>>()) as u64 / 4;
        let has_estimate = game.estimate(at).is_some();
        let allowance = Allowance::new(engine.limits(), has_estimate, engine.is_scored(), price);
        Self { engine, rng, allowance, has_estimate }
    }

    pub(super) fn has_ticks(&self) -> bool {
        self.allowance.ticks > 0
    }

    /// The bytes of a choice whose position is like `at`.
    pub(super) fn bytes(&self, at: &Position<E>) -> usize {
        owned_bytes(self.engine.game(), at).saturating_add(size_of::<Choice<E>>())
    }

    /// How many choices from `at` fit in `room / parts`.
    pub(super) fn fitting(&self, at: &Position<E>, parts: usize) -> usize {
        (self.allowance.room / parts / self.bytes(at)).clamp(LEAST_KEPT, MOST_WEIGHED)
    }

    /// Draws at `most` so many `choices` from `at`. It reads at least one option, and more for half
    /// of the ticks. Returns whether it has kept all that it draws `among`.
    pub(super) fn sample(
        &mut self,
        at: &Position<E>,
        most: usize,
        among: Among,
        choices: &mut Choices<E>,
    ) -> bool {
        let (stop_at, mut seen, mut has_win) = (self.allowance.ticks / 2, 0, false);
        choices.clear();
        for option in E::options(self.engine.game(), at, self.rng.fork()) {
            let choice = Choice::new(self.engine.game(), at, option, &mut self.allowance);
            let is_preferred = among == Among::WinsIfAny && choice.wins();
            if is_preferred && !has_win {
                (seen, has_win) = (0, true);
                choices.clear();
            }
            // Once a win has been seen, only wins count.
            if is_preferred == has_win {
                seen += 1;
                if seen <= most {
                    choices.push(choice);
                } else if let Some(kept) = choices.get_mut(self.rng.usize(0..seen)) {
                    *kept = choice;
                }
            }
            if self.allowance.ticks <= stop_at {
                return false;
            }
        }
        seen <= most
    }

    /// Fills in the verdict of `choice`, if the engine has it in a table or finds it within so many
    /// `ticks`.
    pub(super) fn ask_about(&mut self, choice: &mut Choice<E>, ticks: u64) {
        if choice.verdict.is_some() {
            return;
        }
        // A question with few ticks may end before it comes to the table that has its answer.
        let (mut verdict, look_ups) = self.engine.recall(&choice.next);
        self.allowance.spend(self.allowance.price + Work::Lookup as u64 * look_ups);
        if verdict.is_none() && ticks > 0 {
            let (answer, spent) = self.errand(Some(ticks), |engine| engine.verdict(&choice.next));
            self.allowance.spend(spent.saturating_add(Work::Lookup as u64));
            verdict = answer.ok();
        }
        choice.verdict = verdict.map(|it| choice.turn.for_mover(it));
    }

    /// The answer to a `question` that is not left paused, and the ticks that it took.
    pub(super) fn errand<T>(
        &mut self,
        most_ticks: Option<u64>,
        question: impl FnOnce(&mut E) -> T,
    ) -> (T, u64) {
        *self.engine.errand() = Some(Errand { most_ticks, spent: 0 });
        let answer = question(self.engine);
        (answer, self.engine.errand().take().unwrap_or_default().spent)
    }
}
