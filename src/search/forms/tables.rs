//! What the search by forms has proven.

use super::{
    form::{Form, Forms},
    sum::{Sum, Term},
};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    search::table::Table,
};
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use hashbrown::{DefaultHashBuilder, HashTable};

#[derive(Clone, Debug)]
pub(in crate::search) struct FormTables<P> {
    pub(super) forms: Forms,
    /// The form of two forms side by side, the lower number first.
    pub(super) additions: Map<(Form, Form), Form>,
    /// The term that stands for each canonical part.
    pub(super) terms: Table<P, Option<Term>>,
    pub(super) large_parts: Vec<LargePart<P>>,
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
        meter.push(&mut self.large_parts, LargePart { position, size })?;
        Ok(term)
    }

    /// The parts and sums about which something is proven. Of a large part by itself nothing is.
    pub(in crate::search) fn positions_known(&self) -> usize {
        let small_parts = self.terms.len().saturating_sub(self.large_parts.len());
        small_parts + self.verdicts.entries.len() + self.values.entries.len()
    }
}

/// A hash map whose work and growth are metered.
#[derive(Clone, Debug)]
pub(super) struct Map<K, V> {
    entries: HashTable<(K, V)>,
    hasher: DefaultHashBuilder,
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self { entries: HashTable::new(), hasher: DefaultHashBuilder::default() }
    }
}

impl<K: Eq + Hash, V: Copy> Map<K, V> {
    #[inline]
    pub(super) fn get(&self, key: &K, meter: &mut Meter) -> Option<V> {
        meter.spend(Work::Lookup, 1);
        self.entries.find(self.hasher.hash_one(key), |entry| entry.0 == *key).map(|entry| entry.1)
    }

    /// Adds a `key` that is not there yet.
    pub(super) fn insert(&mut self, key: K, value: V, meter: &mut Meter) -> Result<(), SolveError> {
        meter.spend(Work::Insert, 1);
        meter.insert(&mut self.entries, (key, value), |entry| self.hasher.hash_one(&entry.0))
    }
}
