//! Deciding a position by letting the quotient and two searches take turns.
//!
//! Which will be the quickest cannot be told in advance, so each gets a share of the work, and the
//! likely ones get the most.

use super::{
    Quotient,
    builder::QuotientBuilder,
    pruned::{PrunedGame, PrunedPosition},
};
use crate::{
    budget::{Boxed, Meter, Work},
    error::SolveError,
    position::Position,
    rules::Rules,
    search::{Progress, Searchable, Tables, query},
};

/// The least that a search holds for each move in a line of play.
const BYTES_PER_MOVE: u64 = 64;

/// The ticks, some milliseconds' worth, that a favoured quotient is ahead of the searches. It gets
/// that much further before a search with poor prospects has a turn, as that has a smaller share.
const HEAD_START: u64 = 20_000_000;

/// A turn is at least so many ticks. A search must find its place again at the start of each, so
/// turns also grow with the work done so far. Longer ones delay a method that would end at once.
const SHORTEST_TURN: u64 = 100_000;
/// A turn is this fraction of what its method has spent, which bounds how far it can get ahead.
const TURNS_TO_DOUBLE: u64 = 16;

/// The pruned search seldom ends if heaps can split and there are more coins than this, or if a
/// heap is further than `NEAR_BOUND` above the quotient's bound.
const FEW_COINS: u64 = 1_000;
const NEAR_BOUND: u64 = 100;

/// The search by forms seldom ends with more coins than this.
const FEW_COINS_FOR_FORMS: u64 = 300;

/// A method whose prospects are poor gets one turn for so many of a likely one. It is never
/// starved, as the guess may be wrong.
const POOR_SHARE: u64 = 16;

/// What is known about one game in misère play.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Misere {
    builder: QuotientBuilder,
    pruned: SearchTables<PrunedPosition>,
    forms: SearchTables<Position>,
}

/// How far one question has got with each method.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Schedule {
    shares: Shares,
    pruned: SearchProgress<PrunedPosition>,
    forms: SearchProgress<Position>,
    /// A quotient cannot be cut back to fewer heaps, as those may tell fewer positions apart. So a
    /// question for a lower bound than is known builds a quotient of its own.
    lower: QuotientBuilder,
}

impl Schedule {
    /// Gives the quotient a head start, since it explains a verdict and a search only states it.
    pub(in crate::solver) fn favour_the_quotient(&mut self) {
        self.shares.hold_back_the_searches(HEAD_START);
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
            rule_out_hopeless_searches(rules, heap, &mut schedule.shares, meter)?;
            meter.check()?;
            let next = schedule.shares.next(rules, at, self.quotient().heap_count());
            let method = next.ok_or(meter.out_of_memory())?;

            // A search reads the position anew in each turn, which must not use the turn up.
            let for_reading = Work::Lookup as u64 * at.heaps().len() as u64;
            let (ticks, before) = (schedule.shares.length(method) + for_reading, meter.spent());
            let outcome =
                meter.at_most(ticks, |meter| self.work(method, rules, at, schedule, meter));
            schedule.shares.charge(method, meter.spent() - before);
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
        schedule.shares.crowd_out(failed);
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
    shares: &mut Shares,
    meter: &Meter,
) -> Result<(), SolveError> {
    let moves = heap / (rules.last_listed_take() + 1);
    if moves > u32::MAX.into() && !QuotientBuilder::may_ever_cover(rules, heap) {
        return Err(SolveError::HeapOutOfReach { heap });
    } else if moves > meter.memory_limit() as u64 / BYTES_PER_MOVE {
        shares.give_up(Method::PrunedSearch);
        shares.give_up(Method::Forms);
    }
    Ok(())
}

/// A way to decide a position. When two are equally far behind, the earlier one goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    PrunedSearch,
    Quotient,
    Forms,
}

impl Method {
    const ALL: [Self; 3] = [Self::PrunedSearch, Self::Quotient, Self::Forms];

    /// Whether this method is likely to decide `at`, when the quotient covers the heaps below
    /// `bound`.
    fn is_promising(self, rules: &Rules, at: &Position, bound: u64) -> bool {
        let coins = at.heaps().iter().fold(0, |sum, &size| size.saturating_add(sum));
        match self {
            Self::Quotient => true,
            Self::PrunedSearch => {
                !rules.splits_heaps()
                    || coins <= FEW_COINS && at.largest_heap() <= bound + NEAR_BOUND
            }
            Self::Forms => coins <= FEW_COINS_FOR_FORMS,
        }
    }
}

/// Where one question stands with each method.
#[derive(Clone, Copy, Debug)]
struct Shares {
    /// The ticks that it has spent, or `None` once the method is given up.
    spent: [Option<u64>; 3],
    /// Whether the method was given up for lack of memory that it had to share.
    is_crowded_out: [bool; 3],
}

impl Default for Shares {
    fn default() -> Self {
        Self { spent: [Some(0); 3], is_crowded_out: [false; 3] }
    }
}

