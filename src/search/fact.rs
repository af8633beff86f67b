//! What is known about the nim-value of one part.

/// A nim-value, or else a set of small numbers that are known not to be the nim-value.
///
/// A search often stops as soon as it has ruled out the one number that it was asked about: a
/// position with a bad option is won, whatever its value. The top bit tells the two cases apart,
/// so that a table entry needs only four bytes for either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fact(u32);

impl Fact {
    /// Only the numbers below this can be ruled out one by one.
    pub(super) const SMALL: u32 = 31;
    const HAS_VALUE: u32 = 1 << Self::SMALL;

    #[inline]
    pub(super) fn of_value(value: u32) -> Self {
        debug_assert!(value < Self::HAS_VALUE);
        Self(Self::HAS_VALUE | value)
    }

    #[inline]
    pub(super) fn value(self) -> Option<u32> {
        self.0.checked_sub(Self::HAS_VALUE)
    }

    /// Whether the value is `number`, if that is known.
    #[inline]
    pub(super) fn is(self, number: u32) -> Option<bool> {
        match self.value() {
            Some(value) => Some(value == number),
            None => (number < Self::SMALL && self.0 >> number & 1 == 1).then_some(false),
        }
    }

    /// How many numbers are ruled out, for a part whose value is not known.
    #[inline]
    pub(super) fn numbers_ruled_out(self) -> u32 {
        self.0.count_ones()
    }

    /// Notes that the value is not `number`, if that is small enough to be noted.
    #[inline]
    pub(super) fn rule_out(&mut self, number: u32) {
        if self.value().is_none() && number < Self::SMALL {
            self.0 |= 1 << number;
        }
    }
}
