//! The quotient of the reduced game, whose only heaps are the generators.
//!
//! Two positions are indistinguishable if the same positions make them bad. So the set of the
//! positions that make a position bad serves as the key of its element. For the empty position that
//! is the set of all bad positions, and putting a generator beside a position shifts its key.

use super::{
    apply::Diagrams,
    diagram::Node,
    generators::Generators,
    monoid::{Generator, Monoid, MonoidBuilder},
};
use crate::{
    budget::{Account, Meter, Work},
    error::SolveError,
    rules::Rules,
};

/// A reduced game with the work on its quotient. The diagrams are kept when a generator is added,
/// as the new sets are mostly made of old ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Calculation {
    generators: Generators,
    diagrams: Diagrams,
    /// It is `None` until the set of all bad positions is known.
    elements: Option<Account<MonoidBuilder<Node>>>,
    /// The products that were recorded for earlier lists of generators.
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
                let start = |meter: &mut _| MonoidBuilder::new(generators.sizes(), bad, meter);
                elements.insert(Account::open(meter, start)?)
            }
        };
        diagrams.run(generators, meter, |apply| {
            while let Some((key, generator)) = elements.next_product() {
                let product = apply.shift(key, generator)?;
                // An element is bad if the empty position is among those that make it bad.
                let is_bad = |key| apply.diagrams.nodes.contains_empty_position(key);
                elements.with(apply.meter, |it, meter| it.record(product, is_bad, meter))?;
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

    /// Makes `heap` a generator, after which the quotient must be completed again. It must be
    /// complete now.
    pub(super) fn add_generator(&mut self, heap: u64, meter: &mut Meter) -> Result<(), SolveError> {
        if let Some(elements) = self.elements.take() {
            self.earlier_products += elements.close(meter).products_recorded() as u64;
        }
        let new = self.generators.add(heap, meter)?;
        self.diagrams.cache.forget_from(new, meter);
        Ok(())
    }

    /// Roughly the ticks spent so far, for all the lists of generators together.
    ///
    /// The choice of generators depends on this, and the numbers of the elements depend on that. So
    /// it counts results, and does not ask the meter, which also counts the work of finding one's
    /// place after a stop. Users then get the same numbers however their steps are divided into
    /// calls.
    pub(super) fn cost(&self) -> u64 {
        let products = self.elements.as_ref().map_or(0, |elements| elements.products_recorded());
        let lookups = self.generators.total_moves + self.earlier_products + products as u64;
        lookups * Work::Lookup as u64 + self.diagrams.cost()
    }
}
