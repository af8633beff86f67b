//! Misère play in octal games and Grundy's game, where the xor rule fails.
//!
//! # The quotient
//!
//! A position is *bad* if the player to move loses. Two positions are *indistinguishable* if,
//! whatever third position is put beside them, both are bad or neither is. In normal play the
//! classes of indistinguishable positions are the nim-values, and putting positions side by side is
//! xor. In misère play the classes are the *elements* of a monoid of the game's own, its *misère
//! quotient* (Plambeck and Siegel, "Misère quotients for impartial games", 2008). Positions side by
//! side are called a *sum*, and the element of a sum is the *product* of theirs. So a verdict needs
//! only the product of one element for each heap (`quotient`).
//!
//! A quotient is always that of the heaps up to some bound, and the third position too has only
//! such heaps. A higher bound may therefore tell apart positions that a lower one could not.
//!
//! # The plain algorithm
//!
//! Call each heap up to the bound a *generator*, if it has a move. A position is then a count for
//! each generator. There are endlessly many, but the sets of them that matter repeat in each count,
//! and so have a finite `diagram`.
//!
//! - `apply` finds the set of all bad positions by the usual rule, applied to whole sets.
//! - `calculation` puts generators beside that set again and again, which gives one set for each
//!   element of the `monoid`.
//!
//! This ends exactly if the quotient is finite. The tests hold all that follows to it.
//!
//! # Stand-ins
//!
//! The plain algorithm is too slow for more than about a hundred generators, but few heaps bring
//! anything new. So only those become generators, and every other heap gets a *stand-in*: a sum of
//! smaller generators that plays like it. The *reduced game* has only the `generators`, with the
//! heaps in their options replaced by stand-ins. The `builder` starts with no generator, and
//! repeats:
//!
//! 1. Calculate the quotient of the reduced game by the plain algorithm.
//! 2. Take the heaps in order from 0, and give each the element of a `stand_in`. For a generator
//!    that is itself, and for a heap with no move the empty sum. Otherwise let `F` be the elements
//!    of the heap's options (`next_heap`). A sum with the element `x`, whose options have the
//!    elements `E`, may stand in if `E` is not empty, `E ⊆ F`, and nothing in `F` *clashes* with
//!    `x`. Two elements clash if there is an element whose products with both are bad.
//! 3. If no sum is found, the heap becomes a generator. Go back to 1, and check every stand-in
//!    again, since the new quotient may tell more positions apart. A heap below the largest
//!    generator must keep its stand-in or become a generator too, as step 1 may have relied on it.
//!
//! For the heaps that have passed step 2, this proves that a position is bad exactly if the sum of
//! its stand-ins is bad in the reduced game. Assume that for the position's options. Moves in
//! generators are the same in both games, so only the other heaps need thought.
//!
//! - If the sum is bad, it has a move, and so has the position. That no option of a heap clashes
//!   with its stand-in means that no move in the heap leads to a bad position. So the position is
//!   bad.
//! - If the sum has a good move in some stand-in, `E ⊆ F` gives a move in the heap to the same
//!   element.
//! - If the sum has no move, no heap has one, as `E` is never empty. Both are then won.
//!
//! Once the elements of single heaps have repeated for long enough, the periodicity theorem extends
//! the quotient to every size.
//!
//! # The game 0.123
//!
//! A move takes a whole heap of 1, takes 2 and leaves some, or takes 3. Call the identity `1`. The
//! *order* is the number of elements.
//!
//! | Heap | Options | `F` | Stand-in | Order so far |
//! |--:|---|---|---|--:|
//! | 1 | 0 | `1` | none, as there is no generator yet: it is the generator `a` | 2 |
//! | 2 | | | the empty sum, as it has no move | |
//! | 3 | 0, 1 | `1`, `a` | none, as each element clashes with one in `F`: the generator `b` | 6 |
//! | 4 | 1, 2 | `1`, `a` | heap 3, which has the same options | |
//! | 5 | 2, 3 | `1`, `b` | heap 1: `E = {1}`, and `a` clashes with neither | |
//! | 6 | 3, 4 | `b` | none, as no sum has only `b` for its options: a generator | 6 |
//! | 7 | 4, 5 | `a`, `b` | two heaps of 1: `E = {a}`, and `a·a = 1` | |
//! | 8, 9 | | | none: the last two generators | 20 |
//!
//! From heap 5 on the elements repeat with period 5, which 24 heaps suffice to prove.
//!
//! # Further departures
//!
//! - Step 1 keeps its diagrams and its `cache` from one round to the next.
//! - Step 1 trusts stand-ins that step 2 has yet to check again, and a wrong one can keep it from
//!   ending. So a long calculation takes turns with the plain algorithm, as its `fallback`.
//! - Step 2 gives up looking for a sum when that has cost too much.
//! - Subtraction games need none of this, as they are `tame`: they play like misère Nim.
//!
//! All of it can stop when a call's steps are used up, and go on in the next call. Each
//! `meter.check()` is a place where it may stop, and comes after some result has been stored.
//!
//! # The search
//!
//! Many quotients grow without end, so a position may have a heap that the quotient never covers.
//! Two searches can then decide it, and both are the memoized `search` that a `Memo` runs.
//!
//! - The search by *canonical forms* plays the game itself. It is by far the quicker where a few
//!   heaps of about a hundred coins split into many small ones, as in 0.07 or Grundy's game.
//! - The search of the `pruned` game stops wherever the quotient covers all heaps. It is the one
//!   that ends if there are many heaps or huge ones, and a few moves bring them within the bound.
//!
//! Which of the three methods will finish first cannot be told in advance. So the `schedule` lets
//! them take `turns`, and each keeps its work.

mod apply;
mod builder;
mod cache;
mod calculation;
mod diagram;
mod fallback;
mod generators;
mod monoid;
mod next_heap;
mod pruned;
mod quotient;
mod schedule;
mod search;
mod stand_in;
mod tame;
mod turns;

pub(super) use quotient::Product;
pub use quotient::Quotient;
pub(super) use schedule::{Misere, Schedule};
pub(super) use tame::Tame;
