//! The questions that can be asked about one position, and the recursion that answers each.

use super::{
    context::{Goal, Progress, Search, Searchable, Tables},
    forms::{Sum, reduce},
    parts,
};
use crate::{
    budget::{Goals, Meter, Recursion, Stop},
    convention::Convention,
    error::SolveError,
    game::{canonical_parts, key, owned_bytes},
    verdict::Verdict,
};
use alloc::vec::Vec;
use core::iter;

/// Answers `question` with the functions of this file, going on from the `progress` that the same
/// question has left.
pub(crate) fn run<G: Searchable, T>(
    game: &G,
    tables: &mut Tables<G::Position>,
    progress: &mut Progress<G::Position>,
    meter: &mut Meter,
    question: impl FnMut(&mut Search<'_, G>) -> Result<T, Stop>,
) -> Result<T, SolveError> {
    if tables.positions_known() == 0 && !progress.is_scored {
        // There is nothing to find by looking ahead.
        progress.look_ahead_credit = -1;
    }
    Search { game, tables, progress, meter }.run(question)
}

impl<G: Searchable> Recursion for Search<'_, G> {
    type Goal = Goal<G::Position>;

    #[inline(always)]
    fn goals_and_meter(&mut self) -> (&mut Goals<Self::Goal>, &mut Meter) {
        (&mut self.progress.goals, self.meter)
    }

    fn resume(&mut self, goal: &Self::Goal) -> Result<(), Stop> {
        match goal {
            Goal::NimValue(part) => self.part_value(part).map(drop),
            Goal::HasNimValue(part, value) => self.part_has_value(part, *value).map(drop),
            Goal::MisereVerdict(at) => self.whole_is_bad(at).map(drop),
            Goal::MisereValue(at) => self.whole_misere_value(at).map(drop),
            Goal::Remoteness(at) => self.remoteness(at).map(drop),
            Goal::Achieves(at, aim) => self.achieves(at, *aim).map(drop),
            Goal::Term(part) => self.sum_of_parts(iter::once(part.clone())).map(drop),
            Goal::Add(one, other) => self.add_forms(*one, *other).map(drop),
            Goal::SumVerdict(sum) => self.sum_is_bad(sum).map(drop),
            Goal::SumValue(sum) => self.sum_mex(sum).map(drop),
        }
    }

    fn bytes_owned_by(&self, goal: &Self::Goal) -> usize {
        match goal {
            Goal::NimValue(at)
            | Goal::HasNimValue(at, _)
            | Goal::MisereVerdict(at)
            | Goal::MisereValue(at)
            | Goal::Remoteness(at)
            | Goal::Achieves(at, _)
            | Goal::Term(at) => owned_bytes(self.game, at),
            Goal::SumVerdict(sum) | Goal::SumValue(sum) => sum.allocated_bytes(),
            Goal::Add(..) => 0,
        }
    }
}

impl<G: Searchable> Search<'_, G> {
    /// Whether `at` is bad under the game's convention.
    pub(crate) fn is_bad(&mut self, at: G::Position) -> Result<bool, Stop> {
        match self.game.convention() {
            Convention::Normal => self.has_nim_value(at, 0),
            Convention::Misere if self.progress.falls_apart => {
                let sum = self.sum_of_parts(canonical_parts(self.game, at))?;
                self.sum_is_bad(&sum)
            }
            Convention::Misere => self.whole_is_bad(&key(self.game, at)),
        }
    }

    pub(super) fn misere_value(&mut self, at: G::Position) -> Result<u32, Stop> {
        if self.progress.falls_apart {
            let sum = self.sum_of_parts(canonical_parts(self.game, at))?;
            self.sum_misere_value(&sum)
        } else {
            self.whole_misere_value(&key(self.game, at))
        }
    }

    fn sum_of_parts(&mut self, parts: impl Iterator<Item = G::Position>) -> Result<Sum, Stop> {
        self.sum_of(&mut Vec::new(), parts, Self::new_term)
    }
}

/// The verdict on `at`, if the tables tell.
pub(super) fn known_verdict<G: Searchable>(
    game: &G,
    tables: &Tables<G::Position>,
    at: &G::Position,
) -> Option<Verdict> {
    /// A list of parts may be endless, and no longer one than this fits the default limits.
    const MOST_PARTS: usize = 1 << 26;
    let parts = || {
        let is_too_many = game.parts(at.clone()).nth(MOST_PARTS).is_some();
        (!is_too_many).then(|| canonical_parts(game, at.clone()))
    };
    let meter = &mut Meter::unlimited();
    if tables.is_scored {
        let known = tables.bounds.get(game, &key(game, at.clone()), meter).verdict();
        if known.is_some() {
            return known;
        }
    }
    match game.convention() {
        _ if game.turn(at).is_some() => None,
        Convention::Normal => parts::known_verdict(game, &tables.nim_values, parts()?),
        Convention::Misere => {
            let as_a_whole = tables.misere_verdicts.get(game, &key(game, at.clone()), meter);
            as_a_whole.or_else(|| {
                let parts = game.keeps_game_tree().then(parts)??;
                let sum = reduce::known_sum_of(game, &tables.forms, parts)?;
                tables.forms.verdict(&sum, meter)
            })
        }
    }
}
