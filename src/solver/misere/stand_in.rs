//! Phase 2: finding a sum of generators that may stand in for the next heap.
//!
//! Any sum that meets the three conditions of the [module](super) is right, so the order in which
//! they are tried matters only for speed:
//!
//! 1. The stand-in that the heap had in the last round.
//! 2. The sums that stand in for other heaps. The fewer distinct stand-ins there are, the fewer
//!    distinct options the generators have, and the cheaper phase 1 is.
//! 3. All other sums, shortest first, until they run out or have cost too much.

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

/// The search for the stand-ins of one heap after another, in one round.
#[derive(Clone, Debug)]
pub(super) struct StandInSearch {
    next_heap: NextHeap,
    /// A candidate for each of [`Generators::sums_in_use`], at the same index.
    in_use: Vec<Candidate>,
    /// The list of all sums, as far as any heap of this round has needed it.
    all_sums: Candidates,
    /// How many of `all_sums` the next heap has refused. After a stop, the search goes on from
    /// here.
    refused: usize,
    /// The ticks that the next heap has spent on extending `all_sums`.
    spent: u64,
}

impl StandInSearch {
    pub(super) fn new(
        generators: &Generators,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let next_heap = NextHeap::new(monoid, meter)?;
        let all_sums = Candidates::new(generators, monoid, meter)?;
        Ok(Self { next_heap, in_use: Vec::new(), all_sums, refused: 0, spent: 0 })
    }

    /// A stand-in for the first heap that `quotient` does not cover, or `None` if that heap must
    /// become a generator. The search gives up once it has spent more than `allowance` ticks on
    /// listing new sums.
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
        // Catch up with the sums that have come into use since the last call.
        for sum in &generators.sums_in_use()[self.in_use.len()..] {
            self.all_sums.candidate_for(sum, monoid, meter).store(&mut self.in_use, meter)?;
        }

        let earlier = generators.stand_in(heap).map(|index| &self.in_use[index]);
        // A heap below the largest generator may occur in a generator's options, and the monoid was
        // then calculated with its earlier stand-in. So it cannot change to another.
        let may_change = heap > generators.largest();
        for candidate in earlier.into_iter().chain(self.in_use.iter().filter(|_| may_change)) {
            if may_stand_in(candidate, &mut self.next_heap, monoid, meter)? {
                return Ok(Some(candidate.sum.clone()));
            }
        }
        if may_change { self.find_new_sum(monoid, allowance, meter) } else { Ok(None) }
    }

    /// The first of `all_sums` that may stand in. That list is extended whenever it runs out.
    fn find_new_sum(
        &mut self,
        monoid: &Monoid,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<Sum>, SolveError> {
        loop {
            while let Some(candidate) = self.all_sums.get(self.refused) {
                if may_stand_in(candidate, &mut self.next_heap, monoid, meter)? {
                    (self.refused, self.spent) = (0, 0);
                    return Ok(Some(candidate.sum.clone()));
                }
                self.refused += 1;
            }
            let before = meter.spent();
            if self.spent > allowance || !self.all_sums.extend(monoid, meter)? {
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

/// The conditions (a), (b) and (c) of the [module](super), for a `heap` that has a move.
#[inline]
fn may_stand_in(
    sum: &Candidate,
    heap: &mut NextHeap,
    monoid: &Monoid,
    meter: &mut Meter,
) -> Result<bool, SolveError> {
    meter.spend(Work::Test, 1);
    Ok(!sum.options.is_empty()
        && sum.options.iter().all(|&option| heap.has_option(option))
        && !heap.clashes_with(sum.element, monoid, meter)?)
}

/// A sum of generators, with all that decides whether it may stand in for a heap.
#[derive(Clone, Debug)]
struct Candidate {
    sum: Sum,
    /// The element of the sum.
    element: Element,
    /// The elements of the sum's options, sorted and each once.
    options: Vec<Element>,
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

    /// Appends the candidate to `list`, and books the memory that it owns.
    fn store(self, list: &mut Vec<Self>, meter: &mut Meter) -> Result<(), SolveError> {
        meter.hold(size_of_val(&*self.sum) + self.options.capacity() * size_of::<Element>())?;
        meter.push(list, self)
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
struct Candidates {
    /// For each generator, the elements of its options.
    options_of_generators: Vec<Vec<Element>>,
    list: Vec<Candidate>,
    /// The list is also the queue of a breadth-first search. This many of its sums have been
    /// extended by one more generator.
    extended: usize,
    /// For each element, the index in `list` of the latest sum that has it.
    latest_with_element: Vec<Option<u32>>,
    /// For each sum in `list`, the index of the one before it that has the same element. So the
    /// sums of one element form a linked list.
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
        // The empty sum is listed only to be extended. It has no options, so it would dominate
        // every other sum whose element is the identity, though it fails condition (a) and they do
        // not. So it is kept out of the linked lists.
        Candidate::empty_sum().store(&mut candidates.list, meter)?;
        meter.push(&mut candidates.previous_with_element, None)?;
        Ok(candidates)
    }

    fn get(&self, index: usize) -> Option<&Candidate> {
        self.list.get(index)
    }

    /// Takes the first sum that has not been extended, and lists the sums that have one generator
    /// more. Returns false if there is no such sum, in which case the list is at its end.
    fn extend(&mut self, monoid: &Monoid, meter: &mut Meter) -> Result<bool, SolveError> {
        let Some(shorter) = self.list.get(self.extended) else { return Ok(false) };
        // Adding only the sum's last generator or a later one keeps it sorted, and makes no sum
        // twice.
        let first = shorter.sum.last().copied().unwrap_or(0);
        for generator in first..self.options_of_generators.len() as Generator {
            let new = self.plus(&self.list[self.extended], generator, monoid, meter);
            if !self.is_dominated(&new, meter) {
                let latest = &mut self.latest_with_element[new.element as usize];
                let previous = latest.replace(meter.number(self.list.len())?);
                meter.push(&mut self.previous_with_element, previous)?;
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
    fn candidate_for(&self, sum: &[Generator], monoid: &Monoid, meter: &mut Meter) -> Candidate {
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
