//! Extending a quotient to one heap after another, in the rounds that the [module](super)
//! describes.
//!
//! Users see the numbers of the elements, and those depend on which heaps became generators. So
//! every choice here depends on the rules alone, and never on which questions were asked or on
//! where the work was stopped.

use super::{
    fallback::WithFallback,
    monoid::Generator,
    quotient::{NO_HEAPS, Quotient},
    stand_in::StandInSearch,
};
use crate::{
    budget::{Boxed, Meter, Work},
    error::SolveError,
    rules::Rules,
    solver::period::Theorem,
};

/// The most heaps that can be given an element one by one, as tables are indexed in 32 bits.
const MAX_HEAPS: u64 = i32::MAX as u64;

/// In games such as 0.07 nearly every heap needs a new generator, so looking for a stand-in is
/// wasted work. All failed searches together may therefore cost only what phase 1 has cost, divided
/// by this number. Giving up is sound, as it only adds a generator, but a needless generator makes
/// every later round dearer.
const FAILED_SEARCH_DIVISOR: u64 = 4;

/// Failed searches may cost this many ticks on top of their share, because in the first rounds
/// phase 1 costs next to nothing.
const TICKS_FOR_FIRST_SEARCHES: u64 = 300_000;

/// An attempt to prove a period reads all heaps. So the next attempt waits until their number has
/// grown by itself divided by this. The attempts then cost a constant for each heap, and a proof
/// comes at most that fraction late.
const PROOF_INTERVAL_DIVISOR: u64 = 16;

/// A quotient, with the work that extends it.
///
/// The parts are boxed because every paused question holds a builder, and few use it.
#[derive(Clone, Debug, Default)]
pub(super) struct QuotientBuilder {
    /// Of the quotients that earlier rounds ended with, the one that covers the most heaps. It
    /// answers questions while the present round checks those heaps again.
    longest: Option<Boxed<Quotient>>,
    /// The reduced game and phase 1, which are kept from round to round. It is `None` before the
    /// work starts, and after the work has been dropped.
    calculation: Option<Boxed<WithFallback>>,
    /// Phase 2 of the present round. It is `None` while phase 1 is under way.
    draft: Option<Draft>,
    /// The ticks spent on looking for stand-ins for heaps that then became generators.
    spent_in_vain: u64,
}

/// The quotient of one round, while phase 2 gives the heaps their elements from 0 up.
#[derive(Clone, Debug)]
struct Draft {
    quotient: Boxed<Quotient>,
    search: Boxed<StandInSearch>,
    /// The number of heaps at which to attempt the proof of a period next.
    next_proof: u64,
}

impl QuotientBuilder {
    /// The quotient that covers the most heaps so far.
    ///
    /// A draft's monoid is the quotient of the heaps that it covers only once those include all its
    /// generators. That is so when it takes over here: the largest generator is a heap at which an
    /// earlier round ended, and the draft has got further than all of those rounds.
    #[inline]
    pub(super) fn quotient(&self) -> &Quotient {
        let longest = self.longest.as_ref().map_or(NO_HEAPS, |longest| longest);
        match &self.draft {
            Some(draft) if draft.quotient.heap_count() > longest.heap_count() => &draft.quotient,
            _ => longest,
        }
    }

    /// False if no limits would let `heap` be covered: it is too large to be reached one heap at a
    /// time, and no period can be proven for these rules.
    pub(super) fn may_ever_cover(rules: &Rules, heap: u64) -> bool {
        heap < MAX_HEAPS || periodicity_theorem(rules).is_some()
    }

    /// Extends the quotient until it covers `heap`. If memory runs out, it keeps only the quotient.
    pub(super) fn cover(
        &mut self,
        rules: &Rules,
        heap: u64,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        while !self.quotient().covers(heap) {
            meter.check()?;
            let outcome = self.advance(rules, meter);
            let is_proven_for_all_heaps = self.quotient().period.is_some();
            if is_proven_for_all_heaps || matches!(outcome, Err(SolveError::OutOfMemory { .. })) {
                self.keep_only_the_quotient();
            }
            outcome?;
        }
        Ok(())
    }

    /// Frees all but the quotient. If that is to be extended later, the work starts over.
    fn keep_only_the_quotient(&mut self) {
        self.end_draft();
        (self.calculation, self.spent_in_vain) = (None, 0);
    }

