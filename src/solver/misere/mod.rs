//! Misère play in octal games and Grundy's game, where the xor rule fails.
//!
//! A position is *bad* if the player to move loses, and *won* otherwise. Its *options* are the
//! positions that one move leads to. In misère play a position with no move is won, and any other
//! is bad exactly if no option is. "Heap 5" means a heap of five coins, and a *take* is the number
//! of coins that a move removes.
//!
//! # The quotient
//!
//! Positions side by side are called a *sum*. Two positions are *indistinguishable* if, whatever
//! third position is added to each, both sums are bad or neither is. In normal play the classes of
//! indistinguishable positions are the nim-values, and the class of a sum is the xor of its parts'.
//! In misère play the classes are the *elements* of a monoid of the game's own, its *misère
//! quotient* (Plambeck and Siegel, "Misère quotients for impartial games", 2008). The element of a
//! sum is the *product* of its parts' elements, and some elements are marked as bad. So once each
//! single heap has its element, a verdict takes one multiplication for each heap.
//!
//! A quotient *covers* the heaps up to some bound, and the third position too has only such heaps.
//! A higher bound may therefore tell apart positions that a lower one could not.
//!
//! # The plain algorithm
//!
//! Call each heap up to the bound a *generator*, if it has a move. A position is then a count for
//! each generator. There are endlessly many positions, but if the quotient is finite, the set of
//! the bad ones is periodic in each count, and can be stored as a finite decision diagram.
//!
//! - First find the set of all bad positions, by applying the rule above to whole sets at a time.
//! - Then give each position `p` a *key*: the set of all `q` for which `p + q` is bad. By
//!   definition, positions are indistinguishable exactly if their keys are equal. Start from the
//!   empty position, and add generators until no new key turns up. The keys are the elements.
//!
//! This ends exactly if the quotient is finite. It is the tests' reference for all that follows.
//!
//! # Stand-ins
//!
//! The plain algorithm is too slow for more than about a hundred generators, but few heaps bring
//! anything new. So only those become generators, and every other heap gets a *stand-in*: a sum of
//! smaller generators that plays like it. The *reduced game* has only the generators as heaps.
//! Where a move would leave any other heap, it leaves that heap's stand-in.
//!
//! We start with no generator, and work in *rounds* of three phases:
//!
//! 1. Calculate the quotient of the reduced game by the plain algorithm.
//! 2. Take the heaps in order from 0, and give each the element of its stand-in. A generator stands
//!    in for itself, and the empty sum for a heap with no move. For any other heap, look for a sum
//!    that meets the conditions below. The heap's options have only smaller heaps, so their
//!    elements are known by then.
//! 3. At the first heap for which no sum is found, make that heap a generator and end the round.
//!
//! Each round checks the heaps from 0 again, since its quotient may tell more positions apart. A
//! heap below the largest generator may occur in a generator's options, and phase 1 has then relied
//! on its stand-in. So such a heap must keep the stand-in that it has, or become a generator too.
//!
//! Two elements *clash* if there is a third whose products with both are bad. A sum may stand in
//! for a heap on three conditions:
//!
//! - (a) The sum has a move.
//! - (b) Each option of the sum has the same element as some option of the heap.
//! - (c) No option of the heap has an element that clashes with the element of the sum.
//!
//! This is the misère form of the mex rule. In normal play only equal values clash, so (b) and (c)
//! say that a heap plays like the Nim heap `n` if it has moves to all lower values, and none to
//! `n`.
//!
//! ## Why that is right
//!
//! Take a position `P` whose heaps have all passed phase 2, and let `S` be the sum of their
//! stand-ins. Then `P` is bad exactly if `S` is bad in the reduced game. By induction, assume this
//! for the options of `P`. A move in a generator is the same in both games, as its options were
//! listed with the very stand-ins that this round has checked. So only the other heaps need
//! thought.
//!
//! - Suppose that `S` is bad. Then it has a move, and so has `P`. If a move in some heap led to a
//!   bad position, the rest of `P` would be bad beside both the heap's option and its stand-in. The
//!   two would clash, against (c). So `P` is bad.
//! - Suppose that a move in some stand-in leads from `S` to a bad position. By (b), a move in its
//!   heap leads to the same element. So `P` is won.
//! - Suppose that `S` has no move. By (a), no heap of `P` has one. So both are won.
//!
//! When all generators have passed phase 2, every position of the reduced game is also one of those
//! real positions, so the two games have the same quotient.
//!
//! Once the elements of single heaps have repeated for long enough, the periodicity theorem shows
//! that they do so for ever, and the quotient covers every heap.
//!
//! ## An example: the game 0.123
//!
//! A move takes a whole heap of 1, takes 2 and leaves some, or takes 3. Here `e` is the element of
//! the empty position, and the *order* is the number of elements.
//!
//! | Heap | Options | Their elements | Stand-in | Order so far |
//! |--:|---|---|---|--:|
//! | 1 | 0 | `e` | none, as there is no generator yet: it becomes the generator `x` | 2 |
//! | 2 | | | the empty sum, as it has no move | |
//! | 3 | 0, 1 | `e`, `x` | none, as `e` and `x` each clash with themselves: it becomes `y` | 6 |
//! | 4 | 1, 2 | `x`, `e` | heap 3, whose options have the same elements | |
//! | 5 | 2, 3 | `e`, `y` | heap 1: its one option is `e`, and `x` clashes with neither | |
//! | 6 | 3, 4 | `y` | none, as no sum has only `y` for its options: it becomes a generator | 6 |
//! | 7 | 4, 5 | `y`, `x` | two heaps of 1: their one option is `x`, and `x·x = e` clashes with neither | |
//! | 8, 9 | | | none: they become the last two generators | 20 |
//!
//! From heap 5 on the elements repeat with period 5. The theorem proves that from twice the start
//! and the period, plus the largest take, plus 1, which makes `2 · (5 + 5) + 3 + 1 = 24` heaps.
//!
//! # Further departures
//!
//! - Phase 1 keeps its diagrams and its cached results from one round to the next.
//! - Phase 1 trusts stand-ins that phase 2 has yet to check again, and a wrong one can keep it from
//!   ending. So a long calculation takes turns with the plain algorithm.
//! - Phase 2 gives up looking for a sum when that has cost too much.
//! - Subtraction games need none of this, as they play like misère Nim.
//!
//! # The search
//!
//! Many quotients grow without end, so a position may have a heap that the quotient never covers.
//! Two searches can then decide it, and both are the memoized `search` that a `Memo` runs.
//!
//! - The search by *canonical forms* replaces each small heap by the simplest game tree that is
//!   indistinguishable from it in every game (`crate::search::forms`). It is by far the quicker
//!   where a few heaps of about a hundred coins split into many small ones, as in 0.07.
//! - The search of the `pruned` game stops wherever the quotient covers all heaps. It is the one
//!   that ends if there are many heaps or huge ones, and a few moves bring them within the bound.
//!
//! Whether the quotient or one of the searches will finish first cannot be told in advance. So the
//! `schedule` lets these three *methods* take turns, and each keeps its work.
//!
//! Whatever mentions a `meter` serves the limits, which [`budget`](crate::budget) explains.
//!
//! # The files, in an order for reading
//!
//! | Part | File | Holds |
//! |---|---|---|
//! | The result | `monoid` | the elements and their products |
//! | | `quotient` | a monoid with the element of each heap |
//! | The rounds | `builder` | the three phases |
//! | | `generators` | the reduced game |
//! | Phase 1 | `diagram` | infinite sets of positions |
//! | | `apply`, `cache` | the operations on sets, up to the set of all bad positions |
//! | | `calculation` | the keys, and so the monoid |
//! | | `fallback` | the turns with the plain algorithm |
//! | Phase 2 | `stand_in` | the three conditions, and the order in which sums are tried |
//! | | `candidates` | the sums to try |
//! | | `next_heap` | the elements of a heap's options, and what clashes with them |
//! | Subtraction games | `tame` | their quotient, from their nim-values |
//! | Verdicts | `schedule`, `pruned` | the choice between the quotient and the searches |

mod apply;
mod builder;
mod cache;
mod calculation;
mod candidates;
mod diagram;
mod fallback;
mod generators;
mod monoid;
mod next_heap;
mod pruned;
mod quotient;
mod schedule;
mod stand_in;
mod tame;

pub(super) use quotient::Product;
pub use quotient::Quotient;
pub(super) use schedule::{Misere, Schedule};
pub(super) use tame::Tame;
