//! The mutual recursion. The `Guard` only stops it from running too long or too deep.

use super::guard::{GaveUp, Guard};
use crate::{
    convention::Convention,
    error::SolveError,
    game::{Game, verdict_if_over},
    verdict::Verdict,
};

/// A good move is one that leaves a bad position.
fn good_move<G: Game>(game: &G, at: &G::Position, guard: &Guard) -> Answer<Option<G::Move>> {
    for (mv, next) in game.options(at.clone()) {
        if is_bad(game, &next, guard)? {
            return Ok(Some(mv));
        }
    }
    Ok(None)
}

/// A bad position is one that has no good move. When the game is over, the convention decides.
fn is_bad<G: Game>(game: &G, at: &G::Position, guard: &Guard) -> Answer<bool> {
    let Some(guard) = guard.one_move_deeper(game, at)? else {
        return Ok(game.convention() == Convention::Normal);
    };
    good_move(game, at, &guard).map(|found| found.is_none())
}

type Answer<T> = Result<T, GaveUp>;

/// The first move that leaves the opponent a [bad position](is_bad_position).
///
/// `Ok(None)` proves that there is none: the position is lost, or the game is over.
///
/// This is the textbook's mutual recursion, and nothing more. Its time grows about 1.63 times
/// with each coin of the textbook game, which it solves up to 33 coins.
///
/// ```
/// # use nim_core::{Move, Position, Rules, find_good_move};
/// let rules = Rules::take_up_to(3)?.misere();
/// assert_eq!(find_good_move(&rules, &Position::single(12))?, Some(Move::new(0, 3)));
/// assert_eq!(find_good_move(&rules, &Position::single(13))?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Past 20,000,000 positions or 500 moves deep, and sooner if positions are so large that it
/// would need more than 1 MiB of stack or 1 GiB of memory. These limits are fixed: use
/// [`find_good_move_memoized`](crate::find_good_move_memoized) or [`Solver`](crate::Solver) then.
/// [`SolveError::Tie`] or [`SolveError::Scored`] if it meets a tie, a [`turn`](Game::turn) or a
/// [winner by the score](Game::is_won).
pub fn find_good_move<G: Game>(game: &G, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
    Guard::watch(game, |guard| match good_move(game, at, guard)? {
        None if verdict_if_over(game, at) == Some(Verdict::Draw) => Err(GaveUp::Tie),
        found => Ok(found),
    })
}

/// Whether the player to move loses against best play, by the same recursion.
///
/// ```
/// # use nim_core::{Position, Rules, is_bad_position};
/// let rules = Rules::take_up_to(3)?.misere();
/// assert!(is_bad_position(&rules, &Position::single(1))?); // you must take the last coin
/// assert!(!is_bad_position(&rules, &Position::single(0))?); // your opponent took it
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`find_good_move`].
#[doc(alias = "P-position", alias = "N-position")]
pub fn is_bad_position<G: Game>(game: &G, at: &G::Position) -> Result<bool, SolveError> {
    Guard::watch(game, |guard| is_bad(game, at, guard))
}
