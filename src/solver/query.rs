//! One call of a solver: picking the route to the answer, and following it.

use super::{
    good_moves::{Cursor, Theory},
    grundy::Sequence,
    misere::{Misere, Product, Quotient, Race, Tame},
    searched::SearchedMoves,
    xor_rule::XorRule,
};
use crate::{
    budget::{Footprint, Meter},
    convention::Convention,
    error::SolveError,
    moves::Move,
    position::Position,
    rules::{Family, Rules},
};
use core::mem;

/// All that a solver has proven.
#[derive(Clone, Debug, Default)]
pub(super) struct Known {
    pub(super) sequence: Sequence,
    pub(super) misere: Misere,
}

/// Where one question stands.
#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    /// The largest heap whose value is needed.
    needed: Option<u64>,
    verdict: Option<Verdict>,
    cursor: Cursor,
    pub(super) race: Race,
    searched: SearchedMoves,
    tame: Tame,
}

impl Footprint for Known {
    fn bytes(&self) -> usize {
        self.sequence.bytes() + self.misere.bytes()
    }
}

impl Footprint for Progress {
    fn bytes(&self) -> usize {
        self.cursor.bytes() + self.race.bytes() + self.searched.bytes() + self.tame.bytes()
    }
}

/// Whether a position is bad, and by which route that is known.
#[derive(Clone, Copy, Debug)]
pub(super) enum Verdict {
    Values(XorRule),
    Quotient { is_bad: bool },
    Search { is_bad: bool },
}

impl Verdict {
    pub(super) fn is_bad(self) -> bool {
        match self {
            Self::Values(sum) => sum.is_bad(),
            Self::Quotient { is_bad } | Self::Search { is_bad } => is_bad,
        }
    }
}

/// The good moves of a position, as far as they can be told without borrowing what is known.
pub(super) enum Listing {
    Nothing,
    From { first: Move, rest: Cursor, verdict: Verdict },
    Searched(SearchedMoves),
}

pub(super) struct Query<'a> {
    pub(super) rules: &'a Rules,
    pub(super) known: &'a mut Known,
    pub(super) progress: &'a mut Progress,
    pub(super) meter: &'a mut Meter,
}

impl Known {
    /// What lists the moves of `at` after a verdict that was not reached by search.
    pub(super) fn theory(&self, verdict: Verdict, at: &Position) -> Theory<'_> {
        match verdict {
            Verdict::Values(sum) => Theory::Values(&self.sequence, sum),
            _ => Theory::Quotient(Product::new(self.misere.quotient(), at)),
        }
    }
}

