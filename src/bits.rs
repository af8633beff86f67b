//! Sets of small numbers, as words with a bit for each.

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
pub(crate) fn from_flags(flags: &[u8]) -> impl Iterator<Item = u64> {
    debug_assert!(flags.len() % 64 == 0);
    let word = |flags: &[u8]| flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flag));
    flags.chunks_exact(64).map(word)
}
