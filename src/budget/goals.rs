//! Stopping a memoized recursion at any call, and resuming it later.
//!
//! A recursion may be millions of calls deep, and may take more steps than the limits allow at one
//! time. This file deals with both, so that each recursion can be written as its definition. Here a
//! *call* is always one of the recursion, and a *run* is all that one set of steps pays for.
//!
//! A call may not start when the steps are used up, when the stack has grown too far, or when the
//! live calls hold too much memory. It returns [`Stop::Paused`] instead, and `?` carries that out
//! through its callers. Each call on the way leaves its *goal* on a list: what it was to find, and
//! how many of its options it had dealt with. The *driver* then takes up the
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
//! # Anchors
//!
//! A resumed call lists its options again to find its place. If it has a million that each go deep,
//! it must not do so for each of them. So the question, and any call that has paid dearly to find
//! its place, is an *anchor*. A call made by an anchor drives the goals that it leaves by itself,
//! and then goes on. Only the end of the steps unwinds an anchor.
//!
//! The list is plain data, so a solver can keep it between runs and still be `Clone` and `Send`.

use super::{List, Meter, Work};
use crate::error::SolveError;
use core::{mem, ptr};

/// How far the stack may grow before the calls are paused. More stack means fewer calls that must
/// find their place again. The docs promise that 128 KiB will do, or 1 MiB for the larger frames of
/// a debug build, and half of that is left to the caller and to the game's own code.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 512 << 10 } else { 64 << 10 };

/// The most calls that may be live at once. A wasm engine keeps part of each frame on a second
/// stack, which cannot be measured.
const MOST_LIVE_CALLS: usize = if cfg!(target_family = "wasm") { 64 } else { 1_024 };

/// What live calls hold is gone before the solver returns, so it has no lease. They are paused
/// instead once they hold one part in so many of the memory limit.
const LIVE_SHARE: usize = 64;

/// A resumed call is an anchor if it spends more ticks than this before its first call. With fewer,
/// narrow games use up the stack that anchors may take. With more, wide ones are listed more often.
const TICKS_OF_AN_ANCHOR: u64 = 1_500;

/// No further call becomes an anchor once the others hold one part in so many of the memory limit.
const ANCHORED_SHARE: usize = 8;

/// Why a call has no result. It is far smaller than a [`SolveError`], as every frame holds some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The call has left its goal on the list, and can be resumed.
    Paused,
    /// The question has found a better method. All goals are dropped, and it is asked again.
    Abandoned,
    OutOfMemory,
    Cycle,
    Tie,
    Scored,
}

/// Lets a recursion use `?` on the meter, and on the run of another recursion.
impl From<SolveError> for Stop {
    #[inline]
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::OutOfSteps { .. } => Self::Paused,
            SolveError::Cycle => Self::Cycle,
            SolveError::Tie => Self::Tie,
            SolveError::Scored => Self::Scored,
            _ => Self::OutOfMemory,
        }
    }
}

/// The calls of one recursion that have been paused, and the room that the live ones take.
#[derive(Clone, Debug)]
pub(crate) struct Goals<Goal> {
    /// Each goal with its place. Each waits for the next, so the innermost is last.
    unfinished: List<(Goal, usize)>,
    /// The place and the role for the next call to start, if a driver has just taken up its goal.
    resumed: Option<(usize, Role)>,
    /// The address of the first driver's frame, from which the stack is measured.
    stack_base: usize,
    live: Live,
}

/// The innermost live call, and what it and its callers hold.
#[derive(Clone, Copy, Debug, Default)]
struct Live {
    role: Role,
    calls: usize,
    /// The bytes of the calls up to the last anchor that has made a call, and those of the others.
    anchored_bytes: usize,
    bytes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Plain,
    /// It was resumed when the meter stood at this tick, and has made no call since.
    FindingItsPlace(u64),
    Anchor,
    /// The [first body](Goals::must_get_ahead) of a run. It is an anchor too.
    First,
}

default_by_fields!(Goals<Goal> { unfinished, resumed, stack_base, live });

impl<Goal: PartialEq> Goals<Goal> {
    /// How many calls are paused.
    pub(crate) fn len(&self) -> usize {
        self.unfinished.len()
    }

    /// Notes that the innermost live call holds `bytes` more until it ends.
    #[inline]
    pub(crate) fn hold_while_live(&mut self, bytes: usize) {
        self.live.bytes = self.live.bytes.saturating_add(bytes);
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
        self.live.role == Role::First
    }

    /// The bytes that the live calls beyond the last anchor may hold together.
    #[inline]
    pub(crate) fn live_allowance(meter: &Meter) -> usize {
        meter.memory_limit() / LIVE_SHARE
    }

    /// Whether the live calls take at most one in so many `parts` of the stack.
    #[inline]
    fn is_within_the_stack(&self, parts: usize) -> bool {
        stack_address().abs_diff(self.stack_base) <= STACK_BYTES / parts
            && self.live.calls < MOST_LIVE_CALLS / parts
    }

    /// Whether the innermost live call, which is about to make another, is an anchor.
    #[inline]
    fn is_anchor(&mut self, meter: &Meter) -> bool {
        if let Role::FindingItsPlace(since) = self.live.role {
            let is_worth_it = meter.spent() - since > TICKS_OF_AN_ANCHOR;
            let has_room = self.is_within_the_stack(2)
                && self.live.anchored_bytes <= meter.memory_limit() / ANCHORED_SHARE;
            self.live.role = if is_worth_it && has_room { Role::Anchor } else { Role::Plain };
        }
        self.live.role != Role::Plain
    }

