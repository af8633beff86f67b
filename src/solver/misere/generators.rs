//! The reduced game: which heaps are generators, and what stands in for each of the others.

use super::monoid::Generator;
use crate::{
    budget::{List, Meter, Numbers, Work},
    error::SolveError,
    rules::Rules,
};
use alloc::{boxed::Box, vec::Vec};
use core::{mem, ops::Range};

/// A position of the reduced game: a sorted list of generators, which may have repeats.
pub(super) type Sum = Box<[Generator]>;

/// The generators with their options, and the stand-ins from which those options are made.
#[derive(Clone, Debug, Default)]
pub(super) struct Generators {
    /// The number of coins in each generator, in rising order.
    sizes: List<u64>,
    /// Each sum that stands in for some heap, or has done so in an earlier round.
    in_use: SumSet,
    /// For each heap from 0 on, the index of its stand-in in `in_use`. A generator stands in for
    /// itself, and the empty sum for a heap that has no move.
    stand_ins: List<u32>,
    /// The options of each generator, with every heap in them replaced by its stand-in. After a
    /// generator is added, this is too short until [`list_options`](Self::list_options) has run.
    options: List<SumSet>,
    /// How many moves have been listed in all rounds. It is part of a calculation's cost.
    pub(super) total_moves: u64,
}

impl Generators {
    /// The generators of the plain algorithm: every heap up to `largest` that has a move.
    pub(super) fn every_heap(
        rules: &Rules,
        largest: u64,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let mut generators = Self::default();
        for heap in 0..=largest {
            if rules.has_move(heap) {
                generators.add(heap, meter)?;
            } else {
                generators.set_stand_in(heap, &[], meter)?;
            }
        }
        Ok(generators)
    }

    pub(super) fn all(&self) -> Range<Generator> {
        0..self.sizes.len() as Generator
    }

    pub(super) fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The number of coins in the largest generator, or 0 if there is none.
    pub(super) fn largest(&self) -> u64 {
        self.sizes.last().copied().unwrap_or(0)
    }

    /// The generator that has `heap` coins, if there is one.
    pub(super) fn of_size(&self, heap: u64) -> Option<Generator> {
        self.sizes.binary_search(&heap).ok().map(|generator| generator as Generator)
    }

    /// The distinct options of a generator. They are sums of earlier generators.
    pub(super) fn options(&self, generator: Generator) -> &[Sum] {
        &self.options[generator as usize].sums
    }

    /// The sums that have stood in for some heap. A new one is added at the end.
    pub(super) fn sums_in_use(&self) -> &[Sum] {
        &self.in_use.sums
    }

    /// The stand-in of `heap`, as an index into [`sums_in_use`](Self::sums_in_use). It is `None` if
    /// no round has given the heap one yet.
    pub(super) fn stand_in(&self, heap: u64) -> Option<usize> {
        self.stand_ins.get(heap as usize).map(|&index| index as usize)
    }

    /// Lets `sum` stand in for `heap`. All smaller heaps must have a stand-in.
    pub(super) fn set_stand_in(
        &mut self,
        heap: u64,
        sum: &[Generator],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let index = self.in_use.insert(sum, meter)?;
        match self.stand_ins.get_mut(heap as usize) {
            Some(stand_in) => *stand_in = index,
            None => self.stand_ins.push(index, meter)?,
        }
        Ok(())
    }

    /// Makes `heap` a generator, and returns its number. All smaller heaps must have a stand-in.
    ///
    /// Generators are numbered by size. So if `heap` is below the largest generator, which happens
    /// when its stand-in has gone stale, the larger ones get new numbers.
    pub(super) fn add(&mut self, heap: u64, meter: &mut Meter) -> Result<Generator, SolveError> {
        let place = self.sizes.partition_point(|&size| size < heap);
        let new = place as Generator;
        if place < self.sizes.len() {
            self.make_way_for(new, meter)?;
        }
        self.sizes.insert(place, heap, meter)?;
        self.set_stand_in(heap, &[new], meter)?;
        Ok(new)
    }

    /// Moves the generators from `new` on up by one number. Their options may contain the heap that
    /// is becoming a generator, so those must be listed again.
    fn make_way_for(&mut self, new: Generator, meter: &mut Meter) -> Result<(), SolveError> {
        self.options.truncate(new as usize);
        // The sums change, so they are hashed anew. They stay distinct and keep their indices, so
        // `stand_ins` remains right.
        for sum in mem::take(&mut self.in_use).sums.iter_mut() {
            sum.iter_mut().filter(|generator| **generator >= new).for_each(|later| *later += 1);
            self.in_use.insert(sum, meter)?;
        }
        Ok(())
    }

    /// Lists the options of the generators that lack them. It may stop after each generator.
    ///
    /// The options are not sorted, but stay in the order of the moves. Neighbouring generators then
    /// have lists that start alike, so `shift_by_options` finds most of its unions in the cache.
    pub(super) fn list_options(
        &mut self,
        rules: &Rules,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        while let Some(&size) = self.sizes.get(self.options.len()) {
            let stand_in = |heap: u64| &self.in_use.sums[self.stand_ins[heap as usize] as usize];

            let (mut options, mut option) = (SumSet::default(), Vec::new());
            for (part, other) in rules.distinct_options(size) {
                option.clear();
                option.extend_from_slice(stand_in(part));
                option.extend_from_slice(stand_in(other));
                option.sort_unstable();
                options.insert(&option, meter)?;
                self.total_moves += 1;
            }

            self.options.push(options, meter)?;
            meter.check()?;
        }
        Ok(())
    }
}

/// Distinct sums, in the order in which they first came.
#[derive(Clone, Debug, Default)]
struct SumSet {
    sums: List<Sum>,
    /// Finds the index of a given sum.
    numbers: Numbers,
}

impl SumSet {
    /// Adds `sum` unless it is there already, and returns its index.
    fn insert(&mut self, sum: &[Generator], meter: &mut Meter) -> Result<u32, SolveError> {
        meter.spend(Work::Lookup, 1);
        let hash = self.numbers.hash(sum);
        if let Some(known) = self.numbers.find(&hash, |other| *self.sums[other as usize] == *sum) {
            return Ok(known);
        }

        let new = meter.index_in_31_bits(self.sums.len())?;
        self.sums.lease.grow(size_of_val(sum), meter)?;
        self.sums.push(sum.into(), meter)?;
        self.numbers.insert(hash, new, meter)?;
        Ok(new)
    }
}
