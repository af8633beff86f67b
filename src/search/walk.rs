//! The recursion with its call stack written out as vectors, and each position answered once.

use super::answers::{Answers, Status};
use crate::{
    convention::Convention,
    error::SolveError,
    game::Game,
    limits::{Budget, bytes_of},
};
use alloc::vec::Vec;
use core::hash::Hash;

const TICKS_PER_POSITION: usize = 200;
const TICKS_PER_POSITION_BYTE: usize = 8;

/// Both questions have a number for an answer, and for both 0 means that the position is bad.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Verdict,
    NimValue,
}

/// Whether `at` is bad. `verdicts` must never have held anything but verdicts of this game.
pub(crate) fn is_bad<G: Game<Position: Eq + Hash>>(
    game: &G,
    at: G::Position,
    verdicts: &mut Answers<G::Position>,
    budget: &mut Budget,
) -> Result<bool, SolveError> {
    Ok(answer(game, at, Question::Verdict, verdicts, budget)? == 0)
}

/// The nim-value of `at`. `values` must never have held anything but nim-values of this game.
pub(super) fn nim_value<G: Game<Position: Eq + Hash>>(
    game: &G,
    at: G::Position,
    values: &mut Answers<G::Position>,
    budget: &mut Budget,
) -> Result<u64, SolveError> {
    answer(game, at, Question::NimValue, values, budget).map(u64::from)
}

fn answer<G: Game<Position: Eq + Hash>>(
    game: &G,
    at: G::Position,
    question: Question,
    answers: &mut Answers<G::Position>,
    budget: &mut Budget,
) -> Result<u32, SolveError> {
    let mut walk = Walk { game, question, answers, path: Vec::new(), seen: Vec::new(), owned: 0 };
    let result = walk.run(at, budget);
    for call in walk.path {
        *answers.status(call.entry) = Status::Open;
    }
    if let Err(SolveError::OutOfMemory { .. }) = result {
        // A full table would make the next question fail too, however small.
        *answers = Answers::default();
    }
    result
}

/// A position whose answer waits for those of its options.
struct Call {
    entry: u32,
    /// Where the answers of its options start in `Walk::seen`.
    first_seen: u32,
}

struct Walk<'a, G: Game> {
    game: &'a G,
    question: Question,
    answers: &'a mut Answers<G::Position>,
    path: Vec<Call>,
    seen: Vec<u32>,
    /// The bytes that the positions on the path own, as each iterator holds a copy of one.
    owned: usize,
}

impl<G: Game<Position: Eq + Hash>> Walk<'_, G> {
    fn run(&mut self, start: G::Position, budget: &mut Budget) -> Result<u32, SolveError> {
        let game = self.game;
        // The options that each call on the path has yet to try.
        let mut untried = Vec::new();
        let mut next = Some(start);
        loop {
            let answer = if let Some(position) = next {
                let entry = self.look_up(position, bytes_of(&untried), budget)?;
                match *self.answers.status(entry) {
                    Status::Answered(answer) => answer,
                    Status::OnPath => return Err(SolveError::Cycle),
                    Status::Open => {
                        let in_use = self.bytes() + bytes_of(&untried);
                        budget.make_room(&mut untried, 1, in_use)?;
                        self.enter(entry, bytes_of(&untried), budget)?;
                        let mut options = game.options(self.answers.position(entry).clone());
                        next = options.next().map(|(_, position)| position);
                        untried.push(options);
                        continue;
                    }
                }
            } else {
                untried.pop();
                budget.note_progress();
                self.leave()
            };
            let (Some(call), Some(options)) = (self.path.last(), untried.last_mut()) else {
                return Ok(answer);
            };
            // One good move settles a verdict.
            let settled = self.question == Question::Verdict && answer == 0;
            next = if settled { None } else { options.next().map(|(_, position)| position) };
            if self.seen[call.first_seen as usize..].last() != Some(&answer) {
                let in_use = self.bytes() + bytes_of(&untried);
                budget.make_room(&mut self.seen, 1, in_use)?;
                self.seen.push(answer);
            }
        }
    }

    fn look_up(
        &mut self,
        position: G::Position,
        elsewhere: usize,
        budget: &mut Budget,
    ) -> Result<u32, SolveError> {
        budget.check_steps()?;
        let bytes = size_of::<G::Position>().saturating_add(self.game.allocated_bytes(&position));
        budget.spend(TICKS_PER_POSITION);
        budget.spend(bytes.saturating_mul(TICKS_PER_POSITION_BYTE));
        let key = self.game.canonical(position);
        let owned = self.game.allocated_bytes(&key);
        let elsewhere = elsewhere + self.bytes() - self.answers.bytes();
        self.answers.entry(key, owned, elsewhere, budget)
    }

    fn enter(&mut self, entry: u32, elsewhere: usize, budget: &Budget) -> Result<(), SolveError> {
        let first_seen = u32::try_from(self.seen.len()).map_err(|_| budget.out_of_memory())?;
        let in_use = self.bytes() + elsewhere;
        budget.make_room(&mut self.path, 1, in_use)?;
        self.path.push(Call { entry, first_seen });
        self.owned += self.game.allocated_bytes(self.answers.position(entry));
        *self.answers.status(entry) = Status::OnPath;
        Ok(())
    }

    /// Answers the last call on the path from the answers of its options.
    fn leave(&mut self) -> u32 {
        let call = self.path.pop().expect("only a call runs out of options");
        let seen = &mut self.seen[call.first_seen as usize..];
        let answer = match self.question {
            Question::Verdict if seen.is_empty() => {
                u32::from(self.game.convention() == Convention::Misere)
            }
            Question::Verdict => u32::from(seen.contains(&0)),
            Question::NimValue => smallest_missing(seen),
        };
        self.seen.truncate(call.first_seen as usize);
        let owned = self.game.allocated_bytes(self.answers.position(call.entry));
        self.owned = self.owned.saturating_sub(owned);
        *self.answers.status(call.entry) = Status::Answered(answer);
        answer
    }

    fn bytes(&self) -> usize {
        self.answers.bytes() + bytes_of(&self.path) + bytes_of(&self.seen) + self.owned
    }
}

fn smallest_missing(values: &mut [u32]) -> u32 {
    values.sort_unstable();
    values.iter().fold(0, |missing, &value| missing + u32::from(value == missing))
}
