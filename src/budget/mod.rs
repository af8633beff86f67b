//! Keeping every call within its [`Limits`], so that no algorithm has to know how.
//!
//! - `limits` is what users set, and what they are promised.
//! - `meter` counts the work of one call, and the memory of its solver.
//! - `account` gives back the memory of something that is dropped as a whole.
//! - `goals` stops a recursion when its steps or its stack run out, and resumes it.
//! - `workspace` keeps a solver's knowledge and its paused questions from one call to the next.

mod account;
mod goals;
mod limits;
mod meter;
mod workspace;

pub(crate) use account::{Account, ProgressAccount};
pub(crate) use goals::{Goals, Recursion, Stop};
pub use limits::Limits;
pub(crate) use meter::{Meter, Work};
pub(crate) use workspace::Workspace;
