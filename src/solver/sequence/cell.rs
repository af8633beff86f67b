//! The integers that a table of nim-values is made of.

use core::ops::BitXor;

/// A nim-value as it is stored. The narrower it is, the more fit a cache line or a vector register.
pub(super) trait Cell: Copy + Eq + BitXor<Output = Self> + Into<u64> {
    /// The value with this index, which must fit.
    fn from_index(index: usize) -> Self;

    /// The value as an index.
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Cell for u8 {
    fn from_index(index: usize) -> Self {
        index as Self
    }
}

impl Cell for u16 {
    fn from_index(index: usize) -> Self {
        index as Self
    }
}

impl Cell for u32 {
    fn from_index(index: usize) -> Self {
        index as Self
    }
}
