//! A misère quotient: a monoid, and the element of each heap.
//!
//! The one type has two uses.
//!
//! - A *solver's own* quotient grows heap by heap, and decides positions. It has [`Rows`] to make
//!   that quick. Only this kind may be given to the private methods that build or decide.
//! - A *user's* quotient is what `Solver::misere_quotient` returns. It never changes, has no rows,
//!   and refuses heaps above the bound that was asked for. The public methods are for this kind.

use super::monoid::{Element, IDENTITY, Monoid, copy_of};
use crate::{
    budget::{Lease, List, Meter, Work},
    error::SolveError,
    position::Position,
    solver::period::{Period, Theorem},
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
    monoid: Monoid,
    /// The element of each heap from 0 up, or of each run of `heaps_per_entry` heaps.
    elements: List<Element>,
    /// This is 1, except in a user's quotient of a game such as "take 10^9 to 2·10^9". There each
    /// run of 10^9 heaps has one element, and an entry for every heap would not fit the memory.
    heaps_per_entry: u64,
    /// How the elements go on after the last entry, if that is proven.
    pub(in crate::solver) period: Option<Period>,
    /// The largest heap that a user asked for. It is `u64::MAX` in a solver's own quotient.
    up_to: u64,
    /// These are empty in a user's quotient.
    rows: Rows,
}

/// Some rows of the monoid's full multiplication table: one for each element that a single heap
/// has. With them, multiplying by a heap is one read, where the monoid needs one for each factor. A
/// row is named by the index at which it starts.
#[derive(Clone)]
struct Rows {
    /// The rows, end to end. Each has the products of its element with all elements, in order.
    products: List<Element>,
    /// For each element, where its row starts in `products`, if it has one.
    start_of_element: List<Option<u32>>,
    /// For each heap, where the row of its element starts.
    start_of_heap: List<u32>,
}

impl Rows {
    const NONE: Self =
        Self { products: List::new(), start_of_element: List::new(), start_of_heap: List::new() };

    /// The product of `element` with the element whose row starts at `start`. Both numbers are
    /// below 2^31, so their sum cannot overflow.
    #[inline]
    fn times(&self, start: u32, element: Element) -> Element {
        self.products[(start + element) as usize]
    }
}

/// What a solver knows before it has done any work.
pub(super) const NO_HEAPS: &Quotient =
    &Quotient::new(Monoid::TRIVIAL, List::new(), 1, None, u64::MAX);

impl Quotient {
    /// A user's quotient. The arguments are the fields of the same names.
    pub(super) const fn new(
        monoid: Monoid,
        elements: List<Element>,
        heaps_per_entry: u64,
        period: Option<Period>,
        up_to: u64,
    ) -> Self {
        Self { monoid, elements, heaps_per_entry, period, up_to, rows: Rows::NONE }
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
            (heap <= self.up_to).then(|| self.monoid.times(product, self.element_of_heap(heap)))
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
            factors.map(|generator| self.monoid.coins_in(generator)).collect();
        heaps.sort_unstable();
        Some(Position::new(heaps))
    }

    /// The proven period of the elements of single heaps. Only a quotient up to `u64::MAX` has one.
    #[must_use]
    pub fn period(&self) -> Option<Period> {
        self.period.filter(|_| self.up_to == u64::MAX)
    }

    /// A number from a user as an element, if it is one.
    fn checked(&self, element: usize) -> Option<Element> {
        (element < self.order()).then_some(element as Element)
    }

    /// The element of a heap that is covered.
    #[inline]
    pub(super) fn element_of_heap(&self, heap: u64) -> Element {
        self.elements[(self.fold(heap) / self.heaps_per_entry) as usize]
    }

    /// The smallest heap that the period, if there is one, makes equal to `heap`.
    #[inline]
    fn fold(&self, heap: u64) -> u64 {
        self.period.map_or(heap, |period| period.fold(heap))
    }
}

/// How a solver builds its own quotient.
impl Quotient {
    /// The quotient before any heap has an element.
    pub(super) fn of_no_heaps(monoid: Monoid, meter: &mut Meter) -> Result<Self, SolveError> {
        let mut quotient = Self::new(monoid, List::new(), 1, None, u64::MAX);
        quotient.rows.start_of_element = List::filled(quotient.monoid.order(), None, meter)?;
        Ok(quotient)
    }

    pub(super) fn monoid(&self) -> &Monoid {
        &self.monoid
    }

    /// Gives the next heap its element. If memory runs out, the quotient can still be used for the
    /// heaps that it had.
    pub(super) fn push_heap(
        &mut self,
        element: Element,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let Rows { products, start_of_element, start_of_heap } = &mut self.rows;
        let start = match &mut start_of_element[element as usize] {
            Some(start) => *start,
            none => {
                let start = meter.index_in_31_bits(products.len())?;
                self.monoid.append_products_with(element, products, meter)?;
                *none.insert(start)
            }
        };
        meter.spend(Work::Lookup, 1);
        self.elements.reserve(1, meter)?;
        start_of_heap.push(start, meter)?;
        self.elements.push(element, meter)
    }

