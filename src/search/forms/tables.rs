//! What the search by forms has proven.

use super::{
    form::{Form, Forms},
    sum::{Kind, Sum, Term},
};
use crate::{
    budget::{List, Map, Meter, Work},
    error::SolveError,
    search::table::PositionMap,
    verdict::Verdict,
};

#[derive(Clone, Debug)]
pub(in crate::search) struct FormTables<P> {
    pub(super) forms: Forms,
    /// The form of two forms side by side, the lower number first.
    pub(super) additions: Map<(Form, Form), Form>,
    /// The term that stands for each canonical part.
    pub(super) terms: PositionMap<P, Option<Term>>,
    pub(super) large_parts: List<LargePart<P>>,
    /// The verdicts that have no room in a large part.
    verdicts: Map<Sum, Verdict>,
    verdicts_known: usize,
    pub(super) values: Map<Sum, u32>,
}

#[derive(Clone, Debug)]
pub(super) struct LargePart<P> {
    pub(super) position: P,
    /// A guess at how hard it is to search.
    pub(super) size: u32,
    /// A bit for each of the first forms: whether the verdict on this part beside that form is
    /// known, and whether it is bad. Most sums on a board are of this kind, as the simplest forms
    /// are made first. They take no memory here, and their look-up also fetches the `size`.
    is_known: u16,
    is_bad: u16,
}

default_by_fields! {
    FormTables<P> { forms, additions, terms, large_parts, verdicts, verdicts_known, values }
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
        self.large_parts.push(LargePart { position, size, is_known: 0, is_bad: 0 }, meter)?;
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

    /// The verdict on `sum`, if that is known.
    #[inline]
    pub(in crate::search) fn verdict(&self, sum: &Sum, meter: &mut Meter) -> Option<Verdict> {
        if let Some((index, bit)) = place_in_a_large_part(sum) {
            meter.spend(Work::Test, 3);
            let part = &self.large_parts[index];
            return (part.is_known & bit != 0).then_some(Verdict::loss_if(part.is_bad & bit != 0));
        }
        let of_form = sum.form().map(|form| Verdict::loss_if(self.forms.is_bad(form)));
        of_form.or_else(|| self.verdicts.look_up(sum, meter))
    }

    pub(super) fn set_verdict(
        &mut self,
        sum: &Sum,
        verdict: Verdict,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if let Some((index, bit)) = place_in_a_large_part(sum) {
            self.large_parts[index].is_known |= bit;
            self.large_parts[index].is_bad |= if verdict == Verdict::Loss { bit } else { 0 };
        } else {
            self.verdicts.lease.grow(sum.allocated_bytes(), meter)?;
            self.verdicts.insert(sum.clone(), verdict, meter)?;
        }
        self.verdicts_known += 1;
        Ok(())
    }

    /// The parts and sums about which something is proven. Of a large part by itself nothing is.
    pub(in crate::search) fn positions_known(&self) -> usize {
        let small_parts = self.terms.len().saturating_sub(self.large_parts.len());
        small_parts + self.verdicts_known + self.values.len()
    }
}

/// The index of the large part that keeps the verdict on `sum`, and the bit for it, if one does.
#[inline]
fn place_in_a_large_part(sum: &Sum) -> Option<(usize, u16)> {
    let (form, last) = match **sum {
        [only] => (Form::ZERO, only),
        [first, last] => (first.form()?, last),
        _ => return None,
    };
    let Kind::Large(index) = last.kind() else { return None };
    Some((index, 1_u16.checked_shl(form.0)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::{collection::btree_map, prelude::*};

    proptest! {
        #![proptest_config(seeded(100))]

        /// Each key is a form, and a bit for each of three large parts.
        #[test]
        fn verdicts_are_kept_as_in_a_plain_map(
            plain in btree_map((0..40_u32, 1..8_u8), any::<bool>().prop_map(Verdict::loss_if), 0..100),
        ) {
            let (mut tables, meter) = (FormTables::default(), &mut Meter::unlimited());
            let large = [(); 3].map(|part| tables.add_large_part(part, 0, meter).unwrap());
            let sum = |(form, parts): (u32, u8)| {
                let form = (form > 0).then_some(Term::of_form(Form(form)));
                let large = (0..3).filter(|bit| parts >> bit & 1 == 1).map(|bit| large[bit]);
                Sum::new(&alloc::vec::Vec::from_iter(form.into_iter().chain(large)))
            };
            for (&key, &verdict) in &plain {
                tables.set_verdict(&sum(key), verdict, meter).unwrap();
            }
            for key in (0..40).flat_map(|form| (1..8).map(move |parts| (form, parts))) {
                prop_assert_eq!(tables.verdict(&sum(key), meter), plain.get(&key).copied());
            }
            prop_assert_eq!(tables.positions_known(), plain.len());
        }
    }
}
