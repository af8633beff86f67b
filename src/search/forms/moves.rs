//! The moves of a sum, and the sums that they lead to.

use super::{
    form::Form,
    sum::{Kind, Sum, Term},
    tables::FormTables,
};
use crate::{
    budget::Stop,
    game::Internal,
    search::context::{Search, Searchable},
};
use alloc::vec::Vec;

/// A move in the term at `index` of a sum, with what it leaves in that term's place.
pub(super) enum Move<Parts> {
    InForm { index: usize, left: Form },
    InLargePart { index: usize, left: Parts },
}

/// All that is needed to list the moves of a sum, each item with the index of its term. It is a
/// copy, because the tables grow while the moves are listed.
#[derive(Clone)]
pub(super) struct Moves<P> {
    options_of_forms: Vec<(usize, Form)>,
    large_parts: Vec<(usize, P)>,
}

impl<P: Clone> Moves<P> {
    /// Equal terms have the same options, so only the first of them is moved in.
    pub(super) fn of(sum: &Sum, tables: &FormTables<P>) -> Self {
        let (mut options_of_forms, mut large_parts) = (Vec::new(), Vec::new());
        for index in (0..sum.len()).filter(|&index| index == 0 || sum[index - 1] != sum[index]) {
            match sum[index].kind() {
                Kind::Form(form) => {
                    let options = tables.forms.options(form).iter();
                    options_of_forms.extend(options.map(|&option| (index, option)));
                }
                Kind::Large(part) => {
                    large_parts.push((index, tables.large_parts[part].position.clone()));
                }
            }
        }
        Self { options_of_forms, large_parts }
    }

    pub(super) fn list<G: Searchable<Position = P>>(
        self,
        game: &G,
    ) -> impl Iterator<Item = Move<impl Iterator<Item = P>>> {
        let in_forms =
            self.options_of_forms.into_iter().map(|(index, left)| Move::InForm { index, left });
        let in_large_parts = self.large_parts.into_iter().flat_map(|(index, part)| {
            let options = game.options_in_parts(part, Internal);
            options.map(move |left| Move::InLargePart { index, left })
        });
        in_forms.chain(in_large_parts)
    }
}

impl<G: Searchable> Search<'_, G> {
    /// The option of `sum` that a move leads to, where `scratch` and `term_of_new` are as for
    /// [`sum_of`](Self::sum_of).
    #[inline(always)]
    pub(super) fn sum_after(
        &mut self,
        sum: &Sum,
        mv: Move<impl Iterator<Item = G::Position>>,
        scratch: &mut Vec<Term>,
        term_of_new: impl FnMut(&mut Self, &G::Position) -> Result<Term, Stop>,
    ) -> Result<Sum, Stop> {
        scratch.clear();
        let (Move::InForm { index, .. } | Move::InLargePart { index, .. }) = mv;
        scratch.extend(sum.iter().enumerate().filter(|&(at, _)| at != index).map(|(_, term)| term));
        match mv {
            Move::InForm { left, .. } => scratch.push(Term::of_form(left)),
            Move::InLargePart { left, .. } => {
                return self.sum_of(scratch, left, term_of_new);
            }
        }
        self.sum_of_terms(scratch)
    }
}
