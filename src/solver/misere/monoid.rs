//! A finite commutative monoid in which some elements are bad, and how to build one from its
//! generators.

use crate::{
    budget::{Lease, List, Meter, Numbers, Work},
    error::SolveError,
};
use core::{hash::Hash, iter};

/// A class of indistinguishable positions. Elements are numbered from 0, and those that are
/// products of fewer generators come first.
pub(super) type Element = u32;

/// The element of the empty position.
pub(super) const IDENTITY: Element = 0;

/// One of the heaps whose products make up a monoid. This is its number and not its size:
/// generators are numbered from 0, and an *earlier* one has fewer coins.
pub(super) type Generator = u32;

/// The elements of a quotient, and how they multiply.
///
/// A table of all products would need the square of the number of elements. So only the product of
/// each element with each generator is stored (the Cayley graph). To multiply by any other element,
/// we multiply by its [`factors`](Self::factors) one by one.
#[derive(Clone, Debug)]
pub(super) struct Monoid {
    /// The number of coins in each generator.
    sizes: List<u64>,
    /// For each element, a row of its products with the generators.
    products: List<Element>,
    /// Entry `n` is an earlier element and a generator whose product is element `n + 1`. The
    /// identity has no entry.
    origins: List<(Element, Generator)>,
    /// Whether each element is bad. A missing entry means that it is not, so that
    /// [`Self::TRIVIAL`] needs no allocation.
    is_bad: List<bool>,
}

impl Monoid {
    /// The monoid that has only the identity.
    pub(super) const TRIVIAL: Self = Self {
        sizes: List::new(),
        products: List::new(),
        origins: List::new(),
        is_bad: List::new(),
    };

    /// The number of elements.
    pub(super) fn order(&self) -> usize {
        self.origins.len() + 1
    }

    pub(super) fn coins_in(&self, generator: Generator) -> u64 {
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

    /// Appends to `row` the product of `element` with each element, in order. Each takes one read,
    /// as it is an earlier product in the row times one generator.
    pub(super) fn append_products_with(
        &self,
        element: Element,
        row: &mut List<Element>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        meter.spend(Work::Access, 3 * self.order());
        row.reserve(self.order(), meter)?;
        let start = row.len();
        row.push(element, meter)?;
        for &(earlier, generator) in self.origins.iter() {
            row.push(self.times_generator(row[start + earlier as usize], generator), meter)?;
        }
        Ok(())
    }

    /// Takes the monoid out of its solver's total.
    pub(super) fn end_leases(&mut self) {
        let Self { sizes, products, origins, is_bad } = self;
        for lease in [&mut sizes.lease, &mut products.lease, &mut origins.lease, &mut is_bad.lease]
        {
            *lease = Lease::NONE;
        }
    }

    /// A clone that has leases of its own.
    pub(super) fn copy(&self, meter: &mut Meter) -> Result<Self, SolveError> {
        Ok(Self {
            sizes: copy_of(&self.sizes, meter)?,
            products: copy_of(&self.products, meter)?,
            origins: copy_of(&self.origins, meter)?,
            is_bad: copy_of(&self.is_bad, meter)?,
        })
    }
}

/// A copy of `items` that has leases of its own.
pub(super) fn copy_of<T: Copy>(items: &[T], meter: &mut Meter) -> Result<List<T>, SolveError> {
    meter.spend(Work::Read, items.len());
    List::of(items.iter().copied(), meter)
}

/// Finds the elements of a monoid breadth first, by multiplying each known one by each generator.
///
/// The caller does the multiplying, on *keys*: values of any kind that are equal exactly if they
/// stand for the same element. It asks for the [`next_product`](Self::next_product), works out the
/// key of that product and [records](Self::record) it, until none is left. The loop is the caller's
/// so that it can stop in the middle of a multiplication.
#[derive(Clone, Debug)]
pub(super) struct MonoidBuilder<Key> {
    monoid: Monoid,
    /// The key of each element.
    keys: List<Key>,
    /// Finds the element that has a given key.
    numbers: Numbers,
    /// The factors of the first product that is not recorded yet.
    next: (Element, Generator),
}

impl<Key: Copy + Eq + Hash> MonoidBuilder<Key> {
    /// Starts from the key of the `identity`. `sizes` has the number of coins in each generator.
    pub(super) fn new(sizes: &[u64], identity: Key, meter: &mut Meter) -> Result<Self, SolveError> {
        let monoid = Monoid { sizes: copy_of(sizes, meter)?, ..Monoid::TRIVIAL };
        let mut builder =
            Self { monoid, keys: List::new(), numbers: Numbers::default(), next: (IDENTITY, 0) };
        builder.monoid.is_bad.push(false, meter)?;
        builder.keys.push(identity, meter)?;
        builder.numbers.insert(builder.numbers.hash(identity), IDENTITY, meter)?;
        Ok(builder)
    }

    /// The key of an element, and the generator by which to multiply it next. It is `None` once the
    /// monoid is complete, which without generators it is from the start.
    #[inline]
    pub(super) fn next_product(&self) -> Option<(Key, Generator)> {
        let (element, generator) = self.next;
        let key = self.keys.get(element as usize).filter(|_| !self.monoid.sizes.is_empty())?;
        Some((*key, generator))
    }

    /// Records that the [`next_product`](Self::next_product) has this `key`. If the key is new, it
    /// becomes a new element, and `is_bad` is asked about it.
    #[inline]
    pub(super) fn record(
        &mut self,
        key: Key,
        is_bad: impl FnOnce(Key) -> bool,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        meter.spend(Work::Test, 4);
        let hash = self.numbers.hash(key);
        let product = match self.numbers.find(&hash, |element| self.keys[element as usize] == key) {
            Some(known) => known,
            None => {
                let new = meter.index_in_31_bits(self.keys.len())?;
                self.monoid.origins.push(self.next, meter)?;
                self.monoid.is_bad.push(is_bad(key), meter)?;
                self.keys.push(key, meter)?;
                self.numbers.insert(hash, new, meter)?;
                new
            }
        };
        self.monoid.products.push(product, meter)?;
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
