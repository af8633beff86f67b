//! Misère play in octal games and Grundy's game, where the xor rule fails.
//!
//! # The quotient
//!
//! Call two positions *alike* if, whatever third position is put beside them, both are bad or
//! neither is. In normal play the classes of alike positions are the nim-values, and putting
//! positions side by side is xor. In misère play the classes are the *elements* of a monoid of the
//! game's own, its *misère quotient* (Plambeck and Siegel, "Misère quotients for impartial games",
//! 2008). With it, a verdict is a product of one element for each heap.
//!
//! Few heaps bring anything new. Those are the *generators*, and every other heap gets a
//! *stand-in*: a sum of smaller generators that plays like it. `workshop` takes the heaps in order.
//!
//! 1. Work out the quotient of the game that has only the generators, with the heaps in their
//!    options replaced by stand-ins. A position is a count for each generator, so there are
//!    endlessly many, but the sets of them that matter repeat in each count (`sets`). `calculator`
//!    finds the set of all bad ones by the usual rule, applied to whole sets. Adding generators to
//!    that set, again and again, gives one set for each element (`monoid`).
//! 2. Let `F` be the elements of a heap's options (`draft`). A heap with no move is the identity.
//!    Otherwise a sum with the element `x`, whose options have the elements `E`, may stand in for
//!    it if `E` is not empty, `E ⊆ F`, and nothing in `F` *clashes* with `x`. Two elements clash if
//!    some third makes both bad.
//! 3. If no sum will do (`stand_ins`), the heap becomes a generator. Go back to 1, and check every
//!    stand-in again, since a larger quotient can part what was alike.
//!
//! This is a proof. No clash means that no move leads from a bad position to a bad one, and `E ⊆ F`
//! that each good move of the stand-in has its like in the heap. Once the elements of single heaps
//! have repeated for long enough, the periodicity theorem extends the quotient to every size.
//!
//! # The game 0.123
//!
//! A move takes a whole heap of 1, takes 2 and leaves some, or takes 3. Call the identity `1`.
//!
//! | Heap | Options | `F` | Stand-in | Order so far |
//! |--:|---|---|---|--:|
//! | 1 | 0 | `1` | none, as there is no generator yet: it is the generator `a` | 2 |
//! | 2 | | | the empty sum, as it has no move | |
//! | 3 | 0, 1 | `1`, `a` | none, as each element clashes with one in `F`: the generator `b` | 6 |
//! | 4 | 1, 2 | `1`, `a` | heap 3, which has the same options | |
//! | 5 | 2, 3 | `1`, `b` | heap 1: `E = {1}`, and `a` clashes with neither | |
//! | 6 | 3, 4 | `b` | none, as no sum has only `b` for its options: a generator | 6 |
//! | 7 | 4, 5 | `a`, `b` | two heaps of 1: `E = {a}`, and `a·a = 1` | |
//! | 8, 9 | | | none: the last two generators | 20 |
//!
//! From heap 5 on the elements repeat with period 5, which 24 heaps suffice to prove.
//!
//! # The search
//!
//! Many quotients grow without end. A position with a heap above the bound is then searched, but
//! only until all its heaps are within the bound (`shortcut`). The two take `turns`, and keep their
//! work.

mod calculator;
mod draft;
mod generators;
mod growth;
mod monoid;
mod partial;
mod quotient;
mod results;
mod sets;
mod shortcut;
mod stand_ins;
mod tame;
mod turns;
mod workshop;

pub(super) use partial::{Partial, Product};
pub use quotient::Quotient;
pub(super) use tame::Tame;

use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    position::Position,
    rules::Rules,
    search::{Facts, Measure, Path, Walk},
};
use growth::Growth;
use shortcut::{Searched, Shortcut};
use turns::{Spent, Turn, next_turn};

/// Long enough that changing turns costs next to nothing.
const TICKS_OF_A_TURN: u64 = 100_000;
/// The least that a search holds for each move in a line of play.
const BYTES_PER_MOVE: u64 = 64;

/// What is known about one game in misère play.
#[derive(Clone, Debug, Default)]
pub(super) struct Misere {
    growth: Growth,
    verdicts: Facts<Searched>,
}

/// Where one question stands.
#[derive(Clone, Debug)]
pub(super) struct Race {
    spent: Spent,
    path: Path<Searched>,
    /// A quotient of the question's own, if it asks for a lower bound than is known.
    lower: Growth,
}

impl Default for Race {
    fn default() -> Self {
        let spent = Spent { search: Some(0), quotient: Some(0) };
        Self { spent, path: Path::default(), lower: Growth::default() }
    }
}

impl Race {
    /// Lets the quotient work alone for some milliseconds first, as it tells more than a search.
    pub(super) fn favour_the_quotient(&mut self) {
        self.spent.search = self.spent.search.map(|spent| spent.max(200 * TICKS_OF_A_TURN));
    }
}

impl Footprint for Misere {
    fn bytes(&self) -> usize {
        self.growth.bytes() + self.verdicts.bytes()
    }
}

impl Footprint for Race {
    fn bytes(&self) -> usize {
        self.path.bytes() + self.lower.bytes()
    }
}

impl Misere {
    pub(super) fn quotient(&self) -> &Partial {
        self.growth.quotient()
    }

    /// The quotient of exactly the heaps up to `up_to`.
    pub(super) fn quotient_up_to(
        &mut self,
        rules: &Rules,
        up_to: u64,
        race: &mut Race,
        meter: &mut Meter,
    ) -> Result<Quotient, SolveError> {
        if !Growth::may_ever_cover(rules, up_to) {
            return Err(SolveError::HeapOutOfReach { heap: up_to });
        }
        let growth =
            if self.quotient().heaps() <= up_to { &mut self.growth } else { &mut race.lower };
        growth.cover(rules, up_to, meter)?;
        let Partial { monoid, elements, period, .. } = growth.quotient();
        meter.fits(monoid.bytes() + elements.bytes())?;
        Ok(Quotient::new(monoid.clone(), elements.clone(), 1, *period, up_to))
    }

    /// Lets the search and the quotient take turns until one of them decides `at`.
    pub(super) fn is_bad(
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
            if moves > u32::MAX.into() && !Growth::may_ever_cover(rules, heap) {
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
                Turn::Quotient => self.growth.cover(rules, heap, meter).map(|()| None),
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
                Err(SolveError::OutOfMemory { .. }) if !meter.has_leftovers => {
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
            (&Shortcut { rules, quotient: self.growth.quotient() }, &mut self.verdicts);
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
                    || method == Turn::Search && for_search >= self.growth.bytes()
            }
        };
        meter.clear(&mut race.path);
        if ends_search {
            race.spent.search = None;
            meter.clear(&mut self.verdicts);
        } else {
            race.spent.quotient = None;
            self.growth.stop(meter);
        }
    }
}
