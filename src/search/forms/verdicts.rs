//! The verdict on a sum, by the textbook's recursion with the easiest options first.

use super::{
    moves::{self, Moves},
    sum::{Kind, Sum, Term},
    tables::FormTables,
};
use crate::{
    budget::{List, Meter, Recursion, Stop, Work},
    error::SolveError,
    search::{
        context::{Goal, Search, Searchable},
        options::MOST_LOOKED_UP,
    },
};
use alloc::vec::Vec;
use core::cmp::Reverse;

/// A sum is bad if it has options, and none of them is bad.
///
/// A part without moves has the form zero, so every term of a sum has a move. Only the empty sum
/// has none, and its verdict is always known, like that of any single form.
pub(in crate::search) fn is_bad<G: Searchable>(
    search: &mut Search<'_, G>,
    sum: &Sum,
) -> Result<bool, Stop> {
    if let Some(known) = known_verdict(&search.tables.forms, sum, search.meter) {
        return Ok(known);
    }
    let is_bad = search.call(
        || Goal::SumVerdict(sum.clone()),
        |search, place| {
            // The agenda is too large for a place, so a pause puts it aside and notes where.
            let mut agenda = search.progress.agendas.take(*place, search.meter)?;
            let has_bad_option = has_bad_option(search, sum, &mut agenda);
            if has_bad_option == Err(Stop::Paused) {
                *place = search.progress.agendas.set_aside(agenda, search.meter)?;
            }
            Ok(!has_bad_option?)
        },
    )?;
    search.tables.forms.verdicts.lease.grow(sum.allocated_bytes(), search.meter)?;
    search.tables.forms.verdicts.insert(sum.clone(), is_bad, search.meter)?;
    Ok(is_bad)
}

#[inline]
pub(in crate::search) fn known_verdict<P>(
    tables: &FormTables<P>,
    sum: &Sum,
    meter: &mut Meter,
) -> Option<bool> {
    sum.form().map(|form| tables.forms.is_bad(form)).or_else(|| tables.verdicts.look_up(sum, meter))
}

/// Looks up the options of `sum`, as one that is known to be bad settles it, and then searches the
/// others, the easiest first. If they are very many, it does so for one batch after another.
fn has_bad_option<G: Searchable>(
    search: &mut Search<'_, G>,
    sum: &Sum,
    agenda: &mut Agenda,
) -> Result<bool, Stop> {
    loop {
        if agenda.stage == Stage::LookingUp && batch_has_known_bad_option(search, sum, agenda)? {
            return Ok(true);
        }
        search.progress.goals.hold_while_live(agenda.bytes());
        while let Some(easiest) = agenda.open.last() {
            if is_bad(search, &easiest.sum)? {
                return Ok(true);
            }
            agenda.open.pop();
        }
        if agenda.stage == (Stage::Searching { is_last_batch: true }) {
            return Ok(false);
        }
        // The next batch must skip the options so far, which even the first body has to pay for.
        search.meter.spend(Work::Test, agenda.looked_up);
        agenda.stage = Stage::LookingUp;
    }
}

/// Looks up the next batch of options, and puts those that are not known on the `agenda`.
///
/// It is not inlined so that its iterators are off the stack while the recursion goes deeper.
#[inline(never)]
fn batch_has_known_bad_option<G: Searchable>(
    search: &mut Search<'_, G>,
    sum: &Sum,
    agenda: &mut Agenda,
) -> Result<bool, Stop> {
    let bytes_each = size_of::<OpenOption>() + size_of_val(&**sum);
    let batch = (search.live_allowance() / bytes_each).clamp(1, MOST_LOOKED_UP);
    let (moves, mut scratch) = (Moves::of(sum, &search.tables.forms).list(search.game), Vec::new());
    for mv in search.start(moves, 0, agenda.looked_up) {
        let sum = moves::after(search, sum, mv, &mut scratch)?;
        let tables = &search.tables.forms;
        match known_verdict(tables, &sum, search.meter) {
            Some(true) => return Ok(true),
            Some(false) => {}
            None => agenda.open.push(OpenOption { difficulty: difficulty(tables, &sum), sum }),
        }
        agenda.looked_up += 1;
        if agenda.open.len() >= batch {
            agenda.start_searching(false);
            return Ok(false);
        }
        search.meter.check()?;
    }
    agenda.start_searching(true);
    Ok(false)
}

/// A guess at how hard the verdict on `sum` is. A form counts as the moves that it can last. For a
/// large part that is not known, so its coins or its options stand in.
fn difficulty<P>(tables: &FormTables<P>, sum: &Sum) -> u64 {
    let of_term = |term: &Term| match term.kind() {
        Kind::Form(form) => tables.forms.height(form),
        Kind::Large(index) => tables.large_parts[index].size,
    };
    sum.iter().map(of_term).map(u64::from).sum()
}

/// How far the verdict on one sum has got with its options. It takes them in batches, and nearly
/// always one batch holds them all.
#[derive(Clone, Debug, Default)]
struct Agenda {
    stage: Stage,
    /// How many options have been looked up, in this batch and the earlier ones.
    looked_up: usize,
    /// The options of this batch whose verdicts are not known.
    open: Vec<OpenOption>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    LookingUp,
    /// The open options are in order, with the easiest last, and are taken off as they are decided.
    Searching { is_last_batch: bool },
}

#[derive(Clone, Debug)]
struct OpenOption {
    sum: Sum,
    difficulty: u64,
}

impl Agenda {
    /// Ends the look-ups of a batch.
    fn start_searching(&mut self, is_last_batch: bool) {
        self.open.sort_by_key(|option| Reverse(option.difficulty));
        self.stage = Stage::Searching { is_last_batch };
    }

    /// An agenda belongs to a live call, and has a lease only while that call is paused.
    fn bytes(&self) -> usize {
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
    fn set_aside(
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
    fn take(&mut self, place: usize, meter: &mut Meter) -> Result<Agenda, SolveError> {
        let Some(index) = place.checked_sub(1) else { return Ok(Agenda::default()) };
        let agenda = core::mem::take(&mut self.slots[index]);
        self.slots.lease.shrink(agenda.bytes());
        self.vacant.push(index, meter).map(|()| agenda)
    }
}
