//! Choosing a move in a lost position, where the only hope is an error of the other player.
//!
//! The *hope* of an option is how many errors are to be expected: the share of its replies that
//! err, and then the same after each good reply and our best move. So it weighs a hard reply now
//! against a longer game. The search goes a few *rounds* of a move and a reply deep.

use super::context::{Among, Choice, Choices, Context, Position, sort_by_ranks};
use crate::{
    budget::Work,
    engine::Engine,
    game::{NextTurn, key},
};
use alloc::vec::Vec;
use hashbrown::HashMap;

/// The rounds of each search, of which the deepest that ends in time counts. More rounds suit
/// long and narrow games, and hold more samples at once.
const ROUNDS: [u8; 4] = [1, 2, 4, 8];

/// The hope of one certain error.
const ERROR: u64 = 1_000;

/// A sample takes one part in so many of the room, as each round holds two. The verdicts on one
/// sample get that part of the ticks.
const SAMPLES: usize = 16;

struct Traps<'t, 'a, E: Engine> {
    cx: &'t mut Context<'a, E>,
    hopes: HashMap<(Position<E>, u8), u64>,
}

/// Sorts the `choices` by their hope, the most first.
pub(super) fn sort<E: Engine>(cx: &mut Context<'_, E>, choices: &mut Choices<E>) {
    let (mut traps, mut deepest) = (Traps { cx, hopes: HashMap::new() }, Vec::new());
    for rounds in ROUNDS {
        let hopes = Vec::from_iter(choices.iter().map_while(|it| traps.of_choice(it, rounds)));
        if rounds == 1 || hopes.len() == choices.len() {
            deepest = hopes;
        }
    }
    sort_by_ranks(choices, deepest.into_iter().map(Some).chain(core::iter::repeat(None)));
}

/// A guess at the hope in a position with so many moves, as a wide game tends to last.
fn guess(moves: usize) -> u64 {
    (ERROR * ERROR * moves as u64).isqrt()
}

impl<E: Engine> Traps<'_, '_, E> {
    /// The hope of one of our moves. An extra turn ends a round, as we must move again.
    fn of_choice(&mut self, choice: &Choice<E>, rounds: u8) -> Option<u64> {
        match choice.turn {
            NextTurn::OtherPlayer => self.hope(&choice.next, rounds),
            NextTurn::SamePlayer => self.best_hope(&choice.next, rounds - 1),
        }
    }

    /// The hope of `at`, which the other player wins. `None` if the ticks run out.
    fn hope(&mut self, at: &Position<E>, rounds: u8) -> Option<u64> {
        self.cx.allowance.spend(Work::Insert as u64);
        let entry = (key(self.cx.engine.game(), at.clone()), rounds);
        if let Some(&known) = self.hopes.get(&entry) {
            return Some(known);
        }
        let mut replies = self.sample(at)?;
        let (count, mut errors, mut good, mut later) = (replies.len(), 0, 0, 0);
        let share = self.cx.allowance.ticks / (SAMPLES * count.max(1)) as u64;
        for reply in &mut replies {
            self.cx.ask_about(reply, share);
            if reply.wins() {
                good += 1;
                later += match reply.turn {
                    NextTurn::SamePlayer if rounds > 1 => self.hope(&reply.next, rounds - 1)?,
                    _ => self.best_hope(&reply.next, rounds - 1)?,
                };
            } else if !self.cx.has_ticks() {
                return None;
            } else if reply.verdict.is_some() {
                errors += ERROR;
            }
        }
        let hope = errors / count.max(1) as u64 + later.checked_div(good).unwrap_or(guess(count));
        if self.hopes.len() < self.cx.allowance.room / self.cx.bytes(at) {
            self.hopes.insert(entry, hope);
        }
        Some(hope)
    }

    /// The most hope among the options of `at`, which we lose.
    fn best_hope(&mut self, at: &Position<E>, rounds: u8) -> Option<u64> {
        let choices = self.sample(at)?;
        if rounds == 0 {
            return Some(guess(choices.len()));
        }
        choices.iter().try_fold(0, |best, it| Some(self.of_choice(it, rounds)?.max(best)))
    }

    fn sample(&mut self, at: &Position<E>) -> Option<Choices<E>> {
        self.cx.has_ticks().then(|| {
            let mut choices = Vec::new();
            self.cx.sample(at, self.cx.fitting(at, SAMPLES), Among::All, &mut choices);
            choices
        })
    }
}
