//! The fixed limits of the plain recursion, which keep it from hanging or overflowing its stack.
//!
//! They are all in this file so that the recursion itself can stay as the textbook has it.

use crate::{
    error::SolveError,
    game::{Game, items_collected, refuse_if_scored},
};
use core::{cell::Cell, ptr};

/// Enough for the textbook game at 33 coins, which takes under a second.
const MAX_STEPS: u64 = 20_000_000;
/// A game that lasts longer than this needs a memo anyway, unless it has hardly any choices.
const MAX_DEPTH: usize = 500;
/// A wasm engine keeps part of each frame on a second stack, which cannot be measured. Unoptimised
/// code fills that sooner if a move and its position are larger than those of `Rules`.
const MAX_DEPTH_OF_BULKY_WASM: usize = 250;
/// The bytes of a move of `Rules` with its position.
const BYTES_OF_A_PLAIN_OPTION: usize = 48;
/// Copying takes time, so a position costs a further step for each so many bytes that it has, and
/// for each so many options that its iterator has collected.
const BYTES_PER_STEP: usize = 48;
const OPTIONS_PER_STEP: usize = 64;
/// Three quarters of the 1 GiB that the docs allow. The rest is for the allocator's own waste.
const MAX_HELD_BYTES: usize = 768 << 20;
/// Most of the smallest usual stack, which is the 1 MiB of wasm32 and of Windows.
const MAX_STACK_BYTES: usize = 896 << 10;
/// How often a debug build may copy an option and its iterator on the way one move deeper.
const COPIES_PER_MOVE: usize = 5;
/// If those copies take no more than this, the greatest depth fits the stack, which is then not
/// measured. It cannot be under AddressSanitizer, which keeps locals elsewhere.
const ORDINARY_STACK_FOR_A_MOVE: usize = 768;

/// Why the recursion has no answer. It is far smaller than a `SolveError`, as each frame of a debug
/// build holds many copies of it.
pub(super) enum GaveUp {
    TooLong,
    TooDeep(u16),
    Tie,
    Scored,
}

/// What one call of the recursion has used. The steps are shared by all calls. The depth and the
/// bytes `held` are those of the line of play that leads to this call.
pub(super) struct Guard<'a> {
    steps: &'a Cell<u64>,
    depth: usize,
    held: usize,
    /// The bytes of the longest list of options on that line, which `held` leaves out. It may be
    /// lazy for all that can be told, and if it is not, then it exists already.
    longest_list: usize,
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
        let is_bulky =
            cfg!(all(target_family = "wasm", debug_assertions)) && option > BYTES_OF_A_PLAIN_OPTION;
        let max_depth = if is_bulky { MAX_DEPTH_OF_BULKY_WASM } else { MAX_DEPTH };
        let steps = &Cell::new(0);
        let guard =
            Guard { steps, depth: 0, held: 0, longest_list: 0, max_depth, stack_for_a_move };
        let result = guard.check_depth().and_then(|()| in_a_frame_of_its_own(|| recursion(&guard)));
        result.map_err(|reason| match reason {
            GaveUp::TooLong => SolveError::RecursionTooLong { limit: MAX_STEPS },
            GaveUp::TooDeep(limit) => SolveError::RecursionTooDeep { limit: limit.into() },
            GaveUp::Tie => SolveError::Tie,
            GaveUp::Scored => SolveError::Scored,
        })
    }

    /// The guard for the options of `at`, or `None` if it has none and the convention decides.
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
        let (shorter, longest_list) =
            (collected.min(self.longest_list), collected.max(self.longest_list));
        let held = self.held.saturating_add(owned.saturating_mul(2)).saturating_add(shorter);
        if self.steps.get() > MAX_STEPS || held > MAX_HELD_BYTES {
            return Err(GaveUp::TooLong);
        }
        match all.next() {
            _ if game.turn(at).is_some() => Err(GaveUp::Scored),
            Some(_) => Ok(Some(Self { depth: self.depth + 1, held, longest_list, ..*self })),
            None => match refuse_if_scored(game, at) {
                Ok(()) => Ok(None),
                Err(SolveError::Tie) => Err(GaveUp::Tie),
                Err(_) => Err(GaveUp::Scored),
            },
        }
    }

    #[inline]
    fn check_depth(&self) -> Result<(), GaveUp> {
        // The count of steps lies at the start of the recursion's stack, and this guard at its end.
        let stack = ptr::from_ref(self.steps).addr().abs_diff(ptr::from_ref(self).addr());
        let is_full = self.stack_for_a_move > ORDINARY_STACK_FOR_A_MOVE
            && stack + 2 * self.stack_for_a_move > MAX_STACK_BYTES;
        if self.depth > self.max_depth || is_full {
            return Err(GaveUp::TooDeep(self.depth.saturating_sub(1) as u16));
        }
        Ok(())
    }
}

/// The size of what a function returns, for a type that has no name.
fn size_of_result<A, R>(_function: impl FnOnce(A) -> R) -> usize {
    size_of::<R>()
}

/// Keeps a large frame from being set up before the check that refuses it.
#[inline(never)]
fn in_a_frame_of_its_own<T>(work: impl FnOnce() -> T) -> T {
    work()
}