    /// If `n` is the first heap that is not covered, these are the elements of the pairs of heaps
    /// `(1, n - 1)`, `(2, n - 2)` and so on up to `(n - 1, 1)`.
    #[inline]
    pub(super) fn splits_of_next_heap(&self) -> impl Iterator<Item = Element> {
        let (rising, falling) =
            (self.rows.start_of_heap.iter().skip(1), self.elements.iter().rev());
        rising.zip(falling).map(|(&start, &element)| self.rows.times(start, element))
    }

    /// Extends the quotient to all heaps, if its elements have repeated for long enough.
    pub(super) fn prove_period(&mut self, theorem: Theorem) {
        self.period = theorem.prove(&self.elements);
    }

    /// A copy for a user who asked for the heaps up to `up_to`.
    pub(super) fn copy_up_to(&self, up_to: u64, meter: &mut Meter) -> Result<Self, SolveError> {
        let (monoid, elements) = (self.monoid.copy(meter)?, copy_of(&self.elements, meter)?);
        Ok(Self::new(monoid, elements, 1, self.period, up_to).handed_over())
    }

    /// A user's quotient has to fit within the limit, but it is the user's memory from now on.
    pub(super) fn handed_over(mut self) -> Self {
        self.monoid.end_leases();
        self.elements.lease = Lease::NONE;
        self
    }
}

/// What a solver asks of its own quotient.
impl Quotient {
    /// How many heaps, from 0 up, have been given an element one by one.
    pub(in crate::solver) fn heap_count(&self) -> u64 {
        self.elements.len() as u64
    }

    /// Whether the element of `heap` is known.
    pub(in crate::solver) fn covers(&self, heap: u64) -> bool {
        heap < self.heap_count() || self.period.is_some()
    }

    /// Whether a position whose heaps are all covered is bad.
    pub(in crate::solver) fn is_bad(&self, at: &Position) -> bool {
        self.is_bad_beside(IDENTITY, at.heaps())
    }

    /// Whether these heaps, which must all be covered, are bad beside a position with `element`.
    #[inline]
    pub(in crate::solver) fn is_bad_beside(&self, element: Element, heaps: &[u64]) -> bool {
        self.monoid.is_bad(self.times_heaps(element, heaps))
    }

    /// The element of these heaps side by side, which must all be covered.
    pub(in crate::solver) fn element_of(&self, heaps: &[u64]) -> Element {
        self.times_heaps(IDENTITY, heaps)
    }

    /// The product of `element` with the elements of these heaps, which must all be covered.
    #[inline]
    fn times_heaps(&self, element: Element, heaps: &[u64]) -> Element {
        heaps.iter().fold(element, |product, &heap| self.rows.times(self.row_start(heap), product))
    }

    #[inline]
    fn row_start(&self, heap: u64) -> u32 {
        self.rows.start_of_heap[self.fold(heap) as usize]
    }
}

/// The product of a position's heaps, arranged so that any one heap can be left out. All the heaps
/// must be covered.
///
/// To judge a move in one heap, we need the product of all the other heaps. Most elements have no
/// inverse, so the heap cannot be divided out of the whole product, and multiplying the others
/// again for each heap would take quadratic time. But even a position of many heaps has few
/// distinct elements. So one heap of each element is kept apart, and the rest are multiplied once.
/// Leaving out a heap then means leaving out the one that was kept apart for its element.
pub(in crate::solver) struct Product<'a> {
    pub(in crate::solver) quotient: &'a Quotient,
    /// The heaps that are kept apart, each as the start of its element's row. The list is sorted.
    apart: Vec<u32>,
    /// The product of the other heaps.
    rest: Element,
}

impl<'a> Product<'a> {
    pub(in crate::solver) fn new(quotient: &'a Quotient, at: &Position) -> Self {
        let (mut apart, mut rest) = (Vec::new(), IDENTITY);
        for start in at.heaps().iter().map(|&size| quotient.row_start(size)) {
            match apart.binary_search(&start) {
                Ok(_) => rest = quotient.rows.times(start, rest),
                Err(place) => apart.insert(place, start),
            }
        }
        Self { quotient, apart, rest }
    }

    /// A test for the moves in a heap of `size`, which the position must have. It gets the two
    /// parts that a move leaves, with 0 for a missing one, and says whether the position is then
    /// bad.
    pub(in crate::solver) fn is_bad_after_replacing(&self, size: u64) -> impl Fn(u64, u64) -> bool {
        let (quotient, left_out) = (self.quotient, self.quotient.row_start(size));
        let others = self.apart.iter().filter(|&&start| start != left_out);
        let others = others.fold(self.rest, |product, &start| quotient.rows.times(start, product));
        move |part, other| quotient.is_bad_beside(others, &[part, other])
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
