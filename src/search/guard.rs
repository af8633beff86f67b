//! The fixed limits of the plain recursion.

use crate::{
    error::SolveError,
    game::{Game, items_collected},
};
use core::{cell::Cell, ptr};

const MAX_STEPS: u64 = 20_000_000;
const MAX_DEPTH: usize = 500;
/// A wasm engine has a second stack, which cannot be measured. Unoptimised code fills that sooner
/// if a move and its position are larger than those of `Rules`.
const MAX_DEPTH_OF_BULKY_WASM: usize = 250;
/// A position costs a further step for each so many bytes, and for each so many collected options.
const BYTES_PER_STEP: usize = 48;
const OPTIONS_PER_STEP: usize = 64;
const MAX_HELD_BYTES: usize = 3 << 28;
/// Most of the smallest usual stack, which is the 1 MiB of wasm32 and of Windows.
const MAX_STACK_BYTES: usize = 7 << 17;
/// How often a debug build may copy an option and its iterator on the way one move deeper.
const COPIES_PER_MOVE: usize = 5;

/// Far smaller than a `SolveError`, as each frame of a debug build holds many copies of it.
pub(super) enum GaveUp {
    TooLong,
    TooDeep(u16),
}

/// Each call has its own: the depth and the bytes are those of its line of play.
pub(super) struct Guard<'a> {
    steps: &'a Cell<u64>,
    depth: usize,
    held: usize,
    max_depth: usize,
    stack_for_a_move: usize,
}

impl Guard<'_> {
    /// Runs a recursion under a fresh guard.
    pub(super) fn watch<G: Game, T>(
        game: &G,
        recursion: impl FnOnce(&Guard<'_>) -> Result<T, GaveUp>,
    ) -> Result<T, SolveError> {
        let option = size_of::<(G::Move, G::Position)>();
        let stack_for_a_move = COPIES_PER_MOVE * (option + size_of_result(|at| game.options(at)));
        let is_bulky = cfg!(all(target_family = "wasm", debug_assertions)) && option > 48;
        let max_depth = if is_bulky { MAX_DEPTH_OF_BULKY_WASM } else { MAX_DEPTH };
        let guard = Guard { steps: &Cell::new(0), depth: 0, held: 0, max_depth, stack_for_a_move };
        let result = guard.check_depth().and_then(|()| in_a_frame_of_its_own(|| recursion(&guard)));
        result.map_err(|reason| match reason {
            GaveUp::TooLong => SolveError::RecursionTooLong { limit: MAX_STEPS },
            GaveUp::TooDeep(limit) => SolveError::RecursionTooDeep { limit: limit.into() },
        })
    }

    /// The guard for the options of `at`, or `None` if it has none.
    #[inline]
    pub(super) fn one_move_deeper<G: Game>(
        &self,
        game: &G,
        at: &G::Position,
    ) -> Result<Option<Self>, GaveUp> {
        self.check_depth()?;
        let mut all = game.options(at.clone());
        let (options, owned) = (items_collected(&all), game.allocated_bytes(at));
        let bytes = size_of::<G::Position>().saturating_add(owned);
        let steps = 1 + bytes / BYTES_PER_STEP + options / OPTIONS_PER_STEP;
        self.steps.set(self.steps.get() + steps as u64);
        // The position is held twice: by its call, and by the iterator of its options.
        let collected = options.saturating_mul(size_of::<(G::Move, G::Position)>());
        let held = self.held.saturating_add(owned.saturating_mul(2)).saturating_add(collected);
        if self.steps.get() > MAX_STEPS || held > MAX_HELD_BYTES {
            return Err(GaveUp::TooLong);
        }
        Ok(all.next().is_some().then_some(Self { depth: self.depth + 1, held, ..*self }))
    }

    #[inline]
    fn check_depth(&self) -> Result<(), GaveUp> {
        // The count of steps lies at the start of the recursion's stack, and this guard at its end.
        let stack = ptr::from_ref(self.steps).addr().abs_diff(ptr::from_ref(self).addr());
        if self.depth > self.max_depth || stack + 2 * self.stack_for_a_move > MAX_STACK_BYTES {
            return Err(GaveUp::TooDeep(self.depth.saturating_sub(1) as u16));
        }
        Ok(())
    }
}

fn size_of_result<A, R>(_function: impl FnOnce(A) -> R) -> usize {
    size_of::<R>()
}

/// Keeps a large frame from being set up before the check that refuses it.
#[inline(never)]
fn in_a_frame_of_its_own<T>(work: impl FnOnce() -> T) -> T {
    work()
}
