//! Reducing a position to a sum of few terms: small parts become forms, and forms are added up.

use super::{
    form::{Form, Forms},
    sum::{Sum, Term},
    tables::FormTables,
};
use crate::{
    budget::{Meter, Recursion, Stop, Work},
    game::{Internal, owned_bytes},
    search::{
        context::{Goal, Search, Searchable},
        options, parts,
    },
};
use alloc::vec::Vec;
use core::ops::ControlFlow;

/// A part is *small* if it has at most so many moves, and each of them leaves a sum that reduces to
/// one form. A higher number lets more positions share an entry, but spends more on game trees that
/// no verdict needs. It was tuned on all the games of the `misere` benchmark.
const MOST_MOVES_OF_A_SMALL_PART: usize = 10;

/// Two forms stay separate terms if together they can last more moves than this. Adding them visits
/// every pair of their positions, which for long games is far more than one verdict needs. A limit
/// of some tens would slow down Notakto in the `misere` benchmark.
const MOST_HEIGHT_ADDED: u32 = 1_000;

/// The sum of some `terms` and some canonical `parts`. The list of `terms` is used as scratch
/// space, so that a caller can keep one allocation for all its options.
#[inline]
pub(in crate::search) fn sum_of<G: Searchable>(
    search: &mut Search<'_, G>,
    terms: &mut Vec<Term>,
    parts: impl Iterator<Item = G::Position>,
) -> Result<Sum, Stop> {
    for (index, part) in parts.enumerate() {
        search.limit_parts(&part, index)?;
        terms.push(term(search, &part)?);
    }
    sum_of_terms(search, terms)
}

/// The sum of some `terms`, with their forms added up.
#[inline]
pub(super) fn sum_of_terms<G: Searchable>(
    search: &mut Search<'_, G>,
    terms: &mut Vec<Term>,
) -> Result<Sum, Stop> {
    search.meter.spend(Work::Test, 1 + terms.len());
    add_up(terms, |one, other| {
        if is_cheap_to_add(&search.tables.forms.forms, one, other) {
            add(search, one, other).map(Some)
        } else {
            Ok(None)
        }
    })
}

/// The same as [`sum_of`] for the `parts` alone, if the tables hold all that it needs.
pub(in crate::search) fn known_sum_of<G: Searchable>(
    game: &G,
    tables: &FormTables<G::Position>,
    parts: impl Iterator<Item = G::Position>,
) -> Option<Sum> {
    let meter = &mut Meter::unlimited();
    let mut terms =
        parts.map(|part| tables.terms.get(game, &part, meter)).collect::<Option<_>>()?;
    let known_addition = |one: Form, other: Form| {
        if !is_cheap_to_add(&tables.forms, one, other) {
            return Ok(None);
        }
        tables.additions.look_up(&(one.min(other), one.max(other)), meter).map(Some).ok_or(())
    };
    add_up(&mut terms, known_addition).ok()
}

/// Adds up the forms among `terms` from left to right. The running total moves along the list, and
/// leaves zeros behind. Where `add` gives `None`, the total stays as a term, and a new one begins.
///
/// So equal positions may get different sums. That loses a shared entry, but no correctness.
#[inline]
fn add_up<E>(
    terms: &mut Vec<Term>,
    mut add: impl FnMut(Form, Form) -> Result<Option<Form>, E>,
) -> Result<Sum, E> {
    // Forms sort before large parts, and zero before all else.
    terms.sort_unstable();
    for index in 1..terms.len() {
        let (Some(one), Some(other)) = (terms[index - 1].form(), terms[index].form()) else {
            break;
        };
        if one != Form::ZERO {
            if let Some(both) = add(one, other)? {
                (terms[index - 1], terms[index]) = (Term::ZERO, Term::of_form(both));
            }
        }
    }
    terms.retain(|&term| term != Term::ZERO);
    terms.sort_unstable();
    Ok(Sum::new(terms))
}

fn is_cheap_to_add(forms: &Forms, one: Form, other: Form) -> bool {
    forms.height(one).saturating_add(forms.height(other)) <= MOST_HEIGHT_ADDED
}

/// The term for a canonical part: its form if the part is small, and otherwise a new number.
pub(in crate::search) fn term<G: Searchable>(
    search: &mut Search<'_, G>,
    part: &G::Position,
) -> Result<Term, Stop> {
    search.memoized(
        |tables| &mut tables.forms.terms,
        Goal::Term,
        part,
        |search, place| {
            // The count goes on past the small parts, as it also tells how hard a large one is.
            let moves = search.count_moves(part, parts::MOST_MOVES_COUNTED);
            if moves == 0 {
                search.refuse_a_tie(part)?;
            }
            if moves <= MOST_MOVES_OF_A_SMALL_PART {
                if let Some(options) = forms_of_options(search, part, place)? {
                    let form = search.tables.forms.forms.make(options, search.meter)?;
                    return Ok(Term::of_form(form));
                }
            }
            let size = search.game.as_single_heap(part, Internal).unwrap_or(moves as u64);
            search
                .tables
                .forms
                .large_parts
                .lease
                .grow(owned_bytes(search.game, part), search.meter)?;
            Ok(search.tables.forms.add_large_part(part.clone(), size, search.meter)?)
        },
    )
}

/// The forms of all options of `part`, or `None` if some option does not reduce to one form.
fn forms_of_options<G: Searchable>(
    search: &mut Search<'_, G>,
    part: &G::Position,
    place: &mut usize,
) -> Result<Option<Vec<Form>>, Stop> {
    let (game, mut has_form) = (search.game, true);
    let (mut forms, mut terms) = (Vec::new(), Vec::new());
    let options = || game.options_in_parts(part.clone(), Internal);
    options::for_each(search, options, game.allocated_bytes(part), place, |search, parts| {
        terms.clear();
        let Some(form) = sum_of(search, &mut terms, parts)?.form() else {
            has_form = false;
            return Ok(ControlFlow::Break(()));
        };
        forms.push(form);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(has_form.then_some(forms))
}

/// The form of two forms side by side. Its options are each option of one beside the other.
pub(in crate::search) fn add<G: Searchable>(
    search: &mut Search<'_, G>,
    one: Form,
    other: Form,
) -> Result<Form, Stop> {
    let (one, other) = (one.min(other), one.max(other));
    if one == Form::ZERO {
        return Ok(other);
    } else if let Some(both) = search.tables.forms.additions.look_up(&(one, other), search.meter) {
        return Ok(both);
    }
    let both = search.call(
        || Goal::Add(one, other),
        |search, place| {
            let forms = &search.tables.forms.forms;
            let in_one = forms.options(one).iter().map(|&option| (option, other));
            let in_other = forms.options(other).iter().map(|&option| (one, option));
            let pairs: Vec<(Form, Form)> = in_one.chain(in_other).collect();
            let mut options = Vec::with_capacity(pairs.len());
            options::for_each(
                search,
                || pairs.iter(),
                0,
                place,
                |search, &(one, other)| {
                    options.push(add(search, one, other)?);
                    Ok(ControlFlow::Continue(()))
                },
            )?;
            Ok(search.tables.forms.forms.make(options, search.meter)?)
        },
    )?;
    search.tables.forms.additions.insert((one, other), both, search.meter)?;
    Ok(both)
}
