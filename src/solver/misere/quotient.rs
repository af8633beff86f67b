//! A misère quotient as users read it.

use super::monoid::{Element, IDENTITY, Monoid};
use crate::{
    budget::{Footprint, Meter},
    error::SolveError,
    position::Position,
    solver::period::Period,
};
use alloc::vec::Vec;
use core::fmt;

/// A misère quotient: what nim-values are to normal play, its elements are to misère play.
///
/// Two positions have the same element if no third one beside them tells them apart. Putting
/// positions side by side multiplies their elements, and the element of a position says whether it
/// is bad. The elements are `0..order()`, and 0 is that of the empty position.
///
/// ```
/// use nim_core::{Position, Rules, Solver};
///
/// let kayles = Solver::new(Rules::octal("0.77")?).misere_quotient(u64::MAX)?;
/// assert_eq!((kayles.order(), kayles.bad_elements().count()), (40, 9));
///
/// let [four, five] = [4, 5].map(|row| kayles.element(&Position::single(row)).unwrap());
/// assert_eq!(kayles.product(four, five), kayles.element(&Position::new([4, 5])));
/// assert!(kayles.bad_elements().any(|bad| bad == four));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias = "monoid", alias = "indistinguishability")]
pub struct Quotient {
    pub(super) monoid: Monoid,
    /// One for each run of `stretch` heaps, after they are folded by the period.
    pub(super) elements: Vec<Element>,
    stretch: u64,
    pub(in crate::solver) period: Option<Period>,
    /// The largest heap that a user asked for. It is `u64::MAX` in a solver's own quotient.
    up_to: u64,
    /// For each heap, where the products with its element start in `products`. Only a solver's own
    /// quotient has these.
    pub(super) rows: Vec<u32>,
    pub(super) products: Vec<Element>,
}

impl Footprint for Quotient {
    fn bytes(&self) -> usize {
        self.monoid.bytes() + self.elements.bytes() + self.rows.bytes() + self.products.bytes()
    }
}

impl Quotient {
    pub(super) fn new(
        monoid: Monoid,
        elements: Vec<Element>,
        stretch: u64,
        period: Option<Period>,
        up_to: u64,
    ) -> Self {
        Self { monoid, elements, stretch, period, up_to, rows: Vec::new(), products: Vec::new() }
    }

    /// The number of elements.
    #[must_use]
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    /// The element of a position. `None` if a heap is larger than the quotient was asked for.
    #[must_use]
    pub fn element(&self, at: &Position) -> Option<usize> {
        let product = at.heaps().iter().try_fold(IDENTITY, |product, &heap| {
            let place = self.period.map_or(heap, |period| period.fold(heap)) / self.stretch;
            (heap <= self.up_to).then(|| self.monoid.times(product, self.elements[place as usize]))
        });
        product.map(|product| product as usize)
    }

    /// The element of two positions side by side. `None` unless both numbers are elements.
    #[must_use]
    pub fn product(&self, a: usize, b: usize) -> Option<usize> {
        Some(self.monoid.times(self.checked(a)?, self.checked(b)?) as usize)
    }

    /// The elements of the bad positions, in order.
    #[doc(alias = "P-portion")]
    pub fn bad_elements(&self) -> impl Iterator<Item = usize> {
        (0..self.order()).filter(|&element| self.monoid.is_bad(element as Element))
    }

    /// A small position with this element. `None` unless the number is an element.
    #[must_use]
    pub fn example(&self, element: usize) -> Option<Position> {
        let factors = self.monoid.factors(self.checked(element)?);
        let mut heaps: Vec<u64> =
            factors.map(|generator| self.monoid.generators[generator]).collect();
        heaps.sort_unstable();
        Some(Position::new(heaps))
    }

    /// The proven period of the elements of single heaps. Only a quotient up to `u64::MAX` has one.
    #[must_use]
    pub fn period(&self) -> Option<Period> {
        self.period.filter(|_| self.up_to == u64::MAX)
    }

    fn checked(&self, element: usize) -> Option<Element> {
        (element < self.order()).then_some(element as Element)
    }
}

/// What a solver asks of its own quotient.
impl Quotient {
    /// The quotient before any heap has an element.
    pub(super) fn of_no_heaps(monoid: Monoid) -> Self {
        Self::new(monoid, Vec::new(), 1, None, u64::MAX)
    }

    /// A copy for a user who asked for the heaps up to `up_to`.
    pub(super) fn copy_up_to(&self, up_to: u64, meter: &mut Meter) -> Result<Self, SolveError> {
        meter.fits(self.monoid.bytes() + self.elements.bytes())?;
        Ok(Self::new(self.monoid.clone(), self.elements.clone(), 1, self.period, up_to))
    }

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

    pub(in crate::solver) fn covers(&self, heap: u64) -> bool {
        heap < self.heaps() || self.period.is_some()
    }

    /// Whether a position whose heaps are all covered is bad.
    pub(in crate::solver) fn is_bad(&self, at: &Position) -> bool {
        self.monoid.is_bad(self.element_of(at.heaps()))
    }

    pub(in crate::solver) fn element_of(&self, heaps: &[u64]) -> Element {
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
    pub(in crate::solver) quotient: &'a Quotient,
    /// The row of each kind of heap that occurs, in order.
    kinds: Vec<u32>,
    /// The product of the heaps that come second or later in their kind.
    repeats: Element,
}

impl<'a> Product<'a> {
    pub(in crate::solver) fn new(quotient: &'a Quotient, at: &Position) -> Self {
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

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quotient")
            .field("up_to", &self.up_to)
            .field("order", &self.order())
            .field("period", &self.period())
            .finish_non_exhaustive()
    }
}
