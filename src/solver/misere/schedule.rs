//! Deciding a position by letting the quotient and two searches take turns.

use super::{
    Quotient,
    builder::QuotientBuilder,
    pruned::{PrunedGame, PrunedPosition},
    search::{Search, SearchProgress},
    turns::{Method, Turns},
};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    position::Position,
    rules::Rules,
};

/// The least that a search holds for each move in a line of play.
const BYTES_PER_MOVE: u64 = 64;

/// The ticks, some milliseconds' worth, that a favoured quotient is ahead of the searches. It gets
/// that much further before a search with poor prospects has a turn, as that has a smaller share.
const HEAD_START: u64 = 20_000_000;

/// What is known about one game in misère play.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Misere {
    builder: QuotientBuilder,
    pruned: Search<PrunedPosition>,
    forms: Search<Position>,
}

/// How far one question has got with each method.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Schedule {
    turns: Turns,
    pruned: SearchProgress<PrunedPosition>,
    forms: SearchProgress<Position>,
    /// A quotient cannot be cut back to fewer heaps, as those may tell fewer positions apart. So a
    /// question for a lower bound than is known builds a quotient of its own.
    lower: QuotientBuilder,
}

impl Schedule {
    /// Gives the quotient a head start, since it explains a verdict and a search only states it.
    pub(in crate::solver) fn favour_the_quotient(&mut self) {
        self.turns.hold_back_the_searches(HEAD_START);
    }
}

impl Misere {
    pub(in crate::solver) fn quotient(&self) -> &Quotient {
        self.builder.quotient()
    }

    /// The quotient of exactly the heaps up to `up_to`.
    pub(in crate::solver) fn quotient_up_to(
        &mut self,
        rules: &Rules,
        up_to: u64,
        schedule: &mut Schedule,
        meter: &mut Meter,
    ) -> Result<Quotient, SolveError> {
        if !QuotientBuilder::may_ever_cover(rules, up_to) {
            return Err(SolveError::HeapOutOfReach { heap: up_to });
        }
        if self.quotient().heap_count() <= up_to.saturating_add(1) {
            self.builder.cover(rules, up_to, meter)?;
            self.quotient().copy_up_to(up_to, meter)
        } else {
            schedule.lower.cover(rules, up_to, meter)?;
            schedule.lower.quotient().copy_up_to(up_to, meter)
        }
    }

    /// Lets the methods take turns until one of them decides `at`.
    pub(in crate::solver) fn is_bad(
        &mut self,
        rules: &Rules,
        at: &Position,
        schedule: &mut Schedule,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        let heap = at.largest_heap();
        let verdict = loop {
            if self.quotient().covers(heap) {
                break self.quotient().is_bad(at);
            }
            rule_out_hopeless_searches(rules, heap, &mut schedule.turns, meter)?;
            meter.check()?;
            let next = schedule.turns.next(rules, at, self.quotient().heap_count());
            let method = next.ok_or(meter.out_of_memory())?;

            // A search reads the position anew in each turn, which must not use the turn up.
            let for_reading = Work::Lookup as u64 * at.heaps().len() as u64;
            let (ticks, before) = (schedule.turns.length(method) + for_reading, meter.spent());
            let outcome =
                meter.at_most(ticks, |meter| self.work(method, rules, at, schedule, meter));
            schedule.turns.charge(method, meter.spent() - before);
            match outcome {
                Ok(verdict) => break verdict,
                Err(SolveError::OutOfSteps { .. }) => {}
                // While earlier questions hold memory, the error goes to the solver, which forgets
                // them and asks again. After that, room can be made only by giving up a method.
                Err(SolveError::OutOfMemory { .. }) if !meter.may_start_afresh => {
                    self.make_room(method, schedule);
                }
                Err(error) => return Err(error),
            }
        };
        // The same question may go on to another position, which these goals would only delay.
        // That is an option of this one, and much like it, so the methods keep their turns.
        (schedule.pruned, schedule.forms) = Default::default();
        Ok(verdict)
    }

    /// Works on the verdict of `at` by one `method`, until it is known or the steps are used up.
    fn work(
        &mut self,
        method: Method,
        rules: &Rules,
        at: &Position,
        schedule: &mut Schedule,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        match method {
            Method::Quotient => {
                self.builder.cover(rules, at.largest_heap(), meter)?;
                Ok(self.quotient().is_bad(at))
            }
            // The pruned game shrinks as the quotient grows. The search's tables stay right, as
            // they hold only verdicts, and pruning changes none.
            Method::PrunedSearch => {
                let game = PrunedGame { rules, quotient: self.builder.quotient() };
                let at = game.prune(at.clone());
                self.pruned.is_bad(&game, &at, &mut schedule.pruned, meter)
            }
            // The rules are those of misère play, in which the search turns to forms by itself.
            Method::Forms => self.forms.is_bad(rules, at, &mut schedule.forms, meter),
        }
    }

    /// Gives up the method whose memory has run out. The others go on, and have its memory too.
    fn make_room(&mut self, failed: Method, schedule: &mut Schedule) {
        schedule.turns.crowd_out(failed);
        match failed {
            Method::PrunedSearch => self.pruned.clear(),
            Method::Forms => self.forms.clear(),
            // A builder that fails has dropped its work already.
            Method::Quotient => {}
        }
    }
}

/// A search holds its line of play, and the quotient seldom cuts a very long one short. So this
/// gives up both searches if the line from `heap` cannot fit the memory, and fails if no limits
/// would let any method start.
///
/// The line's length is an estimate. It takes the most coins that the code lists at each move, and
/// so ignores the longer takes of a repeating digit. A search can hardly use those to end sooner,
/// as it would have to try as many options instead.
fn rule_out_hopeless_searches(
    rules: &Rules,
    heap: u64,
    turns: &mut Turns,
    meter: &Meter,
) -> Result<(), SolveError> {
    let moves = heap / (rules.last_listed_take() + 1);
    if moves > u32::MAX.into() && !QuotientBuilder::may_ever_cover(rules, heap) {
        return Err(SolveError::HeapOutOfReach { heap });
    } else if moves > meter.memory_limit() as u64 / BYTES_PER_MOVE {
        turns.give_up(Method::PrunedSearch);
        turns.give_up(Method::Forms);
    }
    Ok(())
}
