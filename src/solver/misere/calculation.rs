//! Phase 1: the quotient of the reduced game, by the plain algorithm.
//!
//! The *key* of a position `p` is the set of all `q` for which `p + q` is bad, and each distinct
//! key is one element. Three facts give the whole monoid:
//!
//! - The key of the empty position is the set of all bad positions.
//! - The key of `p + g`, for a generator `g`, is the key of `p` shifted by `g`.
//! - `p` is bad exactly if its key contains the empty position.
//!
//! For example, let the only generator be a single coin. The bad positions are the odd numbers of
//! coins. Shifting that set gives the even numbers, and shifting again gives the odd ones back. So
//! there are two elements, and the second is bad, as its key contains 0.

use super::{
    apply::Diagrams,
    diagram::Node,
    generators::Generators,
    monoid::{Generator, Monoid, MonoidBuilder},
};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    rules::Rules,
};

/// A reduced game with the work on its quotient. The diagrams are kept when a generator is added,
/// as the new sets are mostly made of old ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Calculation {
    generators: Generators,
    diagrams: Diagrams,
    /// The elements found so far, with their keys. It is `None` until the set of all bad positions
    /// is known for the present generators.
    elements: Option<MonoidBuilder<Node>>,
    /// How many products were recorded in earlier rounds. Only [`cost`](Self::cost) needs this.
    earlier_products: u64,
}

impl Calculation {
    pub(super) fn new(generators: Generators) -> Self {
        Self { generators, ..Self::default() }
    }

    pub(super) fn generators(&self) -> &Generators {
        &self.generators
    }

    /// Works until the quotient is complete, or the steps are used up.
    pub(super) fn complete(&mut self, rules: &Rules, meter: &mut Meter) -> Result<(), SolveError> {
        let Self { generators, diagrams, elements, .. } = self;
        generators.list_options(rules, meter)?;
        let elements = match elements {
            Some(elements) => elements,
            None => {
                let bad = diagrams.run(generators, meter, |apply| apply.all_bad_positions())?;
                elements.insert(MonoidBuilder::new(generators.sizes(), bad, meter)?)
            }
        };
        diagrams.run(generators, meter, |apply| {
            while let Some((key, generator)) = elements.next_product() {
                let product = apply.shift(key, generator)?;
                let is_bad = |key| apply.diagrams.nodes.contains_empty_position(key);
                elements.record(product, is_bad, apply.meter)?;
                apply.meter.check()?;
            }
            Ok(())
        })
    }

    pub(super) fn is_complete(&self) -> bool {
        self.elements.as_ref().is_some_and(|elements| elements.next_product().is_none())
    }

    /// The quotient, which must be complete.
    pub(super) fn monoid(&self) -> &Monoid {
        self.elements.as_ref().expect("the calculation is complete").monoid()
    }

    /// Lets `sum` stand in for `heap`. The quotient stays as it is, so a heap that may occur in the
    /// options of a generator must keep the stand-in that it has.
    pub(super) fn set_stand_in(
        &mut self,
        heap: u64,
        sum: &[Generator],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.generators.set_stand_in(heap, sum, meter)
    }

    /// Makes `heap` a generator, after which the quotient must be completed again. Call this only
    /// while the quotient is complete, as a stopped operation would go on with the wrong
    /// generators.
    pub(super) fn add_generator(&mut self, heap: u64, meter: &mut Meter) -> Result<(), SolveError> {
        if let Some(elements) = self.elements.take() {
            self.earlier_products += elements.products_recorded() as u64;
        }
        let new = self.generators.add(heap, meter)?;
        self.diagrams.cache.forget_from(new);
        Ok(())
    }

    /// An estimate of the ticks spent so far, in all rounds together.
    ///
    /// The cost decides when phase 2 gives up and when the fallback takes over, and so which heaps
    /// become generators. That must not depend on how a user divides the steps into calls. The
    /// meter also counts the work of finding one's place after a stop, so this counts results
    /// instead.
    pub(super) fn cost(&self) -> u64 {
        let products = self.elements.as_ref().map_or(0, |elements| elements.products_recorded());
        let lookups = self.generators.total_moves + self.earlier_products + products as u64;
        lookups * Work::Lookup as u64 + self.diagrams.cost()
    }
}
