//! Reducing a position to a sum of few terms: small parts become forms, and forms are added up.

use super::{
    form::Form,
    sum::{Sum, Term},
    tables::FormTables,
};
use crate::{
    budget::{Meter, Recursion, Stop, Work},
    game::{Internal, coins, owned_bytes},
    search::{
        context::{Goal, NOTHING_OWNED, Search, Searchable},
        parts,
    },
};
use alloc::vec::Vec;
use core::ops::ControlFlow;

/// A small part has at most so many moves. This bounds the cost of *finding* forms. With more, more
/// positions share an entry, but more is spent on game trees that no verdict needs.
const MOST_MOVES_OF_A_SMALL_PART: usize = 14;

/// Each of those moves leaves a form of at most so many nodes. This bounds the cost of *adding*
/// forms, which visits every pair of their positions. A tree that stays large when it is simplified
/// is also shared by few parts, so its form would spare little.
const MOST_NODES_LEFT: u16 = 1_000;

impl<G: Searchable> Search<'_, G> {
    /// The sum of some `terms` and some canonical `parts`. A part that was never met is passed to
    /// `term_of_new`, which is mostly [`new_term`](Self::new_term). The list of `terms` is used as
    /// scratch space, so that a caller can keep one allocation for all its options.
    #[inline(always)]
    pub(in crate::search) fn sum_of(
        &mut self,
        terms: &mut Vec<Term>,
        parts: impl Iterator<Item = G::Position>,
        mut term_of_new: impl FnMut(&mut Self, &G::Position) -> Result<Term, Stop>,
    ) -> Result<Sum, Stop> {
        for (index, part) in parts.enumerate() {
            self.limit_parts(index)?;
            let known = self.tables.forms.terms.get(self.game, &part, self.meter);
            terms.push(known.map_or_else(|| term_of_new(self, &part), Ok)?);
        }
        self.sum_of_terms(terms)
    }

    /// The sum of some `terms`, with their forms added up.
    #[inline(always)]
    pub(super) fn sum_of_terms(&mut self, terms: &mut [Term]) -> Result<Sum, Stop> {
        self.meter.spend(Work::Test, 1 + terms.len());
        add_up(terms, |one, other| self.add_forms(one, other))
    }

    /// Makes the term for a canonical part: its form if the part is small, and otherwise a new
    /// number.
    #[inline(never)]
    pub(in crate::search) fn new_term(&mut self, part: &G::Position) -> Result<Term, Stop> {
        let goal = || Goal::Term(part.clone());
        let term = self.call(goal, |search, place| {
            // The count goes on past the small parts, as it also tells how hard a large one is.
            let moves = search.count_moves(part, parts::MOST_MOVES_COUNTED);
            if moves == 0 {
                search.refuse_if_scored(part)?;
            }
            if moves <= MOST_MOVES_OF_A_SMALL_PART {
                if let Some(options) = search.forms_of_options(part, place)? {
                    let form = search.tables.forms.forms.make(options, search.meter)?;
                    return Ok(Term::of_form(form));
                }
            }
            let size = coins(search.game, part).unwrap_or(moves as u64);
            let (tables, owned) = (&mut search.tables.forms, owned_bytes(search.game, part));
            tables.large_parts.lease.grow(owned, search.meter)?;
            Ok(tables.add_large_part(part.clone(), size, search.meter)?)
        })?;
        self.tables.forms.terms.set(self.game, part, Some(term), self.meter)?;
        Ok(term)
    }

    /// The forms of all options of `part`, or `None` if some option has none, or too large a one.
    fn forms_of_options(
        &mut self,
        part: &G::Position,
        place: &mut usize,
    ) -> Result<Option<Vec<Form>>, Stop> {
        let (game, mut has_form) = (self.game, true);
        let (mut forms, mut terms) = (Vec::new(), Vec::new());
        let options = || game.options_in_parts(part.clone(), Internal);
        self.for_each_option(options, owned_bytes(game, part), place, |search, parts| {
            terms.clear();
            let form = search.sum_of(&mut terms, parts, Self::new_term)?.form();
            let Some(form) =
                form.filter(|&it| search.tables.forms.forms.nodes(it) <= MOST_NODES_LEFT)
            else {
                has_form = false;
                return Ok(ControlFlow::Break(()));
            };
            forms.push(form);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(has_form.then_some(forms))
    }

    /// The form of two forms side by side. Its options are each option of one beside the other.
    #[inline(always)]
    pub(in crate::search) fn add_forms(&mut self, one: Form, other: Form) -> Result<Form, Stop> {
        let known = self.tables.forms.addition(one, other, self.meter);
        known.map_or_else(|| self.new_addition(one, other), Ok)
    }

    #[inline(never)]
    fn new_addition(&mut self, one: Form, other: Form) -> Result<Form, Stop> {
        let goal = || Goal::Add(one, other);
        let both = self.call(goal, |search, place| {
            let forms = &search.tables.forms.forms;
            let in_one = forms.options(one).iter().map(|&option| (option, other));
            let in_other = forms.options(other).iter().map(|&option| (one, option));
            let pairs: Vec<(Form, Form)> = in_one.chain(in_other).collect();
            let mut options = Vec::with_capacity(pairs.len());
            search.for_each_option(
                || pairs.iter(),
                NOTHING_OWNED,
                place,
                |search, &(one, other)| {
                    options.push(search.add_forms(one, other)?);
                    Ok(ControlFlow::Continue(()))
                },
            )?;
            Ok(search.tables.forms.forms.make(options, search.meter)?)
        })?;
        self.tables.forms.additions.insert((one.min(other), one.max(other)), both, self.meter)?;
        Ok(both)
    }
}

/// The same as [`Search::sum_of`] for the `parts` alone, if the tables hold all that it needs.
pub(in crate::search) fn known_sum_of<G: Searchable>(
    game: &G,
    tables: &FormTables<G::Position>,
    parts: impl Iterator<Item = G::Position>,
) -> Option<Sum> {
    let meter = &mut Meter::unlimited();
    let mut terms: Vec<Term> =
        parts.map(|part| tables.terms.get(game, &part, meter)).collect::<Option<_>>()?;
    add_up(&mut terms, |one, other| tables.addition(one, other, meter).ok_or(())).ok()
}

/// Replaces the forms among `terms` by their total. They sort before the large parts, and the
/// simplest first, so that a running total stays simple for as long as it can.
#[inline(always)]
fn add_up<E>(
    terms: &mut [Term],
    mut add: impl FnMut(Form, Form) -> Result<Form, E>,
) -> Result<Sum, E> {
    terms.sort_unstable();
    let (mut total, mut first) = (Form::ZERO, 0);
    for form in terms.iter().map_while(|term| term.form()) {
        (total, first) = (add(total, form)?, first + 1);
    }
    if total != Form::ZERO {
        first -= 1;
        terms[first] = Term::of_form(total);
    }
    Ok(Sum::new(&terms[first..]))
}
