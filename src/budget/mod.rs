//! Keeping a call within its [`Limits`].

mod limits;
mod meter;
mod workspace;

pub use limits::Limits;
pub(crate) use meter::{Footprint, Meter, Work};
pub(crate) use workspace::Workspace;
