//! The misère quotient as a small table, and positions as its elements.

use super::{
    super::period::{Period, Theorem},
    calculator::Calculator,
    sets::Set,
};
use crate::{
    error::SolveError,
    limits::{Budget, bytes_of},
    position::Position,
    rules::Rules,
};
use alloc::{vec, vec::Vec};
use hashbrown::HashMap;

/// A class of positions that can stand in for each other beside any others.
type Element = u32;

/// The class of the empty position.
const IDENTITY: Element = 0;
/// What building a quotient holds for each element, besides its row of products.
const BYTES_PER_ELEMENT: usize = 48;

/// The quotient of all positions whose heaps have at most `bound` coins.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Quotient {
    bound: usize,
    /// For each element, a row of what it becomes when a heap of 0 to `bound` coins is added.
    products: Vec<Element>,
    is_bad: Vec<bool>,
    /// With a period, the quotient holds for heaps of every size.
    period: Option<Period>,
}

impl Default for Quotient {
    /// With no coins at all, the player to move has won.
    fn default() -> Self {
        Self { bound: 0, products: vec![IDENTITY], is_bad: vec![false], period: None }
    }
}

impl Quotient {
    pub(super) fn new(
        rules: &Rules,
        bound: usize,
        calculator: &mut Calculator,
        budget: &mut Budget,
    ) -> Result<Self, SolveError> {
        // A position's element is the set of the positions that make it bad when added to it.
        let mut sets = vec![calculator.bad_positions(rules, bound as u32, budget)?];
        let mut elements: HashMap<Set, Element> = HashMap::from([(sets[0], IDENTITY)]);
        let (mut products, mut is_bad) = (Vec::new(), Vec::new());
        while let Some(&set) = sets.get(is_bad.len()) {
            let in_use = calculator.bytes() + bytes_of(&products) + sets.len() * BYTES_PER_ELEMENT;
            budget.make_room(&mut products, bound + 1, in_use)?;
            for size in 0..=bound as u32 {
                let product = calculator.shift(set, size, budget)?;
                products.push(*elements.entry(product).or_insert_with(|| {
                    sets.push(product);
                    sets.len() as Element - 1
                }));
            }
            is_bad.push(calculator.holds_empty_position(set));
        }
        let period = Self::theorem(rules).and_then(|theorem| theorem.prove(&products[..=bound]));
        Ok(Self { bound, products, is_bad, period })
    }

    /// Plambeck and Siegel's theorem asks for one more heap than that for nim-values, and is
    /// stated for two parts.
    pub(super) fn theorem(rules: &Rules) -> Option<Theorem> {
        Theorem::of(rules).map(|theorem| Theorem { parts: 2, margin: theorem.margin + 1 })
    }

    pub(in crate::solver) fn bound(&self) -> usize {
        self.bound
    }

    pub(super) fn period(&self) -> Option<Period> {
        self.period
    }

    #[cfg(test)]
    pub(super) fn elements_and_bad_ones(&self) -> (usize, usize) {
        (self.is_bad.len(), self.is_bad.iter().filter(|&&is_bad| is_bad).count())
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.products) + bytes_of(&self.is_bad)
    }

    pub(in crate::solver) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap <= self.bound as u64
    }

    /// Whether a position whose heaps are all covered is bad.
    pub(super) fn is_bad(&self, at: &Position) -> bool {
        self.is_bad[self.add_all(IDENTITY, at.heaps().iter().copied()) as usize]
    }

    fn add_all(&self, element: Element, heaps: impl IntoIterator<Item = u64>) -> Element {
        heaps.into_iter().fold(element, |element, heap| {
            self.products[element as usize * (self.bound + 1) + self.fold(heap) as usize]
        })
    }

    fn fold(&self, heap: u64) -> u64 {
        self.period.map_or(heap, |period| period.fold(heap))
    }
}

/// A position whose heaps are all covered, arranged so that any one heap can be left out.
/// Elements have no inverses, so a heap cannot be taken back out of a product.
pub(in crate::solver) struct Sum<'a> {
    quotient: &'a Quotient,
    /// One heap of each size that occurs, after folding.
    distinct: Vec<u64>,
    /// The product of all the other heaps.
    repeats: Element,
}

impl<'a> Sum<'a> {
    pub(in crate::solver) fn new(quotient: &'a Quotient, at: &Position) -> Self {
        let (mut distinct, mut repeats) = (Vec::new(), IDENTITY);
        for size in at.heaps().iter().map(|&size| quotient.fold(size)) {
            match distinct.binary_search(&size) {
                Ok(_) => repeats = quotient.add_all(repeats, [size]),
                Err(place) => distinct.insert(place, size),
            }
        }
        Self { quotient, distinct, repeats }
    }

    pub(in crate::solver) fn period(&self) -> Option<Period> {
        self.quotient.period()
    }

    pub(in crate::solver) fn is_bad(&self) -> bool {
        self.quotient.is_bad
            [self.quotient.add_all(self.repeats, self.distinct.iter().copied()) as usize]
    }

    /// Tells whether the position is bad once two given parts replace a heap of `size`.
    pub(in crate::solver) fn is_bad_after_replacing(&self, size: u64) -> impl Fn(u64, u64) -> bool {
        let (quotient, size) = (self.quotient, self.quotient.fold(size));
        let others = self.distinct.iter().copied().filter(|&other| other != size);
        let others = quotient.add_all(self.repeats, others);
        move |part, other| quotient.is_bad[quotient.add_all(others, [part, other]) as usize]
    }
}
