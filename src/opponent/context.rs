//! Choosing one move within the steps of about one call.
//!
//! The proof is one call with all its steps, so that it succeeds whenever the user's own would. All
//! else only improves on a move that is in hand, and stops when its ticks are used up.

use super::{monte_carlo, traps};
use crate::{
    budget::{Errand, TICKS_PER_STEP, Work},
    convention::Convention,
    engine::{Engine, MOST_WEIGHED, Proof},
    game::{Game, items_collected, owned_bytes},
    tablebase::Outcome,
};
use alloc::vec::Vec;
use fastrand::Rng;

/// A proof that fails has used up a call. So a turn may go over by one tick in so many. A larger
/// number keeps closer to the limits, and plays worse where nothing is proven.
const SHARE_BESIDE_THE_PROOF: u64 = 4;
/// The most ticks that a turn starts with, and the most that a quick proof hands on. More would find
/// better moves in large games, and slow down the positions that are quickly proven.
const MOST_TICKS: u64 = 100_000 * TICKS_PER_STEP;

/// Under any limits there are so many ticks, and so many bytes. They are enough to see a win or a
/// threat on a small board.
const LEAST_TICKS: u64 = 1_000 * TICKS_PER_STEP;
const LEAST_BYTES: usize = 256 << 10;
/// However large a position is, there are ticks to make it so many times, and room for so many.
const LEAST_MADE: u64 = 128;
const LEAST_KEPT: usize = 4;

pub(super) type Position<E> = <<E as Engine>::Game as Game>::Position;
type Move<E> = <<E as Engine>::Game as Game>::Move;

/// A move with its option, and the outcome of that for the other player if it is known.
pub(super) struct Choice<E: Engine> {
    mv: Move<E>,
    pub(super) next: Position<E>,
    pub(super) outcome: Option<Outcome>,
}

impl<E: Engine> Choice<E> {
    pub(super) fn wins(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Loss(_)))
    }
}

/// Which options a sample is drawn from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drawn {
    All,
    /// If some moves win at once, it is drawn from those alone.
    OnlyWinsIfAny,
}

pub(super) struct Turn<'a, E> {
    pub(super) engine: &'a mut E,
    pub(super) rng: &'a mut Rng,
    /// The ticks that are left for all but the proof.
    pub(super) ticks: u64,
    ticks_of_a_call: u64,
    /// The bytes of a tree or a table. A sample gets a sixteenth, as traps hold many.
    pub(super) room: usize,
}

impl<'a, E: Engine> Turn<'a, E> {
    pub(super) fn new(engine: &'a mut E, rng: &'a mut Rng, at: &Position<E>) -> Self {
        let limits = engine.workspace().meter.limits;
        let ticks_of_a_call = limits.steps.saturating_mul(TICKS_PER_STEP);
        let room = LEAST_BYTES.max(limits.memory / 16);
        let mut turn = Self { engine, rng, ticks: 0, ticks_of_a_call, room };
        turn.ticks = (ticks_of_a_call / SHARE_BESIDE_THE_PROOF).clamp(LEAST_TICKS, MOST_TICKS);
        turn.ticks = turn.ticks.max(turn.price(at) * LEAST_MADE);
        turn
    }

    pub(super) fn random_move(self, at: &Position<E>) -> Option<Move<E>> {
        let read = 1..=self.ticks / self.price(at);
        let options = read.zip(self.engine.options(at, self.rng.fork()));
        options.filter(|&(read, _)| self.rng.u64(0..read) == 0).last().map(|(_, (mv, _))| mv)
    }

    pub(super) fn best_move(mut self, at: &Position<E>) -> Option<Move<E>> {
        let (mut choices, at_the_start) = (Vec::new(), self.ticks);
        self.sample(at, MOST_WEIGHED, Drawn::OnlyWinsIfAny, &mut choices);
        self.rng.shuffle(&mut choices);
        if choices.first()?.wins() {
            return choices.pop().map(|choice| choice.mv);
        }
        // A proof that needs the memory makes the engine forget, so none is risked on a known win.
        if let Some(win) = self.find(&mut choices, Self::recall, Choice::wins) {
            return Some(choices.swap_remove(win).mv);
        }
        let (proof, spent) = self.errand(None, |engine| engine.prove(at));
        let left_by_the_proof = self.refill(spent, at_the_start);

        // Where the proof has used up the steps in vain, short searches are seldom worth theirs.
        let for_searches = if proof.is_ok() { self.ticks } else { left_by_the_proof };
        let for_each = for_searches / 4 / choices.len() as u64;
        let ask = |turn: &mut Self, choice: &mut Choice<E>| turn.ask_about(choice, for_each);
        let chosen = match proof {
            Ok(Proof::Best(mv, left)) => {
                match self.find(&mut choices, ask, |choice| choice.outcome == Some(left)) {
                    Some(as_good) => as_good,
                    None => {
                        let rng = self.rng.fork();
                        let any = |engine: &mut E| engine.any_good_move(at, rng);
                        return self.errand(Some(self.ticks), any).0.or(Some(mv));
                    }
                }
            }
            Ok(Proof::Lost) => traps::best_choice(&mut self, &choices),
            Err(_) => {
                let win = self.find(&mut choices, ask, Choice::wins);
                win.unwrap_or_else(|| monte_carlo::best_choice(&mut self, &choices))
            }
        };
        choices.into_iter().nth(chosen).map(|choice| choice.mv)
    }

