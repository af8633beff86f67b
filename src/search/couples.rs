//! Testing a part for one value at a time (Lemoine and Viennot, "Nimbers are inevitable", 2012).
//!
//! A *couple* is a part and a number: has the part that value? One option of that value refutes it,
//! and the other options then need not be solved. If no option has it and all smaller numbers are
//! refuted, it is the value. To test an option, the values of all its parts but the hardest are
//! xored into the number, which makes a couple of that one.
//!
//! This pays where values are small and positions keep falling apart, as in Cram. Otherwise it
//! visits each position once for each number, and the plain mex is better. So couples start only
//! once a move has broken a part, and leave large values and long lists of options to the mex.

use super::{
    facts::Fact,
    path::{Couples, Method, OpenOption},
    walk::Walk,
};
use crate::{
    budget::Work,
    error::SolveError,
    game::{Game, items_held},
};
use core::hash::Hash;

/// Options may be endless, so no more than this are counted or sorted.
const MOST_OPTIONS: usize = 256;
const MOST_PARTS: usize = 4 * MOST_OPTIONS;
/// Values from here on are left to the mex.
const LARGE: u32 = 16;
const _: () = assert!(LARGE < Fact::SMALL);

impl<G: Game<Position: Eq + Hash>> Walk<'_, G> {
    /// Drops the calls that began before a move was seen to break a part.
    pub(super) fn start_again_by_couples(&mut self) {
        debug_assert!(self.path.options.is_empty());
        self.path.calls.truncate(1);
        self.path.waiting.truncate(self.path.calls[0].waiting as usize);
        self.path.reached.clear();
    }

    /// Orders the parts of a question so that the one with most moves is only tested.
    pub(super) fn put_hardest_part_last(&mut self) {
        let hardest = (0..self.path.waiting.len()).max_by_key(|&index| {
            let part = self.table.position(self.path.waiting[index]).clone();
            self.count_moves(part)
        });
        self.path.waiting.swap(0, hardest.unwrap_or(0));
    }

    /// Turns the call that has just begun into one by couples, if they suit it. It first reads
    /// every option, as one that is solved already may refute the goal.
    pub(super) fn try_couples(&mut self, goal: Option<u32>) -> Result<(), SolveError> {
        let entry = self.path.innermost().entry;
        let (first_option, first_part) = (self.path.options.len(), self.path.parts.len());
        let is_small = goal.unwrap_or(self.table.fact(entry).least_possible()) < LARGE;
        let is_listed = is_small && self.list_options(entry, goal)?;
        let fact = self.table.fact(entry);
        if !is_listed {
            self.drop_from(first_option, first_part);
            if goal.is_some_and(|goal| fact.rules_out(goal)) {
                self.leave(fact);
            }
            return Ok(());
        }
        self.put_easiest_options_first(first_option, first_part);
        self.path.innermost().method = Method::Couples(Couples {
            goal: goal.map(|goal| goal as u8),
            sought: goal.unwrap_or(fact.least_possible()) as u8,
            goal_is_unreached: false,
            options: (self.path.options.len() - first_option) as u16,
            parts: (self.path.parts.len() - first_part) as u16,
        });
        Ok(())
    }

    /// Lists the options of `entry` that have unsolved parts, and rules out the values of the
    /// others. Returns false if that refutes the goal, or if they are too many.
    fn list_options(&mut self, entry: u32, goal: Option<u32>) -> Result<bool, SolveError> {
        let (game, first_part) = (self.game, self.path.parts.len());
        let options = game.options(self.table.position(entry).clone());
        self.meter.spend(Work::Read, items_held(&options));
        let mut parts_read = 0;
        for (before, (_, next)) in options.enumerate() {
            let (start, mut xor) = (self.path.parts.len(), 0);
            self.meter.spend(Work::Test, 2);
            for part in game.parts(next).take(MOST_PARTS) {
                xor ^= self.list_part(game.canonical(part), start)?;
                parts_read += 1;
            }
            if before >= MOST_OPTIONS || parts_read >= MOST_PARTS {
                return Ok(false);
            } else if self.path.parts.len() > start {
                let parts =
                    (start - first_part) as u16..(self.path.parts.len() - first_part) as u16;
                self.meter
                    .push(&mut self.path.options, OpenOption { parts, xor, difficulty: 0 })?;
            } else {
                self.table.learn(entry, self.table.fact(entry).without(xor));
                if goal == Some(xor) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The value of `part`, or else 0 with it listed. It cancels an equal one from `start` on.
    #[inline]
    fn list_part(&mut self, part: G::Position, start: usize) -> Result<u32, SolveError> {
        let (owned, known) = (self.charge_for(&part), self.table.look_up(&part));
        if let Some(value) = known.value() {
            return Ok(value);
        } else if let Some(twin) =
            self.path.parts[start..].iter().position(|(other, _)| *other == part)
        {
            let last = self.path.parts.len() - 1;
            self.path.parts.swap(start + twin, last);
            self.drop_from(self.path.options.len(), last);
        } else {
            self.meter.hold(owned)?;
            self.path.owned_by_parts += owned;
            self.meter.push(&mut self.path.parts, (part, known))?;
        }
        Ok(0)
    }

    /// Options are the easier, the fewer moves their parts have and
    /// the more is known about them. In each, the part with most moves comes first.
    fn put_easiest_options_first(&mut self, first_option: usize, first_part: usize) {
        const MOVES_WORTH_A_FACT: i32 = 6;
        for index in first_option..self.path.options.len() {
            let mut option = self.path.options[index].clone();
            let (hardest, mut most) = (first_part + usize::from(option.parts.start), 0);
            for part in hardest..hardest + option.parts.len() {
                let (position, known) = self.path.parts[part].clone();
                let moves = self.count_moves(position);
                option.difficulty +=
                    moves - MOVES_WORTH_A_FACT * i32::from(known != Fact::default());
                if moves > most {
                    most = moves;
                    self.path.parts.swap(hardest, part);
                }
            }
            self.path.options[index] = option;
        }
        self.path.options[first_option..].sort_by_key(|option| option.difficulty);
    }

    fn count_moves(&mut self, part: G::Position) -> i32 {
        let bytes = size_of::<G::Position>().saturating_add(self.game.allocated_bytes(&part));
        let options = self.game.options(part);
        self.meter.spend(Work::Read, items_held(&options));
        let moves = match options.size_hint() {
            (least, most) if most == Some(least) => least.min(MOST_OPTIONS),
            _ => options.take(MOST_OPTIONS).count(),
        };
        self.meter.spend(Work::Access, moves.saturating_mul(1 + bytes / 8));
        moves as i32
    }

    /// Takes up the next option of the innermost call, or draws the conclusion from the last.
    pub(super) fn try_open_option(&mut self, mut couples: Couples) -> Result<(), SolveError> {
        let mut call = *self.path.innermost();
        let fact = self.table.fact(call.entry);
        let (sought, least) = (u32::from(couples.sought), fact.least_possible());
        let goal = couples.goal.map(u32::from);
        let first_option = self.path.options.len() - usize::from(couples.options);
        let first_part = self.path.parts.len() - usize::from(couples.parts);
        let is_unreached = !fact.rules_out(sought) && call.tried == usize::from(couples.options);
        couples.goal_is_unreached |= is_unreached && goal == Some(sought);

        let is_value =
            is_unreached && sought == least || couples.goal_is_unreached && goal == Some(least);
        // A fact cannot tell which large numbers the options have.
        let fact = if is_value && least < LARGE { Fact::of_value(least) } else { fact };
        let is_answered = fact.value().is_some() || goal.is_some_and(|goal| fact.rules_out(goal));
        if is_answered || least >= LARGE {
            self.drop_from(first_option, first_part);
            if is_answered {
                self.leave(fact);
                return Ok(());
            }
            (call.method, call.tried) = (Method::Mex { words: 0 }, 0);
        } else if is_unreached || fact.rules_out(sought) {
            couples.sought = least as u8;
            (call.method, call.tried) = (Method::Couples(couples), 0);
        } else {
            let OpenOption { parts, xor, .. } =
                self.path.options[first_option + call.tried].clone();
            (call.tried, call.waiting, call.xor) = (call.tried + 1, parts.len() as u32, xor);
            for part in parts {
                let part = self.path.parts[first_part + usize::from(part)].0.clone();
                let owned = self.charge_for(&part);
                let entry = self.table.entry(part, owned, self.meter)?;
                self.meter.push(&mut self.path.waiting, entry)?;
            }
        }
        *self.path.innermost() = call;
        Ok(())
    }

    fn drop_from(&mut self, first_option: usize, first_part: usize) {
        self.path.options.truncate(first_option);
        let owned = self
            .path
            .parts
            .drain(first_part..)
            .map(|(part, _)| self.game.allocated_bytes(&part))
            .sum();
        self.path.owned_by_parts = self.path.owned_by_parts.saturating_sub(owned);
        self.meter.release(owned);
    }
}
