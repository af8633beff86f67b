//! What a solver keeps between calls, and what it forgets when memory runs out.

use super::{Limits, Meter};
use crate::error::SolveError;
use alloc::{boxed::Box, collections::VecDeque};
use core::hash::{BuildHasher, Hash};
use hashbrown::HashMap;

/// A question suffers a *loss* whenever the workspace is cleared while it is unfinished, whether it
/// or another question needed the room. One restart is enough for a question that is asked without
/// interruption. But two questions that each need most of the memory, and are retried in turn,
/// would clear each other's work for ever. So what a question may do depends on its losses:
///
/// | Its losses | When memory runs out | When the steps run out |
/// |---|---|---|
/// | 0 to 2 | it clears the workspace | it is paused |
/// | 3 | it fails | it is paused, as its last start may yet get through |
/// | 4 or more | it fails | it fails |
const MOST_RESTARTS: usize = 3;

/// How many losses are remembered. They are not booked, as they must outlive the clearing of all
/// else, so their list needs a fixed size. It serves a thousand questions that take turns.
const LOSSES_REMEMBERED: usize = 4_096;

/// What is `Known` for good, and the `Progress` of each `Question` that ran out of steps.
#[derive(Clone)]
pub(crate) struct Workspace<Known, Question, Progress> {
    pub(crate) limits: Limits,
    pub(crate) known: Known,
    /// The bytes that are booked for `known` and for the paused questions.
    held: usize,
    paused: HashMap<Question, Box<Attempt<Progress>>>,
    /// The hash of a question for each time that its unfinished work was cleared.
    losses: VecDeque<u64>,
    calls: u64,
}

/// The work on one question.
#[derive(Clone, Default)]
struct Attempt<Progress> {
    progress: Progress,
    /// The bytes that are booked for `progress`.
    bytes: usize,
    /// The bytes that are booked for keeping the question while it is paused. They are noted, as an
    /// equal position need not own as many.
    bytes_while_paused: usize,
    /// `Some(n)` if after call `n` the workspace held only this question's work. If the next call
    /// is for this question too, there is nothing to gain by clearing the workspace.
    alone_until: Option<u64>,
}

impl<Known: Default, Question, Progress> Workspace<Known, Question, Progress> {
    pub(crate) fn new(limits: Limits) -> Self {
        let (known, paused, losses) = Default::default();
        Self { limits, known, held: 0, paused, losses, calls: 0 }
    }
}

impl<Known: Default, Question: Eq + Hash, Progress: Default> Workspace<Known, Question, Progress> {
    /// Does one call's `work` on a question whose position owns `asked_bytes`. The `question`
    /// itself is a copy of that position, so it is only made when it is needed.
    ///
    /// If the work runs out of steps, its progress is kept for the next time that the question is
    /// asked. If it runs out of memory while other questions' work is in the way, all is cleared
    /// and the call starts afresh.
    pub(crate) fn ask<T>(
        &mut self,
        question: impl Fn() -> Question,
        asked_bytes: usize,
        work: impl Fn(&mut Known, &mut Progress, &mut Meter) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut attempt = self.take_up(&question);
        let is_empty = self.held == 0 && self.bytes_of_the_map() == 0;
        let mut is_alone = is_empty || attempt.alone_until == Some(self.calls);
        let mut losses = self.take_losses(&question);
        self.calls += 1;
        loop {
            let mut meter =
                Meter::new(self.limits, asked_bytes, self.held + self.bytes_of_the_map());
            meter.may_start_afresh = !is_alone && losses < MOST_RESTARTS;
            let may_pause = losses <= MOST_RESTARTS;
            // If the limit has been lowered, what is held may be too much already.
            let result = meter
                .fits(0)
                .and_then(|()| work(&mut self.known, &mut attempt.progress, &mut meter));
            self.held = meter.held().saturating_sub(self.bytes_of_the_map());
            attempt.bytes = attempt.bytes.wrapping_add(meter.question_growth());
            match result {
                Err(SolveError::OutOfMemory { .. }) if meter.may_start_afresh => {
                    self.clear();
                    (attempt, is_alone, losses) = (Attempt::default(), true, losses + 1);
                }
                Err(SolveError::OutOfSteps { .. }) if may_pause => {
                    attempt.alone_until = is_alone.then_some(self.calls);
                    self.pause(question(), asked_bytes, attempt, losses);
                    return result;
                }
                result => {
                    self.held = self.held.saturating_sub(attempt.bytes);
                    return result.map_err(|error| match error {
                        // Other questions keep clearing this one's work, so a retry would not help.
                        SolveError::OutOfSteps { .. } => meter.out_of_memory(),
                        error => error,
                    });
                }
            }
        }
    }

    /// The work that was done on `question` so far, if any.
    fn take_up(&mut self, question: impl Fn() -> Question) -> Attempt<Progress> {
        let paused = if self.paused.is_empty() { None } else { self.paused.remove(&question()) };
        let Some(attempt) = paused else { return Attempt::default() };
        self.held = self.held.saturating_sub(attempt.bytes_while_paused);
        *attempt
    }

    /// Keeps the work on `question` for its next try, and puts its `losses` back on the list.
    fn pause(
        &mut self,
        question: Question,
        asked_bytes: usize,
        mut attempt: Attempt<Progress>,
        losses: usize,
    ) {
        (0..losses).for_each(|_| self.note_loss(self.paused.hasher().hash_one(&question)));
        attempt.bytes_while_paused = size_of::<Attempt<Progress>>().saturating_add(asked_bytes);
        self.held = self.held.saturating_add(attempt.bytes_while_paused);
        self.paused.insert(question, Box::new(attempt));
    }

    /// Forgets all that is known, and notes the loss of each paused question.
    fn clear(&mut self) {
        let hasher = self.paused.hasher().clone();
        let paused = core::mem::replace(&mut self.paused, HashMap::with_hasher(hasher.clone()));
        paused.keys().for_each(|question| self.note_loss(hasher.hash_one(question)));
        (self.known, self.held) = (Known::default(), 0);
    }

    fn note_loss(&mut self, question: u64) {
        if self.losses.len() == LOSSES_REMEMBERED {
            self.losses.pop_front();
        }
        self.losses.push_back(question);
    }

    /// Counts the losses of `question`, and takes them off the list, so that they are forgotten
    /// when it ends.
    fn take_losses(&mut self, question: impl Fn() -> Question) -> usize {
        let before = self.losses.len();
        if before > 0 {
            let hash = self.paused.hasher().hash_one(question());
            self.losses.retain(|&other| other != hash);
        }
        before - self.losses.len()
    }

    /// The map of paused questions grows after the work, when it is too late to refuse. So it is
    /// always counted with the room that it would need to double.
    fn bytes_of_the_map(&self) -> usize {
        3 * self.paused.allocation_size()
    }
}
