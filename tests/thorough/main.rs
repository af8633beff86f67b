//! The tests that work up to the limits, or compile the solvers again for many games. `cargo test`
//! leaves them to `.ci/run`, or to `cargo test --test thorough`.

mod check;
mod cliffs;
#[path = "../common/mod.rs"]
mod common;
mod heap_game;
mod limits;
mod reach;
