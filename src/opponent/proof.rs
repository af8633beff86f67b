//! Asking the engine: for the verdict on the position, and for a move that keeps it.

use super::context::{Choice, Choices, Context, Move, Position};
use crate::{engine::Engine, verdict::Verdict};

/// Short searches of single choices get one part in so many of the ticks.
const SHORT_SEARCH_SHARE: u64 = 4;

/// What the engine says of a position.
pub(super) enum Outlook<E: Engine> {
    /// A win or a draw, with a move that keeps it. That is `None` if a choice is known to win.
    Holds(Verdict, Option<Move<E>>),
    Lost,
    Unknown,
}

impl<E: Engine> Context<'_, E> {
    /// Asks for a proof, and notes in the `choices` what the engine knows of each.
    pub(super) fn prove(&mut self, at: &Position<E>, choices: &mut Choices<E>) -> Outlook<E> {
        // A proof that needs the memory makes the engine forget, so none is risked on a known win.
        if self.find_choice(choices, 0, |_, choice| choice.wins()).is_some() {
            self.allowance.skip_the_proof();
            return Outlook::Holds(Verdict::Win, None);
        }
        let limits = self.engine.limits();
        self.engine.set_limits(limits.with_steps(self.allowance.proof_steps));
        let (proof, spent) = self.errand(None, |engine| engine.prove(at));
        self.engine.set_limits(limits);
        let unspent = self.allowance.after_the_proof(spent, proof.is_ok());
        if proof.is_err() && self.engine.is_scored() && !self.has_estimate {
            self.allowance.ticks += self.allowance.call;
        }
        match proof {
            Ok(Some((mv, verdict))) => Outlook::Holds(verdict, Some(mv)),
            Ok(None) => Outlook::Lost,
            // Short searches seldom succeed where the proof has failed, so they get only its rest.
            Err(_) => match self.find_choice(choices, unspent, |_, choice| choice.wins()) {
                Some(_) => Outlook::Holds(Verdict::Win, None),
                None => Outlook::Unknown,
            },
        }
    }

    /// The first of the `choices` that keeps the `verdict` on `at` with no detour, or else any
    /// move that keeps it, such as the `proven` one.
    pub(super) fn move_that_keeps(
        &mut self,
        at: &Position<E>,
        mut choices: Choices<E>,
        verdict: Verdict,
        proven: Option<Move<E>>,
    ) -> Option<Move<E>> {
        let keeps = |engine: &E, it: &Choice<E>| {
            it.verdict == Some(verdict) && !engine.is_detour(at, &it.next)
        };
        if let Some(index) = self.find_choice(&mut choices, self.allowance.ticks, keeps) {
            return Some(choices.swap_remove(index).mv);
        }
        let rng = self.rng.fork();
        let (good, _) = self.errand(Some(self.allowance.ticks), |it| it.any_good_move(at, rng));
        good.or(proven).or_else(|| Some(choices.into_iter().find(Choice::wins)?.mv))
    }

    /// The index of the first of the `choices` that is wanted. It asks the engine about each, until
    /// half of the allowance is gone. Their searches share a part of the `ticks`, and with 0 they
    /// are only looked up.
    fn find_choice(
        &mut self,
        choices: &mut [Choice<E>],
        ticks: u64,
        is_wanted: impl Fn(&E, &Choice<E>) -> bool,
    ) -> Option<usize> {
        let stop_at = self.allowance.ticks / 2;
        let each = ticks / SHORT_SEARCH_SHARE / choices.len() as u64;
        choices.iter_mut().position(|choice| {
            if self.allowance.ticks > stop_at {
                self.ask_about(choice, each);
            }
            is_wanted(self.engine, choice)
        })
    }
}
