//! The quotient of a subtraction game, which follows from its nim-values.
//!
//! Such a game is *tame*: each heap plays like the Nim heap of its value. So an element is a xor of
//! values together with whether any is above 1, and the first heaps of the values 1, 2, 4 and so on
//! generate them all.

use super::{
    monoid::{Closure, Element, IDENTITY},
    quotient::Quotient,
};
use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    solver::grundy::Sequence,
};
use alloc::vec::Vec;

/// A quotient in the making.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Tame {
    closure: Option<Closure<(u64, bool)>>,
}

impl Footprint for Tame {
    fn bytes(&self) -> usize {
        self.closure.as_ref().map_or(0, Closure::bytes)
    }
}

impl Tame {
    /// The quotient of the heaps up to `up_to`, which `sequence` must cover.
    pub(in crate::solver) fn quotient(
        &mut self,
        sequence: &Sequence,
        up_to: u64,
        meter: &mut Meter,
    ) -> Result<Quotient, SolveError> {
        let (stretch, period) = sequence.shape(up_to);
        let last =
            period.map_or(up_to, |period| up_to.min(period.start + period.length - 1)) / stretch;
        if last >= i32::MAX as u64 {
            return Err(SolveError::HeapOutOfReach { heap: up_to });
        }
        meter.fits((last as usize).saturating_mul(size_of::<Element>()))?;
        let heaps = (0..=last).map(|place| place * stretch);
        let mut closure = match self.closure.take() {
            Some(closure) => closure,
            None => {
                let mut generators = Vec::new();
                for heap in heaps.clone() {
                    if sequence.value(heap) == 1 << generators.len() {
                        generators.push(heap);
                    }
                }
                Closure::new(generators, (0, false), meter)?
            }
        };
        let times = |(xor, has_large): (u64, bool), generator: usize, meter: &mut Meter| {
            // Nothing else is done between two look-ups, so each waits for memory.
            meter.spend(Work::Lookup, 2);
            Ok((xor ^ 1 << generator, has_large || generator > 0))
        };
        if let Err(error) = closure.complete(meter, times) {
            self.closure = Some(closure);
            return Err(error);
        }
        let monoid = closure.finish(|(xor, has_large)| xor == u64::from(!has_large), meter)?;
        let element = |value: u64| {
            monoid.times_all(
                IDENTITY,
                (0..monoid.generators.len()).filter(|bit| value >> bit & 1 == 1),
            )
        };
        let mut elements = Vec::new();
        meter.grow_to(&mut elements, last as usize + 1)?;
        elements.extend(heaps.map(|heap| element(sequence.value(heap))));
        Ok(Quotient::new(monoid, elements, stretch, period, up_to))
    }
}
