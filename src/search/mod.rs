//! Solving any [`Game`](crate::Game) by trying its moves.
//!
//! Everything here is one idea, applied again and again: a question about a position is answered by
//! the same question about its options. Read the files in this order.
//!
//! | File | What it adds |
//! |---|---|
//! | `recursion` | The textbook's two functions. `guard` only stops them in time. |
//! | `whole` | The same, memoized in a transposition `table`, with two more recursions of that shape. |
//! | `nim_values` | Normal play, where `parts` are solved one by one. A `fact` is what is known of one. |
//! | `couples`, `heaps` | Two quicker ways to a nim-value, for boards and for heaps. |
//! | `forms` | Misère play in parts, with canonical forms in the role of nim-values. |
//! | `query`, `memo` | Which recursion answers which question, and the public face of it all. |
//!
//! # How a memoized function is written
//!
//! Each takes a `Search` (in `context`), which holds the game, the tables and the meter. It looks
//! its position up, and if that fails it works the result out inside `Search::call` and stores it.
//!
//! A call may end in `Stop::Paused` at any depth, because the steps or the stack have run out. The
//! functions only pass that on with `?`. Each `call` on the way out notes its `Goal`, which names
//! the function and its arguments, and the driver in `budget::goals` calls those functions again,
//! the innermost first. So that a call need not start from its first option again, it gets a
//! *place*: a number that survives the pause. The loops in `options` keep it up to date.
//!
//! # Games that fall apart
//!
//! Couples and forms pay only where moves break a position into parts, and no game says in advance
//! whether they do. So each question starts by the plain method. When it first meets a position
//! that falls apart, it stops with `Stop::Abandoned`, and the driver asks it again from the top.

mod context;
mod couples;
mod fact;
mod forms;
mod guard;
mod heaps;
mod memo;
mod nim_values;
mod options;
mod parts;
pub(crate) mod query;
mod recursion;
mod table;
mod whole;

pub(crate) use context::{Progress, Searchable, Tables};
pub use memo::{Memo, find_good_move_memoized};
pub use recursion::{find_good_move, is_bad_position};
