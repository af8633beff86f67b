//! The recursions over whole positions. Read this file after `recursion.rs`: it starts with the
//! same two definitions, memoized.
//!
//! They serve wherever the parts of a position tell nothing. That is always so for the remoteness,
//! and it is so in misère play unless the game [keeps its game tree](crate::Game::keeps_game_tree).
//! If it does, the misère recursions hand the question over to `forms` when a position falls apart.

use super::context::{Goal, Search, Searchable, Tables};
use crate::{
    budget::{Stop, Work},
    game::{Internal, key, owned_bytes},
    verdict::Verdict,
};
use core::ops::ControlFlow;

impl<G: Searchable> Search<'_, G> {
    /// In misère play a position is bad if it has moves, and none of them leaves a bad position.
    /// `at` must be a [`key`].
    pub(super) fn whole_is_bad(&mut self, at: &G::Position) -> Result<bool, Stop> {
        let table: fn(&mut Tables<_>) -> &mut _ = |tables| &mut tables.misere_verdicts;
        let verdict = self.memoized(table, Goal::MisereVerdict, at, |search, place| {
            if *place == 0 {
                if let Some(verdict) = search.verdict_by_array::<false>(at, Self::whole_is_bad)? {
                    return Ok(verdict);
                }
            }
            search.hand_over_if_in_parts(at)?;
            let game = search.game;
            let options = || game.options(at.clone()).map(|(_, next)| key(game, next));
            let look_up = |search: &mut Self, next| {
                let known = search.tables.misere_verdicts.get(game, &next, search.meter);
                Ok(known.map(|verdict| verdict == Verdict::Loss))
            };
            let is_bad = |search: &mut Self, next| search.whole_is_bad(&next);
            match search.any_option(options, owned_bytes(game, at), place, look_up, is_bad)? {
                Some(has_good_move) => Ok(Verdict::loss_if(!has_good_move)),
                // There is no move, so the other player has made the last one.
                None => search.refuse_if_scored(at).map(|()| Verdict::Win),
            }
        });
        Ok(verdict? == Verdict::Loss)
    }

    /// The misère nim-value is the mex of those of the options, but 1 when the game is over. `at`
    /// must be a [`key`].
    pub(super) fn whole_misere_value(&mut self, at: &G::Position) -> Result<u32, Stop> {
        let table: fn(&mut Tables<_>) -> &mut _ = |tables| &mut tables.misere_values;
        self.memoized_number(table, Goal::MisereValue, at, |search, place| {
            search.hand_over_if_in_parts(at)?;
            let game = search.game;
            let (options, owned) = (|| game.options(at.clone()), owned_bytes(game, at));
            let mex = search.mex(options, owned, place, |search, (_, next)| {
                search.whole_misere_value(&key(game, next))
            })?;
            mex.map_or_else(|| search.refuse_if_scored(at).map(|()| 1), Ok)
        })
    }

    /// The remoteness is 0 when the game is over, and otherwise 1 more than that of the best
    /// option. `at` must be a [`key`].
    pub(super) fn remoteness(&mut self, at: &G::Position) -> Result<u32, Stop> {
        let game = self.game;
        // These judge an option by its remoteness. The mover likes any win better than any loss, a
        // quick win, and a slow loss. The quickest win leaves no move in normal play, and one in
        // misère play.
        let wins = |moves| game.convention().is_loss_after(moves);
        let liking =
            |&moves: &u32| (wins(moves), if wins(moves) { u32::MAX - moves } else { moves });
        let is_quickest_win = |moves| moves <= 1 && wins(moves);

        let table: fn(&mut Tables<_>) -> &mut _ = |tables| &mut tables.remoteness;
        self.memoized_number(table, Goal::Remoteness, at, |search, place| {
            let (options, owned, mut best) =
                (|| game.options(at.clone()), owned_bytes(game, at), None);
            search.for_each_option(options, owned, place, |search, (_, next)| {
                if best.is_some_and(is_quickest_win) {
                    // Only an ending that goes against the convention could be quicker still.
                    search.meter.spend(Work::Test, 2 + owned / 8);
                    if game.referee_moves(&next).next().is_none() {
                        search.refuse_if_scored(&next)?;
                    }
                    return Ok(ControlFlow::Continue(()));
                }
                let moves = search.remoteness(&key(game, next))?;
                best = best.into_iter().chain([moves]).max_by_key(liking);
                let is_final =
                    is_quickest_win(moves) && (moves == 0 || game.is_heap_game(Internal));
                Ok(if is_final { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            best.map_or_else(|| search.refuse_if_scored(at).map(|()| 0), |moves| Ok(moves + 1))
        })
    }

    /// Abandons the search of whole positions if `at` has several parts that misère play may use.
    #[inline]
    fn hand_over_if_in_parts(&mut self, at: &G::Position) -> Result<(), Stop> {
        let game = self.game;
        let may_have_parts = !self.progress.ignores_parts && game.keeps_game_tree();
        if may_have_parts && game.parts(at.clone()).nth(1).is_some() {
            self.restart_in_parts()?;
        }
        Ok(())
    }
}
