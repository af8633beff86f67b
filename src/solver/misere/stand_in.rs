//! The sums of generators that may stand in for a heap, found breadth first.

use super::{
    apply::Options,
    diagram::Level,
    monoid::{Element, IDENTITY, Monoid},
};
use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
};
use alloc::vec::Vec;

/// A sum of generators, with its element and those of its options.
#[derive(Clone, Debug, Default)]
pub(super) struct StandIn {
    /// In order.
    pub(super) generators: Vec<Level>,
    pub(super) element: Element,
    /// In order, and each once.
    pub(super) options: Vec<Element>,
}

impl Footprint for StandIn {
    fn bytes(&self) -> usize {
        self.generators.bytes() + self.options.bytes()
    }
}

impl StandIn {
    /// The sum of `generators`, each of which has its `options`.
    pub(super) fn of(
        generators: &[Level],
        monoid: &Monoid,
        options: &[Vec<Element>],
        meter: &mut Meter,
    ) -> Self {
        generators
            .iter()
            .fold(Self::default(), |sum, &level| sum.plus(level, monoid, options, meter))
    }

    /// A move in the larger sum is one in this sum, or one in the new generator.
    fn plus(
        &self,
        level: Level,
        monoid: &Monoid,
        options: &[Vec<Element>],
        meter: &mut Meter,
    ) -> Self {
        let generator = level as usize - 1;
        let in_this = self.options.iter().map(|&option| monoid.times_generator(option, generator));
        let in_new =
            options[generator].iter().map(|&option| times(monoid, option, &self.generators));
        let mut options: Vec<Element> = in_this.chain(in_new).collect();
        meter.spend(Work::Test, 16 + 2 * options.len());
        options.sort_unstable();
        options.dedup();
        let mut generators = [&self.generators[..], &[level]].concat();
        generators.sort_unstable();
        Self { generators, element: monoid.times_generator(self.element, generator), options }
    }

    /// Whether this fits wherever `other` does.
    fn covers(&self, other: &Self) -> bool {
        let mut others = other.options.iter();
        self.options.iter().all(|option| others.find(|other| *other >= option) == Some(option))
    }
}

fn times(monoid: &Monoid, element: Element, generators: &[Level]) -> Element {
    monoid.times_all(element, generators.iter().map(|&level| level as usize - 1))
}

/// The sums found so far, shortest first. Of those with one element it keeps only the ones whose
/// options hold no earlier one's.
#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    /// The elements of the options of each generator.
    pub(super) options: Vec<Vec<Element>>,
    pub(super) sums: Vec<StandIn>,
    /// For each element its last sum, and for each sum the one before with that element, or 0.
    last_with: Vec<u32>,
    earlier: Vec<u32>,
    /// How many sums have been extended by every generator.
    extended: usize,
    owned: usize,
}

impl Footprint for Sums {
    fn bytes(&self) -> usize {
        self.sums.bytes() + self.last_with.bytes() + self.earlier.bytes() + self.owned
    }
}

impl Sums {
    pub(super) fn new(
        monoid: &Monoid,
        options: &[Options],
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let mut all = Self::default();
        for options in options {
            let mut elements =
                Vec::from_iter(options.iter().map(|option| times(monoid, IDENTITY, option)));
            meter.spend(Work::Test, options.len());
            elements.sort_unstable();
            elements.dedup();
            meter.hold(elements.bytes())?;
            all.owned += elements.bytes();
            all.options.push(elements);
        }
        meter.extend(&mut all.last_with, monoid.order(), 0)?;
        // The empty sum has no move, so it stands in for no heap that has one.
        meter.push(&mut all.sums, StandIn::default())?;
        meter.push(&mut all.earlier, 0)?;
        Ok(all)
    }

    /// Adds each generator from its last on to the next sum. Returns false if no sum is left.
    pub(super) fn extend(
        &mut self,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        let Some(shorter) = self.sums.get(self.extended).cloned() else { return Ok(false) };
        for level in shorter.generators.last().copied().unwrap_or(1)..=self.options.len() as Level {
            let sum = shorter.plus(level, monoid, &self.options, meter);
            let mut rival = self.last_with[sum.element as usize] as usize;
            while rival != 0 && !self.sums[rival].covers(&sum) {
                meter.spend(Work::Test, 2);
                rival = self.earlier[rival] as usize;
            }
            if rival == 0 {
                meter.hold(sum.bytes())?;
                self.owned += sum.bytes();
                meter.push(&mut self.earlier, self.last_with[sum.element as usize])?;
                self.last_with[sum.element as usize] = meter.number(self.sums.len())?;
                meter.push(&mut self.sums, sum)?;
            }
        }
        self.extended += 1;
        Ok(true)
    }
}
