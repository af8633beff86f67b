//! From the nim-values of the heaps to the verdict on them all.

use crate::convention::Convention;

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
    pub(super) fn new(convention: Convention, values: impl Iterator<Item = u64>) -> Self {
        let (xor, values_above_one) = values
            .fold((0, 0), |(xor, count), value| (xor ^ value, count + usize::from(value > 1)));
        Self { convention, xor, values_above_one }
    }

    pub(super) fn is_bad(self) -> bool {
        self.xor == self.bad_xor(self.values_above_one)
    }

    /// The value that a good move must leave in place of a heap of value `value`.
    pub(super) fn target(self, value: u64) -> u64 {
        let others_above_one = self.values_above_one - usize::from(value > 1);
        self.xor ^ value ^ self.bad_xor(others_above_one)
    }

    fn bad_xor(self, values_above_one: usize) -> u64 {
        u64::from(self.convention == Convention::Misere && values_above_one == 0)
    }
}
