//! The three steps of the method, one small piece at a time.

use super::{
    apply::Calculator,
    diagram::{Level, Set},
    generators::Generators,
    monoid::Closure,
    next_heap::Draft,
    quotient::Quotient,
    stand_in::{StandIn, Sums},
};
use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    rules::Rules,
    solver::period::Theorem,
};
use alloc::vec::Vec;
use core::mem;

/// What may be spent on candidates while the sets have cost next to nothing.
const TICKS_TO_START_WITH: u64 = 300_000;

/// All that is needed only while the quotient grows.
#[derive(Clone, Debug, Default)]
pub(super) struct Workshop {
    generators: Generators,
    calculator: Calculator,
    phase: Phase,
    pub(super) draft: Draft,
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
pub(super) type FindStandIn = fn(&mut Workshop, &mut Meter) -> Result<Option<usize>, SolveError>;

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

impl Footprint for Workshop {
    fn bytes(&self) -> usize {
        let closure =
            if let Phase::Multiplying(closure) = &self.phase { closure.bytes() } else { 0 };
        self.generators.bytes() + self.calculator.bytes() + self.draft_bytes() + closure
    }
}

/// Plambeck and Siegel's theorem asks for one more heap than that for nim-values, and is stated for
/// two parts.
pub(super) fn theorem(rules: &Rules) -> Option<Theorem> {
    Theorem::of(rules).map(|theorem| Theorem { parts: 2, margin: theorem.margin + 1 })
}

impl Workshop {
    /// Does the next piece of work. A draft that is given up replaces `finished` if it is longer.
    pub(super) fn advance(
        &mut self,
        rules: &Rules,
        finished: &mut Quotient,
        meter: &mut Meter,
        find: FindStandIn,
    ) -> Result<(), SolveError> {
        if let Phase::Checking = self.phase {
            return self.check_heap(rules, finished, meter, find);
        }
        let spent = meter.spent();
        let result = self.calculate(meter);
        self.spent_on_sets += meter.spent() - spent;
        result
    }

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
        finished: &mut Quotient,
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
            finished.keep_longer(&mut self.draft.partial);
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

    /// The stand-in that `heap` has had, if it still holds, or the empty sum if the heap has no
    /// move.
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
    pub(super) fn find_stand_in(&mut self, meter: &mut Meter) -> Result<Option<usize>, SolveError> {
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