    /// Does phase 1 if the round has just begun, and otherwise deals with one more heap.
    fn advance(&mut self, rules: &Rules, meter: &mut Meter) -> Result<(), SolveError> {
        let calculation = Boxed::or_default(&mut self.calculation, meter)?;

        // Phase 1: calculate the quotient of the reduced game.
        let Some(draft) = &mut self.draft else {
            calculation.complete(rules, meter)?;
            self.draft = Some(Draft::new(calculation, meter)?);
            return Ok(());
        };

        // Phase 2: find a stand-in for the next heap.
        let (heap, generators) = (draft.quotient.heap_count(), calculation.main.generators());
        let may_waste = calculation.main.cost() / FAILED_SEARCH_DIVISOR + TICKS_FOR_FIRST_SEARCHES;
        let allowance = may_waste.saturating_sub(self.spent_in_vain);
        let stand_in = draft.search.find(rules, generators, &draft.quotient, allowance, meter)?;
        if let Some(sum) = stand_in {
            let has_passed_all_generators = heap >= generators.largest();
            calculation.main.set_stand_in(heap, &sum, meter)?;
            draft.push_heap(&sum, meter)?;
            // Until then the monoid rests on stand-ins that this round has not checked.
            if has_passed_all_generators {
                draft.look_for_period(rules, meter);
            }
            return Ok(());
        }

        // Phase 3: there is none, so the heap becomes a generator.
        self.spent_in_vain += draft.search.spent_in_vain();
        calculation.main.add_generator(heap, meter)?;
        self.end_draft();
        Ok(())
    }

    /// Drops the draft, but keeps its quotient if that covers more heaps than any before it.
    fn end_draft(&mut self) {
        let Some(Draft { quotient, .. }) = self.draft.take() else { return };
        if quotient.heap_count() > self.quotient().heap_count() {
            self.longest = Some(quotient);
        }
    }
}

impl Draft {
    /// A draft with no heaps yet, in the monoid of a calculation that is complete.
    fn new(calculation: &WithFallback, meter: &mut Meter) -> Result<Self, SolveError> {
        let calculation = &calculation.main;
        let quotient = Quotient::of_no_heaps(calculation.monoid().copy(meter)?, meter)?;
        let search = StandInSearch::new(calculation.generators(), quotient.monoid(), meter)?;
        Ok(Self {
            quotient: Boxed::new(quotient, meter)?,
            search: Boxed::new(search, meter)?,
            next_proof: 0,
        })
    }

    /// Gives the next heap the element of its stand-in.
    fn push_heap(&mut self, stand_in: &[Generator], meter: &mut Meter) -> Result<(), SolveError> {
        let element = self.quotient.monoid().product_of(stand_in.iter().copied());
        self.quotient.push_heap(element, meter)
    }

    /// Extends the quotient to all heaps if an attempt is due, and a period can be proven.
    fn look_for_period(&mut self, rules: &Rules, meter: &mut Meter) {
        let heaps = self.quotient.heap_count();
        if let Some(theorem) = periodicity_theorem(rules).filter(|_| heaps >= self.next_proof) {
            self.next_proof = heaps + heaps / PROOF_INTERVAL_DIVISOR;
            meter.spend(Work::Access, heaps as usize);
            self.quotient.prove_period(theorem);
        }
    }
}

/// Plambeck and Siegel's periodicity theorem, if it holds for these rules. It has the form of the
/// [`Theorem`] for nim-values, but always allows for moves that leave two parts, and asks for one
/// more heap. So a period `p` from heap `s` is proven by the first `2 · (s + p) + t + 1` heaps,
/// where `t` is the largest take, and `s` counts as at least 1. The one more heap is passed off as
/// a take.
fn periodicity_theorem(rules: &Rules) -> Option<Theorem> {
    Theorem::of(rules).map(|theorem| Theorem { parts: 2, largest_take: theorem.largest_take + 1 })
}

#[cfg(test)]
mod tests {
    use super::{
        super::{calculation::Calculation, generators::Generators, monoid::Monoid},
        *,
    };
    use crate::{
        Limits, Memo, Position,
        testing::{octal_rules, seeded},
    };
    use alloc::{format, vec::Vec};
    use proptest::{collection::vec, prelude::*};

    /// The plain algorithm counts as quick if it needs no more steps than this.
    const QUICK: u64 = 100_000;
    /// The builder must then answer within so many times as many.
    const SLACK: u64 = 40;

    fn meter(steps: u64) -> Meter {
        Meter::new(Limits::default().with_steps(steps))
    }

