//! The integers that a table of nim-values is made of, and how filling it can end.

use core::ops::BitXor;

/// A nim-value as it is stored. The narrower it is, the more fit a cache line or a vector register.
pub(super) trait Cell: Copy + Ord + BitXor<Output = Self> + Into<u64> {
    /// The value with this index, which must fit.
    fn from_index(index: usize) -> Self;

    /// The value as an index.
    fn index(self) -> usize {
        self.into() as usize
    }
}

macro_rules! cell {
    ($($integer:ty),*) => {$(
        impl Cell for $integer {
            #[inline]
            fn from_index(index: usize) -> Self {
                debug_assert!(Self::try_from(index).is_ok(), "the table must be widened first");
                index as Self
            }
        }
    )*};
}

cell!(u8, u16, u32);

/// Why an engine stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filled {
    Done,
    /// The next heap has the value bound for its value, so the bound must rise.
    AtBound,
    /// The values have outgrown the planes, so the engine must be chosen anew.
    TooNarrow,
}
