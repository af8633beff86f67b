//! The quotient of a subtraction game, which follows from its nim-values.
//!
//! Such a game is *tame*: in misère play too, each heap plays like the Nim heap of its value. That
//! follows from Ferguson's pairing property, by which a heap of value 0 that has a move has one to
//! the value 1.
//!
//! A position of misère Nim is bad if its heaps xor to 0, except that they must xor to 1 if none
//! has more than one coin. So an element is a xor of values, together with whether any value is
//! above 1. The first heaps with the values 1, 2, 4 and so on generate all elements.
//!
//! A [`Quotient`] lists elements by *entries*. An entry is usually one heap. In a game such as
//! "take 10^9 to 2·10^9" it is a whole run of heaps with one value, of which we look only at the
//! first.

use super::{
    monoid::{Element, Generator, Monoid, MonoidBuilder},
    quotient::Quotient,
};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    solver::grundy::Sequence,
};
use core::mem;

/// How far the quotient of a subtraction game has got. The work has three parts, each of which may
/// be stopped and resumed: finding the generators, building the monoid, and listing the elements.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Tame {
    /// The number of coins in each generator found so far. Generator `n` has the value `2^n`.
    generators: List<u64>,
    /// How many entries have been searched for generators.
    entries_scanned: u64,
    /// The monoid in the making. It is `None` until all generators are known.
    builder: Option<MonoidBuilder<NimPosition>>,
    /// The element of each entry so far.
    elements: List<Element>,
}

/// All that matters about a position of misère Nim, and so the key of its element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct NimPosition {
    xor: u64,
    has_heap_above_one: bool,
}

impl NimPosition {
    const EMPTY: Self = Self { xor: 0, has_heap_above_one: false };

    fn with_heap(self, size: u64) -> Self {
        Self { xor: self.xor ^ size, has_heap_above_one: self.has_heap_above_one || size > 1 }
    }

    fn is_bad(self) -> bool {
        self.xor == if self.has_heap_above_one { 0 } else { 1 }
    }
}

impl Tame {
    /// The quotient of the heaps up to `up_to`, which `sequence` must cover.
    pub(in crate::solver) fn quotient(
        &mut self,
        sequence: &Sequence,
        up_to: u64,
        meter: &mut Meter,
    ) -> Result<Quotient, SolveError> {
        // With a period, the entries need go no further than the end of its first repetition.
        let (heaps_per_entry, period) = sequence.shape(up_to);
        let last_heap = period.map_or(up_to, |period| up_to.min(period.start + period.length - 1));
        let last_entry = last_heap / heaps_per_entry;
        // Entries are numbered in 32 bits.
        if last_entry >= i32::MAX as u64 {
            return Err(match sequence.period() {
                Some(_) => SolveError::QuotientOutOfReach,
                None => SolveError::HeapOutOfReach { heap: up_to },
            });
        }
        let heaps = |first_entry| (first_entry..=last_entry).map(|entry| entry * heaps_per_entry);

        self.elements.reserve_total(last_entry as usize + 1, meter)?;
        self.find_generators(sequence, heaps(self.entries_scanned), meter)?;
        let monoid = self.build(sequence, heaps(self.elements.len() as u64), meter)?;
        Ok(Quotient::new(monoid, mem::take(&mut self.elements), heaps_per_entry, period, up_to)
            .handed_over())
    }

    /// Looks among `heaps` for the first with each of the values 1, 2, 4 and so on. A value is a
    /// mex, so it first occurs after all smaller ones, and we need look only for the next power of
    /// two.
    fn find_generators(
        &mut self,
        sequence: &Sequence,
        heaps: impl Iterator<Item = u64>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        for heap in heaps {
            meter.spend(Work::Test, 1);
            if sequence.value(heap) == 1 << self.generators.len() {
                self.generators.push(heap, meter)?;
            }
            self.entries_scanned += 1;
            meter.check()?;
        }
        Ok(())
    }

    /// Builds the monoid, and appends the elements of `heaps`.
    fn build(
        &mut self,
        sequence: &Sequence,
        heaps: impl Iterator<Item = u64>,
        meter: &mut Meter,
    ) -> Result<Monoid, SolveError> {
        let builder = match &mut self.builder {
            Some(builder) => builder,
            none => none.insert(MonoidBuilder::new(&self.generators, NimPosition::EMPTY, meter)?),
        };
        while let Some((position, generator)) = builder.next_product() {
            // This is charged on top of what `record` charges. The loop does nothing but look up
            // keys in a large table, so it waits for memory at every turn.
            meter.spend(Work::Lookup, 2);
            builder.record(position.with_heap(1 << generator), NimPosition::is_bad, meter)?;
            meter.check()?;
        }
        for value in heaps.map(|heap| sequence.value(heap)) {
            // A value is a sum of powers of two, and its element is the product of theirs.
            let generators = 0..self.generators.len() as Generator;
            meter.spend(Work::Access, 4 + generators.len());
            let factors = generators.filter(|bit| value >> bit & 1 == 1);
            self.elements.push(builder.monoid().product_of(factors), meter)?;
            meter.check()?;
        }
        Ok(self.builder.take().expect("it was made above").into_monoid())
    }
}
