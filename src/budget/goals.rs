//! Stopping a memoized recursion at any call, and resuming it later.
//!
//! A recursion may be millions of calls deep, and may take more steps than the limits allow at one
//! time. This file deals with both, so that each recursion can be written as its definition. Here a
//! *call* is always one of the recursion, and a *run* is all that one set of steps pays for.
//!
//! A call may not start when the steps are used up, when the stack has grown too far, or when the
//! live calls hold too much memory. It returns [`Stop::Paused`] instead, and `?` carries that out
//! through its callers. Each call on the way leaves its *goal* on a list: what it was to find, and
//! how many of its options it had dealt with. The driver, [`Recursion::run`], then takes up the
//! innermost goal on an empty stack. That stores its result in the recursion's table, where the
//! next goal finds what it was waiting for, and so on outwards.
//!
//! Suppose that the stack has room for two calls, and each `f(n)` needs `f(n - 1)`:
//!
//! | The driver calls | What happens | Goals afterwards, innermost last |
//! |---|---|---|
//! | `f(3)` | it calls `f(2)`, but `f(1)` may not start | 3, 2, 1 |
//! | `f(1)` | it calls `f(0)`, and both are stored | 3, 2 |
//! | `f(2)` | it finds `f(1)` in the table | 3 |
//! | `f(3)` | it finds `f(2)` in the table | |
//!
//! The list is plain data, so a solver can keep it between runs and still be `Clone` and `Send`.

use super::{List, Meter, Work};
use crate::error::SolveError;
use core::ptr;

/// How far the stack may grow before the calls are paused. More stack means fewer calls that must
/// find their place again, which the `recursions` benchmark shows. The docs promise that 128 KiB
/// will do in a release build, and half of that is left to the caller and to the game's own code.
/// The frames of a debug build are several times as large. There the docs promise that 1 MiB will
/// do, and again half is left.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 512 << 10 } else { 64 << 10 };

/// The most calls that may be live at once. A wasm engine keeps part of each frame on a second
/// stack, which cannot be measured.
const MOST_LIVE_CALLS: usize = if cfg!(target_family = "wasm") { 64 } else { 1_024 };

/// What live calls hold is gone before the solver returns, so it has no lease. They are paused
/// instead once they hold one part in so many of the memory limit.
const LIVE_SHARE: usize = 64;

/// Why a call has no result. It is far smaller than a [`SolveError`], as every frame holds some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The call has left its goal on the list, and can be resumed.
    Paused,
    /// The question has found a better method. All goals are dropped, and it is asked again.
    Abandoned,
    OutOfMemory,
}

/// Lets a recursion use `?` on the meter, whose only two errors these are.
impl From<SolveError> for Stop {
    #[inline]
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::OutOfSteps { .. } => Self::Paused,
            _ => Self::OutOfMemory,
        }
    }
}

/// The calls of one recursion that have been paused, and the room that the live ones take.
#[derive(Clone, Debug)]
pub(crate) struct Goals<Goal> {
    /// Each goal with its place. Each waits for the next, so the innermost is last.
    unfinished: List<(Goal, usize)>,
    /// The place of the goal that the driver has just taken up. The next call to start is the one
    /// for that goal, and takes it from here.
    resumed_at: Option<usize>,
    /// How many calls are live while the [first body](Self::must_get_ahead) runs: 0 if that is the
    /// question, and 1 if it is a resumed goal. It is `None` after the driver's first turn.
    depth_of_first_body: Option<usize>,
    /// The address of the driver's frame, from which the stack is measured.
    stack_base: usize,
    live_calls: usize,
    live_bytes: usize,
}

impl<Goal> Default for Goals<Goal> {
    fn default() -> Self {
        Self {
            unfinished: List::new(),
            resumed_at: None,
            depth_of_first_body: None,
            stack_base: 0,
            live_calls: 0,
            live_bytes: 0,
        }
    }
}

impl<Goal: PartialEq> Goals<Goal> {
    /// Notes that the innermost live call holds `bytes` more until it ends.
    #[inline]
    pub(crate) fn hold_while_live(&mut self, bytes: usize) {
        self.live_bytes = self.live_bytes.saturating_add(bytes);
    }

    /// Whether the body that is running is the *first body* of this run: that of the call at which
    /// the last run stopped, or of the question if there is none.
    ///
    /// That body must not pause before it has [got ahead](Recursion::call), however few the steps.
    /// Otherwise every retry would stop at the same point. Even under a limit of 0 steps a run
    /// starts, as it has spent none yet. It resumes `f(3)`, which goes on until it calls `f(2)`.
    /// That may not start, but it leaves its goal, so the next run begins with `f(2)`.
    #[inline]
    pub(crate) fn must_get_ahead(&self) -> bool {
        self.depth_of_first_body == Some(self.live_calls)
    }

    /// The bytes that all live calls together may hold.
    #[inline]
    pub(crate) fn live_allowance(meter: &Meter) -> usize {
        meter.memory_limit() / LIVE_SHARE
    }

    #[inline]
    fn has_room_for_a_call(&self, meter: &Meter) -> bool {
        stack_address().abs_diff(self.stack_base) <= STACK_BYTES
            && self.live_calls < MOST_LIVE_CALLS
            && self.live_bytes <= Self::live_allowance(meter)
    }

