//! The accounting and the search that `Solver` uses.
#![allow(dead_code)]
pub(crate) mod answers;
pub(crate) mod budget;
pub(crate) mod index;
pub(crate) mod walk;
