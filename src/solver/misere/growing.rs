//! Raising the bound of the quotient, for as long as that can go on.

use super::{calculator::Calculator, quotient::Quotient};
use crate::{error::SolveError, limits::Budget, rules::Rules};

/// The calculator recurses as deep as the bound, and this fits a small stack in a debug build.
const MAX_BOUND: usize = 600;

#[derive(Clone, Debug, Default)]
pub(super) struct GrowingQuotient {
    quotient: Quotient,
    /// Kept for as long as the quotient may yet grow.
    calculator: Option<Calculator>,
    /// The memory within which the calculator failed, so that it is not tried again in vain.
    too_little_memory: Option<usize>,
}

impl GrowingQuotient {
    pub(super) fn quotient(&self) -> &Quotient {
        &self.quotient
    }

    pub(super) fn bytes(&self) -> usize {
        self.quotient.bytes() + self.calculator.as_ref().map_or(0, Calculator::bytes)
    }

    pub(super) fn may_ever_cover(rules: &Rules, heap: u64) -> bool {
        let bound = MAX_BOUND as u64;
        heap <= bound
            || Quotient::theorem(rules).is_some_and(|theorem| theorem.shortest_table() <= bound)
    }

    pub(super) fn is_full_grown(&self) -> bool {
        self.quotient.covers(u64::MAX) || self.quotient.bound() == MAX_BOUND
    }

    /// Whether growing has not yet failed with this much memory.
    pub(super) fn fits(&self, memory: usize) -> bool {
        self.too_little_memory < Some(memory)
    }

    /// Raises the bound until it covers `heap`, or as far as the budget goes.
    pub(super) fn grow(&mut self, rules: &Rules, heap: u64, budget: &mut Budget) {
        let memory = budget.memory();
        while !self.quotient.covers(heap) && !self.is_full_grown() {
            let calculator = self.calculator.get_or_insert_with(Calculator::new);
            let bound = self.quotient.bound() + 1;
            let next =
                budget.share(u64::MAX, memory.saturating_sub(self.quotient.bytes()), |share| {
                    share.insist_on_progress();
                    Quotient::new(rules, bound, calculator, share)
                });
            match next {
                Ok(quotient) => self.quotient = quotient,
                Err(SolveError::OutOfSteps { .. }) => return,
                Err(_) => {
                    (self.calculator, self.too_little_memory) = (None, Some(memory));
                    return;
                }
            }
        }
        if self.is_full_grown() {
            self.calculator = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Limits, Memo, Position,
        testing::{octal_rules, seeded},
    };
    use proptest::{collection::vec, prelude::*};

    fn quotient(rules: &Rules, heap: u64) -> Quotient {
        let mut growing = GrowingQuotient::default();
        growing.grow(rules, heap, &mut Budget::new(Limits::default()));
        assert!(growing.quotient.covers(heap));
        growing.quotient
    }

    /// The expected values are from an independent implementation.
    #[test]
    fn sizes_and_periods_of_known_quotients() {
        for (code, elements, period) in [
            ("0.75", (8, 2), (2, 8)),
            ("0.34", (12, 3), (8, 7)),
            ("0.123", (20, 5), (5, 5)),
            ("0.53", (16, 3), (9, 21)),
            ("0.15", (42, 12), (10, 66)),
            ("0.77", (40, 9), (12, 71)),
        ] {
            let quotient = quotient(&Rules::octal(code).unwrap(), u64::MAX);
            assert_eq!(quotient.elements_and_bad_ones(), elements, "{code}");
            assert_eq!(
                quotient.period().map(|found| (found.length, found.start)),
                Some(period),
                "{code}"
            );
            assert!(code != "0.77" || quotient.bound() == 168);
        }
        let partial = quotient(&Rules::octal("0.07").unwrap(), 33);
        assert_eq!((partial.elements_and_bad_ones(), partial.period()), ((638, 109), None));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_quotient_equals_plain_search(
            rules in prop_oneof![9 => octal_rules(4), 1 => Just(Rules::grundys_game())],
            positions in vec(vec(0..=9_u64, 1..=5), 8),
        ) {
            // A few of these quotients are enormous, so this takes the bound that it can get.
            let mut growing = GrowingQuotient::default();
            growing.grow(&rules, 9, &mut Budget::new(Limits::default().with_steps(200_000)));
            let (quotient, mut memo) = (growing.quotient, Memo::new(rules.misere()));
            prop_assert!(quotient.covers(5));
            for heaps in positions {
                let at = Position::new(heaps.into_iter().filter(|&size| quotient.covers(size)));
                prop_assert_eq!(Ok(quotient.is_bad(&at)), memo.is_bad_position(&at), "{}", at);
            }
        }
    }
}
