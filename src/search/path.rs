//! The call stack of a search as plain data, so that the search can stop anywhere and go on later.

use super::facts::Fact;
use crate::budget::Footprint;
use alloc::vec::Vec;
use core::ops::Range;

/// The calls from a question down to the position in hand. Each list is a stack, whose top belongs
/// to the innermost call.
#[derive(Clone, Debug)]
pub(crate) struct Path<P> {
    pub(super) calls: Vec<Call>,
    /// The entries of the unsolved parts of each call's current option. The hardest lies lowest.
    pub(super) waiting: Vec<u32>,
    /// For each [`Method::Mex`], a bit for each value that an option has.
    pub(super) reached: Vec<u64>,
    /// For each [`Method::Couples`], the options that had unsolved parts, and those parts.
    pub(super) options: Vec<OpenOption>,
    pub(super) parts: Vec<(P, Fact)>,
    pub(super) owned_by_parts: usize,
}

/// A position whose answer waits for those of its options.
#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    pub(super) entry: u32,
    pub(super) method: Method,
    /// How many options it has taken up.
    pub(super) tried: usize,
    /// How many parts of the current option are `waiting`, and the xor of the values of the others.
    pub(super) waiting: u32,
    pub(super) xor: u32,
}

/// How a call turns the answers of its options into its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// The question itself, whose one option is the position that it is about.
    Question,
    /// Is there a bad option?
    Verdict,
    /// The smallest value that no option has. The call has so many words of `reached`.
    Mex {
        words: u32,
    },
    /// The remoteness of the best option so far, if any has been tried.
    Remoteness {
        best: Option<u32>,
    },
    Couples(Couples),
}

/// Where the search of one part by couples stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Couples {
    /// The number that the caller wants confirmed or ruled out, if not the value itself.
    pub(super) goal: Option<u8>,
    /// The value that is being looked for among the options.
    pub(super) sought: u8,
    /// Whether no option has the goal for its value.
    pub(super) goal_is_unreached: bool,
    /// How many of the `options` and of the `parts` are the call's.
    pub(super) options: u16,
    pub(super) parts: u16,
}

/// An option with unsolved parts.
#[derive(Clone, Debug)]
pub(super) struct OpenOption {
    /// Counted from the first of its call's `parts`.
    pub(super) parts: Range<u16>,
    /// The xor of the values of its other parts.
    pub(super) xor: u32,
    pub(super) difficulty: i32,
}

impl<P> Default for Path<P> {
    fn default() -> Self {
        let (calls, waiting, reached, options, parts) = Default::default();
        Self { calls, waiting, reached, options, parts, owned_by_parts: 0 }
    }
}

impl<P> Footprint for Path<P> {
    fn bytes(&self) -> usize {
        let for_couples = self.options.bytes() + self.parts.bytes() + self.owned_by_parts;
        self.calls.bytes() + self.waiting.bytes() + self.reached.bytes() + for_couples
    }
}

impl<P> Path<P> {
    #[inline]
    pub(super) fn innermost(&mut self) -> &mut Call {
        self.calls.last_mut().expect("the question stays on the path until it is answered")
    }

    /// Whether a call for `entry` shows that play can go round for ever.
    ///
    /// A search that enters a cycle repeats it, so it is enough to compare with one call, whose
    /// depth doubles now and then (Brent). The table then needs no marks, and many paths can share
    /// it.
    #[inline]
    pub(super) fn comes_back_to(&self, entry: u32) -> bool {
        (self.calls.len() - 1)
            .checked_ilog2()
            .is_some_and(|log| self.calls[1 << log].entry == entry)
    }
}
