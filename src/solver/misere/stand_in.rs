//! Finding a sum of generators that may stand in for the next heap.

use super::{
    generators::{Generators, Sum},
    monoid::{Element, Generator, IDENTITY, Monoid, copy_of},
    next_heap::NextHeap,
    quotient::Quotient,
};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    rules::Rules,
};
use alloc::vec::Vec;

/// The search for the stand-ins of one heap after another, in one monoid.
#[derive(Clone, Debug)]
pub(super) struct StandInSearch {
    next_heap: NextHeap,
    /// One for each of [`Generators::sums_in_use`].
    in_use: Vec<Candidate>,
    others: Candidates,
    /// How many of the `others` have been refused for the next heap.
    refused: usize,
    /// The ticks spent on making more of the `others` for the next heap.
    spent: u64,
}

impl StandInSearch {
    pub(super) fn new(
        generators: &Generators,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let next_heap = NextHeap::new(monoid, meter)?;
        let others = Candidates::new(generators, monoid, meter)?;
        Ok(Self { next_heap, in_use: Vec::new(), others, refused: 0, spent: 0 })
    }

    /// A stand-in for the first heap that `quotient` does not cover. It gives up after it has spent
    /// an `allowance` of ticks on new sums. `None` means that the heap must become a generator.
    pub(super) fn find(
        &mut self,
        rules: &Rules,
        generators: &Generators,
        quotient: &Quotient,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<Sum>, SolveError> {
        let (heap, monoid) = (quotient.heaps(), quotient.monoid());
        self.next_heap.find_options(rules, quotient, meter)?;
        if !rules.has_move(heap) {
            return Ok(Some(Sum::default()));
        } else if let Some(itself) = generators.of_size(heap) {
            return Ok(Some([itself].into()));
        }
        for sum in &generators.sums_in_use()[self.in_use.len()..] {
            self.others.describe(sum, monoid, meter).store(&mut self.in_use, meter)?;
        }

        let earlier = generators.stand_in(heap).map(|index| &self.in_use[index]);
        // A heap below the largest generator may be in a generator's options, with which the monoid
        // was calculated. So it cannot change to another stand-in.
        let may_change = heap > generators.largest();
        // Sums that are in use come before new ones, as they keep the generators' options few.
        for candidate in earlier.into_iter().chain(self.in_use.iter().filter(|_| may_change)) {
            if candidate.may_stand_in(&mut self.next_heap, monoid, meter)? {
                return Ok(Some(candidate.sum.clone()));
            }
        }
        if may_change { self.find_new_sum(monoid, allowance, meter) } else { Ok(None) }
    }

    fn find_new_sum(
        &mut self,
        monoid: &Monoid,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<Sum>, SolveError> {
        loop {
            while let Some(candidate) = self.others.list.get(self.refused) {
                if candidate.may_stand_in(&mut self.next_heap, monoid, meter)? {
                    (self.refused, self.spent) = (0, 0);
                    return Ok(Some(candidate.sum.clone()));
                }
                self.refused += 1;
            }
            let before = meter.spent();
            if self.spent > allowance || !self.others.extend(monoid, meter)? {
                return Ok(None);
            }
            self.spent += meter.spent() - before;
            meter.check()?;
        }
    }

    /// The ticks of its allowance that the search has spent on a heap for which it found nothing.
    pub(super) fn spent_in_vain(&self) -> u64 {
        self.spent
    }
}

/// A sum of generators, with all that decides whether it may stand in for a heap.
#[derive(Clone, Debug)]
struct Candidate {
    sum: Sum,
    /// The essay's `x`.
    element: Element,
    /// The essay's `E`: the elements of the sum's options, in order and each once.
    options: Vec<Element>,
}

impl Candidate {
    fn empty_sum() -> Self {
        Self { sum: Sum::default(), element: IDENTITY, options: Vec::new() }
    }

    /// The three conditions of the essay, for a heap that has a move.
    #[inline]
    fn may_stand_in(
        &self,
        heap: &mut NextHeap,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        meter.spend(Work::Test, 1);
        Ok(!self.options.is_empty()
            && self.options.iter().all(|&option| heap.has_option(option))
            && !heap.clashes_with(self.element, monoid, meter)?)
    }

    /// Whether each element of its options is also one of `other`'s.
    fn has_only_options_of(&self, other: &Self) -> bool {
        let mut others = other.options.iter();
        self.options.iter().all(|option| others.find(|&other| other >= option) == Some(option))
    }

    fn store(self, list: &mut Vec<Self>, meter: &mut Meter) -> Result<(), SolveError> {
        meter.hold(size_of_val(&*self.sum) + self.options.capacity() * size_of::<Element>())?;
        meter.push(list, self)
    }
}

/// The sums of generators, listed breadth first as far as they are needed.
///
/// A sum is left out if an earlier one has the same element and only some of its options. The
/// earlier one may then stand in wherever it could, also with more generators beside both. Only
/// finitely many sums are left.
#[derive(Clone, Debug, Default)]
struct Candidates {
    /// For each generator, the elements of its options.
    options_of_generators: Vec<Vec<Element>>,
    list: Vec<Candidate>,
    /// How many of the `list` have been extended by one more generator.
    extended: usize,
    /// The sums that have the same element form a linked list of indices into `list`. These are its
    /// head for each element, and the link from each sum.
    latest_with_element: Vec<Option<u32>>,
    previous_with_element: Vec<Option<u32>>,
}

impl Candidates {
    fn new(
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
            meter.push(&mut candidates.options_of_generators, elements)?;
        }
        meter.extend(&mut candidates.latest_with_element, monoid.order(), None)?;
        // The empty sum is only there to be extended. It stands in for no heap that has a move, so
        // it is in no linked list, where it would shut out the other sums of the identity.
        Candidate::empty_sum().store(&mut candidates.list, meter)?;
        meter.push(&mut candidates.previous_with_element, None)?;
        Ok(candidates)
    }

    /// Lists the sums that have one generator more than the next sum that is to be extended.
    /// Returns false if all sums have been extended.
    fn extend(&mut self, monoid: &Monoid, meter: &mut Meter) -> Result<bool, SolveError> {
        let Some(shorter) = self.list.get(self.extended) else { return Ok(false) };
        // Sums are kept in order, so only the last generator or a later one is added.
        let first = shorter.sum.last().copied().unwrap_or(0);
        for generator in first..self.options_of_generators.len() as Generator {
            let new = self.plus(&self.list[self.extended], generator, monoid, meter);
            if !self.is_needless(&new, meter) {
                let latest = &mut self.latest_with_element[new.element as usize];
                let previous = latest.replace(meter.number(self.list.len())?);
                meter.push(&mut self.previous_with_element, previous)?;
                new.store(&mut self.list, meter)?;
            }
        }
        self.extended += 1;
        Ok(true)
    }

    fn is_needless(&self, new: &Candidate, meter: &mut Meter) -> bool {
        let latest = self.latest_with_element[new.element as usize];
        let previous = |&index: &u32| self.previous_with_element[index as usize];
        core::iter::successors(latest, previous).any(|index| {
            meter.spend(Work::Test, 2);
            self.list[index as usize].has_only_options_of(new)
        })
    }

    /// Works out the element and the options of any `sum`.
    fn describe(&self, sum: &[Generator], monoid: &Monoid, meter: &mut Meter) -> Candidate {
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
