//! The options of the next heap, which is the first that a quotient does not cover yet.
//!
//! The essay calls their elements `F`. This file finds `F`, and says which elements clash with it.

use super::{
    monoid::{Element, IDENTITY, Monoid},
    quotient::Quotient,
};
use crate::{
    bits,
    budget::{Meter, Work},
    error::SolveError,
    rules::Rules,
};
use alloc::{boxed::Box, vec::Vec};

/// It serves one quotient, and must see each of its heaps in turn. Every set of elements here has a
/// bit for each element, in the same number of words.
#[derive(Clone, Debug, Default)]
pub(super) struct NextHeap {
    /// The heap whose options have been found.
    size: Option<u64>,
    /// The elements of its options.
    options: Vec<u64>,
    /// The partners of all its options together, if `knows_partners_of_options`.
    partners_of_options: Vec<u64>,
    knows_partners_of_options: bool,
    partners: Partners,
    /// One set for each number of coins from 0 on: the elements of its splits into two heaps. Each
    /// take that may split leaves this number of some heap, so the set is kept for later heaps.
    splits: Vec<u64>,
    /// Room for one such set with a byte for each element, as a store is cheaper than setting a
    /// bit.
    flags: Vec<u8>,
}

impl NextHeap {
    pub(super) fn new(monoid: &Monoid, meter: &mut Meter) -> Result<Self, SolveError> {
        let (mut next, words) = (Self::default(), monoid.order().div_ceil(64));
        meter.extend(&mut next.options, words, 0)?;
        meter.extend(&mut next.partners_of_options, words, 0)?;
        meter.extend(&mut next.partners.sets, monoid.order(), Box::default())?;
        meter.extend(&mut next.flags, 64 * words, 0)?;
        Ok(next)
    }

    /// Finds the elements of the options of the first heap that `quotient` does not cover, unless
    /// that has been done.
    pub(super) fn find_options(
        &mut self,
        rules: &Rules,
        quotient: &Quotient,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (size, words) = (quotient.heaps(), self.options.len());
        if self.size.replace(size) == Some(size) {
            return Ok(());
        }
        self.options.fill(0);
        self.partners_of_options.fill(0);
        self.knows_partners_of_options = false;
        if rules.splits_heaps() {
            self.append_splits(rules, quotient, meter)?;
        }
        for take in rules.splitting_takes().iter().take_while(|&take| take <= size) {
            meter.spend(Work::Access, 2 + words);
            let splits = &self.splits[(size - take) as usize * words..][..words];
            bits::insert_all(&mut self.options, splits);
        }
        for take in rules.shrinking_takes().iter().take_while(|&take| take < size) {
            meter.spend(Work::Access, 2);
            bits::insert(&mut self.options, quotient.element_of_heap(size - take) as usize);
        }
        if rules.emptying_takes().contains(size) {
            bits::insert(&mut self.options, IDENTITY as usize);
        }
        Ok(())
    }

    /// Appends to `splits` the set for as many coins as the next heap has.
    fn append_splits(
        &mut self,
        rules: &Rules,
        quotient: &Quotient,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let coins = quotient.heaps() as usize;
        let largest_smaller_part =
            if rules.allows_equal_parts() { coins / 2 } else { coins.saturating_sub(1) / 2 };
        let flags = &mut self.flags[..];
        for element in quotient.splits_of_next_heap().take(largest_smaller_part) {
            flags[element as usize] = 1;
        }
        meter.spend(Work::Access, largest_smaller_part + flags.len() / 4);
        meter.reserve(&mut self.splits, self.options.len())?;
        self.splits.extend(bits::from_flags(flags));
        flags.fill(0);
        Ok(())
    }

    #[inline]
    pub(super) fn has_option(&self, element: Element) -> bool {
        bits::contains(&self.options, element as usize)
    }

    /// Whether `element` clashes with one of the options, that is, has a partner in common with it.
    pub(super) fn clashes_with(
        &mut self,
        element: Element,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        if !self.knows_partners_of_options {
            for option in members(&self.options) {
                let partners = self.partners.of(option, monoid, meter)?;
                bits::insert_all(&mut self.partners_of_options, partners);
            }
            self.knows_partners_of_options = true;
        }
        let partners = self.partners.of(element, monoid, meter)?;
        Ok(partners.iter().zip(&self.partners_of_options).any(|(one, other)| one & other != 0))
    }
}

/// The *partners* of an element are the elements whose product with it is bad.
#[derive(Clone, Debug, Default)]
struct Partners {
    /// The partners of each element. A set has no words until it is asked for, and few ever are.
    sets: Vec<Box<[u64]>>,
    /// Room for the products of one element with all.
    products: Vec<Element>,
}

impl Partners {
    /// The partners of `element`. It may run out of steps, but only after it has stored them.
    #[inline]
    fn of(
        &mut self,
        element: Element,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<&[u64], SolveError> {
        if self.sets[element as usize].is_empty() {
            self.find(element, monoid, meter)?;
            meter.check()?;
        }
        let partners = &self.sets[element as usize];
        meter.spend(Work::Access, 2 + partners.len());
        Ok(partners)
    }

    fn find(
        &mut self,
        element: Element,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.products.clear();
        monoid.append_products_with(element, &mut self.products, meter)?;
        let word = |products: &[Element]| {
            products.iter().rfold(0, |word, &product| word << 1 | u64::from(monoid.is_bad(product)))
        };
        let words = self.products.chunks(64).map(word);
        meter.hold(words.len() * size_of::<u64>())?;
        self.sets[element as usize] = words.collect();
        Ok(())
    }
}

/// The elements in a set.
fn members(set: &[u64]) -> impl Iterator<Item = Element> {
    let (mut words, mut word, mut end) = (set.iter(), 0_u64, 0);
    core::iter::from_fn(move || {
        while word == 0 {
            (word, end) = (*words.next()?, end + 64);
        }
        let lowest = word.trailing_zeros();
        word ^= 1 << lowest;
        Some(end - 64 + lowest)
    })
}
