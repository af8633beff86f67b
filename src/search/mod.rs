//! Solving any [`Game`](crate::Game) by trying its moves.
//!
//! Everything here is one idea, applied again and again: a question about a position is answered by
//! the same question about its options. Read the files in this order.
//!
//! | File | What it adds |
//! |---|---|
//! | `recursion` | The textbook's two functions. `guard` only stops them in time. |
//! | `context`, `options`, `table` | The tools of a memoized function, which are outlined below. |
//! | `whole` | The textbook's functions, memoized, and two more recursions of that shape. |
//! | `scored` | The same with three verdicts, for ties, extra turns and a winner by the score. |
//! | `nim_values` | Normal play, where `parts` are solved one by one. |
//! | `couples`, `arrays` | Two quicker ways to an answer: for boards that fall apart, and for positions with an index. |
//! | `forms` | Misère play in parts, with canonical forms in the role of nim-values. |
//! | `alternation` | A share of the work for whole positions, in case the forms are too long to make. |
//! | `query`, `question`, `memo` | Which recursion answers which question, and the public face of it all. |
//!
//! # How a memoized function is written
//!
//! Each is a method of `Search` (in `context`), which holds the game, the transposition tables and
//! the meter. It looks its position up, and if that fails it works the result out inside `call` and
//! stores it. `call` makes the recursion pausable, as `budget::goals` explains. The functions only
//! pass a `Stop` on with `?`, and keep their *place*: a number that survives a pause.
//!
//! A place can stand for an option because a game lists its options in the same order every time.
//! It starts at 0, and only the call's main loop moves it on. A shortcut that comes before that
//! loop is skipped at any other place. At 0 it may run again, which does no harm.
//!
//! | Loop | Its place |
//! |---|---|
//! | `for_each_option`, `mex` | how many options it has dealt with |
//! | `any_option` | the same plus 1, so that 0 can mean "looking ahead" |
//! | `find_move` in `scored` | how many options its finished batches hold |
//! | `mex_by_array` | how many options it has read; it reads them again, but does not pause among them |
//! | `sum_is_bad` | the number under which its list of open options was put aside |
//!
//! # Games that fall apart
//!
//! Couples and forms pay only where positions fall into parts, and no game says in advance whether
//! they do. So each question starts by the plain method, and may stop with `Stop::Abandoned`, upon
//! which the driver asks it again from the top. Normal play does so for couples when a move first
//! breaks a board. Misère play does so for forms at the first position that has several parts.
//!
//! Nor does a game say that it is scored. All recursions but `scored` stop with an error at the
//! first scored ending, and `memo` then starts a question about who wins again.
//!
//! # Hidden methods of `Game`
//!
//! `options_in_parts` lists each option as its canonical parts, `parts_always_end` lets equal
//! parts cancel, and `is_heap_game` spares work that heaps do not need. Only this crate's heap
//! games override them, as they take the private token `Internal`.

mod alternation;
mod arrays;
mod context;
mod couples;
mod forms;
mod guard;
mod memo;
mod nim_values;
mod options;
mod parts;
pub(crate) mod query;
mod question;
mod recursion;
mod scored;
mod table;
mod whole;

pub(crate) use context::{Progress, Searchable, Tables};
pub use memo::{Memo, find_good_move_memoized};
pub use recursion::{find_good_move, is_bad_position};
