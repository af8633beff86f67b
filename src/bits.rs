//! Sets of small numbers, as words with a bit for each.

use alloc::vec::Vec;

/// A set that grows with its largest number. Most nim-values are below 64, and need no allocation.
#[derive(Default)]
pub(crate) struct NumberSet {
    below_64: u64,
    /// The other numbers, each less 64.
    above: Vec<u64>,
}

impl NumberSet {
    #[inline(always)]
    pub(crate) fn insert(&mut self, number: u32) {
        let bit = 1 << (number % 64);
        match (number as usize / 64).checked_sub(1) {
            None => self.below_64 |= bit,
            Some(index) if index < self.above.len() => self.above[index] |= bit,
            Some(index) => self.grow(index, bit),
        }
    }

    #[cold]
    fn grow(&mut self, index: usize, word: u64) {
        self.above.resize(index, 0);
        self.above.push(word);
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.above)
    }

    /// The smallest number that is not in the set.
    #[inline]
    pub(crate) fn mex(&self) -> usize {
        if self.below_64 == u64::MAX { 64 + mex(&self.above) } else { mex(&[self.below_64]) }
    }
}

#[inline]
pub(crate) fn contains(set: &[u64], number: usize) -> bool {
    set[number / 64] >> (number % 64) & 1 == 1
}

#[inline]
pub(crate) fn insert(set: &mut [u64], number: usize) {
    set[number / 64] |= 1 << (number % 64);
}

/// Adds as much of `more` as `set` has words for.
#[inline]
pub(crate) fn insert_all(set: &mut [u64], more: &[u64]) {
    set.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
}

/// The smallest number that is not in `set`.
#[inline]
pub(crate) fn mex(set: &[u64]) -> usize {
    let full = set.iter().take_while(|&&word| word == u64::MAX).count();
    64 * full + set.get(full).map_or(0, |word| word.trailing_ones() as usize)
}

/// The words of a set that has a byte, 0 or 1, for each number.
#[inline]
pub(crate) fn from_flags(flags: &[u8]) -> impl ExactSizeIterator<Item = u64> {
    debug_assert!(flags.len() % 64 == 0);
    let word = |flags: &[u8]| flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flag));
    flags.chunks_exact(64).map(word)
}
