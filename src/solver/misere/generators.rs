//! Which heaps are generators, and what stands in for each of the others.

use super::{apply::Options, diagram::Level};
use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    rules::Rules,
};
use alloc::vec::Vec;
use hashbrown::HashSet;

#[derive(Clone, Debug, Default)]
pub(super) struct Generators {
    /// In order.
    pub(super) sizes: Vec<u64>,
    /// The options of each, with every heap in them replaced by its stand-in.
    pub(super) options: Vec<Options>,
    /// The sums of generators that are in use. A generator stands in for itself.
    pub(super) sums: Vec<Vec<Level>>,
    /// For each heap from 0 on, the number of its sum.
    pub(super) stand_ins: Vec<u32>,
    owned: usize,
}

impl Footprint for Generators {
    fn bytes(&self) -> usize {
        self.sizes.bytes()
            + self.options.bytes()
            + self.sums.bytes()
            + self.stand_ins.bytes()
            + self.owned
    }
}

impl Generators {
    pub(super) fn largest(&self) -> u64 {
        self.sizes.last().copied().unwrap_or(0)
    }

    /// The number of a sum, which is added to those in use if need be.
    pub(super) fn number_of(
        &mut self,
        sum: &[Level],
        meter: &mut Meter,
    ) -> Result<usize, SolveError> {
        meter.spend(Work::Access, self.sums.len());
        if let Some(number) = self.sums.iter().position(|other| other == sum) {
            return Ok(number);
        }
        self.hold(size_of_val(sum), meter)?;
        meter.push(&mut self.sums, sum.to_vec())?;
        Ok(self.sums.len() - 1)
    }

    /// Lets a sum stand in for `heap`, which is at most one above the heaps that have a stand-in.
    pub(super) fn assign(
        &mut self,
        heap: usize,
        sum: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if heap == self.stand_ins.len() {
            meter.push(&mut self.stand_ins, 0)?;
        }
        self.stand_ins[heap] = sum as u32;
        Ok(())
    }

    /// Makes `heap` a generator, and returns its level.
    pub(super) fn add(
        &mut self,
        rules: &Rules,
        heap: usize,
        meter: &mut Meter,
    ) -> Result<Level, SolveError> {
        let place = self.sizes.partition_point(|&size| size < heap as u64);
        let level = place as Level + 1;
        meter.reserve(&mut self.sizes, 1)?;
        self.sizes.insert(place, heap as u64);
        self.sums.iter_mut().flatten().for_each(|other| *other += Level::from(*other >= level));
        let itself = self.number_of(&[level], meter)?;
        self.assign(heap, itself, meter)?;

        // The options of larger generators may hold this heap.
        let outdated = self.options.drain(place..).map(|options| bytes_of(&options)).sum();
        self.owned -= outdated;
        meter.release(outdated);
        for place in place..self.sizes.len() {
            let options = self.options_of(rules, self.sizes[place], meter)?;
            self.hold(bytes_of(&options), meter)?;
            meter.push(&mut self.options, options)?;
        }
        Ok(level)
    }

    /// In the order of the moves, since the calculator has then met most of their unions before.
    fn options_of(
        &self,
        rules: &Rules,
        size: u64,
        meter: &mut Meter,
    ) -> Result<Options, SolveError> {
        let (mut options, mut met) = (Options::new(), HashSet::new());
        for (part, other) in rules.distinct_options(size) {
            meter.spend(Work::Test, 2);
            let sums = [part, other].map(|part| self.stand_ins[part as usize]);
            if met.insert(sums) {
                let mut option = sums.map(|sum| &self.sums[sum as usize][..]).concat();
                option.sort_unstable();
                meter.spend(Work::Test, 8 + options.len());
                meter.fits(3 * met.allocation_size() + 4 * options.bytes())?;
                if !options.contains(&option) {
                    options.push(option);
                }
            }
        }
        Ok(options)
    }

    fn hold(&mut self, bytes: usize, meter: &mut Meter) -> Result<(), SolveError> {
        meter.hold(bytes).map(|()| self.owned += bytes)
    }
}

fn bytes_of(options: &Options) -> usize {
    options.bytes() + options.iter().map(Vec::bytes).sum::<usize>()
}
