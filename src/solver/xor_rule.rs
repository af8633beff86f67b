//! From the nim-values of the heaps to the verdict on them all.

use crate::{
    convention::Convention,
    rules::{Family, Rules},
};

pub(super) fn holds_for(rules: &Rules) -> bool {
    rules.convention() == Convention::Normal || matches!(rules.family(), Family::Subtraction(_))
}

/// The xor rule, which holds for every game in normal play.
///
/// In misère play it holds for subtraction games alone, with one twist (Bouton, Ferguson): while
/// no heap has a value above 1, the bad positions are those with a xor of 1, not 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct NimSum {
    convention: Convention,
    xor: u64,
    values_above_one: usize,
}

impl NimSum {
    /// Adds up `values`. `nim_heap` is one more value in normal play, and must be 0 in misère play.
    #[inline]
    pub(super) fn new(
        convention: Convention,
        nim_heap: u64,
        values: impl Iterator<Item = u64>,
    ) -> Self {
        let (xor, values_above_one) = values.fold((nim_heap, 0), |(xor, count), value| {
            (xor ^ value, count + usize::from(value > 1))
        });
        Self { convention, xor, values_above_one }
    }

    pub(super) fn xor(self) -> u64 {
        self.xor
    }

    /// Whether the twist of misère play applies.
    pub(super) fn is_misere_exception(self) -> bool {
        self.bad_xor(self.values_above_one) == 1
    }

    #[inline]
    pub(super) fn is_bad(self) -> bool {
        self.xor == self.bad_xor(self.values_above_one)
    }

    /// The value that a good move must leave in place of a heap of value `value`.
    pub(super) fn target(self, value: u64) -> u64 {
        // The count may lack this heap, if it is one of a pair that cancelled. That happens only in
        // normal play, where the count does not matter.
        let others_above_one = self.values_above_one.saturating_sub(usize::from(value > 1));
        self.xor ^ value ^ self.bad_xor(others_above_one)
    }

    /// The xor of the bad positions that have so many values above 1.
    #[inline]
    fn bad_xor(self, values_above_one: usize) -> u64 {
        u64::from(self.convention == Convention::Misere && values_above_one == 0)
    }
}
