//! Raising the bound of the quotient: the three steps of the method, one small piece at a time.
//!
//! What it does depends on the rules alone, and not on the questions or on where it was stopped.

use super::{
    calculator::Calculator,
    draft::Draft,
    generators::Generators,
    monoid::Closure,
    partial::Partial,
    sets::{Level, Set},
    stand_ins::{StandIn, Sums},
};
use crate::{
    error::SolveError,
    meter::{Footprint, Meter, Work},
    rules::Rules,
    solver::period::Theorem,
};
use alloc::{boxed::Box, vec::Vec};
use core::mem;

/// Tables number their heaps in 32 bits.
const MAX_HEAPS: u64 = i32::MAX as u64;
/// What may be spent on candidates while the sets have cost next to nothing.
const TICKS_TO_START_WITH: u64 = 300_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Growth {
    /// The longest quotient so far, unless the draft in hand is longer.
    finished: Partial,
    work: Option<Box<Workshop>>,
}

/// All that is needed only while the quotient grows.
#[derive(Clone, Debug, Default)]
struct Workshop {
    generators: Generators,
    calculator: Calculator,
    phase: Phase,
    draft: Draft,
    /// The sums that are in use, as they play in the draft.
    in_use: Vec<StandIn>,
    /// The ticks spent on sets, on candidates for heaps that became generators, and on those for
    /// the next heap.
    spent_on_sets: u64,
    spent_in_vain: u64,
    spent_on_this_heap: u64,
    /// How many candidates have been tried for the next heap.
    tried: usize,
    next_proof: u64,
}

/// Gives the number of a sum that may stand in for the next heap.
type FindStandIn = fn(&mut Workshop, &mut Meter) -> Result<Option<usize>, SolveError>;

#[derive(Clone, Debug, Default)]
enum Phase {
    #[default]
    NewGenerators,
    /// Finding the bad positions, given the set in which the game is over.
    Solving(Set),
    /// A position's element is known by the set of the positions that make it bad.
    Multiplying(Closure<Set>),
    Checking,
}

impl Footprint for Growth {
    fn bytes(&self) -> usize {
        let work = self.work.as_ref().map_or(0, |work| {
            let closure =
                if let Phase::Multiplying(closure) = &work.phase { closure.bytes() } else { 0 };
            size_of::<Workshop>()
                + work.generators.bytes()
                + work.calculator.bytes()
                + work.draft_bytes()
                + closure
        });
        self.finished.bytes() + work
    }
}

impl Growth {
    #[inline]
    pub(super) fn quotient(&self) -> &Partial {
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
            let spent = meter.spent();
            let result = match work.phase {
                Phase::Checking => work.check_heap(rules, &mut self.finished, meter, find),
                _ => {
                    let result = work.calculate(meter);
                    work.spent_on_sets += meter.spent() - spent;
                    result
                }
            };
            if work.draft.partial.period.is_some()
                || matches!(result, Err(SolveError::OutOfMemory { .. }))
            {
                self.stop(meter);
            }
            result?;
        }
        Ok(())
    }

    /// Frees all but the quotient. To grow again, it starts over.
    pub(super) fn stop(&mut self, meter: &mut Meter) {
        let before = self.bytes();
        if let Some(mut work) = self.work.take() {
            keep_longer(&mut self.finished, &mut work.draft.partial);
        }
        meter.release(before - self.bytes());
    }
}

fn keep_longer(finished: &mut Partial, draft: &mut Partial) {
    if draft.heaps() > finished.heaps() {
        mem::swap(finished, draft);
    }
}

/// Plambeck and Siegel's theorem asks for one more heap than that for nim-values, and is stated for
/// two parts.
fn theorem(rules: &Rules) -> Option<Theorem> {
    Theorem::of(rules).map(|theorem| Theorem { parts: 2, margin: theorem.margin + 1 })
}

impl Workshop {
    fn draft_bytes(&self) -> usize {
        self.draft.bytes()
            + self.in_use.bytes()
            + self.in_use.iter().map(StandIn::bytes).sum::<usize>()
    }

    /// Step 1: the quotient of the game that has only the generators.
    fn calculate(&mut self, meter: &mut Meter) -> Result<(), SolveError> {
        let (calculator, Generators { sizes, options, .. }) =
            (&mut self.calculator, &self.generators);
        if let Phase::Multiplying(closure) = &mut self.phase {
            closure.complete(meter, |set, generator, meter| {
                calculator.shift(set, generator as Level + 1, meter)
            })?;
        }
        self.phase = match self.phase {
            Phase::NewGenerators => Phase::Solving(calculator.game_over(sizes.len(), meter)?),
            Phase::Solving(game_over) => {
                let bad = calculator.bad_positions(game_over, options, meter)?;
                Phase::Multiplying(Closure::new(sizes.clone(), bad, meter)?)
            }
            _ => {
                if let Phase::Multiplying(closure) = mem::take(&mut self.phase) {
                    let monoid =
                        closure.finish(|set| calculator.holds_empty_position(set), meter)?;
                    let candidates = Sums::new(&monoid, options, meter)?;
                    self.draft = Draft::new(monoid, candidates, meter)?;
                }
                Phase::Checking
            }
        };
        Ok(())
    }

