//! Letting the search and the quotient take turns.

use super::{
    Quotient,
    builder::QuotientBuilder,
    shortcut::{Searched, Shortcut},
    turns::{Spent, Turn, next_turn},
};
use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    position::Position,
    rules::Rules,
    search::{Facts, Measure, Path, Walk},
};

/// Long enough that changing turns costs next to nothing.
const TICKS_OF_A_TURN: u64 = 100_000;
/// The least that a search holds for each move in a line of play.
const BYTES_PER_MOVE: u64 = 64;

/// What is known about one game in misère play.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Misere {
    builder: QuotientBuilder,
    verdicts: Facts<Searched>,
}

/// Where one question stands.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Race {
    spent: Spent,
    path: Path<Searched>,
    /// A quotient of the question's own, if it asks for a lower bound than is known.
    lower: QuotientBuilder,
}

impl Default for Race {
    fn default() -> Self {
        let spent = Spent { search: Some(0), quotient: Some(0) };
        Self { spent, path: Path::default(), lower: QuotientBuilder::default() }
    }
}

impl Race {
    /// Lets the quotient work alone for some milliseconds first, as it tells more than a search.
    pub(in crate::solver) fn favour_the_quotient(&mut self) {
        self.spent.search = self.spent.search.map(|spent| spent.max(200 * TICKS_OF_A_TURN));
    }
}

impl Footprint for Misere {
    fn bytes(&self) -> usize {
        self.builder.bytes() + self.verdicts.bytes()
    }
}

impl Footprint for Race {
    fn bytes(&self) -> usize {
        self.path.bytes() + self.lower.bytes()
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
        race: &mut Race,
        meter: &mut Meter,
    ) -> Result<Quotient, SolveError> {
        if !QuotientBuilder::may_ever_cover(rules, up_to) {
            return Err(SolveError::HeapOutOfReach { heap: up_to });
        }
        let builder =
            if self.quotient().heaps() <= up_to { &mut self.builder } else { &mut race.lower };
        builder.cover(rules, up_to, meter)?;
        builder.quotient().copy_up_to(up_to, meter)
    }

    /// Lets the search and the quotient take turns until one of them decides `at`.
    pub(in crate::solver) fn is_bad(
        &mut self,
        rules: &Rules,
        at: &Position,
        race: &mut Race,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        let heap = at.largest_heap();
        if !self.quotient().covers(heap) {
            // A search must hold a whole line of play, of about this many moves.
            let moves = heap / (rules.last_listed_take() + 1);
            if moves > u32::MAX.into() && !QuotientBuilder::may_ever_cover(rules, heap) {
                return Err(SolveError::HeapOutOfReach { heap });
            } else if moves > meter.memory_limit() as u64 / BYTES_PER_MOVE {
                race.spent.search = None;
            }
        }
        while !self.quotient().covers(heap) {
            meter.check()?;
            let method = next_turn(rules, at, self.quotient().heaps(), race.spent)
                .ok_or(meter.out_of_memory())?;
            let before = meter.spent();
            let ticks = TICKS_OF_A_TURN + Work::Lookup as u64 * at.heaps().len() as u64;
            let outcome = meter.at_most(ticks, |meter| match method {
                Turn::Search => self.search(rules, at, race, meter).map(Some),
                Turn::Quotient => self.builder.cover(rules, heap, meter).map(|()| None),
            });
            let spent = if method == Turn::Search {
                &mut race.spent.search
            } else {
                &mut race.spent.quotient
            };
            *spent = spent.map(|spent| spent.saturating_add(meter.spent() - before));
            match outcome {
                Ok(Some(verdict)) => return Ok(verdict),
                Ok(None) | Err(SolveError::OutOfSteps { .. }) => {}
                Err(SolveError::OutOfMemory { .. }) if !meter.may_start_afresh => {
                    self.make_room(method, race, meter)
                }
                Err(error) => return Err(error),
            }
        }
        meter.clear(&mut race.path);
        Ok(self.quotient().is_bad(at))
    }

    fn search(
        &mut self,
        rules: &Rules,
        at: &Position,
        race: &mut Race,
        meter: &mut Meter,
    ) -> Result<bool, SolveError> {
        let (game, table) =
            (&Shortcut { rules, quotient: self.builder.quotient() }, &mut self.verdicts);
        let mut walk =
            Walk { game, measure: Measure::MisereVerdict, table, path: &mut race.path, meter };
        walk.has_value(Searched::Open(at.clone()), 0)
    }

    /// Ends one method for good when memory has run out in a turn of `method`: the one that holds
    /// more of it. The other starts over if its turn it was, and has all the memory then.
    fn make_room(&mut self, method: Turn, race: &mut Race, meter: &mut Meter) {
        let for_search = self.verdicts.bytes() + race.path.bytes();
        let ends_search = match (race.spent.search, race.spent.quotient, method) {
            (_, None, _) => true,
            (None, _, _) => for_search > 0,
            _ => {
                for_search > meter.memory_limit() / 2
                    || method == Turn::Search && for_search >= self.builder.bytes()
            }
        };
        meter.clear(&mut race.path);
        if ends_search {
            race.spent.search = None;
            meter.clear(&mut self.verdicts);
        } else {
            race.spent.quotient = None;
            self.builder.keep_only_the_quotient(meter);
        }
    }
}
