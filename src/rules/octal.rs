//! Octal games, as the three sets of takes that the digits of their codes stand for.

use super::takes::Takes;

/// The bits of an octal digit. Each names something that a move may leave of its heap.
const NOTHING: u8 = 1;
const ONE_HEAP: u8 = 2;
const TWO_HEAPS: u8 = 4;

/// For each bit of an octal digit, the takes whose digit has that bit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OctalCode {
    pub(super) emptying: Takes,
    pub(super) shrinking: Takes,
    pub(super) splitting: Takes,
}

impl OctalCode {
    /// The code in which a take of `k` has `digits[k]`, and every larger take has `repeating`.
    pub(crate) fn new(digits: &[u8], repeating: u8) -> Self {
        let takes_with = |bit: u8| {
            let listed = (0..).zip(digits).filter(|&(_, digit)| digit & bit != 0);
            let endless = (repeating & bit != 0).then_some((digits.len() as u64, u64::MAX));
            Takes::merged(listed.map(|(take, _)| (take, take)).chain(endless).collect())
        };
        Self {
            emptying: takes_with(NOTHING),
            shrinking: takes_with(ONE_HEAP),
            splitting: takes_with(TWO_HEAPS),
        }
    }

    /// The digit that says what may follow `take`. Take 0 has the digit before the point.
    pub(crate) fn digit(&self, take: u64) -> u8 {
        let bit_of = |takes: &Takes, bit| if takes.contains(take) { bit } else { 0 };
        bit_of(&self.emptying, NOTHING)
            | bit_of(&self.shrinking, ONE_HEAP)
            | bit_of(&self.splitting, TWO_HEAPS)
    }

    /// Whether the code has only the digits 0 and 3, and allows some move. Such a game is a
    /// subtraction game, as a take never splits, and does not care whether it empties the heap.
    pub(super) fn is_subtraction(&self) -> bool {
        self.splitting.is_empty() && self.emptying == self.shrinking && !self.emptying.is_empty()
    }
}
