//! The misère verdict of a game that may fall apart, by two searches that take turns.
//!
//! The search by forms is mostly far quicker than that of whole positions. But a form needs the
//! whole game tree of its part, which may be 10^18 moves deep, where the game's own order of moves
//! might settle the verdict at once. Nothing tells the two cases apart in advance. So the search of
//! whole positions gets a share of the steps, and a verdict costs at most a fixed multiple of the
//! steps of the quicker search. That holds for each position by itself, and not for memory: the two
//! share one limit, and if either reaches it the question fails.

use super::{
    context::{Progress, Search, Searchable},
    query,
};
use crate::{budget::Stop, convention::Convention, error::SolveError};

/// A turn of the forms is at least so many ticks. Each turn must find its place again, so turns
/// also grow with the work done so far.
const SHORTEST_TURN: u64 = 200_000;

/// The search of whole positions gets one tick for so many of the forms. Each is lost on the boards
/// where forms do well, and with fewer, a good order of moves would pay off later.
const POOR_SHARE: u64 = 32;

/// It gets more while the forms are so many calls deep, which only long games take them.
const LONG_LINE: usize = 200;
const SHARE_IN_A_LONG_LINE: u64 = 2;

/// Where the two searches stand with one position.
#[derive(Clone)]
pub(super) struct Alternation<P> {
    /// It searches whole positions too, until one falls apart.
    by_forms: Progress<P>,
    whole: Progress<P>,
    spent_by_forms: u64,
    /// The ticks that `whole` has earned and not spent.
    credit: i64,
}

default_by_fields!(Alternation<P> { by_forms, whole, spent_by_forms, credit });

impl<P: Clone + PartialEq> Alternation<P> {
    /// The same as [`Search::is_bad`]. After a pause it must be asked about the same position.
    pub(super) fn is_bad<G: Searchable<Position = P>>(
        &mut self,
        search: &mut Search<'_, G>,
        at: P,
    ) -> Result<bool, Stop> {
        let Search { game, tables, meter, .. } = search;
        if game.convention() == Convention::Normal || !game.keeps_game_tree() {
            return search.is_bad(at);
        }
        self.whole.ignores_parts = true;
        loop {
            let (progress, ticks) = if self.credit > 0 {
                (&mut self.whole, self.credit as u64)
            } else {
                (&mut self.by_forms, SHORTEST_TURN.max(self.spent_by_forms / 4))
            };
            let before = meter.spent();
            let verdict = meter.at_most(ticks, |meter| {
                query::run(*game, tables, progress, meter, |search| search.is_bad(at.clone()))
            });
            self.charge(meter.spent() - before);
            match verdict {
                Err(SolveError::OutOfSteps { .. }) => meter.check()?,
                verdict => {
                    // The question may go on to another position, which these goals would delay.
                    self.by_forms.drop_goals();
                    self.whole.drop_goals();
                    return Ok(verdict?);
                }
            }
        }
    }

    /// Accounts for a turn of so many `ticks`.
    fn charge(&mut self, ticks: u64) {
        if self.credit > 0 {
            self.credit -= ticks as i64;
            return;
        }
        self.spent_by_forms += ticks;
        if self.by_forms.falls_apart {
            let is_long = self.by_forms.goals.len() > LONG_LINE;
            self.credit +=
                ticks.div_ceil(if is_long { SHARE_IN_A_LONG_LINE } else { POOR_SHARE }) as i64;
        }
    }
}
