//! The verdicts of scored games, which have ties, extra turns or a winner by the score.
//!
//! With three verdicts, one question no longer tells them apart. So the textbook's recursion is run
//! for an *aim*: a player achieves it if some move does. This is alpha-beta with a null window. The
//! table keeps bounds, as it may know that a position is not won and not yet whether it is lost.

use super::{
    context::{Goal, Search, Searchable},
    options::{CREDIT_FOR_A_POSITION, CREDIT_FOR_SUCCESS, MOST_LOOKED_UP},
};
use crate::{
    budget::{Recursion, Stop, Work},
    game::{Game, NextTurn, items_collected, key, owned_bytes, verdict_if_over, verdict_on_ending},
    verdict::Verdict,
};
use alloc::vec::Vec;
use core::cmp::Reverse;

/// A batch has so many options even if looking ahead has used up its [credit](super::options).
const LEAST_BATCH: usize = 16;

/// A question starts with the credit for many whole batches, as endings can be seen with no table.
pub(super) const FIRST_CREDIT: i64 = 64 * MOST_LOOKED_UP as i64;

/// What the player to move tries to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    NotToLose,
    ToWin,
}

impl Aim {
    /// The least verdict that meets it.
    #[inline]
    pub(super) fn least(self) -> Verdict {
        if self == Self::ToWin { Verdict::Win } else { Verdict::Draw }
    }

    #[inline]
    fn is_met_by(self, verdict: Verdict) -> bool {
        verdict >= self.least()
    }

    /// The aim for whoever moves next. If that is the other player, theirs is to foil this one.
    #[inline]
    fn passed_on(self, turn: NextTurn) -> Self {
        match (turn, self) {
            (NextTurn::SamePlayer, _) => self,
            (NextTurn::OtherPlayer, Self::ToWin) => Self::NotToLose,
            (NextTurn::OtherPlayer, Self::NotToLose) => Self::ToWin,
        }
    }
}

/// The verdict on a position is one of `least..=most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    least: Verdict,
    most: Verdict,
}

impl Default for Bounds {
    #[inline]
    fn default() -> Self {
        Self { least: Verdict::Loss, most: Verdict::Win }
    }
}

impl Bounds {
    #[inline]
    pub(super) fn verdict(self) -> Option<Verdict> {
        (self.least == self.most).then_some(self.least)
    }

    /// Whether the player to move achieves `aim`, if the bounds tell.
    #[inline]
    fn achieve(self, aim: Aim) -> Option<bool> {
        let is_met = aim.is_met_by(self.least);
        (is_met == aim.is_met_by(self.most)).then_some(is_met)
    }

    /// Whether a move to a position with these bounds achieves `aim` for the mover, if they tell.
    #[inline]
    fn let_the_mover_achieve(self, turn: NextTurn, aim: Aim) -> Option<bool> {
        self.achieve(aim.passed_on(turn)).map(|is_achieved| suits_the_mover(turn, is_achieved))
    }

    #[inline]
    fn narrowed(self, aim: Aim, is_achieved: bool) -> Self {
        match (aim, is_achieved) {
            (Aim::ToWin, true) => Self { least: Verdict::Win, ..self },
            (Aim::ToWin, false) => Self { most: Verdict::Draw, ..self },
            (Aim::NotToLose, true) => Self { least: Verdict::Draw, ..self },
            (Aim::NotToLose, false) => Self { most: Verdict::Loss, ..self },
        }
    }
}

