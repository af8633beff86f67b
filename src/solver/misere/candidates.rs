//! The sums of generators that phase 2 tries as stand-ins, each with the elements of its options.

use super::{
    generators::{Generators, Sum},
    monoid::{Element, Generator, IDENTITY, Monoid, copy_of},
};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
};
use alloc::vec::Vec;

/// A sum of generators, with all that decides whether it may stand in for a heap.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) sum: Sum,
    /// The element of the sum.
    pub(super) element: Element,
    /// The elements of the sum's options, sorted and each once.
    pub(super) options: Vec<Element>,
}

impl Candidate {
    fn empty_sum() -> Self {
        Self { sum: Sum::default(), element: IDENTITY, options: Vec::new() }
    }

    /// Whether `self.options` is a subset of `other.options`. Both are sorted, so one pass will do.
    fn options_are_among(&self, other: &Self) -> bool {
        let mut others = other.options.iter();
        self.options.iter().all(|option| others.find(|&other| other >= option) == Some(option))
    }

    /// Appends the candidate to `list`, which leases the memory that it owns.
    pub(super) fn store(self, list: &mut List<Self>, meter: &mut Meter) -> Result<(), SolveError> {
        let owned = size_of_val(&*self.sum) + self.options.capacity() * size_of::<Element>();
        list.lease.grow(owned, meter)?;
        list.push(self, meter)
    }
}

/// The sums of generators, shortest first, listed only as far as they are needed.
///
/// There are endlessly many sums, but most are *dominated*: an earlier sum has the same element,
/// and the elements of its options are among theirs. The earlier sum may then stand in wherever the
/// later one could, and that stays so if the same generators are added to both. So a dominated sum
/// is neither listed nor extended, which leaves finitely many. No proof rests on the list being
/// complete, since a sum that is missed costs only a needless generator.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    /// For each generator, the elements of its options.
    options_of_generators: List<List<Element>>,
    list: List<Candidate>,
    /// The list is also the queue of a breadth-first search. This many of its sums have been
    /// extended by one more generator.
    extended: usize,
    /// For each element, the index in `list` of the latest sum that has it.
    latest_with_element: List<Option<u32>>,
    /// For each sum in `list`, the index of the one before it that has the same element. So the
    /// sums of one element form a linked list.
    previous_with_element: List<Option<u32>>,
}

impl Candidates {
    pub(super) fn new(
        generators: &Generators,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let mut candidates = Self::default();
        for options in generators.all().map(|generator| generators.options(generator)) {
            meter.spend(Work::Test, 2 * options.len());
            let elements =
                distinct(options.iter().map(|sum| monoid.product_of(sum.iter().copied())));
            let elements = copy_of(&elements, meter)?;
            candidates.options_of_generators.push(elements, meter)?;
        }
        candidates.latest_with_element = List::filled(monoid.order(), None, meter)?;
        // The empty sum is listed only to be extended. It has no options, so it would dominate
        // every other sum whose element is the identity, though it fails condition (a) and they do
        // not. So it is kept out of the linked lists.
        Candidate::empty_sum().store(&mut candidates.list, meter)?;
        candidates.previous_with_element.push(None, meter)?;
        Ok(candidates)
    }

    pub(super) fn get(&self, index: usize) -> Option<&Candidate> {
        self.list.get(index)
    }

    /// Takes the first sum that has not been extended, and lists the sums that have one generator
    /// more. Returns false if there is no such sum, in which case the list is at its end.
    pub(super) fn extend(
        &mut self,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        let Some(shorter) = self.list.get(self.extended) else { return Ok(false) };
        // Adding only the sum's last generator or a later one keeps it sorted, and makes no sum
        // twice.
        let first = shorter.sum.last().copied().unwrap_or(0);
        for generator in first..self.options_of_generators.len() as Generator {
            let new = self.plus(&self.list[self.extended], generator, monoid, meter);
            if !self.is_dominated(&new, meter) {
                let latest = &mut self.latest_with_element[new.element as usize];
                let previous = latest.replace(meter.index_in_31_bits(self.list.len())?);
                self.previous_with_element.push(previous, meter)?;
                new.store(&mut self.list, meter)?;
            }
        }
        self.extended += 1;
        Ok(true)
    }

    fn is_dominated(&self, new: &Candidate, meter: &mut Meter) -> bool {
        let latest = self.latest_with_element[new.element as usize];
        let previous = |&index: &u32| self.previous_with_element[index as usize];
        core::iter::successors(latest, previous).any(|index| {
            meter.spend(Work::Test, 2);
            self.list[index as usize].options_are_among(new)
        })
    }

    /// Works out the element and the options of any `sum`.
    pub(super) fn candidate_for(
        &self,
        sum: &[Generator],
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Candidate {
        let add = |shorter, &generator| self.plus(&shorter, generator, monoid, meter);
        sum.iter().fold(Candidate::empty_sum(), add)
    }

    /// The sum `shorter` with one more generator, which is no earlier than those that it has. A
    /// move is made either in `shorter` or in that generator.
    fn plus(
        &self,
        shorter: &Candidate,
        generator: Generator,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Candidate {
        let of_generator = &self.options_of_generators[generator as usize];
        meter.spend(Work::Test, 16 + 2 * (shorter.options.len() + of_generator.len()));
        let in_shorter = shorter.options.iter().map(|&it| monoid.times_generator(it, generator));
        let in_generator = of_generator.iter().map(|&it| monoid.times(it, shorter.element));
        Candidate {
            sum: [&shorter.sum[..], &[generator]].concat().into(),
            element: monoid.times_generator(shorter.element, generator),
            options: distinct(in_shorter.chain(in_generator)),
        }
    }
}

/// The `elements` in order, and each once.
fn distinct(elements: impl Iterator<Item = Element>) -> Vec<Element> {
    let mut elements = Vec::from_iter(elements);
    elements.sort_unstable();
    elements.dedup();
    elements
}