impl Query<'_> {
    pub(super) fn verdict(&mut self, at: &Position) -> Result<Verdict, SolveError> {
        let (rules, convention) = (self.rules, self.rules.convention());
        let verdict = match self.progress.verdict {
            Some(verdict) => verdict,
            None if convention == Convention::Normal
                || matches!(rules.family(), Family::Subtraction(_)) =>
            {
                Verdict::Values(self.add_values(at, convention, 0)?)
            }
            None => {
                let is_bad =
                    self.known.misere.is_bad(rules, at, &mut self.progress.race, self.meter)?;
                let is_covered = self.known.misere.quotient().covers(at.largest_heap());
                if is_covered { Verdict::Quotient { is_bad } } else { Verdict::Search { is_bad } }
            }
        };
        Ok(*self.progress.verdict.insert(verdict))
    }

    /// The values of the heaps and an `extra` one, added up.
    fn add_values(
        &mut self,
        at: &Position,
        convention: Convention,
        extra: u64,
    ) -> Result<XorRule, SolveError> {
        let (sequence, largest) = (&mut self.known.sequence, at.largest_heap());
        if !sequence.covers(largest) {
            let needed = match self.progress.needed {
                None if convention == Convention::Normal => largest_unpaired(at, self.meter),
                needed => needed.unwrap_or(largest),
            };
            sequence.cover(self.rules, *self.progress.needed.insert(needed), self.meter)?;
        }
        // The heaps that are not covered come in pairs, which cancel.
        let covered = at.heaps().iter().filter(|&&size| sequence.covers(size));
        Ok(XorRule::new(convention, extra, covered.map(|&size| sequence.value(size))))
    }

    pub(super) fn first_good_move(&mut self, at: &Position) -> Result<Option<Move>, SolveError> {
        let verdict = self.verdict(at)?;
        self.next_good_move(verdict, at)
    }

    pub(super) fn move_to_value(
        &mut self,
        at: &Position,
        value: u64,
    ) -> Result<Option<Move>, SolveError> {
        // A move to the value is a good move beside a heap of that value.
        let sum = self.add_values(at, Convention::Normal, value)?;
        self.next_good_move(Verdict::Values(sum), at)
    }

    /// Proves all that the list of good moves needs, and finds its start.
    pub(super) fn good_moves(&mut self, at: &Position) -> Result<Listing, SolveError> {
        let verdict = self.verdict(at)?;
        match verdict {
            _ if verdict.is_bad() => return Ok(Listing::Nothing),
            Verdict::Search { .. } => {
                while self.next_good_move(verdict, at)?.is_some() {}
                return Ok(Listing::Searched(mem::take(&mut self.progress.searched)));
            }
            Verdict::Values(_) => {
                self.known.sequence.cover(self.rules, at.largest_heap(), self.meter)?
            }
            Verdict::Quotient { .. } => {}
        }
        Ok(match self.next_good_move(verdict, at)? {
            Some(first) => {
                Listing::From { first, rest: mem::take(&mut self.progress.cursor), verdict }
            }
            None => Listing::Nothing,
        })
    }

    fn next_good_move(
        &mut self,
        verdict: Verdict,
        at: &Position,
    ) -> Result<Option<Move>, SolveError> {
        let Self { rules, known, progress, meter } = self;
        let Progress { cursor, race, searched, .. } = progress;
        match verdict {
            _ if verdict.is_bad() => Ok(None),
            Verdict::Search { .. } => searched.next(rules, at, meter, |option, meter| {
                known.misere.is_bad(rules, option, race, meter)
            }),
            Verdict::Quotient { .. } => {
                cursor.next(rules, &known.theory(verdict, at), at.heaps(), meter)
            }
            // Heaps that cancelled need their values only if no earlier heap has a good move.
            Verdict::Values(_) => loop {
                let ahead = &at.heaps()[cursor.heap..];
                let end = cursor.heap
                    + ahead.iter().take_while(|&&size| known.sequence.covers(size)).count();
                let found =
                    cursor.next(rules, &known.theory(verdict, at), &at.heaps()[..end], meter)?;
                match (found, at.heaps().get(end)) {
                    (None, Some(&size)) => known.sequence.cover(rules, size, meter)?,
                    _ => return Ok(found),
                }
            },
        }
    }

    pub(super) fn misere_quotient(&mut self, up_to: u64) -> Result<Quotient, SolveError> {
        let Self { rules, known, progress, meter } = self;
        if let Family::Subtraction(_) = rules.family() {
            known.sequence.cover(rules, up_to, meter)?;
            return progress.tame.quotient(&known.sequence, up_to, meter);
        }
        known.misere.quotient_up_to(rules, up_to, &mut progress.race, meter)
    }
}

/// The largest heap that occurs an odd number of times. If there is no room to find it, the
/// largest.
fn largest_unpaired(at: &Position, meter: &Meter) -> u64 {
    if at.heaps().len() == 1 || meter.fits(at.allocated_bytes()).is_err() {
        return at.largest_heap();
    }
    let sorted = at.clone().sorted(|_| true);
    sorted.heaps().chunk_by(u64::eq).rfind(|equal| equal.len() % 2 == 1).map_or(0, |equal| equal[0])
}