    /// Whether one of the goals from index `first` on waits for itself.
    ///
    /// Each goal on the list waits for the next, so a goal that is there twice waits for itself. A
    /// recursion that enters a cycle goes round it for ever, and the list then repeats for ever.
    /// So it is enough to compare each goal with one earlier goal: the one whose index is the
    /// greatest power of two below its own (Brent's cycle test). The tables then need no marks for
    /// calls in progress.
    fn has_cycle(&self, first: usize) -> bool {
        let goal = |index: usize| &self.unfinished[index].0;
        (first.max(2)..self.unfinished.len())
            .any(|index| goal(index) == goal(1 << (index - 1).ilog2()))
    }
}

/// A family of memoized functions that call each other.
///
/// Each function first looks in its table. If the result is not there, it works it out inside
/// [`call`](Self::call), and stores it.
pub(crate) trait Recursion: Sized {
    /// Names one of the functions, with its arguments.
    type Goal: PartialEq;

    fn goals_and_meter(&mut self) -> (&mut Goals<Self::Goal>, &mut Meter);

    /// Calls the function that `goal` names. The first [`call`](Self::call) that this makes, if
    /// any, must be the one for `goal`, as that call gets the goal's place.
    fn resume(&mut self, goal: &Self::Goal) -> Result<(), Stop>;

    /// The bytes that `goal` owns outside itself.
    fn bytes_owned_by(&self, _goal: &Self::Goal) -> usize {
        0
    }

    /// Runs the `body` of one call, or leaves its `goal` on the list if it cannot be finished now.
    ///
    /// The body gets its *place*, a number in which it may count the options that it has dealt
    /// with. The place is 0 in a new call, and a resumed call gets back what it had left there.
    ///
    /// A body has *got ahead* when it has moved its place on, or has made a call, which then either
    /// stores its result or leaves its own goal. A body may also keep such a count elsewhere, as
    /// the search does among the parts of one option. See [`Goals::must_get_ahead`] for when it
    /// must get ahead.
    #[inline(always)]
    fn call<T>(
        &mut self,
        goal: impl FnOnce() -> Self::Goal,
        body: impl FnOnce(&mut Self, &mut usize) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (goals, meter) = self.goals_and_meter();
        // The call that the driver resumes always starts, or it could never get ahead.
        let resumed_at = goals.resumed_at.take();
        let may_start =
            resumed_at.is_some() || meter.has_steps() && goals.has_room_for_a_call(meter);
        let (mut place, live) = (resumed_at.unwrap_or(0), (goals.live_calls, goals.live_bytes));
        goals.live_calls += 1;
        let result = if may_start { body(self, &mut place) } else { Err(Stop::Paused) };
        let (goals, _) = self.goals_and_meter();
        (goals.live_calls, goals.live_bytes) = live;
        match result {
            Err(Stop::Paused) => Err(leave_goal(self, goal, place)),
            result => result,
        }
    }

    /// The driver: finishes the goals that are left from earlier runs, and then answers `question`.
    ///
    /// The question is asked again whenever the goals that it left have been finished, so it must
    /// keep its own place. After any error but [`SolveError::OutOfSteps`] the goals are useless.
    fn run<T>(
        &mut self,
        mut question: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        self.goals_and_meter().0.stack_base = stack_address();
        let mut is_first_turn = true;
        loop {
            self.goals_and_meter().1.check()?;
            let innermost = take_innermost(self);
            let (goals, _) = self.goals_and_meter();
            let first_new = goals.unfinished.len();
            (goals.live_calls, goals.live_bytes) = (0, 0);
            goals.resumed_at = innermost.as_ref().map(|&(_, place)| place);
            goals.depth_of_first_body = is_first_turn.then_some(usize::from(innermost.is_some()));
            is_first_turn = false;
            let stop = match innermost {
                None => match question(self) {
                    Ok(answer) => return Ok(answer),
                    Err(stop) => stop,
                },
                Some((goal, _)) => {
                    let Err(stop) = self.resume(&goal) else { continue };
                    stop
                }
            };
            let (goals, meter) = self.goals_and_meter();
            match stop {
                Stop::Paused => {
                    // The calls left their goals on the way out, so the innermost came first.
                    goals.unfinished[first_new..].reverse();
                    if goals.has_cycle(first_new) {
                        return Err(SolveError::Cycle);
                    }
                }
                Stop::Abandoned => while take_innermost(self).is_some() {},
                Stop::OutOfMemory => return Err(meter.out_of_memory()),
            }
        }
    }
}

/// Puts a goal on the list, and says how its call ends.
#[cold]
#[inline(never)]
fn leave_goal<R: Recursion>(
    recursion: &mut R,
    goal: impl FnOnce() -> R::Goal,
    place: usize,
) -> Stop {
    let goal = goal();
    let owned = recursion.bytes_owned_by(&goal);
    let (Goals { unfinished, .. }, meter) = recursion.goals_and_meter();
    meter.spend(Work::Test, 1);
    let pushed =
        unfinished.lease.grow(owned, meter).and_then(|()| unfinished.push((goal, place), meter));
    pushed.map_or(Stop::OutOfMemory, |()| Stop::Paused)
}

/// Takes the innermost goal off the list, with its place.
#[inline]
fn take_innermost<R: Recursion>(recursion: &mut R) -> Option<(R::Goal, usize)> {
    let (goal, place) = recursion.goals_and_meter().0.unfinished.pop()?;
    let owned = recursion.bytes_owned_by(&goal);
    recursion.goals_and_meter().0.unfinished.lease.shrink(owned);
    Some((goal, place))
}

/// Roughly where the top of the stack is.
#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    ptr::from_ref(&marker).addr()
}