impl Shares {
    /// The method that is furthest behind its share, when the quotient covers the heaps below
    /// `bound`. It is `None` if all are given up.
    fn next(&self, rules: &Rules, at: &Position, bound: u64) -> Option<Method> {
        let weighted = Method::ALL.into_iter().filter_map(|method| {
            let weight = if method.is_promising(rules, at, bound) { 1 } else { POOR_SHARE };
            Some((method, self.spent[method as usize]?.saturating_mul(weight)))
        });
        weighted.min_by_key(|&(_, spent)| spent).map(|(method, _)| method)
    }

    /// The ticks of the next turn of `method`.
    fn length(&self, method: Method) -> u64 {
        SHORTEST_TURN.max(self.spent[method as usize].unwrap_or(0) / TURNS_TO_DOUBLE)
    }

    fn charge(&mut self, method: Method, ticks: u64) {
        let spent = &mut self.spent[method as usize];
        *spent = spent.map(|spent| spent.saturating_add(ticks));
    }

    /// Lets the quotient work alone at first, as if each search had spent `ticks` already.
    fn hold_back_the_searches(&mut self, ticks: u64) {
        for method in [Method::PrunedSearch, Method::Forms] {
            let spent = &mut self.spent[method as usize];
            *spent = spent.map(|spent| spent.max(ticks));
        }
    }

    fn give_up(&mut self, method: Method) {
        self.spent[method as usize] = None;
    }

    /// Gives up `method` for lack of memory. When the last one is given up, those that never had
    /// the memory to themselves start again, one after the other. So a question is refused only if
    /// each method fails with nothing beside it but the finished quotient.
    fn crowd_out(&mut self, method: Method) {
        self.give_up(method);
        if self.spent.iter().any(Option::is_some) {
            self.is_crowded_out[method as usize] = true;
        } else if let Some(next) = self.is_crowded_out.iter().position(|&waits| waits) {
            (self.spent[next], self.is_crowded_out[next]) = (Some(0), false);
        }
    }
}

/// The tables of one memoized search, which a solver keeps from question to question.
#[derive(Clone, Debug)]
struct SearchTables<P> {
    /// They are made when they are first needed. Most solvers never search, and setting up so many
    /// empty tables would double the time that it takes to make one.
    tables: Option<Boxed<Tables<P>>>,
    /// How often the tables have been cleared.
    generation: u64,
}

/// How far one question has got with a [`SearchTables`].
#[derive(Clone, Debug)]
struct SearchProgress<P> {
    progress: Progress<P>,
    /// The generation of the tables that `progress` refers to. Another question may clear them
    /// while this one is paused, and the numbers of forms in its goals then mean nothing.
    generation: u64,
}

default_by_fields!(SearchTables<P> { tables, generation });

default_by_fields!(SearchProgress<P> { progress, generation });

impl<P: Clone> SearchTables<P> {
    /// Works on the verdict of `at` until it is known or the steps are used up.
    fn is_bad(
        &mut self,
        game: &impl Searchable<Position = P>,
        at: &P,
        paused: &mut SearchProgress<P>,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        if paused.generation != self.generation {
            *paused = SearchProgress { generation: self.generation, ..Default::default() };
        }
        let tables = Boxed::or_default(&mut self.tables, meter)?;
        let verdict = query::run(game, tables, &mut paused.progress, meter, |search| {
            search.is_bad(at.clone())
        });
        if let Err(SolveError::OutOfMemory { .. }) = verdict {
            paused.progress = Progress::default();
        }
        verdict
    }

    fn clear(&mut self) {
        *self = Self { tables: None, generation: self.generation + 1 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The part of 1,000 equal turns that `method` gets.
    fn share(method: Method, game: &str, heaps: &str, bound: u64) -> f64 {
        let (rules, at) = (game.parse().unwrap(), heaps.parse().unwrap());
        let mut shares = Shares::default();
        let taken = (0..1_000).filter(|_| {
            let next = shares.next(&rules, &at, bound).unwrap();
            shares.charge(next, 1);
            next == method
        });
        taken.count() as f64 / 1_000.0
    }

    #[test]
    fn a_promising_search_gets_as_much_work_as_the_quotient() {
        for (method, game, heaps, bound) in [
            (Method::Forms, "0.07", "60,3", 30),
            (Method::PrunedSearch, "0.07", "600", 590),
            (Method::PrunedSearch, "0.3102", "1e6", 9),
        ] {
            let [search, quotient] =
                [method, Method::Quotient].map(|it| share(it, game, heaps, bound));
            assert!((search - quotient).abs() < 0.01, "{game} at {heaps}");
        }
    }

    #[test]
    fn a_poor_search_gets_little_but_never_starves() {
        for (heaps, bound) in [("600", 30), ("600,600", 590)] {
            for method in [Method::PrunedSearch, Method::Forms] {
                assert!((0.01..0.2).contains(&share(method, "0.07", heaps, bound)), "{heaps}");
            }
        }
    }

    #[test]
    fn a_method_that_is_given_up_gets_no_turn() {
        let (rules, at) = ("0.07".parse().unwrap(), Position::single(60));
        let mut shares = Shares::default();
        shares.charge(Method::Forms, u64::MAX);
        for method in Method::ALL {
            assert_eq!(shares.next(&rules, &at, 30), Some(method));
            shares.give_up(method);
        }
        assert_eq!(shares.next(&rules, &at, 30), None);
    }
}
