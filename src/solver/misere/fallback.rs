//! Falling back on the plain algorithm when a stale stand-in keeps phase 1 from ending.
//!
//! The options of a new generator contain stand-ins that were checked in the old quotient. They can
//! be checked in the new one only after it has been calculated. If one of them is *stale*, meaning
//! that it would fail that check, the reduced game is not the real game. Its quotient may then be
//! infinite though the real one is small. That happens in 0.7146 at heap 13, where the real
//! quotient has 18 elements.
//!
//! Nothing tells such a calculation from one that is merely long. So once the *main* calculation
//! has cost more than all earlier rounds, it takes turns with a *fallback*, in which every heap is
//! a generator and no stand-in is trusted. If the fallback wins, it becomes the main calculation.
//! So a stale stand-in delays a round by only a fixed multiple of what the plain algorithm takes,
//! beyond the head start. The two calculations share the memory, and both end if that runs out.
//!
//! # Which of the two wins
//!
//! The winner decides the generators, so it must not depend on where the turns happen to end. Each
//! calculation therefore has a *clock* that follows its cost. The fallback's clock starts ahead and
//! runs faster, which gives it the smaller share of the work. The winner is the one whose clock
//! shows less when it is complete. To find that out, we always let the one whose clock is behind go
//! on. If it is complete already, it has won, as the other's clock can only rise.

use super::{calculation::Calculation, generators::Generators};
use crate::{budget::Meter, error::SolveError, rules::Rules};

/// The main calculation works alone for as many ticks as all earlier rounds have cost, plus this
/// many. That spares small games a fallback that they do not need, but each stale stand-in wastes
/// these ticks.
const HEAD_START: u64 = 3_000_000;

/// After its head start, the main calculation gets this many ticks for each one of the fallback.
/// With fewer, a stale stand-in is found sooner. But a calculation that is merely long loses more
/// to the fallback, and such calculations decide how large a heap can be covered.
const TICKS_PER_FALLBACK_TICK: u64 = 16;

/// The ticks of one turn. Shorter turns would waste more on resuming, which costs some thousands of
/// ticks each time. Longer ones would let the loser work on for longer.
const TURN: u64 = 500_000;

/// A calculation that trusts its stand-ins, with one that may replace it.
#[derive(Clone, Debug, Default)]
pub(super) struct WithFallback {
    pub(super) main: Calculation,
    /// The plain algorithm for the heaps up to the largest generator, once it has had a turn.
    fallback: Option<Calculation>,
    /// The cost of `main` at the end of the last round's phase 1.
    earlier_cost: u64,
}

impl WithFallback {
    /// Works until `main` is complete, which may be because the fallback has replaced it.
    pub(super) fn complete(&mut self, rules: &Rules, meter: &mut Meter) -> Result<(), SolveError> {
        loop {
            meter.check()?;
            let main_clock = self.main.cost() - self.earlier_cost;
            let fallback_cost = self.fallback.as_ref().map_or(0, |fallback| fallback.cost());
            let fallback_clock =
                HEAD_START + self.earlier_cost + TICKS_PER_FALLBACK_TICK * fallback_cost;
            if main_clock <= fallback_clock {
                if self.main.is_complete() {
                    break;
                }
                take_turn(&mut self.main, rules, meter)?;
                continue;
            }
            match &mut self.fallback {
                Some(fallback) if fallback.is_complete() => {
                    core::mem::swap(&mut self.main, fallback);
                    break;
                }
                Some(fallback) => take_turn(fallback, rules, meter)?,
                None => {
                    let largest = self.main.generators().largest();
                    let generators = Generators::every_heap(rules, largest, meter)?;
                    self.fallback = Some(Calculation::new(generators));
                }
            }
        }
        (self.fallback, self.earlier_cost) = (None, self.main.cost());
        Ok(())
    }
}

/// Lets `calculation` work for one turn, whether or not that completes it.
fn take_turn(
    calculation: &mut Calculation,
    rules: &Rules,
    meter: &mut Meter,
) -> Result<(), SolveError> {
    match meter.at_most(TURN, |meter| calculation.complete(rules, meter)) {
        // This may be only the end of the turn. The caller checks whether the call has steps left.
        Err(SolveError::OutOfSteps { .. }) => Ok(()),
        outcome => outcome,
    }
}
