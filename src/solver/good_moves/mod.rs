//! Reading the good moves of a won position off its proof.
//!
//! The plain way is to try every legal move, and to keep those that leave a bad position. A heap
//! may have 10^18 moves and a position a million heaps, so this file departs from that in two
//! ways. The [`Cursor`] passes over a heap if one of the same kind had no good move. Within a heap,
//! each kind of [`Proof`] jumps over the cuts that cannot be good.

mod cursor;
mod proof;
mod splits;

pub(super) use cursor::Cursor;
pub(super) use proof::{GoodCut, Proof};
