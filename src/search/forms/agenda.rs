//! The options that the verdict on one sum has still to search, in the order of their difficulty.

use super::sum::Sum;
use crate::{
    budget::{List, Meter},
    error::SolveError,
};
use alloc::vec::Vec;
use core::cmp::Reverse;

/// How far the verdict on one sum has got with its options. It takes them in batches, and nearly
/// always one batch holds them all.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    pub(super) stage: Stage,
    /// How many options have been looked up, in this batch and the earlier ones.
    pub(super) looked_up: usize,
    /// The options of this batch whose verdicts are not known.
    pub(super) open: Vec<OpenOption>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    LookingUp,
    /// The open options are in order, with the easiest last, and are taken off as they are decided.
    Searching { is_last_batch: bool },
}

#[derive(Clone, Debug)]
pub(super) struct OpenOption {
    pub(super) sum: Sum,
    pub(super) difficulty: u64,
}

impl Agenda {
    /// Ends the look-ups of a batch.
    pub(super) fn start_searching(&mut self, is_last_batch: bool) {
        self.open.sort_by_key(|option| Reverse(option.difficulty));
        self.stage = Stage::Searching { is_last_batch };
    }

    /// An agenda belongs to a live call, and has a lease only while that call is paused.
    pub(super) fn bytes(&self) -> usize {
        let owned: usize = self.open.iter().map(|option| option.sum.allocated_bytes()).sum();
        owned + self.open.capacity() * size_of::<OpenOption>()
    }
}

/// The agendas of the paused calls. Making an agenda is most of the work on a sum, so a question
/// that is asked in short slices would cost several times as much if they were dropped.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Agendas {
    /// A paused call's place is 1 more than the index of its agenda.
    slots: List<Agenda>,
    vacant: List<usize>,
}

impl Agendas {
    /// Keeps the agenda of a call that pauses, and returns the place for that call.
    pub(super) fn set_aside(
        &mut self,
        agenda: Agenda,
        meter: &mut Meter,
    ) -> Result<usize, SolveError> {
        self.slots.lease.grow(agenda.bytes(), meter)?;
        if let Some(index) = self.vacant.pop() {
            self.slots[index] = agenda;
            return Ok(index + 1);
        }
        self.slots.push(agenda, meter).map(|()| self.slots.len())
    }

    /// The agenda of the call that has this `place`. It is empty in a new call.
    #[inline]
    pub(super) fn take(&mut self, place: usize, meter: &mut Meter) -> Result<Agenda, SolveError> {
        let Some(index) = place.checked_sub(1) else { return Ok(Agenda::default()) };
        let agenda = core::mem::take(&mut self.slots[index]);
        self.slots.lease.shrink(agenda.bytes());
        self.vacant.push(index, meter).map(|()| agenda)
    }
}
