//! The recursions over whole positions. Read this file after `recursion.rs`: it starts with the
//! same two definitions, memoized.
//!
//! They serve wherever the parts of a position tell nothing. That is always so for the remoteness,
//! and it is so in misère play unless the game [keeps its game tree](crate::Game::keeps_game_tree). If it
//! does, the misère recursions hand the question over to `forms` when a position falls apart.

use super::{
    arrays,
    context::{Goal, Search, Searchable},
    options,
};
use crate::{
    budget::{Stop, Work},
    convention::Convention,
    game::{Internal, key, owned_bytes},
};
use core::{cmp::Reverse, ops::ControlFlow};

/// In misère play a position is bad if it has moves, and none of them leaves a bad position.
/// `at` must be a [`key`].
pub(super) fn is_bad<G: Searchable>(
    search: &mut Search<'_, G>,
    at: &G::Position,
) -> Result<bool, Stop> {
    search.memoized(
        |tables| &mut tables.misere_verdicts,
        Goal::MisereVerdict,
        at,
        |search, place| {
            if *place == 0 {
                if let Some(verdict) = arrays::verdict::<false, G>(search, at, is_bad)? {
                    return Ok(verdict);
                }
            }
            hand_over_if_in_parts(search, at)?;
            let game = search.game;
            let options = || game.options(at.clone()).map(|(_, next)| key(game, next));
            let has_good_move = options::any(
                search,
                options,
                owned_bytes(game, at),
                place,
                |search, next| Ok(search.tables.misere_verdicts.get(game, &next, search.meter)),
                |search, next| is_bad(search, &next),
            )?;
            match has_good_move {
                Some(has_good_move) => Ok(!has_good_move),
                // There is no move, so the other player has made the last one.
                None => search.refuse_if_scored(at).map(|()| false),
            }
        },
    )
}

/// The misère nim-value is the mex of those of the options, but 1 when the game is over. `at` must
/// be a [`key`].
pub(super) fn misere_value<G: Searchable>(
    search: &mut Search<'_, G>,
    at: &G::Position,
) -> Result<u32, Stop> {
    search.memoized_number(
        |tables| &mut tables.misere_values,
        Goal::MisereValue,
        at,
        |search, place| {
            hand_over_if_in_parts(search, at)?;
            let game = search.game;
            let (options, owned) = (|| game.options(at.clone()), owned_bytes(game, at));
            let mex = options::mex(search, options, owned, place, |search, (_, next)| {
                misere_value(search, &key(game, next))
            })?;
            mex.map_or_else(|| search.refuse_if_scored(at).map(|()| 1), Ok)
        },
    )
}

/// The remoteness is 0 when the game is over, and otherwise 1 more than that of the best option.
/// `at` must be a [`key`].
pub(super) fn remoteness<G: Searchable>(
    search: &mut Search<'_, G>,
    at: &G::Position,
) -> Result<u32, Stop> {
    search.memoized_number(
        |tables| &mut tables.remoteness,
        Goal::Remoteness,
        at,
        |search, place| {
            let (game, mut best) = (search.game, None);
            let (options, owned) = (|| game.options(at.clone()), owned_bytes(game, at));
            options::for_each(search, options, owned, place, |search, (_, next)| {
                if best.is_some_and(Outcome::is_unbeatable) {
                    // Only an ending that goes against the convention could be quicker still.
                    search.meter.spend(Work::Test, 2 + owned / 8);
                    if game.referee_moves(&next).next().is_none() {
                        search.refuse_if_scored(&next)?;
                    }
                    return Ok(ControlFlow::Continue(()));
                }
                let outcome = Outcome::of(remoteness(search, &key(game, next))?, game.convention());
                best = best.max(Some(outcome));
                let is_final = outcome.moves_left() == 0 || game.is_heap_game(Internal);
                Ok(if outcome.is_unbeatable() && is_final {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
            best.map_or_else(
                || search.refuse_if_scored(at).map(|()| 0),
                |best| Ok(best.moves_left() + 1),
            )
        },
    )
}

/// How the game ends for the player who moves to an option, and after how many more moves. The
/// order is that of the player's liking: any win before any loss, a quick win, and a slow loss.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Loss(u32),
    Win(Reverse<u32>),
}

impl Outcome {
    /// The mover wins if the other player loses the option, which has this `remoteness`.
    fn of(remoteness: u32, convention: Convention) -> Self {
        if convention.is_loss_after(remoteness) {
            Self::Win(Reverse(remoteness))
        } else {
            Self::Loss(remoteness)
        }
    }

    /// The quickest win leaves no move in normal play, and one in misère play.
    fn is_unbeatable(self) -> bool {
        matches!(self, Self::Win(Reverse(0 | 1)))
    }

    fn moves_left(self) -> u32 {
        let (Self::Loss(moves) | Self::Win(Reverse(moves))) = self;
        moves
    }
}

/// Abandons the search of whole positions if `at` has several parts that misère play may use.
#[inline]
fn hand_over_if_in_parts<G: Searchable>(
    search: &mut Search<'_, G>,
    at: &G::Position,
) -> Result<(), Stop> {
    let game = search.game;
    let may_have_parts = !search.progress.ignores_parts
        && game.keeps_game_tree()
        && game.as_single_heap(at, Internal).is_none();
    if may_have_parts && game.parts(at.clone()).nth(1).is_some() {
        search.restart_in_parts()?;
    }
    Ok(())
}
