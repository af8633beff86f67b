//! Reading the good moves of a won position off its proof.
//!
//! The plain way is to try every legal move, and to keep those that leave a bad position. A heap
//! may have 10^18 moves and a position a million heaps, so this departs from that at three levels:
//!
//! - Among the heaps, the `cursor` passes over one if a heap of the same kind had no good move.
//! - Within a heap, each kind of `proof` jumps over the takes that cannot be good.
//! - Within a take, `splits` tries only the splits that can be the first good one.
//!
//! None of them changes the order of the moves. The tests of `Solver` hold them to the plain way.

mod cursor;
mod proof;
mod splits;

pub(super) use cursor::Cursor;
pub(super) use proof::{GoodCut, Proof};
