//! What the search by forms has proven.

use super::{
    form::{Form, Forms},
    sum::{Sum, Term},
};
use crate::{
    budget::{List, Map, Meter},
    error::SolveError,
    search::table::Table,
};

#[derive(Clone, Debug)]
pub(in crate::search) struct FormTables<P> {
    pub(super) forms: Forms,
    /// The form of two forms side by side, the lower number first.
    pub(super) additions: Map<(Form, Form), Form>,
    /// The term that stands for each canonical part.
    pub(super) terms: Table<P, Option<Term>>,
    pub(super) large_parts: List<LargePart<P>>,
    pub(super) verdicts: Map<Sum, bool>,
    pub(super) values: Map<Sum, u32>,
}

#[derive(Clone, Debug)]
pub(super) struct LargePart<P> {
    pub(super) position: P,
    /// A guess at how hard it is to search.
    pub(super) size: u32,
}

impl<P> Default for FormTables<P> {
    fn default() -> Self {
        let (forms, additions, terms, large_parts, verdicts, values) = Default::default();
        Self { forms, additions, terms, large_parts, verdicts, values }
    }
}

impl<P> FormTables<P> {
    /// Gives a large part its number, and returns the term for that.
    pub(super) fn add_large_part(
        &mut self,
        position: P,
        size: u64,
        meter: &mut Meter,
    ) -> Result<Term, SolveError> {
        let term = Term::of_large_part(meter.index_in_31_bits(self.large_parts.len())?);
        let size = u32::try_from(size).unwrap_or(u32::MAX);
        self.large_parts.push(LargePart { position, size }, meter)?;
        Ok(term)
    }

    /// The form of two forms side by side, if that is known.
    #[inline(always)]
    pub(super) fn addition(&self, one: Form, other: Form, meter: &mut Meter) -> Option<Form> {
        match (one.min(other), one.max(other)) {
            (Form::ZERO, only) => Some(only),
            both => self.additions.look_up(&both, meter),
        }
    }

    /// The parts and sums about which something is proven. Of a large part by itself nothing is.
    pub(in crate::search) fn positions_known(&self) -> usize {
        let small_parts = self.terms.len().saturating_sub(self.large_parts.len());
        small_parts + self.verdicts.len() + self.values.len()
    }
}
