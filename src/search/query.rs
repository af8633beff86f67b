//! The questions that can be asked about one position, and the recursion that answers each.

use super::{
    context::{Goal, Progress, Search, Searchable, Tables},
    forms::{Sum, reduce, values, verdicts},
    nim_values, parts, scored, whole,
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
            Goal::NimValue(part) => nim_values::part_value(self, part).map(drop),
            Goal::HasNimValue(part, value) => {
                nim_values::part_has_value(self, part, *value).map(drop)
            }
            Goal::MisereVerdict(at) => whole::is_bad(self, at).map(drop),
            Goal::MisereValue(at) => whole::misere_value(self, at).map(drop),
            Goal::Remoteness(at) => whole::remoteness(self, at).map(drop),
            Goal::Achieves(at, aim) => scored::achieves(self, at, *aim).map(drop),
            Goal::Term(part) => sum_of(self, iter::once(part.clone())).map(drop),
            Goal::Add(one, other) => reduce::add(self, *one, *other).map(drop),
            Goal::SumVerdict(sum) => verdicts::is_bad(self, sum).map(drop),
            Goal::SumValue(sum) => values::by_mex(self, sum).map(drop),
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

/// Whether `at` is bad under the game's convention.
pub(crate) fn is_bad<G: Searchable>(
    search: &mut Search<'_, G>,
    at: G::Position,
) -> Result<bool, Stop> {
    match search.game.convention() {
        Convention::Normal => nim_values::has_value(search, at, 0),
        Convention::Misere if search.progress.falls_apart => {
            let sum = sum_of(search, canonical_parts(search.game, at))?;
            verdicts::is_bad(search, &sum)
        }
        Convention::Misere => whole::is_bad(search, &key(search.game, at)),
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

pub(super) fn misere_value<G: Searchable>(
    search: &mut Search<'_, G>,
    at: G::Position,
) -> Result<u32, Stop> {
    if search.progress.falls_apart {
        let sum = sum_of(search, canonical_parts(search.game, at))?;
        values::misere_value(search, &sum)
    } else {
        whole::misere_value(search, &key(search.game, at))
    }
}

fn sum_of<G: Searchable>(
    search: &mut Search<'_, G>,
    parts: impl Iterator<Item = G::Position>,
) -> Result<Sum, Stop> {
    reduce::sum_of(search, &mut Vec::new(), parts, reduce::new_term)
}