    /// The simple twin, in which every heap that has a move is a generator. Returns the largest
    /// heap up to `up_to` for which it is quick, and the monoid of the heaps up to that one.
    fn plain_quotient(rules: &Rules, up_to: u64) -> (u64, Monoid) {
        let (mut meter, mut quick) = (meter(QUICK), (0, Monoid::TRIVIAL));
        let mut plain = Calculation::new(Generators::every_heap(rules, 0, &mut meter).unwrap());
        for heap in 1..=up_to {
            if rules.has_move(heap) {
                plain.add_generator(heap, &mut meter).unwrap();
            } else {
                plain.set_stand_in(heap, &[], &mut meter).unwrap();
            }
            if plain.complete(rules, &mut meter).is_err() {
                break;
            }
            quick = (heap, plain.monoid().clone());
        }
        quick
    }

    /// Checks that the builder answers wherever its twin is quick, and with the same quotient.
    fn assert_equals_plain_quotient(rules: &Rules, up_to: u64) {
        let (up_to, plain) = plain_quotient(rules, up_to);
        let mut builder = QuotientBuilder::default();
        let outcome = builder.cover(rules, up_to, &mut meter(SLACK * QUICK));
        assert_eq!(outcome, Ok(()), "{rules} up to {up_to}");
        let (quotient, fast) = (builder.quotient(), builder.quotient().monoid());

        // Sending each heap to its own element must give an isomorphism that keeps what is bad.
        let heaps = Vec::from_iter((1..=up_to).filter(|&heap| rules.has_move(heap)));
        let images = Vec::from_iter((0..plain.order() as u32).map(|element| {
            quotient
                .element_of(&Vec::from_iter(plain.factors(element).map(|it| plain.coins_in(it))))
        }));
        for (element, &image) in (0..).zip(&images) {
            assert_eq!(fast.is_bad(image), plain.is_bad(element), "{rules}");
            for (generator, &heap) in (0..).zip(&heaps) {
                let product = images[plain.times_generator(element, generator) as usize];
                assert_eq!(fast.times(image, quotient.element_of(&[heap])), product, "{rules}");
            }
        }
        assert_eq!(fast.order(), plain.order(), "{rules} up to {up_to}");
    }

    fn any_rules() -> impl Strategy<Value = Rules> {
        prop_oneof![19 => octal_rules(4), 1 => Just(Rules::grundys_game())]
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn stand_ins_give_the_quotient_of_the_plain_algorithm(rules in any_rules()) {
            assert_equals_plain_quotient(&rules, 30);
        }

        #[test]
        fn the_quotient_equals_plain_search(
            rules in any_rules(),
            positions in vec(vec(0..=9_u64, 1..=5), 8),
        ) {
            // A few of these quotients are enormous, so this takes the heaps that it can get.
            let mut builder = QuotientBuilder::default();
            builder.cover(&rules, 9, &mut meter(300_000)).ok();
            let (quotient, mut memo) = (builder.quotient(), Memo::new(rules.misere()));
            prop_assert!(quotient.covers(5));
            for heaps in positions {
                let at = Position::new(heaps.into_iter().filter(|&size| quotient.covers(size)));
                prop_assert_eq!(Ok(quotient.is_bad(&at)), memo.is_bad_position(&at), "{}", at);
            }
        }
    }

    #[test]
    #[ignore = "slow: run with --release"]
    fn every_code_of_four_digits_has_the_quotient_of_the_plain_algorithm() {
        for (whole, digits) in [0, 4].into_iter().flat_map(|it| (1..0o10000).map(move |n| (it, n)))
        {
            let rules = Rules::octal(&format!("{whole}.{digits:04o}")).unwrap();
            assert_equals_plain_quotient(&rules, 30);
        }
    }

    /// A call may overrun its steps by one piece of work. The largest piece in this game is to list
    /// the moves of one generator.
    #[test]
    fn a_call_ends_soon_after_its_steps() {
        let (rules, mut builder) = (Rules::octal("0.[7]").unwrap(), QuotientBuilder::default());
        let moves = rules.distinct_options(256).count() as u64;
        while !builder.quotient().covers(260) {
            let mut meter = meter(1_000);
            builder.cover(&rules, 260, &mut meter).ok();
            assert!(meter.spent() < moves * Work::Insert as u64, "{} ticks", meter.spent());
        }
    }

    #[test]
    #[ignore = "slow: run with --release"]
    fn all_memory_is_given_back() {
        for code in ["0.77", "0.07", "0.[7]", "0.26", "0.7146"] {
            for memory in (1..=60).map(|factor| 100 * factor * factor * factor) {
                let (rules, mut builder) =
                    (Rules::octal(code).unwrap(), QuotientBuilder::default());
                let mut meter = Meter::new(Limits::default().with_memory(memory));
                let outcome = builder.cover(&rules, 24, &mut meter);
                drop(builder);
                assert_eq!(meter.fits(memory), Ok(()), "{code}");
                if outcome.is_ok() {
                    break;
                }
            }
        }
    }
}
