//! A monoid with the element of each heap up to a bound, and positions as products in it.

use super::monoid::{Element, IDENTITY, Monoid};
use crate::{budget::Footprint, position::Position, solver::period::Period};
use alloc::vec::Vec;

/// The *partial quotient* of the heaps up to a bound. It decides any number of those.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Partial {
    pub(super) monoid: Monoid,
    /// For each heap from 0 on, its element, and where that element's row starts in `products`.
    pub(super) elements: Vec<Element>,
    pub(super) rows: Vec<u32>,
    pub(super) products: Vec<Element>,
    /// With a period, it holds for heaps of every size.
    pub(in crate::solver) period: Option<Period>,
}

impl Footprint for Partial {
    fn bytes(&self) -> usize {
        self.monoid.bytes() + self.elements.bytes() + self.rows.bytes() + self.products.bytes()
    }
}

impl Partial {
    /// How many heaps, from 0 up, have an element.
    pub(in crate::solver) fn heaps(&self) -> u64 {
        self.elements.len() as u64
    }

    /// Swaps with `other` if that has more heaps.
    pub(super) fn keep_longer(&mut self, other: &mut Self) {
        if other.heaps() > self.heaps() {
            core::mem::swap(self, other);
        }
    }

    pub(in crate::solver) fn order(&self) -> usize {
        self.monoid.order()
    }

    pub(in crate::solver) fn covers(&self, heap: u64) -> bool {
        heap < self.heaps() || self.period.is_some()
    }

    /// Whether a position whose heaps are all covered is bad.
    pub(in crate::solver) fn is_bad(&self, at: &Position) -> bool {
        self.monoid.is_bad(self.element(at.heaps()))
    }

    pub(in crate::solver) fn element(&self, heaps: &[u64]) -> Element {
        self.times(IDENTITY, heaps)
    }

    #[inline]
    fn times(&self, element: Element, heaps: &[u64]) -> Element {
        heaps
            .iter()
            .fold(element, |element, &heap| self.products[(self.row(heap) + element) as usize])
    }

    #[inline]
    fn row(&self, heap: u64) -> u32 {
        self.rows[self.period.map_or(heap, |period| period.fold(heap)) as usize]
    }
}

/// A position whose heaps are all covered, arranged so that any one heap can be left out.
/// Elements have no inverses, so a heap cannot be taken back out of a product.
pub(in crate::solver) struct Product<'a> {
    pub(in crate::solver) quotient: &'a Partial,
    /// The row of each kind of heap that occurs, in order.
    kinds: Vec<u32>,
    /// The product of the heaps that come second or later in their kind.
    repeats: Element,
}

impl<'a> Product<'a> {
    pub(in crate::solver) fn new(quotient: &'a Partial, at: &Position) -> Self {
        let (mut kinds, mut repeats) = (Vec::new(), IDENTITY);
        for row in at.heaps().iter().map(|&size| quotient.row(size)) {
            match kinds.binary_search(&row) {
                Ok(_) => repeats = quotient.products[(row + repeats) as usize],
                Err(place) => kinds.insert(place, row),
            }
        }
        Self { quotient, kinds, repeats }
    }

    /// Tells whether the position is bad once two given parts replace a heap of `size`.
    pub(in crate::solver) fn is_bad_after_replacing(&self, size: u64) -> impl Fn(u64, u64) -> bool {
        let (quotient, left_out) = (self.quotient, self.quotient.row(size));
        let others = self.kinds.iter().filter(|&&row| row != left_out);
        let others =
            others.fold(self.repeats, |element, row| quotient.products[(row + element) as usize]);
        move |part, other| quotient.monoid.is_bad(quotient.times(others, &[part, other]))
    }
}