    /// Takes over the ticks that the proof has not `spent`, and returns them. After a long proof it
    /// also makes up the turn's own share, of which it had only the ticks `at_the_start`.
    fn refill(&mut self, spent: u64, at_the_start: u64) -> u64 {
        let spent = spent.min(self.ticks_of_a_call);
        let unspent = (self.ticks_of_a_call - spent).min(MOST_TICKS);
        self.ticks += unspent + (spent / SHARE_BESIDE_THE_PROOF).saturating_sub(at_the_start);
        unspent
    }

    /// The index of the first of `choices` that is wanted. For half of the ticks, it tries to
    /// `learn` the outcome of each.
    fn find(
        &mut self,
        choices: &mut [Choice<E>],
        learn: impl Fn(&mut Self, &mut Choice<E>),
        is_wanted: impl Fn(&Choice<E>) -> bool,
    ) -> Option<usize> {
        let reserve = self.ticks / 2;
        choices.iter_mut().position(|choice| {
            if self.ticks > reserve {
                learn(self, choice);
            }
            is_wanted(choice)
        })
    }

    /// Fills in the outcome of `choice`, if the engine has it in a table.
    fn recall(&mut self, choice: &mut Choice<E>) {
        if choice.outcome.is_none() {
            let (outcome, look_ups) = self.engine.recall(&choice.next);
            choice.outcome = outcome;
            self.spend(self.price(&choice.next) + Work::Lookup as u64 * look_ups);
        }
    }

    /// Fills in the outcome of `choice`, if the engine finds it within so many `ticks`.
    pub(super) fn ask_about(&mut self, choice: &mut Choice<E>, ticks: u64) {
        // A question with few ticks may end before it comes to the table that has its answer.
        self.recall(choice);
        if choice.outcome.is_none() {
            let (outcome, spent) = self.errand(Some(ticks), |engine| engine.outcome(&choice.next));
            choice.outcome = outcome.ok();
            self.spend(spent.saturating_add(Work::Lookup as u64));
        }
    }

    /// The answer to a `question` that is not left paused, and the ticks that it took.
    fn errand<T>(
        &mut self,
        most_ticks: Option<u64>,
        question: impl FnOnce(&mut E) -> T,
    ) -> (T, u64) {
        self.engine.workspace().errand = Some(Errand { most_ticks, spent: 0 });
        let answer = question(self.engine);
        (answer, self.engine.workspace().errand.take().unwrap_or_default().spent)
    }

    /// Draws at `most` so many `choices` from `at`. It reads at least one option, and more for half of
    /// the ticks. Returns whether it has kept all that may be `drawn`.
    pub(super) fn sample(
        &mut self,
        at: &Position<E>,
        most: usize,
        drawn: Drawn,
        choices: &mut Vec<Choice<E>>,
    ) -> bool {
        let (game, price, reserve) = (self.engine.game(), self.price(at), self.ticks / 2);
        let most = most.min(LEAST_KEPT.max(self.room / 16 / self.bytes(at))) as u64;
        let ending = match game.convention() {
            Convention::Normal => Outcome::Loss(0),
            Convention::Misere => Outcome::Win(0),
        };
        let (mut seen, mut has_win) = (0, false);
        choices.clear();
        for (mv, next) in self.engine.options(at, self.rng.fork()) {
            // One move of the option is a second piece of work, or many if they are collected.
            let mut replies = game.referee_moves(&next);
            let pieces = 2 + items_collected(&replies) as u64;
            self.ticks = self.ticks.saturating_sub(price * pieces);
            let is_over = replies.next().is_none();
            drop(replies);
            let outcome = is_over.then(|| if game.is_tie(&next) { Outcome::Draw } else { ending });
            let choice = Choice { mv, next, outcome };
            let is_preferred = drawn == Drawn::OnlyWinsIfAny && choice.wins();
            if is_preferred && !has_win {
                (seen, has_win) = (0, true);
                choices.clear();
            }
            if is_preferred == has_win {
                seen += 1;
                if seen <= most {
                    choices.push(choice);
                } else if let Some(kept) = choices.get_mut(self.rng.u64(0..seen) as usize) {
                    *kept = choice;
                }
            }
            if self.ticks <= reserve {
                return false;
            }
        }
        seen <= most
    }

    pub(super) fn spend(&mut self, ticks: u64) {
        self.ticks = self.ticks.saturating_sub(ticks);
    }

    /// The bytes of a choice whose position is like `at`.
    pub(super) fn bytes(&self, at: &Position<E>) -> usize {
        owned_bytes(self.engine.game(), at).saturating_add(size_of::<Choice<E>>())
    }

    /// The ticks that it takes to make a position like `at`. A game may claim any size, which must
    /// not earn a turn endless ticks.
    fn price(&self, at: &Position<E>) -> u64 {
        let owned = owned_bytes(self.engine.game(), at);
        let making = if owned == 0 { 2 * Work::Test as u64 } else { Work::Lookup as u64 };
        making + (owned.min(1 << 24) + size_of::<Position<E>>()) as u64 / 4
    }
}
