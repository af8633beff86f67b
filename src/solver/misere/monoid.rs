//! A finite commutative monoid with bad elements, and how to build one from its generators.

use crate::{
    budget::{Meter, Work},
    error::SolveError,
    index::Index,
};
use alloc::vec::Vec;
use core::{hash::Hash, iter};

/// A class of indistinguishable positions. They are numbered from 0, shortest products first.
pub(super) type Element = u32;

/// The element of the empty position.
pub(super) const IDENTITY: Element = 0;

/// One of the heaps whose products make up a monoid. They are numbered from 0, smallest first.
pub(super) type Generator = u32;

/// It stores only the products of each element with each generator (its Cayley graph), since a
/// table of all products would need the square of the order.
#[derive(Clone, Debug)]
pub(super) struct Monoid {
    /// The number of coins in each generator.
    sizes: Vec<u64>,
    /// For each element, a row of its products with the generators.
    products: Vec<Element>,
    /// For each element after the identity, an earlier element and a generator whose product it is.
    origins: Vec<(Element, Generator)>,
    /// Whether each element is bad. The identity never is, so [`Self::TRIVIAL`] can leave it out.
    is_bad: Vec<bool>,
}

impl Monoid {
    /// The monoid that has only the identity.
    pub(super) const TRIVIAL: Self =
        Self { sizes: Vec::new(), products: Vec::new(), origins: Vec::new(), is_bad: Vec::new() };

    /// The number of elements.
    pub(super) fn order(&self) -> usize {
        self.origins.len() + 1
    }

    /// The number of coins in a generator.
    pub(super) fn size_of(&self, generator: Generator) -> u64 {
        self.sizes[generator as usize]
    }

    #[inline]
    pub(super) fn is_bad(&self, element: Element) -> bool {
        self.is_bad.get(element as usize) == Some(&true)
    }

    #[inline]
    pub(super) fn times_generator(&self, element: Element, generator: Generator) -> Element {
        self.products[element as usize * self.sizes.len() + generator as usize]
    }

    pub(super) fn times(&self, one: Element, other: Element) -> Element {
        self.factors(other).fold(one, |product, factor| self.times_generator(product, factor))
    }

    /// The element of these generators side by side.
    pub(super) fn product_of(&self, generators: impl IntoIterator<Item = Generator>) -> Element {
        generators.into_iter().fold(IDENTITY, |product, next| self.times_generator(product, next))
    }

    /// A shortest list of generators whose product is `element`.
    pub(super) fn factors(&self, mut element: Element) -> impl Iterator<Item = Generator> {
        iter::from_fn(move || {
            let (earlier, generator) = self.origins[(element as usize).checked_sub(1)?];
            element = earlier;
            Some(generator)
        })
    }

    /// Appends to `row` the product of `element` with each element, in order.
    pub(super) fn append_products_with(
        &self,
        element: Element,
        row: &mut Vec<Element>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        meter.spend(Work::Access, 3 * self.order());
        meter.reserve(row, self.order())?;
        let start = row.len();
        row.push(element);
        for &(earlier, generator) in &self.origins {
            row.push(self.times_generator(row[start + earlier as usize], generator));
        }
        Ok(())
    }

    /// A clone whose memory is booked.
    pub(super) fn copy(&self, meter: &mut Meter) -> Result<Self, SolveError> {
        Ok(Self {
            sizes: copy_of(&self.sizes, meter)?,
            products: copy_of(&self.products, meter)?,
            origins: copy_of(&self.origins, meter)?,
            is_bad: copy_of(&self.is_bad, meter)?,
        })
    }
}

/// A copy of `items` whose memory is booked.
pub(super) fn copy_of<T: Copy>(items: &[T], meter: &mut Meter) -> Result<Vec<T>, SolveError> {
    let mut copy = Vec::new();
    meter.spend(Work::Read, items.len());
    meter.grow_to(&mut copy, items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Finds the elements of a monoid breadth first, by multiplying each known one by each generator.
///
/// Its user does the multiplying, on *keys*: values of any kind that are equal exactly if they
/// stand for the same element. The user asks for the [`next_product`](Self::next_product), works it
/// out and [records](Self::record) it, until none is left.
#[derive(Clone, Debug)]
pub(super) struct MonoidBuilder<Key> {
    monoid: Monoid,
    /// The key of each element.
    keys: Vec<Key>,
    index: Index,
    /// The factors of the first product that is not recorded yet.
    next: (Element, Generator),
}

impl<Key: Copy + Eq + Hash> MonoidBuilder<Key> {
    /// A builder for generators that have so many coins each.
    pub(super) fn new(sizes: &[u64], identity: Key, meter: &mut Meter) -> Result<Self, SolveError> {
        let monoid = Monoid { sizes: copy_of(sizes, meter)?, ..Monoid::TRIVIAL };
        let mut builder =
            Self { monoid, keys: Vec::new(), index: Index::default(), next: (IDENTITY, 0) };
        meter.push(&mut builder.monoid.is_bad, false)?;
        meter.push(&mut builder.keys, identity)?;
        builder.index.insert(builder.index.hash(identity), IDENTITY, meter)?;
        Ok(builder)
    }

    /// The element and the generator to multiply next. It is `None` once the monoid is complete.
    #[inline]
    pub(super) fn next_product(&self) -> Option<(Key, Generator)> {
        let (element, generator) = self.next;
        let key = self.keys.get(element as usize).filter(|_| !self.monoid.sizes.is_empty())?;
        Some((*key, generator))
    }

    /// Records the key of the [`next_product`](Self::next_product). If its element is new, it asks
    /// whether that `is_bad`.
    #[inline]
    pub(super) fn record(
        &mut self,
        key: Key,
        is_bad: impl FnOnce(Key) -> bool,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        meter.spend(Work::Test, 4);
        let hash = self.index.hash(key);
        let product = match self.index.find(hash, |element| self.keys[element as usize] == key) {
            Some(known) => known,
            None => {
                meter.spend(Work::Insert, 1);
                let new = meter.number(self.keys.len())?;
                meter.push(&mut self.monoid.origins, self.next)?;
                meter.push(&mut self.monoid.is_bad, is_bad(key))?;
                meter.push(&mut self.keys, key)?;
                self.index.insert(hash, new, meter)?;
                new
            }
        };
        meter.push(&mut self.monoid.products, product)?;
        let (element, generator) = self.next;
        let ends_row = generator as usize + 1 == self.monoid.sizes.len();
        self.next = if ends_row { (element + 1, 0) } else { (element, generator + 1) };
        Ok(())
    }

    pub(super) fn products_recorded(&self) -> usize {
        self.monoid.products.len()
    }

    /// The monoid, which must be complete.
    pub(super) fn monoid(&self) -> &Monoid {
        debug_assert!(self.next_product().is_none());
        &self.monoid
    }

    pub(super) fn into_monoid(self) -> Monoid {
        self.monoid
    }
}
