//! The verdict on a sum, by the textbook's recursion with the easiest options first.

use super::{
    agenda::{Agenda, OpenOption, Stage},
    moves::{self, Moves},
    sum::{Kind, Sum, Term},
    tables::FormTables,
};
use crate::{
    budget::{Meter, Recursion, Stop, Work},
    search::{
        context::{Goal, Search, Searchable},
        options::MOST_LOOKED_UP,
    },
};
use alloc::vec::Vec;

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