impl<G: Searchable> Search<'_, G> {
    /// The most that the player to move can achieve, or `None` if the position is lost.
    pub(super) fn best_aim(&mut self, at: G::Position) -> Result<Option<Aim>, Stop> {
        let at = key(self.game, at);
        if self.achieves(&at, Aim::ToWin)? {
            return Ok(Some(Aim::ToWin));
        }
        Ok(self.achieves(&at, Aim::NotToLose)?.then_some(Aim::NotToLose))
    }

    /// Whether the player to move achieves `aim` against best play. `at` must be a [`key`].
    pub(super) fn achieves(&mut self, at: &G::Position, aim: Aim) -> Result<bool, Stop> {
        let bounds = self.tables.bounds.get(self.game, at, self.meter);
        if let Some(known) = bounds.achieve(aim) {
            return Ok(known);
        }
        let is_achieved = self.find_move(at, aim)? != Found::Nothing;
        self.tables.bounds.set(self.game, at, bounds.narrowed(aim, is_achieved), self.meter)?;
        Ok(is_achieved)
    }

    /// Whether the move to `next` achieves `aim` for the player who makes it.
    pub(super) fn move_achieves(&mut self, (turn, next): Next<G>, aim: Aim) -> Result<bool, Stop> {
        Ok(suits_the_mover(turn, self.achieves(&key(self.game, next), aim.passed_on(turn))?))
    }

    /// The same, as far as it needs no search. Once an aim is achieved, that is so for some move.
    pub(super) fn is_known_to_achieve(&mut self, (turn, next): Next<G>, aim: Aim) -> bool {
        let bounds = match verdict_if_over(self.game, &next) {
            Some(end) => Bounds { least: end, most: end },
            None => self.tables.bounds.get(self.game, &key(self.game, next), self.meter),
        };
        bounds.let_the_mover_achieve(turn, aim) == Some(true)
    }

    /// Looks for a move that achieves `aim`. It takes the options in *batches*, of which one nearly
    /// always holds them all, and tries the cheapest ways first: an ending, the table, and a
    /// search.
    ///
    /// The `place` counts the options of the finished batches. A resumed call lists its batch
    /// again, and finds in the table those options that it had searched.
    fn find_move(&mut self, at: &G::Position, aim: Aim) -> Result<Found, Stop> {
        let goal = || Goal::Achieves(at.clone(), aim);
        self.call(goal, |search, place| {
            let (game, owned) = (search.game, owned_bytes(search.game, at));
            let bytes_each = size_of::<Open<G::Position>>().saturating_add(owned);
            let takes_all = search.looks_ahead() || game.estimate(at).is_some();
            let batch = if takes_all { MOST_LOOKED_UP } else { LEAST_BATCH };
            let batch = batch.min(search.live_allowance() / 2 / bytes_each).max(1);
            let mut options = search.start(game.options(at.clone()), owned, *place);
            let collected = items_collected(&options);
            search.progress.look_ahead_credit += CREDIT_FOR_A_POSITION;
            loop {
                let (mut open, mut listed) = (Vec::with_capacity(batch.min(LEAST_BATCH)), 0);
                for ((_, next), index) in options.by_ref().take(batch).zip(0..) {
                    search.meter.spend(Work::Read, Work::Test as usize + owned);
                    let (turn, bounds) = (NextTurn::of(game, at, &next), Bounds::default());
                    match verdict_if_over(game, &next) {
                        Some(end) if aim.is_met_by(turn.for_mover(end)) => {
                            // Options that the game has collected were all made to find this one.
                            let is_early = collected + *place + listed < LEAST_BATCH;
                            return Ok(if is_early { Found::EarlyEnding } else { Found::Other });
                        }
                        Some(_) => {}
                        None => open.push(Open { at: next, turn, bounds, promise: 0, index }),
                    }
                    listed += 1;
                    search.check_in_look_ups()?;
                }
                search.progress.look_ahead_credit -= listed as i64;
                search.progress.goals.hold_while_live(open.len().saturating_mul(bytes_each));
                if let Some(index) = search.find_among(open, aim)? {
                    search.progress.look_ahead_credit += CREDIT_FOR_SUCCESS * i64::from(index);
                    return Ok(Found::Other);
                }
                // The batch has cost nothing extra, as all its options had to be tried anyway.
                search.progress.look_ahead_credit += listed as i64;
                *place += listed;
                if listed < batch {
                    // With no options at all, the ending decides.
                    let is_met = *place == 0 && aim.is_met_by(verdict_on_ending(game, at));
                    return Ok(if is_met { Found::Other } else { Found::Nothing });
                }
                search.meter.check()?;
            }
        })
    }

    /// The index of one of the `open` options that achieves `aim` for the player who moves there.
    #[inline(always)]
    fn find_among(&mut self, mut open: Batch<G>, aim: Aim) -> Result<Option<u16>, Stop> {
        let game = self.game;
        for option in &mut open {
            // This makes it a key, with no copy if it is one already.
            if game.keeps_game_tree() {
                option.at = game.canonical(option.at.clone());
            }
            option.bounds = self.tables.bounds.get(game, &option.at, self.meter);
            if option.bounds.let_the_mover_achieve(option.turn, aim) == Some(true) {
                return Ok(Some(option.index));
            }
        }
        open.retain(|option| option.bounds.let_the_mover_achieve(option.turn, aim).is_none());
        for option in &mut open {
            option.promise = option.turn.score_for_mover(game.estimate(&option.at).unwrap_or(0));
        }
        // Among equals an extra turn goes first. It is mostly good, and needs only one more good
        // move.
        open.sort_by_key(|option| (Reverse(option.promise), option.turn));
        for (nth, &Open { ref at, turn, mut bounds, index, .. }) in open.iter().enumerate() {
            if nth > 0 {
                // The searches before this one may have learnt more about the option.
                bounds = self.tables.bounds.get(game, at, self.meter);
            }
            let its_aim = aim.passed_on(turn);
            if bounds.achieve(its_aim).is_none() {
                let found = self.find_move(at, its_aim)?;
                bounds = bounds.narrowed(its_aim, found != Found::Nothing);
                // After an extra turn the ending is why this move is good, which
                // `is_known_to_achieve` must be able to look up. A paused call is resumed by
                // `achieves`, which stores every result, so a retry still gets ahead.
                if found != Found::EarlyEnding || turn == NextTurn::SamePlayer {
                    self.tables.bounds.set(game, at, bounds, self.meter)?;
                }
            }
            if bounds.let_the_mover_achieve(turn, aim) == Some(true) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

/// Whether the mover's aim is met, given whether the aim that was passed on `is_achieved`.
#[inline]
fn suits_the_mover(turn: NextTurn, is_achieved: bool) -> bool {
    is_achieved == (turn == NextTurn::SamePlayer)
}

/// Who is to move at an option, and that option.
type Next<G> = (NextTurn, <G as Game>::Position);
type Batch<G> = Vec<Open<<G as Game>::Position>>;

/// How an aim is achieved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    Nothing,
    /// One of the first few moves ends the game. That is found again for less than an entry costs.
    EarlyEnding,
    Other,
}

/// An option in which play goes on.
struct Open<P> {
    at: P,
    turn: NextTurn,
    /// What the table had on it when its batch was looked up.
    bounds: Bounds,
    /// Its estimate, for the player who moves there.
    promise: i32,
    /// How many options of its batch come before it in the game's order.
    index: u16,
}
