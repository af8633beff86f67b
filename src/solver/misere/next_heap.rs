//! The quotient of one set of generators, as it takes in one heap after another.

use super::{
    monoid::{Element, IDENTITY, Monoid},
    quotient::Quotient,
    stand_in::{StandIn, Sums},
};
use crate::{
    bits,
    budget::{Footprint, Meter, Work},
    error::SolveError,
    rules::Rules,
};
use alloc::vec::Vec;

/// A set of elements has a bit for each, in so many words as the order needs.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) partial: Quotient,
    pub(super) candidates: Sums,
    /// The elements of the options of the next heap, or nothing if they are yet to be found.
    options: Vec<u64>,
    /// The elements that make one of those options bad. Empty until it is needed.
    make_an_option_bad: Vec<u64>,
    /// For each number of coins, the set of the elements that it can be split into.
    splits: Vec<u64>,
    /// For each element, where the set of the elements that make it bad ends in `sets`, or 0.
    partners: Vec<u32>,
    sets: Vec<u64>,
    /// A byte for each element, since a store is cheaper than setting a bit.
    flags: Vec<u8>,
    /// For each element, where its row ends in the products, or 0.
    row_ends: Vec<u32>,
}

impl Default for Draft {
    fn default() -> Self {
        let partial = Quotient::of_no_heaps(Monoid::default());
        let (candidates, options, make_an_option_bad, splits) = Default::default();
        let (partners, sets, flags, row_ends) = Default::default();
        Self {
            partial,
            candidates,
            options,
            make_an_option_bad,
            splits,
            partners,
            sets,
            flags,
            row_ends,
        }
    }
}

impl Footprint for Draft {
    fn bytes(&self) -> usize {
        let sets =
            [&self.options, &self.make_an_option_bad, &self.splits, &self.sets].map(Vec::bytes);
        let by_element = self.partners.bytes() + self.flags.bytes() + self.row_ends.bytes();
        self.partial.bytes() + self.candidates.bytes() + sets.iter().sum::<usize>() + by_element
    }
}

impl Draft {
    pub(super) fn new(
        monoid: Monoid,
        candidates: Sums,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let (order, partial) = (monoid.order(), Quotient::of_no_heaps(monoid));
        let mut draft = Self { partial, candidates, ..Self::default() };
        meter.extend(&mut draft.partners, order, 0)?;
        meter.extend(&mut draft.row_ends, order, 0)?;
        meter.extend(&mut draft.flags, order.next_multiple_of(64), 0)?;
        Ok(draft)
    }

    fn words(&self) -> usize {
        self.flags.len() / 64
    }

    fn has_option(&self, element: Element) -> bool {
        bits::contains(&self.options, element as usize)
    }

    /// Finds the elements of the options of the next heap, unless that is done.
    pub(super) fn find_options(
        &mut self,
        rules: &Rules,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if !self.options.is_empty() {
            return Ok(());
        }
        let (heap, words) = (self.partial.elements.len(), self.words());
        meter.extend(&mut self.options, words, 0)?;
        if rules.splits_heaps() {
            self.find_splits(rules, meter)?;
        }
        let fits = |&take: &u64| take <= heap as u64;
        for take in rules.splitting_takes().iter().take_while(fits) {
            meter.spend(Work::Access, 2 + words);
            bits::insert_all(&mut self.options, &self.splits[(heap - take as usize) * words..]);
        }
        for take in rules.shrinking_takes().iter().take_while(|&take| take < heap as u64) {
            meter.spend(Work::Access, 2);
            bits::insert(&mut self.options, self.partial.elements[heap - take as usize] as usize);
        }
        if rules.emptying_takes().contains(heap as u64) {
            bits::insert(&mut self.options, IDENTITY as usize);
        }
        Ok(())
    }

