//! Choosing a move in a lost position, where the only hope is an error of the other player.
//!
//! The *hope* of an option is how many errors are to be expected: the share of its replies that
//! err, and then the same after each good reply and our best move. So it weighs a hard reply now
//! against a longer game. The search goes a few *rounds* of a move and a reply deep.

use super::context::{Choice, Drawn, Position, Turn};
use crate::{
    budget::Work,
    engine::{Engine, MOST_WEIGHED},
    game::key,
};
use alloc::vec::Vec;
use hashbrown::HashMap;

/// The rounds of each search, of which the deepest that ends in time counts. More rounds suit
/// long and narrow games, and hold more samples at once.
const ROUNDS: [u8; 4] = [1, 2, 4, 8];

/// The hope of one certain error.
const ERROR: u64 = 1_000;

struct Traps<'t, 'a, E: Engine> {
    turn: &'t mut Turn<'a, E>,
    hopes: HashMap<(Position<E>, u8), u64>,
}

/// The index of the choice with the most hope.
pub(super) fn best_choice<E: Engine>(turn: &mut Turn<'_, E>, choices: &[Choice<E>]) -> usize {
    let (mut traps, mut best) = (Traps { turn, hopes: HashMap::new() }, 0);
    for rounds in ROUNDS {
        let hopes = Vec::from_iter(choices.iter().map_while(|it| traps.hope(&it.next, rounds)));
        if rounds == 1 || hopes.len() == choices.len() {
            best = (0..hopes.len()).max_by_key(|&index| hopes[index]).unwrap_or(0);
        }
    }
    best
}

/// A guess at the hope in a position with so many moves, as a wide game tends to last.
fn guess(moves: usize) -> u64 {
    (ERROR * ERROR * moves as u64).isqrt()
}

impl<E: Engine> Traps<'_, '_, E> {
    /// The hope of `at`, which the other player wins. `None` if the ticks run out.
    fn hope(&mut self, at: &Position<E>, rounds: u8) -> Option<u64> {
        self.turn.spend(Work::Insert as u64);
        let entry = (key(self.turn.engine.game(), at.clone()), rounds);
        if let Some(&known) = self.hopes.get(&entry) {
            return Some(known);
        }
        let mut replies = self.sample(at)?;
        let (count, mut errors, mut good, mut later) = (replies.len(), 0, 0, 0);
        let share = self.turn.ticks / 16 / count.max(1) as u64;
        for reply in &mut replies {
            self.turn.ask_about(reply, share);
            if reply.wins() {
                (good, later) = (good + 1, later + self.best_hope(&reply.next, rounds - 1)?);
            } else if self.turn.ticks == 0 {
                return None;
            } else if reply.outcome.is_some() {
                errors += ERROR;
            }
        }
        let hope = errors / count.max(1) as u64 + later.checked_div(good).unwrap_or(guess(count));
        if self.hopes.len() < self.turn.room / self.turn.bytes(at) {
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
        choices.iter().try_fold(0, |best, it| Some(self.hope(&it.next, rounds)?.max(best)))
    }

    fn sample(&mut self, at: &Position<E>) -> Option<Vec<Choice<E>>> {
        (self.turn.ticks > 0).then(|| {
            let mut choices = Vec::new();
            self.turn.sample(at, MOST_WEIGHED, Drawn::All, &mut choices);
            choices
        })
    }
}
