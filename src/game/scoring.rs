//! Who has won an ending, and who moves after a move.
//!
//! A game is *scored* if it has ties, extra turns, or endings that go against its convention. The
//! theory of the last move, with its nim-values and parities, holds only for the other games.

use super::Game;
use crate::{error::SolveError, player::Player, verdict::Verdict};

/// The verdict for the player to move at an `ending`, which is a position that has no move.
#[inline]
pub(crate) fn verdict_on_ending<G: Game + ?Sized>(game: &G, ending: &G::Position) -> Verdict {
    if game.is_tie(ending) { Verdict::Draw } else { Verdict::loss_if(!game.is_won(ending)) }
}

/// The verdict on `at`, if it has no move. The referee tells that without making an option.
#[inline]
pub(crate) fn verdict_if_over<G: Game + ?Sized>(game: &G, at: &G::Position) -> Option<Verdict> {
    game.referee_moves(at).next().is_none().then(|| verdict_on_ending(game, at))
}

/// Fails unless the game's convention decides this `ending`.
#[inline]
pub(crate) fn refuse_if_scored<G: Game + ?Sized>(
    game: &G,
    ending: &G::Position,
) -> Result<(), SolveError> {
    match verdict_on_ending(game, ending) {
        Verdict::Draw => Err(SolveError::Tie),
        verdict if verdict == Verdict::loss_if(game.convention().is_loss_after(0)) => Ok(()),
        _ => Err(SolveError::Scored),
    }
}

/// Whether `at` has no move, and its verdict is not that of the convention.
pub(crate) fn is_scored_ending<G: Game + ?Sized>(game: &G, at: &G::Position) -> bool {
    game.referee_moves(at).next().is_none() && refuse_if_scored(game, at).is_err()
}

/// Who is to move after a move. The searches sort an extra turn first, by this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum NextTurn {
    SamePlayer,
    OtherPlayer,
}

impl NextTurn {
    /// `to` must be the option itself, as its key may belong to the other player.
    #[inline]
    pub(crate) fn of<G: Game>(game: &G, from: &G::Position, to: &G::Position) -> Self {
        Self::between(game.turn(from), game.turn(to))
    }

    /// In a game that names no players, they simply take turns.
    #[inline]
    pub(crate) fn between(before: Option<Player>, after: Option<Player>) -> Self {
        if before.is_some() && before == after { Self::SamePlayer } else { Self::OtherPlayer }
    }

    /// Turns the `verdict` on an option into that for the player who has moved there, and back.
    #[inline]
    pub(crate) fn for_mover(self, verdict: Verdict) -> Verdict {
        if self == Self::SamePlayer { verdict } else { verdict.opposite() }
    }

    /// The same for an [estimate](Game::estimate).
    #[inline]
    pub(crate) fn score_for_mover(self, score: i32) -> i32 {
        if self == Self::SamePlayer { score } else { score.saturating_neg() }
    }
}
