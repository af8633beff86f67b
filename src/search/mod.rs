//! Solving any [`Game`](crate::Game) by trying its moves. Start with `recursion`.
//!
//! `memo` asks its questions of `walk`, which is that recursion with its `calls` written out as a
//! `path`, and its answers kept as `facts`. Where positions fall into parts, `couples` spares most
//! of the options. Heap games need no couples: `heaps` reads their values from an array.

mod calls;
mod couples;
mod facts;
mod guard;
mod heaps;
mod memo;
mod path;
mod recursion;
mod walk;
mod window;

pub(crate) use facts::Facts;
pub use memo::{Memo, find_good_move_memoized};
pub(crate) use path::Path;
pub use recursion::{find_good_move, is_bad_position};
pub(crate) use walk::{Measure, Walk};
