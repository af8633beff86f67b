//! Raising the bound of the quotient, for as long as there is memory for it.
//!
//! What it does depends on the rules alone, and not on the questions or on where it was stopped.

use super::{
    calculation::{FindStandIn, Workshop, theorem},
    monoid::Monoid,
    quotient::Quotient,
};
use crate::{
    budget::{Footprint, Meter},
    error::SolveError,
    rules::Rules,
};
use alloc::boxed::Box;

/// Tables number their heaps in 32 bits.
const MAX_HEAPS: u64 = i32::MAX as u64;

#[derive(Clone, Debug)]
pub(super) struct QuotientBuilder {
    /// The longest quotient so far, unless the draft in hand is longer.
    finished: Quotient,
    work: Option<Box<Workshop>>,
}

impl Default for QuotientBuilder {
    fn default() -> Self {
        Self { finished: Quotient::of_no_heaps(Monoid::default()), work: None }
    }
}

impl QuotientBuilder {
    /// The bytes that are booked for the quotient and the work on it.
    pub(super) fn bytes(&self) -> usize {
        self.finished.bytes()
            + self.work.as_ref().map_or(0, |work| size_of::<Workshop>() + work.bytes())
    }

    #[inline]
    pub(super) fn quotient(&self) -> &Quotient {
        let draft = self.work.as_ref().map(|work| &work.draft.partial);
        draft.filter(|draft| draft.heaps() > self.finished.heaps()).unwrap_or(&self.finished)
    }

    pub(super) fn may_ever_cover(rules: &Rules, heap: u64) -> bool {
        heap < MAX_HEAPS || theorem(rules).is_some()
    }

    /// Raises the bound until it covers `heap`. If memory runs out, it keeps only the quotient.
    pub(super) fn cover(
        &mut self,
        rules: &Rules,
        heap: u64,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.cover_with(rules, heap, meter, Workshop::find_stand_in)
    }

    fn cover_with(
        &mut self,
        rules: &Rules,
        heap: u64,
        meter: &mut Meter,
        find: FindStandIn,
    ) -> Result<(), SolveError> {
        while !self.quotient().covers(heap) {
            meter.check()?;
            if self.work.is_none() {
                meter.hold(size_of::<Workshop>())?;
            }
            let work = self.work.get_or_insert_default();
            let result = work.advance(rules, &mut self.finished, meter, find);
            if work.draft.partial.period.is_some()
                || matches!(result, Err(SolveError::OutOfMemory { .. }))
            {
                self.keep_only_the_quotient(meter);
            }
            result?;
        }
        Ok(())
    }

    /// Frees all but the quotient. To grow again, it starts over.
    pub(super) fn keep_only_the_quotient(&mut self, meter: &mut Meter) {
        let before = self.bytes();
        if let Some(mut work) = self.work.take() {
            self.finished.keep_longer(&mut work.draft.partial);
        }
        meter.release(before - self.bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Limits, Memo, Position,
        testing::{octal_rules, seeded},
    };
    use alloc::vec::Vec;
    use proptest::{collection::vec, prelude::*};

    /// A few of these quotients are enormous, so this takes the bound that it can get.
    fn grown(rules: &Rules, heap: u64, find: FindStandIn) -> QuotientBuilder {
        let (mut growth, limits) =
            (QuotientBuilder::default(), Limits::default().with_steps(300_000));
        growth.cover_with(rules, heap, &mut Meter::new(limits, 0, 0), find).ok();
        growth
    }

    /// The simple twin, in which every heap that has a move is a generator.
    const NO_STAND_INS: FindStandIn = |_, _| Ok(None);

    fn any_rules() -> impl Strategy<Value = Rules> {
        prop_oneof![9 => octal_rules(4), 1 => Just(Rules::grundys_game())]
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn stand_ins_give_the_quotient_of_all_heaps(
            rules in any_rules(),
            positions in vec(vec(0..=24_u64, 1..=9), 40),
        ) {
            let twin = grown(&rules, 24, NO_STAND_INS);
            let twin = twin.quotient();
            let fast = grown(&rules, twin.heaps() - 1, Workshop::find_stand_in);
            let fast = fast.quotient();
            prop_assume!(fast.covers(twin.heaps() - 1));
            prop_assert_eq!(fast.order(), twin.order());
            let covered = |heaps: Vec<u64>| {
                Position::new(heaps.into_iter().filter(|&size| size < twin.heaps()))
            };
            let positions: Vec<Position> = positions.into_iter().map(covered).collect();
            for (at, other) in positions.iter().zip(positions.iter().skip(1)) {
                let are_alike = |quotient: &Quotient| {
                    quotient.element_of(at.heaps()) == quotient.element_of(other.heaps())
                };
                prop_assert_eq!(
                    (fast.is_bad(at), are_alike(fast)),
                    (twin.is_bad(at), are_alike(twin)),
                    "{}",
                    at
                );
            }
        }

        #[test]
        fn the_quotient_equals_plain_search(
            rules in any_rules(),
            positions in vec(vec(0..=9_u64, 1..=5), 8),
        ) {
            let growth = grown(&rules, 9, Workshop::find_stand_in);
            let (quotient, mut memo) = (growth.quotient(), Memo::new(rules.misere()));
            prop_assert!(quotient.covers(5));
            for heaps in positions {
                let at = Position::new(heaps.into_iter().filter(|&size| quotient.covers(size)));
                prop_assert_eq!(Ok(quotient.is_bad(&at)), memo.is_bad_position(&at), "{}", at);
            }
        }
    }

    #[test]
    fn the_meter_and_the_footprint_agree() {
        for code in ["0.77", "0.07", "0.[7]", "0.26"] {
            let (rules, mut growth) = (Rules::octal(code).unwrap(), QuotientBuilder::default());
            let mut meter = Meter::new(Limits::default(), 0, 0);
            growth.cover(&rules, 28, &mut meter).unwrap();
            let room = meter.memory_limit() - growth.bytes();
            assert!(meter.fits(room).is_ok() && meter.fits(room + 1).is_err(), "{code}");
        }
    }
}
