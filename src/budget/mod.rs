//! Keeping every call within its [`Limits`], so that no algorithm has to know how.
//!
//! A *question* is one request of the user, which may take several *calls*. Nearly every function
//! of a solver takes the call's [`Meter`], and returns its two errors with `?`.
//!
//! - After `OutOfSteps` the user may ask again, and the same functions are entered again from the
//!   top. So each thing that they do is cheap to repeat, or keeps its result: among what is known
//!   if other questions can use it, and otherwise in the question's own progress.
//! - After `OutOfMemory` that progress may be in any state, and is dropped. What is known must stay
//!   valid.
//!
//! | File | Job |
//! |---|---|
//! | `limits` | what users set, and what they are promised |
//! | `meter` | counting the work of one call, and the memory of its solver |
//! | `containers` | the lists, maps and boxes in which a solver keeps all that it has |
//! | `goals` | stopping a recursion when its steps or its stack run out, and resuming it |
//! | `workspace` | keeping what is known, and the paused questions, from one call to the next |

mod containers;
mod goals;
mod limits;
mod meter;
mod workspace;

pub(crate) use containers::{Boxed, List, Map, Numbers};
pub(crate) use goals::{Goals, Recursion, Stop};
pub use limits::Limits;
pub(crate) use meter::{Lease, Meter, TICKS_PER_STEP, Work};
pub(crate) use workspace::{Errand, Workspace};
