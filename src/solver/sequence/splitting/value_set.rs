//! Sets of nim-values, one bit for each, in slices of words.

pub(super) fn insert(set: &mut [u64], value: usize) {
    set[value / 64] |= 1 << (value % 64);
}

pub(super) fn remove(set: &mut [u64], value: usize) {
    set[value / 64] &= !(1 << (value % 64));
}

/// The members, in order.
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| {
        let mut word = word;
        core::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * index + bit)
        })
    })
}

/// Turns `flags`, one byte of 0 or 1 for each value, into a set, and clears them.
pub(super) fn collect_flags(set: &mut [u64], flags: &mut [u8]) {
    /// Multiplying by this brings the low bits of eight bytes together in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    for (word, flags) in set.iter_mut().zip(flags.chunks_exact_mut(64)) {
        *word = u64::from_le_bytes(core::array::from_fn(|byte| {
            let eight = u64::from_le_bytes(core::array::from_fn(|bit| flags[8 * byte + bit]));
            (eight.wrapping_mul(GATHER) >> 56) as u8
        }));
        flags.fill(0);
    }
}
