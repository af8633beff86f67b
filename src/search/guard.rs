//! The step and depth limits of the plain recursion.

use crate::{error::SolveError, game::Game};
use core::cell::Cell;

const MAX_STEPS: u64 = 20_000_000;
const MAX_DEPTH: usize = 500;
/// A position costs a further step for each so many bytes, which also bounds the memory held.
const BYTES_PER_STEP: usize = 32;
/// Half the stack of a spawned thread.
const STACK_BYTES: usize = 1 << 20;
/// How often a debug build may copy a value within the two frames of one move.
const COPIES_PER_MOVE: usize = 8;

/// Each call holds its own copy: the depth is its own, and the steps are shared.
#[derive(Clone, Copy)]
pub(super) struct Guard<'a> {
    steps: &'a Cell<u64>,
    depth: usize,
    max_depth: usize,
}

impl Guard<'_> {
    /// Runs a recursion from `at` under a fresh guard.
    pub(super) fn watch<G: Game, T>(
        game: &G,
        at: &G::Position,
        recursion: impl FnOnce(Guard<'_>) -> T,
    ) -> T {
        let options = size_of_val(&game.options(at.clone()));
        let move_bytes = COPIES_PER_MOVE * (options + size_of::<(G::Move, G::Position)>());
        let max_depth = MAX_DEPTH.min(STACK_BYTES / move_bytes.max(1));
        recursion(Guard { steps: &Cell::new(0), depth: 0, max_depth })
    }

    pub(super) fn one_move_deeper<G: Game>(
        self,
        game: &G,
        at: &G::Position,
    ) -> Result<Self, SolveError> {
        let bytes = size_of::<G::Position>().saturating_add(game.allocated_bytes(at));
        self.steps.set(self.steps.get() + 1 + (bytes / BYTES_PER_STEP) as u64);
        if self.steps.get() > MAX_STEPS {
            return Err(SolveError::RecursionTooLong { limit: MAX_STEPS });
        }
        if self.depth > self.max_depth {
            return Err(SolveError::RecursionTooDeep { limit: self.max_depth });
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}
