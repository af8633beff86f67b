//! One call: how it begins, takes in the values of its options, and ends.

use super::{
    facts::Fact,
    path::{Call, Method, Path},
    walk::{Measure, Walk},
};
use crate::{bits, budget::Work, convention::Convention, error::SolveError, game::Game};
use core::{hash::Hash, ops::ControlFlow};

impl<G: Game<Position: Eq + Hash>> Walk<'_, G> {
    /// Starts a call that finds the value of `entry`, or at least rules out the `goal`.
    pub(super) fn enter(&mut self, entry: u32, goal: Option<u32>) -> Result<(), SolveError> {
        if self.path.comes_back_to(entry) {
            return Err(SolveError::Cycle);
        }
        self.meter.spend(Work::Test, 4);
        let method = match self.measure {
            Measure::Remoteness => Method::Remoteness { best: None },
            _ if goal == Some(0) => Method::Verdict,
            _ => Method::Mex { words: 0 },
        };
        self.meter
            .push(&mut self.path.calls, Call { entry, method, tried: 0, waiting: 0, xor: 0 })?;
        if self.table.parts_break { self.try_couples(goal) } else { Ok(()) }
    }

    /// Tells the innermost call the value of its current option. Breaks if that ends it.
    #[inline(always)]
    pub(super) fn take_in(&mut self, value: u32) -> Result<ControlFlow<()>, SolveError> {
        let Path { calls, reached, .. } = &mut *self.path;
        let call = calls.last_mut().expect("only a call has options");
        match &mut call.method {
            Method::Mex { words } => {
                if value / 64 >= *words {
                    self.meter.extend(reached, (value / 64 + 1 - *words) as usize, 0)?;
                    *words = value / 64 + 1;
                }
                let first = reached.len() - *words as usize;
                bits::insert(&mut reached[first..], value as usize);
            }
            Method::Verdict if value == 0 => {
                let fact = match self.measure {
                    Measure::MisereVerdict => Fact::of_value(1),
                    _ => self.table.fact(call.entry).without(0),
                };
                self.leave(fact);
                return Ok(ControlFlow::Break(()));
            }
            Method::Remoteness { best } => {
                // Moves alternate, so the parity of the remoteness is the verdict.
                let quickest_loss = u32::from(self.game.convention() == Convention::Misere);
                let is_bad = |remoteness: u32| remoteness % 2 == quickest_loss;
                let merit = |option| if is_bad(option) { u32::MAX - option } else { option };
                *best = Some(best.filter(|&best| merit(best) > merit(value)).unwrap_or(value));
                if value == quickest_loss {
                    self.leave(Fact::of_value(value + 1));
                    return Ok(ControlFlow::Break(()));
                }
            }
            Method::Couples(_) => {
                self.table.learn(call.entry, self.table.fact(call.entry).without(value))
            }
            Method::Verdict | Method::Question => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Ends the innermost call, all of whose options have been taken in.
    pub(super) fn run_out_of_options(&mut self) -> Result<(), SolveError> {
        let call = *self.path.innermost();
        let fact = match call.method {
            Method::Verdict if call.tried == 0 && self.measure == Measure::MisereVerdict => {
                Fact::of_value(1)
            }
            Method::Mex { words } => {
                let first = self.path.reached.len() - words as usize;
                let mex = bits::mex(&self.path.reached[first..]);
                self.path.reached.truncate(first);
                Fact::of_value(self.meter.number(mex)?)
            }
            Method::Remoteness { best } => Fact::of_value(best.map_or(0, |best| best + 1)),
            _ => Fact::of_value(0),
        };
        self.leave(fact);
        Ok(())
    }

    #[inline]
    pub(super) fn leave(&mut self, fact: Fact) {
        if let Some(call) = self.path.calls.pop() {
            self.table.learn(call.entry, fact);
            self.note_if_one_heap(call.entry);
        }
    }
}
