//! A finite commutative monoid with bad elements, found by multiplying its generators out.

use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    index::Index,
};
use alloc::vec::Vec;
use core::{hash::Hash, iter};

/// A class of positions that can stand in for each other beside any others.
pub(super) type Element = u32;

/// The class of the empty position.
pub(super) const IDENTITY: Element = 0;

#[derive(Clone, Debug, Default)]
pub(super) struct Monoid {
    /// The size of the heap that each generator is.
    pub(super) generators: Vec<u64>,
    /// For each element, a row of its products with the generators.
    rows: Vec<Element>,
    /// For each element but the identity, the place in `rows` where it first came up.
    origins: Vec<u32>,
    is_bad: Vec<bool>,
}

impl Footprint for Monoid {
    fn bytes(&self) -> usize {
        self.generators.bytes() + self.rows.bytes() + self.origins.bytes() + self.is_bad.bytes()
    }
}

impl Monoid {
    pub(super) fn order(&self) -> usize {
        self.origins.len() + 1
    }

    /// The default monoid has only the identity, in which the player to move has won.
    #[inline]
    pub(super) fn is_bad(&self, element: Element) -> bool {
        self.is_bad.get(element as usize) == Some(&true)
    }

    #[inline]
    pub(super) fn times_generator(&self, element: Element, generator: usize) -> Element {
        self.rows[element as usize * self.generators.len() + generator]
    }

    pub(super) fn times_all(
        &self,
        element: Element,
        generators: impl IntoIterator<Item = usize>,
    ) -> Element {
        generators
            .into_iter()
            .fold(element, |element, generator| self.times_generator(element, generator))
    }

    pub(super) fn times(&self, one: Element, other: Element) -> Element {
        self.times_all(one, self.factors(other))
    }

    /// The product of `element` with each element, in order.
    pub(super) fn products_with<'a>(
        &'a self,
        element: Element,
        meter: &mut Meter,
    ) -> impl Iterator<Item = Element> + use<'a> {
        let factors = Vec::from_iter(self.factors(element));
        meter.spend(Work::Access, self.order() * (1 + factors.len()));
        (0..self.order() as Element)
            .map(move |other| self.times_all(other, factors.iter().copied()))
    }

    /// As few generators as can be whose product is `element`.
    pub(super) fn factors(&self, mut element: Element) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let origin = self.origins[(element as usize).checked_sub(1)?] as usize;
            element = (origin / self.generators.len()) as Element;
            Some(origin % self.generators.len())
        })
    }
}

/// A monoid in the making. Each element is known by a `Key` until all have been found.
#[derive(Clone, Debug)]
pub(super) struct Closure<Key> {
    monoid: Monoid,
    keys: Vec<Key>,
    index: Index,
}

impl<Key> Footprint for Closure<Key> {
    fn bytes(&self) -> usize {
        self.monoid.bytes() + self.keys.bytes() + self.index.bytes()
    }
}

impl<Key: Copy + Eq + Hash> Closure<Key> {
    pub(super) fn new(
        generators: Vec<u64>,
        identity: Key,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        meter.hold(generators.bytes())?;
        let monoid = Monoid { generators, ..Monoid::default() };
        let mut closure = Self { monoid, keys: Vec::new(), index: Index::default() };
        meter.push(&mut closure.keys, identity)?;
        closure.index.insert(closure.index.hash(identity), IDENTITY, meter)?;
        Ok(closure)
    }

    /// Multiplies every element by every generator, breadth first.
    pub(super) fn complete(
        &mut self,
        meter: &mut Meter,
        mut times_generator: impl FnMut(Key, usize, &mut Meter) -> Result<Key, SolveError>,
    ) -> Result<(), SolveError> {
        let Self { monoid, keys, index } = self;
        let width = monoid.generators.len();
        while monoid.rows.len() < keys.len() * width {
            meter.check()?;
            let place = monoid.rows.len();
            let key = times_generator(keys[place / width], place % width, meter)?;
            let hash = index.hash(key);
            meter.spend(Work::Test, 4);
            let known = index.find(hash, |element| keys[element as usize] == key);
            let product = known.unwrap_or(keys.len() as Element);
            if known.is_none() {
                meter.spend(Work::Insert, 1);
                let origin = meter.number(place)?;
                meter.push(&mut monoid.origins, origin)?;
                meter.push(keys, key)?;
                index.insert(hash, product, meter)?;
            }
            meter.push(&mut monoid.rows, product)?;
        }
        Ok(())
    }

    /// The monoid, once it is [complete](Self::complete).
    pub(super) fn finish(
        mut self,
        is_bad: impl Fn(Key) -> bool,
        meter: &mut Meter,
    ) -> Result<Monoid, SolveError> {
        meter.spend(Work::Test, self.keys.len());
        meter.grow_to(&mut self.monoid.is_bad, self.keys.len())?;
        self.monoid.is_bad.extend(self.keys.iter().map(|&key| is_bad(key)));
        meter.release(self.keys.bytes() + self.index.bytes());
        Ok(self.monoid)
    }
}
