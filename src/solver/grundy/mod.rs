//! The nim-values of the heaps 0, 1, 2 and so on, and their period.
//!
//! The nim-value of a heap (its Grundy value, or nimber) is the smallest number that none of its
//! options has, their *mex*. By the Sprague–Grundy theorem, an option of two heaps has the xor of
//! their values. So a table can be filled from heap 0 up, each value from those before it.
//!
//! # Words
//!
//! A heap is named by its size. A move takes some coins from it, the *take*, and the rules list the
//! takes that may *empty* the heap, *shrink* it to one smaller heap, or *split* what is left in
//! two. The coins that a split divides are its *total*, and the two heaps are its *parts*, neither
//! of which is empty. A move *reaches* the value of the option that it leads to. A *run* is a range
//! of consecutive takes.
//!
//! A subtraction game has one set of takes, which may empty or shrink. An octal code has a digit
//! for each take, whose bits allow the three kinds of move; in an *endless* code the last digit
//! repeats for all larger takes. In Grundy's game the only move splits a heap into unequal parts,
//! with a take of 0.
//!
//! The table holds the values of the heaps `0..values.len()`. So the *present* heap, whose value is
//! being worked out, is always the heap `values.len()`. Every move from it reaches a value below
//! the *value bound*, a power of two above all values so far.
//!
//! # Reading order
//!
//! 1. `plain` is the definition, as a loop.
//! 2. `sequence` is all that the rest of the solver sees. It makes the table grow, one `stage` at a
//!    time, until that holds a given heap or proves a period. `idle` shortens the proof for
//!    subtraction games with very long takes.
//! 3. `table` keeps the `values`, and has a `filler` work out the new ones.
//! 4. The other fillers give the same values as `plain`, and `tests` holds them to it. Each stands
//!    alone, and is faster for one kind of rules:
//!
//! | Filler | For | Its idea |
//! |---|---|---|
//! | `windows` | long runs of takes that never split | only the two ends of a run change |
//! | `scattered` | other takes that never split | try a take on 8 heaps at once |
//! | `planes` | the same, while the values are small | try a take on up to 128 heaps, with a vector `or` |
//! | `endless` | endless codes that split | keep what the splits of each total reach |
//! | `sparse` | other codes that split, and Grundy's game | few splits can reach a common value |
//!
//! Whatever mentions a `meter` serves the limits, which [`budget`](crate::budget) explains. A first
//! reading can skip it.

mod endless;
mod filler;
mod idle;
mod plain;
mod planes;
mod scattered;
mod sequence;
mod sparse;
mod stage;
mod table;
mod take_list;
#[cfg(test)]
mod tests;
mod values;
mod windows;

pub(super) use sequence::Sequence;
