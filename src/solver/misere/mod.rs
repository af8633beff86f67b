//! Misère play in octal games and Grundy's game, where the xor rule fails.
//!
//! # The quotient
//!
//! Call two positions *alike* if, whatever third position is put beside them, both are bad or
//! neither is. In normal play the classes of alike positions are the nim-values, and putting
//! positions side by side is xor. In misère play the classes are the *elements* of a monoid of the
//! game's own, its *misère quotient* (Plambeck and Siegel, "Misère quotients for impartial games",
//! 2008). With it, a verdict is a product of one element for each heap.
//!
//! Few heaps bring anything new. Those are the *generators*, and every other heap gets a
//! *stand-in*: a sum of smaller generators that plays like it. `workshop` takes the heaps in order.
//!
//! 1. Work out the quotient of the game that has only the generators, with the heaps in their
//!    options replaced by stand-ins. A position is a count for each generator, so there are
//!    endlessly many, but the sets of them that matter repeat in each count (`sets`). `calculator`
//!    finds the set of all bad ones by the usual rule, applied to whole sets. Adding generators to
//!    that set, again and again, gives one set for each element (`monoid`).
//! 2. Let `F` be the elements of a heap's options (`draft`). A heap with no move is the identity.
//!    Otherwise a sum with the element `x`, whose options have the elements `E`, may stand in for
//!    it if `E` is not empty, `E ⊆ F`, and nothing in `F` *clashes* with `x`. Two elements clash if
//!    some third makes both bad.
//! 3. If no sum will do (`stand_ins`), the heap becomes a generator. Go back to 1, and check every
//!    stand-in again, since a larger quotient can part what was alike.
//!
//! This is a proof. No clash means that no move leads from a bad position to a bad one, and `E ⊆ F`
//! that each good move of the stand-in has its like in the heap. Once the elements of single heaps
//! have repeated for long enough, the periodicity theorem extends the quotient to every size.
//!
//! # The game 0.123
//!
//! A move takes a whole heap of 1, takes 2 and leaves some, or takes 3. Call the identity `1`.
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
//! # The search
//!
//! Many quotients grow without end. A position with a heap above the bound is then searched, but
//! only until all its heaps are within the bound (`shortcut`). The two take `turns`, and keep their
//! work.

mod apply;
mod builder;
mod cache;
mod calculation;
mod diagram;
mod generators;
mod monoid;
mod next_heap;
mod quotient;
mod schedule;
mod shortcut;
mod stand_in;
mod tame;
mod turns;

pub(super) use quotient::Product;
pub use quotient::Quotient;
pub(super) use schedule::{Misere, Race};
pub(super) use tame::Tame;

/// The old name of a solver's own [`Quotient`], in which `element_of` is called `element`. A plain
/// alias cannot serve, as the public `Quotient::element` has that name.
pub(super) type Partial = dyn AsQuotient;

pub(super) trait AsQuotient {
    fn as_quotient(&self) -> &Quotient;

    fn element(&self, heaps: &[u64]) -> monoid::Element {
        self.as_quotient().element_of(heaps)
    }
}

impl AsQuotient for Quotient {
    fn as_quotient(&self) -> &Quotient {
        self
    }
}

impl core::ops::Deref for Partial {
    type Target = Quotient;

    fn deref(&self) -> &Quotient {
        self.as_quotient()
    }
}
