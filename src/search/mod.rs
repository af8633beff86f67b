//! Solving any [`Game`](crate::Game) by trying its moves. Start with `recursion`.

mod answers;
mod guard;
mod memo;
mod recursion;
mod walk;

pub(crate) use answers::Answers;
pub use memo::{Memo, find_good_move_memoized};
pub use recursion::{find_good_move, is_bad_position};
pub(crate) use walk::is_bad;
