//! The integers that a table of nim-values is made of.

use core::ops::BitXor;

/// A nim-value as it is stored. The narrower it is, the more fit a cache line or a vector register.
pub(super) trait Cell:
    Copy + Ord + BitXor<Output = Self> + TryFrom<u32> + Into<u64>
{
    /// The value as an index.
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Cell for u8 {}
impl Cell for u16 {}
impl Cell for u32 {}