    /// Finds the splits of as many coins as the next heap has. They serve one heap for each take.
    fn find_splits(&mut self, rules: &Rules, meter: &mut Meter) -> Result<(), SolveError> {
        let Quotient { elements, rows, products, .. } = &self.partial;
        let splits =
            (elements.len().saturating_sub(1) + usize::from(rules.allows_equal_parts())) / 2;
        let flags = &mut self.flags[..];
        for (row, other) in rows.iter().skip(1).zip(elements.iter().rev()).take(splits) {
            flags[products[(row + other) as usize] as usize] = 1;
        }
        meter.spend(Work::Access, splits + flags.len() / 4);
        meter.reserve(&mut self.splits, flags.len() / 64)?;
        self.splits.extend(bits::from_flags(flags));
        flags.fill(0);
        Ok(())
    }

    /// Whether a sum may stand in for the next heap, which must have a move.
    pub(super) fn accepts(&mut self, sum: &StandIn, meter: &mut Meter) -> Result<bool, SolveError> {
        meter.spend(Work::Test, 1);
        if sum.options.is_empty() || !sum.options.iter().all(|&option| self.has_option(option)) {
            return Ok(false);
        }
        Ok(!self.clashes(sum.element, meter)?)
    }

    /// Whether it is worth looking for a sum. One that is accepted is some element and one more
    /// generator, whose moves must already fit.
    pub(super) fn may_accept_a_sum(&mut self, meter: &mut Meter) -> Result<bool, SolveError> {
        for generator in 0..self.candidates.options.len() {
            meter.spend(Work::Test, self.partial.order());
            for rest in 0..self.partial.order() as Element {
                let monoid = &self.partial.monoid;
                let mut options = self.candidates.options[generator].iter();
                let fits = options.all(|&option| self.has_option(monoid.times(rest, option)));
                if fits && !self.clashes(monoid.times_generator(rest, generator), meter)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether some element makes both `element` and an option of the next heap bad.
    fn clashes(&mut self, element: Element, meter: &mut Meter) -> Result<bool, SolveError> {
        let words = self.words();
        if self.make_an_option_bad.is_empty() {
            meter.extend(&mut self.make_an_option_bad, words, 0)?;
            for index in 0..words {
                let mut word = self.options[index];
                while word != 0 {
                    let start =
                        self.partners_of(64 * index as Element + word.trailing_zeros(), meter)?;
                    bits::insert_all(&mut self.make_an_option_bad, &self.sets[start..]);
                    word &= word - 1;
                }
            }
        }
        let start = self.partners_of(element, meter)?;
        Ok(self
            .make_an_option_bad
            .iter()
            .zip(&self.sets[start..])
            .any(|(one, other)| one & other != 0))
    }

    /// Where the set of the elements that make `element` bad starts.
    fn partners_of(&mut self, element: Element, meter: &mut Meter) -> Result<usize, SolveError> {
        let (words, monoid) = (self.words(), &self.partial.monoid);
        meter.spend(Work::Access, 2 + words);
        if self.partners[element as usize] == 0 {
            let start = self.sets.len();
            meter.extend(&mut self.sets, words, 0)?;
            for (other, product) in monoid.products_with(element, meter).enumerate() {
                if monoid.is_bad(product) {
                    bits::insert(&mut self.sets[start..], other);
                }
            }
            self.partners[element as usize] = meter.number(self.sets.len())?;
        }
        Ok(self.partners[element as usize] as usize - words)
    }

    /// Gives the next heap its element.
    pub(super) fn push(&mut self, element: Element, meter: &mut Meter) -> Result<(), SolveError> {
        let Quotient { monoid, elements, rows, products, .. } = &mut self.partial;
        if self.row_ends[element as usize] == 0 {
            meter.reserve(products, monoid.order())?;
            products.extend(monoid.products_with(element, meter));
            self.row_ends[element as usize] = meter.number(products.len())?;
        }
        meter.spend(Work::Lookup, 2);
        meter.reserve(elements, 1)?;
        meter.push(rows, self.row_ends[element as usize] - monoid.order() as u32)?;
        elements.push(element);
        self.options.clear();
        self.make_an_option_bad.clear();
        Ok(())
    }
}