    /// Makes a new call the innermost live one. Returns its place, or `None` if it may not start.
    #[inline]
    fn enter(&mut self, is_made_by_anchor: bool, meter: &Meter) -> Option<usize> {
        let Live { calls, anchored_bytes, bytes, .. } = &mut self.live;
        *calls += 1;
        if is_made_by_anchor {
            *anchored_bytes = anchored_bytes.saturating_add(mem::take(bytes));
        }
        // A call that is resumed always starts, or it could never get ahead.
        if let Some((place, role)) = self.resumed.take() {
            self.live.role = role;
            return Some(place);
        }
        self.live.role = Role::Plain;
        let has_room = is_made_by_anchor
            || self.is_within_the_stack(1) && self.live.bytes <= Self::live_allowance(meter);
        (has_room && meter.has_steps()).then_some(0)
    }

    /// Gets the goals from index `first` on ready to be resumed, after their calls have ended in
    /// `stop`. Only a pause allows that.
    fn put_in_order(&mut self, first: usize, stop: Stop) -> Result<(), Stop> {
        if stop != Stop::Paused {
            return Err(stop);
        }
        // The calls left their goals on the way out, so the innermost came first.
        self.unfinished[first..].reverse();
        if self.has_cycle(first) { Err(Stop::Cycle) } else { Ok(()) }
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
        mut body: impl FnMut(&mut Self, &mut usize) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (goals, meter) = self.goals_and_meter();
        let is_made_by_anchor = goals.is_anchor(meter);
        let (caller, first_new) = (goals.live, goals.len());
        let start = goals.enter(is_made_by_anchor, meter);
        let (mut place, mut result) = (start.unwrap_or(0), Err(Stop::Paused));
        while start.is_some() {
            result = body(self, &mut place);
            if !(is_made_by_anchor && matches!(result, Err(Stop::Paused))) {
                break;
            } else if let Err(stop) = drive_for_anchor(self, first_new) {
                result = Err(stop);
                break;
            }
        }
        self.goals_and_meter().0.live = caller;
        match result {
            Err(Stop::Paused) => Err(leave_goal(self, goal, place)),
            result => result,
        }
    }

    /// Finishes the goals that are left from earlier runs, and then answers `question`.
    ///
    /// The question is asked again in each run, so it must keep its own place. After any error but
    /// [`SolveError::OutOfSteps`] the goals are useless.
    fn run<T>(
        &mut self,
        mut question: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        self.goals_and_meter().0.stack_base = stack_address();
        let mut role = Role::First;
        loop {
            let (goals, meter) = self.goals_and_meter();
            meter.check()?;
            goals.live = Live::default();
            let ended = if goals.len() > 0 {
                drive(self, 0, role)
            } else {
                goals.live.role = role;
                match question(self) {
                    Ok(answer) => return Ok(answer),
                    Err(stop) => self.goals_and_meter().0.put_in_order(0, stop),
                }
            };
            role = Role::Anchor;
            match ended {
                Ok(()) | Err(Stop::Paused) => {}
                Err(Stop::Abandoned) => {
                    *self.goals_and_meter().0 =
                        Goals { stack_base: stack_address(), ..Goals::default() }
                }
                Err(Stop::OutOfMemory) => return Err(self.goals_and_meter().1.out_of_memory()),
                Err(Stop::Cycle) => return Err(SolveError::Cycle),
                Err(Stop::Tie) => return Err(SolveError::Tie),
                Err(Stop::Scored) => return Err(SolveError::Scored),
            }
        }
    }
}

/// The driver: finishes the goals from index `first` on, or pauses when the steps are used up. The
/// innermost is resumed in the given `role`.
fn drive<R: Recursion>(recursion: &mut R, first: usize, mut role: Role) -> Result<(), Stop> {
    while recursion.goals_and_meter().0.len() > first {
        recursion.goals_and_meter().1.check()?;
        let Some((goal, place)) = recursion.goals_and_meter().0.unfinished.pop() else { break };
        let owned = recursion.bytes_owned_by(&goal);
        let (goals, meter) = recursion.goals_and_meter();
        goals.unfinished.lease.shrink(owned);
        let is_first = mem::take(&mut role) == Role::First;
        goals.resumed = Some((
            place,
            if is_first { Role::First } else { Role::FindingItsPlace(meter.spent()) },
        ));
        let first_new = goals.len();
        let result = recursion.resume(&goal);
        let (goals, _) = recursion.goals_and_meter();
        goals.resumed = None;
        result.or_else(|stop| goals.put_in_order(first_new, stop))?;
    }
    Ok(())
}

/// Finishes the goals from index `first` on, which the body of an anchor's call has just left. That
/// body can then run again.
#[cold]
#[inline(never)]
fn drive_for_anchor<R: Recursion>(recursion: &mut R, first: usize) -> Result<(), Stop> {
    let (goals, _) = recursion.goals_and_meter();
    (goals.live.role, goals.live.bytes) = (Role::Plain, 0);
    goals.put_in_order(first, Stop::Paused)?;
    let result = drive(recursion, first, Role::Plain);
    let (goals, meter) = recursion.goals_and_meter();
    if result.is_ok() && meter.has_steps() {
        goals.live.role = Role::FindingItsPlace(meter.spent());
        return Ok(());
    }
    // The calls further out will add their goals, so all must be in the order of leaving again.
    goals.unfinished[first..].reverse();
    result.and(Err(Stop::Paused))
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

/// Roughly where the top of the stack is.
#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    ptr::from_ref(&marker).addr()
}
