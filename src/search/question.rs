//! What a `Memo` keeps of a question between two calls, and the loop over the options asked about.

use super::{
    alternation::Alternation,
    context::{Search, Searchable},
    scored::Aim,
};
use crate::{
    budget::{List, Stop},
    engine::Kept,
    game::{NextTurn, owned_bytes},
};

/// With its position, this names a question, so that a retry finds the progress of the last try.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Verdict,
    GoodMove,
    GoodMoves,
    ChosenMove,
    ProvenMove,
    Remoteness,
    BestMove,
    NimValue,
    MoveToValue(u32),
    MisereNimValue,
}

impl Question {
    pub(super) fn suits_scored_games(self) -> bool {
        use Question::*;
        matches!(self, Verdict | GoodMove | GoodMoves | ChosenMove | ProvenMove)
    }
}

/// How far a question has got with the options of its own position.
#[derive(Clone)]
pub(super) struct Scan<P> {
    tried: usize,
    /// The indices of the good ones. A move need not be `Clone`, so it cannot be kept itself.
    pub(super) good: List<usize>,
    /// The work on the verdict of the position in hand.
    pub(super) alternation: Alternation<P>,
}

default_by_fields!(Scan<P> { tried, good, alternation });

impl<P: Clone + PartialEq> Scan<P> {
    /// The first move from `at` that keeps a win or a draw. For `GoodMoves` it notes them all
    /// instead.
    pub(super) fn kept_move<G: Searchable<Position = P>>(
        &mut self,
        question: Question,
        search: &mut Search<'_, G>,
        at: &P,
    ) -> Result<Kept<G::Move>, Stop> {
        // In a game that is not known to be scored, the search for a winning move gives the
        // verdict.
        let is_scored = search.progress.is_scored;
        let aim = if is_scored { search.best_aim(at.clone())? } else { Some(Aim::ToWin) };
        let Some(aim) = aim else { return Ok(None) };
        if aim != Aim::ToWin && matches!(question, Question::GoodMove | Question::GoodMoves) {
            return Err(Stop::Tie);
        }
        let found = self.first(search, at, |scan, search, next| {
            let turn = NextTurn::of(search.game, at, &next);
            let keeps = match question {
                _ if !is_scored => scan.alternation.is_bad(search, next)?,
                // The first move in the game's order may be far harder to prove than the verdict
                // was.
                Question::ProvenMove => search.is_known_to_achieve((turn, next), aim),
                _ => search.move_achieves((turn, next), aim)?,
            };
            if keeps && question == Question::GoodMoves {
                scan.good.push(scan.tried, search.meter)?;
            }
            Ok(keeps && question != Question::GoodMoves)
        });
        Ok(found?.map(|mv| (mv, aim.least())))
    }

    /// The move to the first option of `at` that passes `test`.
    pub(super) fn first<G: Searchable<Position = P>>(
        &mut self,
        search: &mut Search<'_, G>,
        at: &P,
        test: impl Fn(&mut Self, &mut Search<'_, G>, P) -> Result<bool, Stop>,
    ) -> Result<Option<G::Move>, Stop> {
        let game = search.game;
        for (mv, next) in search.start(game.options(at.clone()), owned_bytes(game, at), self.tried)
        {
            if test(self, search, next)? {
                return Ok(Some(mv));
            }
            self.tried += 1;
            search.meter.check()?;
        }
        if self.tried == 0 && !search.progress.is_scored {
            search.refuse_if_scored(at)?;
        }
        Ok(None)
    }
}
