//! The options of the *next heap*, which is the first that a quotient does not cover yet.
//!
//! The conditions on a stand-in ask two things about that heap: whether one of its options has a
//! given element, and whether one of them clashes with a given element.
//!
//! The plain way to the first is to multiply the parts of every move. But the splits of `n` coins
//! into two heaps are options of the heap `n + t` for each take `t` that may split. So their
//! elements are found once for each `n`, and kept.
//!
//! For the second, call `z` a *partner* of `x` if the product `x·z` is bad. Two elements clash if
//! they have a partner in common. So we unite the partners of all the options, and then one
//! intersection tests an element against all of them.
//!
//! Every set of elements in this file has one bit for each element of the monoid, in 64-bit words.

use super::{
    monoid::{Element, IDENTITY, Monoid},
    quotient::Quotient,
};
use crate::{
    bits,
    budget::{List, Meter, Work},
    error::SolveError,
    rules::Rules,
};
use alloc::boxed::Box;

/// What is known of the next heap. One of these serves one round, and
/// [`find_options`](Self::find_options) must be called for each heap of that round in turn.
#[derive(Clone, Debug, Default)]
pub(super) struct NextHeap {
    /// The heap that the next three fields describe. It is `None` before the first.
    size: Option<u64>,
    /// The set of the elements of its options.
    options: List<u64>,
    /// The union of the partners of those elements. Many heaps need no test for a clash, so this is
    /// worked out only when asked for, and is complete only if `knows_partners_of_options`.
    partners_of_options: List<u64>,
    knows_partners_of_options: bool,
    partners: Partners,
    /// Sets of elements, end to end. Set `n` has those of the splits of `n` coins into two heaps.
    splits: List<u64>,
    /// Scratch space, in which such a set is first made with a byte for each element. Storing a
    /// byte is cheaper than setting a bit, and this is the innermost loop for large heaps.
    flags: List<u8>,
}

impl NextHeap {
    pub(super) fn new(monoid: &Monoid, meter: &mut Meter) -> Result<Self, SolveError> {
        let (mut next, words) = (Self::default(), monoid.order().div_ceil(64));
        next.options = List::filled(words, 0, meter)?;
        next.partners_of_options = List::filled(words, 0, meter)?;
        next.partners.sets = List::filled(monoid.order(), Box::default(), meter)?;
        next.flags = List::filled(64 * words, 0, meter)?;
        Ok(next)
    }

    /// Moves on to the first heap that `quotient` does not cover, and finds the elements of its
    /// options. A second call for the same heap, as after a stop, does nothing.
    pub(super) fn find_options(
        &mut self,
        rules: &Rules,
        quotient: &Quotient,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (size, words) = (quotient.heap_count(), self.options.len());
        if self.size.replace(size) == Some(size) {
            return Ok(());
        }
        self.options.fill(0);
        self.partners_of_options.fill(0);
        self.knows_partners_of_options = false;
        if rules.splits_heaps() {
            self.append_splits(rules, quotient, meter)?;
        }
        // A move leaves two heaps, one heap or none.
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
        let coins = quotient.heap_count() as usize;
        let largest_smaller_part =
            if rules.allows_equal_parts() { coins / 2 } else { coins.saturating_sub(1) / 2 };
        let flags = &mut self.flags[..];
        for element in quotient.splits_of_next_heap().take(largest_smaller_part) {
            flags[element as usize] = 1;
        }
        meter.spend(Work::Access, largest_smaller_part + flags.len() / 4);
        self.splits.extend(bits::from_flags(flags), meter)?;
        flags.fill(0);
        Ok(())
    }

    /// Whether one of the options has this `element`.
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
        Ok(partners
            .iter()
            .zip(self.partners_of_options.iter())
            .any(|(one, other)| one & other != 0))
    }
}

/// The partners of the elements of one monoid, each set worked out when it is first needed.
#[derive(Clone, Debug, Default)]
struct Partners {
    /// For each element, the set of its partners, or an empty slice if that is not known yet. Few
    /// are ever needed, and all together would take the square of the monoid's order.
    sets: List<Box<[u64]>>,
    /// Scratch space for the products of one element with all elements.
    products: List<Element>,
}

impl Partners {
    /// The partners of `element`. If this runs out of steps, it has stored them for the next call.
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

    /// Works out the partners of `element`, and stores them.
    fn find(
        &mut self,
        element: Element,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.products.truncate(0);
        monoid.append_products_with(element, &mut self.products, meter)?;
        // Bit `n` of a word says whether product `n` of its 64 is bad.
        let word = |products: &[Element]| {
            products.iter().rfold(0, |word, &product| word << 1 | u64::from(monoid.is_bad(product)))
        };
        let words = self.products.chunks(64).map(word);
        self.sets.lease.grow(words.len() * size_of::<u64>(), meter)?;
        self.sets[element as usize] = words.collect();
        Ok(())
    }
}

/// The elements in a set, in rising order.
fn members(set: &[u64]) -> impl Iterator<Item = Element> {
    // `word` has the bits that are left of the 64 elements before `end`.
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
