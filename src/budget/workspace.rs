//! What a solver keeps between calls, and what it forgets when memory runs out.

use super::{Boxed, Limits, Meter};
use crate::error::SolveError;
use alloc::{collections::VecDeque, vec::Vec};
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

/// How many losses are remembered. They are not counted, as they must outlive the clearing of all
/// else, so their list needs a fixed size. It serves a thousand questions that take turns.
const LOSSES_REMEMBERED: usize = 4_096;

/// When the map of paused questions grows depends on the hasher's seed, as they come and go. Equal
/// runs must end alike, so the map has no lease. Each question pays for so many of its slots.
const SLOTS_PER_QUESTION: usize = 6;

/// What is `Known` for good, and the `Progress` of each `Question` that ran out of steps.
pub(crate) struct Workspace<Known, Question, Progress> {
    pub(crate) meter: Meter,
    pub(crate) known: Known,
    paused: HashMap<Question, Boxed<Paused<Progress>>>,
    /// The hash of a question for each time that its unfinished work was cleared.
    losses: VecDeque<u64>,
    calls: u64,
    /// Whether the last call paused, and left nothing here but the work on its own question. If the
    /// next call is for that question too, there is nothing to gain by clearing the workspace.
    last_is_alone: bool,
    /// While this is set, the calls are errands.
    pub(crate) errand: Option<Errand>,
}

/// Calls that the user has not made, and so will not retry. They leave no new question paused.
#[derive(Clone, Copy, Default)]
pub(crate) struct Errand {
    /// If it is set, the answer is only nice to have: a call stops after so many ticks, and never
    /// clears the workspace.
    pub(crate) most_ticks: Option<u64>,
    pub(crate) spent: u64,
}

#[derive(Clone)]
struct Paused<Progress> {
    progress: Progress,
    /// The number of the call that paused it.
    call: u64,
}

impl<Known: Default, Question, Progress> Workspace<Known, Question, Progress> {
    pub(crate) fn new(limits: Limits) -> Self {
        let (known, paused, losses) = Default::default();
        let meter = Meter::new(limits);
        Self { meter, known, paused, losses, calls: 0, last_is_alone: false, errand: None }
    }

    /// Whether a short piece of work may add to what is known without being [asked](Self::ask).
    #[inline(always)]
    pub(crate) fn is_idle(&self) -> bool {
        self.paused.is_empty() && self.errand.is_none() && self.meter.fits(0).is_ok()
    }
}

/// A clone cannot give its first bytes back one by one, so it may always gain by starting afresh.
impl<K: Clone, Q: Clone, P: Clone> Clone for Workspace<K, Q, P> {
    fn clone(&self) -> Self {
        let (meter, known, paused) = (self.meter.clone(), self.known.clone(), self.paused.clone());
        let losses = VecDeque::new();
        Self { meter, known, paused, losses, calls: self.calls, last_is_alone: false, errand: None }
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
        let paused = if self.paused.is_empty() { None } else { self.paused.remove(&question()) };
        let is_retry_of_last = paused.as_ref().is_some_and(|paused| paused.call == self.calls);
        let may_be_retried = self.errand.is_none() || paused.is_some();
        let most_ticks = self.errand.and_then(|errand| errand.most_ticks);
        // A retry keeps its lease, or its work could take the room that it needs to pause again.
        let (paused, lease) = paused.map(Boxed::into_parts).unzip();
        let mut room_to_pause = lease.filter(|_| self.meter.fits(0).is_ok());
        let mut progress = paused.map_or_else(Progress::default, |paused| paused.progress);
        let mut is_alone = self.meter.held() == 0 || is_retry_of_last && self.last_is_alone;
        let mut losses = self.take_losses(&question);
        self.calls += 1;
        loop {
            let meter = &mut self.meter;
            meter.start_call(asked_bytes);
            meter.may_start_afresh = !is_alone && losses < MOST_RESTARTS && most_ticks.is_none();
            let result = meter.at_most(most_ticks.unwrap_or(u64::MAX), |meter| {
                // If the limit has been lowered, what is held may be too much already.
                meter.fits(0).and_then(|()| work(&mut self.known, &mut progress, meter))
            });
            if let Some(errand) = &mut self.errand {
                errand.spent = errand.spent.saturating_add(meter.spent());
            }
            let error = match result {
                Err(error @ SolveError::OutOfSteps { .. }) if may_be_retried => {
                    self.last_is_alone = is_alone;
                    drop(room_to_pause.take());
                    self.pause(question(), asked_bytes, progress, losses).err().unwrap_or(error)
                }
                Err(error) => error,
                answer => return answer,
            };
            if !(matches!(error, SolveError::OutOfMemory { .. }) && self.meter.may_start_afresh) {
                return Err(error);
            }
            self.clear();
            (progress, is_alone, losses) = (Progress::default(), true, losses + 1);
        }
    }

    /// Keeps the work on `question` for its next try, and puts its `losses` back on the list.
    fn pause(
        &mut self,
        question: Question,
        asked_bytes: usize,
        progress: Progress,
        losses: usize,
    ) -> Result<(), SolveError> {
        if losses > MOST_RESTARTS {
            return Err(self.meter.out_of_memory());
        }
        let slots = SLOTS_PER_QUESTION * size_of::<(Question, Boxed<Progress>)>();
        let mut paused = Boxed::new(Paused { progress, call: self.calls }, &mut self.meter)?;
        paused.lease.grow(asked_bytes.saturating_add(slots), &mut self.meter)?;
        (0..losses).for_each(|_| self.note_loss(self.paused.hasher().hash_one(&question)));
        self.paused.insert(question, paused);
        Ok(())
    }

    /// Forgets all that is known, and notes the loss of each paused question, the oldest first.
    fn clear(&mut self) {
        let hasher = self.paused.hasher().clone();
        let mut lost = Vec::from_iter(
            self.paused.drain().map(|(question, paused)| (paused.call, hasher.hash_one(question))),
        );
        lost.sort_unstable();
        lost.into_iter().for_each(|(_, question)| self.note_loss(question));
        self.paused.shrink_to_fit();
        (self.known, self.meter) = (Known::default(), Meter::new(self.meter.limits));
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
}
