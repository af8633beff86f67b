//! The recursion with its call stack written out, and each position answered once.
//!
//! Every answer is a number, here called a value. In normal play it is the nim-value, and the value
//! of a position is the xor over its parts, so the table holds parts only. A verdict asks whether
//! the value is 0, which one bad option refutes.

use super::{
    facts::Facts,
    path::{Call, Method, Path},
    window::Window,
};
use crate::{
    budget::{Meter, Work},
    error::SolveError,
    game::Game,
    heap_rule::{HeapRule, Internal},
};
use core::{hash::Hash, ops::ControlFlow};

/// What the values in one table mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    NimValue,
    /// A position that is bad in misère play has the value 0, and any other 1.
    MisereVerdict,
    Remoteness,
}

pub(crate) struct Walk<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) measure: Measure,
    /// Holds values of this game and this measure only.
    pub(crate) table: &'a mut Facts<G::Position>,
    /// Empty, or as the same question left it when it ran out of steps.
    pub(crate) path: &'a mut Path<G::Position>,
    pub(crate) meter: &'a mut Meter,
}

impl<G: Game<Position: Eq + Hash>> Walk<'_, G> {
    pub(crate) fn value(&mut self, at: G::Position) -> Result<u32, SolveError> {
        Ok(self.answer(at, None)?.expect("only a goal can be ruled out"))
    }

    pub(crate) fn has_value(&mut self, at: G::Position, value: u32) -> Result<bool, SolveError> {
        Ok(self.answer(at, Some(value))? == Some(value))
    }

    /// The value of `at`, or `None` if it turns out not to be the `goal` before it is known.
    fn answer(&mut self, at: G::Position, goal: Option<u32>) -> Result<Option<u32>, SolveError> {
        if self.path.calls.is_empty() {
            self.meter.check()?;
            let xor = self.read(at)?;
            self.cancel_equal_parts();
            let waiting = self.meter.number(self.path.waiting.len())?;
            if waiting == 0 {
                return Ok(Some(xor));
            } else if waiting > 1 && goal.is_some() {
                self.put_hardest_part_last();
            }
            let question = Call { entry: 0, method: Method::Question, tried: 0, waiting, xor };
            self.meter.push(&mut self.path.calls, question)?;
        }
        let game = self.game;
        match game.heap_rule(Internal).filter(|_| self.measure == Measure::NimValue) {
            Some(rule) => self.run(
                goal,
                |heap| rule.leavings(rule.heaps(heap)[0]),
                |walk, untried| walk.try_leavings(rule, untried),
            ),
            None => self.run(goal, |at| game.options(at.clone()), Self::try_options),
        }
    }

    /// Works on the innermost call, again and again, until the question is answered.
    fn run<I: Iterator>(
        &mut self,
        goal: Option<u32>,
        options: impl Fn(&G::Position) -> I,
        try_options: impl Fn(&mut Self, &mut I) -> Result<(), SolveError>,
    ) -> Result<Option<u32>, SolveError> {
        let mut window = Window::new();
        let mut run = || loop {
            self.meter.check()?;
            let call = *self.path.innermost();
            if call.method == Method::Question {
                if let Settled::As(value) = self.settle_option(goal)? {
                    self.path.calls.clear();
                    return Ok(value);
                }
            } else if call.waiting > 0 {
                let _ = self.finish_option()?;
            } else if let Method::Couples(couples) = call.method {
                self.try_open_option(couples)?;
            } else {
                let at = self.table.position(call.entry);
                let make = || (options(at), self.game.allocated_bytes(at));
                let untried =
                    window.options(self.path.calls.len(), call.tried, make, self.meter)?;
                try_options(self, untried)?;
            }
        };
        let answer = run();
        window.close_from(0, self.meter);
        answer
    }

    /// Goes through the options of the innermost call, until one must be solved or the call ends.
    fn try_options(
        &mut self,
        untried: &mut impl Iterator<Item = (G::Move, G::Position)>,
    ) -> Result<(), SolveError> {
        for (_, next) in untried {
            if self.try_option(|walk| walk.read(next))?.is_break() {
                return Ok(());
            }
            self.meter.check()?;
        }
        self.run_out_of_options()
    }

    /// Takes up the option that `read` reads. Breaks unless it is the next option's turn.
    #[inline(always)]
    pub(super) fn try_option(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<u32, SolveError>,
    ) -> Result<ControlFlow<()>, SolveError> {
        let (first, parts_broke) = (self.path.waiting.len(), self.table.parts_break);
        let xor = read(self)?;
        let waiting = self.path.waiting.len() - first;
        let call = self.path.innermost();
        call.tried = call.tried.checked_add(1).ok_or_else(|| self.meter.out_of_memory())?;
        if self.table.parts_break != parts_broke {
            self.start_again_by_couples();
            Ok(ControlFlow::Break(()))
        } else if waiting > 0 {
            (call.waiting, call.xor) = (self.meter.number(waiting)?, xor);
            self.finish_option()
        } else {
            self.take_in(xor)
        }
    }

    /// Goes on with an option whose parts are waiting. Breaks unless it is the next option's turn.
    #[inline]
    fn finish_option(&mut self) -> Result<ControlFlow<()>, SolveError> {
        let sought = match self.path.innermost().method {
            Method::Verdict => Some(0),
            Method::Couples(couples) => Some(couples.sought.into()),
            _ => None,
        };
        match self.settle_option(sought)? {
            Settled::NotYet => Ok(ControlFlow::Break(())),
            Settled::As(Some(value)) => self.take_in(value),
            Settled::As(None) => Ok(ControlFlow::Continue(())),
        }
    }

    /// The xor of the values of the solved parts of `at`. The others are left `waiting`.
    #[inline(always)]
    fn read(&mut self, at: G::Position) -> Result<u32, SolveError> {
        match (self.measure, self.game.heap_rule(Internal)) {
            (Measure::NimValue, Some(rule)) => return self.read_heaps(rule, rule.heaps(&at)),
            (Measure::NimValue, None) => {}
            (Measure::Remoteness, None) => return self.read_part(at),
            (_, Some(rule)) => return self.read_whole_heaps(rule, at),
            (Measure::MisereVerdict, None) => return self.read_part(self.game.canonical(at)),
        }
        self.meter.spend(Work::Test, 1 + self.game.allocated_bytes(&at) / 16);
        let mut xor = 0;
        for (before, part) in self.game.parts(at).enumerate() {
            if before > 0 {
                // Endless parts must end at the limits, even if all of them are solved.
                self.meter.fits(before.saturating_mul(size_of::<G::Position>().max(16)))?;
                self.table.parts_break |= !self.path.calls.is_empty();
            }
            xor ^= self.read_part(self.game.canonical(part))?;
        }
        Ok(xor)
    }

    /// The value of `key`, or else 0 with its entry left `waiting`.
    #[inline(always)]
    pub(super) fn read_part(&mut self, key: G::Position) -> Result<u32, SolveError> {
        let owned = self.charge_for(&key);
        let entry = self.table.entry(key, owned, self.meter)?;
        match self.table.fact(entry).value() {
            Some(value) => Ok(value),
            None => self.meter.push(&mut self.path.waiting, entry).map(|()| 0),
        }
    }

    /// Charges for making and looking up `key`. Returns the bytes that it owns.
    #[inline]
    pub(super) fn charge_for(&mut self, key: &G::Position) -> usize {
        let owned = self.game.allocated_bytes(key);
        self.meter.spend(Work::Lookup, if owned == 0 { 1 } else { 3 });
        self.meter.spend(Work::Access, size_of::<G::Position>().saturating_add(owned));
        owned
    }

    /// Equal parts add up to 0, so they need not be solved.
    fn cancel_equal_parts(&mut self) {
        let waiting = &mut self.path.waiting;
        waiting.sort_unstable();
        let mut kept = 0;
        for index in 0..waiting.len() {
            let is_twin = waiting[..kept].last() == Some(&waiting[index]);
            waiting[kept] = waiting[index];
            kept = if is_twin { kept - 1 } else { kept + 1 };
        }
        waiting.truncate(kept);
    }

    /// Works on the waiting parts of the innermost call's option. All but the last need a value.
    /// The last need only be tested for the one that would give the option the value `sought`.
    #[inline]
    fn settle_option(&mut self, sought: Option<u32>) -> Result<Settled, SolveError> {
        loop {
            let entry = self.path.waiting[self.path.waiting.len() - 1];
            let (fact, call) = (self.table.fact(entry), self.path.innermost());
            let goal = sought.filter(|_| call.waiting == 1).map(|sought| sought ^ call.xor);
            if fact.value().is_none() && !goal.is_some_and(|goal| fact.rules_out(goal)) {
                return self.enter(entry, goal).map(|()| Settled::NotYet);
            }
            call.waiting -= 1;
            call.xor ^= fact.value().unwrap_or(0);
            let (is_last, xor) = (call.waiting == 0, call.xor);
            self.path.waiting.pop();
            if is_last {
                return Ok(Settled::As(fact.value().map(|_| xor)));
            }
        }
    }
}

enum Settled {
    /// A call for one of the parts has begun.
    NotYet,
    /// The option has this value, or else it does not have the one that was sought.
    As(Option<u32>),
}
