//! From the nim-values of the heaps to the verdict on them all.
//!
//! In normal play a position is bad exactly if the nim-values of its heaps xor to 0 (Sprague and
//! Grundy). That is the *xor rule*.
//!
//! In misère play it fails for most games. It does hold for Nim (Bouton) and for every subtraction
//! game (Ferguson), with the *misère exception*: while no heap has a value above 1, the bad
//! positions are those with a xor of 1, not 0. Bouton's proof needs each heap of the value 0 that
//! has a move to have one to the value 1, and Ferguson showed that the smallest take is such a
//! move.

use crate::{
    convention::Convention,
    rules::{Family, Rules},
};
use core::ops::BitXor;

pub(super) fn holds_for(rules: &Rules) -> bool {
    rules.convention() == Convention::Normal || matches!(rules.family(), Family::Subtraction(_))
}

/// The xor of the nim-values of one position, with what the misère exception needs to know.
#[derive(Clone, Copy, Debug)]
pub(super) struct NimSum {
    convention: Convention,
    /// A value has up to 65 bits in Lasker's Nim.
    xor: u128,
    values_above_one: usize,
}

impl NimSum {
    /// The sum of heaps with these `values`, beside a heap of Nim of the size `nim_heap`.
    ///
    /// That size is 0 except in `Solver::move_to_value`, which is always about normal play: a move
    /// to the value `v` is a move that is good beside a Nim heap of `v`.
    #[inline]
    pub(super) fn new<Value: Copy + Ord + BitXor<Output = Value> + From<u64> + Into<u128>>(
        convention: Convention,
        nim_heap: u64,
        values: impl Iterator<Item = Value>,
    ) -> Self {
        let (xor, values_above_one) = values
            .fold((Value::from(nim_heap), 0), |(xor, count), value| {
                (xor ^ value, count + usize::from(value > 1.into()))
            });
        Self { convention, xor: xor.into(), values_above_one }
    }

    pub(super) fn xor(self) -> u128 {
        self.xor
    }

    /// Whether the misère exception applies.
    pub(super) fn is_misere_exception(self) -> bool {
        self.bad_xor(self.values_above_one) == 1
    }

    #[inline]
    pub(super) fn is_bad(self) -> bool {
        self.xor == self.bad_xor(self.values_above_one)
    }

    /// The value that a good move must leave in place of a heap of value `value`.
    ///
    /// Only the other heaps decide whether the exception will apply. If none of them is above 1
    /// their xor is 0 or 1, so the target is not above 1 either.
    pub(super) fn target(self, value: u128) -> u128 {
        // In normal play a pair of equal heaps may have been left out of the sum, and so of the
        // count. The count does not matter there, but it must not overflow.
        let others_above_one = self.values_above_one.saturating_sub(usize::from(value > 1));
        self.xor ^ value ^ self.bad_xor(others_above_one)
    }

    /// The xor of the bad positions that have so many values above 1.
    #[inline]
    fn bad_xor(self, values_above_one: usize) -> u128 {
        u128::from(self.convention == Convention::Misere && values_above_one == 0)
    }
}