    /// Steps 2 and 3: gives the next heap a stand-in, or makes it a generator.
    fn check_heap(
        &mut self,
        rules: &Rules,
        finished: &mut Partial,
        meter: &mut Meter,
        find: FindStandIn,
    ) -> Result<(), SolveError> {
        let heap = self.draft.partial.elements.len();
        let sum = match self.tried {
            0 => self.known_stand_in(rules, heap, meter)?,
            _ => None,
        };
        // A smaller heap stands in the options of a generator, so its stand-in must not change.
        let may_change = heap as u64 > self.generators.largest();
        let sum = if sum.is_none() && may_change { find(self, meter)? } else { sum };
        self.tried = 0;
        let Some(sum) = sum else {
            let level = self.generators.add(rules, heap, meter)?;
            self.calculator.forget_from(level, meter);
            keep_longer(finished, &mut self.draft.partial);
            meter.release(self.draft_bytes());
            (self.phase, self.draft, self.in_use, self.next_proof) = Default::default();
            self.spent_in_vain += mem::take(&mut self.spent_on_this_heap);
            return Ok(());
        };
        self.describe_sums(meter)?;
        self.generators.assign(heap, sum, meter)?;
        self.draft.push(self.in_use[sum].element, meter)?;

        let partial = &mut self.draft.partial;
        if partial.heaps() >= self.next_proof && heap as u64 >= self.generators.largest() {
            self.next_proof = partial.heaps() + partial.heaps() / 16;
            meter.spend(Work::Access, heap);
            partial.period = theorem(rules).and_then(|theorem| theorem.prove(&partial.elements));
        }
        Ok(())
    }

    /// The stand-in that `heap` has had, if it still holds, or the empty sum if the heap has no move.
    fn known_stand_in(
        &mut self,
        rules: &Rules,
        heap: usize,
        meter: &mut Meter,
    ) -> Result<Option<usize>, SolveError> {
        self.draft.find_options(rules, meter)?;
        if !rules.has_move(heap as u64) {
            return self.generators.number_of(&[], meter).map(Some);
        }
        let Some(&sum) = self.generators.stand_ins.get(heap) else { return Ok(None) };
        self.describe_sums(meter)?;
        let holds = self.generators.sizes.contains(&(heap as u64))
            || self.draft.accepts(&self.in_use[sum as usize], meter)?;
        Ok(holds.then_some(sum as usize))
    }

    /// Tries the sums that are in use, and then new ones. Where the quotient grows at nearly every
    /// heap that is in vain, so it may waste only a share of what the sets have cost. It is always
    /// right to give up, as any heap can be a generator.
    fn find_stand_in(&mut self, meter: &mut Meter) -> Result<Option<usize>, SolveError> {
        if self.tried == 0 {
            self.describe_sums(meter)?;
            for (number, sum) in self.in_use.iter().enumerate() {
                if self.draft.accepts(sum, meter)? {
                    return Ok(Some(number));
                }
            }
            if !self.draft.may_accept_a_sum(meter)? {
                return Ok(None);
            }
        }
        loop {
            while self.tried < self.draft.candidates.sums.len() {
                let sum = mem::take(&mut self.draft.candidates.sums[self.tried]);
                let found = self
                    .draft
                    .accepts(&sum, meter)?
                    .then(|| self.generators.number_of(&sum.generators, meter));
                self.draft.candidates.sums[self.tried] = sum;
                self.tried += 1;
                if found.is_some() {
                    self.spent_on_this_heap = 0;
                    return found.transpose();
                }
            }
            meter.check()?;
            let spent = meter.spent();
            let may_go_on = self.spent_in_vain + self.spent_on_this_heap
                <= self.spent_on_sets / 4 + TICKS_TO_START_WITH;
            if !may_go_on || !self.draft.candidates.extend(&self.draft.partial.monoid, meter)? {
                return Ok(None);
            }
            self.spent_on_this_heap += meter.spent() - spent;
        }
    }

    fn describe_sums(&mut self, meter: &mut Meter) -> Result<(), SolveError> {
        for sum in &self.generators.sums[self.in_use.len()..] {
            let sum =
                StandIn::of(sum, &self.draft.partial.monoid, &self.draft.candidates.options, meter);
            meter.hold(sum.bytes())?;
            meter.push(&mut self.in_use, sum)?;
        }
        Ok(())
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

    /// A few of these quotients are enormous, so this takes the bound that it can get.
    fn grown(rules: &Rules, heap: u64, find: FindStandIn) -> Growth {
        let (mut growth, limits) = (Growth::default(), Limits::default().with_steps(300_000));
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
        fn stand_ins_give_the_quotient_of_all_heaps(rules in any_rules(), positions in vec(vec(0..=24_u64, 1..=9), 40)) {
            let twin = grown(&rules, 24, NO_STAND_INS);
            let twin = twin.quotient();
            let fast = grown(&rules, twin.heaps() - 1, Workshop::find_stand_in);
            let fast = fast.quotient();
            prop_assume!(fast.covers(twin.heaps() - 1));
            prop_assert_eq!(fast.order(), twin.order());
            let covered = |heaps: Vec<u64>| Position::new(heaps.into_iter().filter(|&size| size < twin.heaps()));
            let positions: Vec<Position> = positions.into_iter().map(covered).collect();
            for (at, other) in positions.iter().zip(positions.iter().skip(1)) {
                let are_alike = |quotient: &Partial| quotient.element(at.heaps()) == quotient.element(other.heaps());
                prop_assert_eq!((fast.is_bad(at), are_alike(fast)), (twin.is_bad(at), are_alike(twin)), "{}", at);
            }
        }

        #[test]
        fn the_quotient_equals_plain_search(rules in any_rules(), positions in vec(vec(0..=9_u64, 1..=5), 8)) {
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
            let (rules, mut growth) = (Rules::octal(code).unwrap(), Growth::default());
            let mut meter = Meter::new(Limits::default(), 0, 0);
            growth.cover(&rules, 28, &mut meter).unwrap();
            let room = meter.memory_limit() - growth.bytes();
            assert!(meter.fits(room).is_ok() && meter.fits(room + 1).is_err(), "{code}");
        }
    }
}
