//! Falling back on the plain algorithm when a stale stand-in keeps a calculation from ending.
//!
//! The options of a new generator contain stand-ins that were checked in the old quotient. They can
//! be checked in the new one only after it has been calculated. If one of them no longer holds, the
//! reduced game is not the real game, and its quotient may be infinite though the real one is
//! small. That happens in 0.7146 at heap 13, where the real quotient has 18 elements.
//!
//! Nothing tells such a calculation from one that is merely long. So once it has cost far more than
//! those before it, it takes turns with the plain algorithm, which trusts no stand-in. Wherever the
//! plain algorithm is quick, there is then an answer in a small multiple of its time.

use super::{calculation::Calculation, generators::Generators, monoid::Generator};
use crate::{
    budget::{Account, Meter},
    error::SolveError,
    rules::Rules,
};

/// A calculation works alone for as many ticks as all earlier ones have cost together, and for so
/// many more, which take about a millisecond. They spare the small games of the `questions`
/// benchmark a fallback that they do not need, and are wasted once for each stale stand-in.
const HEAD_START: u64 = 3_000_000;

/// After its head start, a calculation gets so many ticks for each one of the fallback. At 2, the
/// game 0.7146 takes a fifth of the steps. But a calculation that is merely long would then lose a
/// third of its steps and memory to the fallback, and it is those that set the reach.
const TICKS_PER_FALLBACK_TICK: u64 = 16;

/// The ticks of one turn. Finding its place again costs a calculation some thousands.
const TURN: u64 = 500_000;

/// A calculation that trusts its stand-ins, with one that may replace it.
#[derive(Clone, Debug, Default)]
pub(super) struct WithFallback {
    pub(super) main: Account<Calculation>,
    /// The plain algorithm for the heaps up to the largest generator, once it has had a turn.
    fallback: Option<Account<Calculation>>,
    /// The cost of `main` when it was last complete.
    earlier_cost: u64,
}

impl WithFallback {
    /// Works until `main` is complete, which may be because the fallback has replaced it.
    ///
    /// Each of the two has a clock that follows its cost. The one whose clock is behind works next,
    /// and wins if it is complete already. So the winner is the one that is complete at the earlier
    /// time on its clock, wherever the turns happen to end.
    pub(super) fn complete(&mut self, rules: &Rules, meter: &mut Meter) -> Result<(), SolveError> {
        loop {
            meter.check()?;
            let main_clock = self.main.cost() - self.earlier_cost;
            let fallback_cost = self.fallback.as_ref().map_or(0, |fallback| fallback.cost());
            let fallback_clock =
                HEAD_START + self.earlier_cost + TICKS_PER_FALLBACK_TICK * fallback_cost;
            match &mut self.fallback {
                _ if main_clock <= fallback_clock && self.main.is_complete() => break,
                _ if main_clock <= fallback_clock => take_turn(&mut self.main, rules, meter)?,
                Some(fallback) if fallback.is_complete() => {
                    core::mem::swap(&mut self.main, fallback);
                    break;
                }
                Some(fallback) => take_turn(fallback, rules, meter)?,
                None => {
                    let largest = self.main.generators().largest();
                    self.fallback = Some(Account::open(meter, |meter| {
                        Generators::every_heap(rules, largest, meter).map(Calculation::new)
                    })?);
                }
            }
        }
        if let Some(loser) = self.fallback.take() {
            loser.close(meter);
        }
        self.earlier_cost = self.main.cost();
        Ok(())
    }

    /// Calls [`Calculation::set_stand_in`] on `main`.
    pub(super) fn set_stand_in(
        &mut self,
        heap: u64,
        sum: &[Generator],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.main.with(meter, |main, meter| main.set_stand_in(heap, sum, meter))
    }

    /// Calls [`Calculation::add_generator`] on `main`.
    pub(super) fn add_generator(&mut self, heap: u64, meter: &mut Meter) -> Result<(), SolveError> {
        self.main.with(meter, |main, meter| main.add_generator(heap, meter))
    }
}

fn take_turn(
    calculation: &mut Account<Calculation>,
    rules: &Rules,
    meter: &mut Meter,
) -> Result<(), SolveError> {
    let outcome = meter.at_most(TURN, |meter| {
        calculation.with(meter, |calculation, meter| calculation.complete(rules, meter))
    });
    match outcome {
        // This may be only the end of the turn. The caller checks whether the call has steps left.
        Err(SolveError::OutOfSteps { .. }) => Ok(()),
        outcome => outcome,
    }
}
