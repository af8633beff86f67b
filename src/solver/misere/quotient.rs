//! A misère quotient as users read it.

use super::monoid::{Element, IDENTITY, Monoid};
use crate::{position::Position, solver::period::Period};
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
    monoid: Monoid,
    /// One for each run of `stretch` heaps, after they are folded by the period.
    elements: Vec<Element>,
    stretch: u64,
    period: Option<Period>,
    up_to: u64,
}

impl Quotient {
    pub(super) fn new(
        monoid: Monoid,
        elements: Vec<Element>,
        stretch: u64,
        period: Option<Period>,
        up_to: u64,
    ) -> Self {
        Self { monoid, elements, stretch, period, up_to }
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

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quotient")
            .field("up_to", &self.up_to)
            .field("order", &self.order())
            .field("period", &self.period())
            .finish_non_exhaustive()
    }
}
