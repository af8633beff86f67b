//! Rules for `HeapGame`. Each lists the heaps that every move leaves of one.

/// Take a square number of coins.
pub fn take_a_square(heap: u64) -> impl Iterator<Item = [u64; 1]> {
    (1..heap.isqrt() + 1).map(move |root| [heap - root * root])
}

/// Knock down one pin of a row, or two that stand side by side.
pub fn kayles(row: u64) -> impl Iterator<Item = [u64; 2]> {
    let standing = (1..3).filter_map(move |pins| row.checked_sub(pins));
    standing.flat_map(|rest| (0..rest / 2 + 1).map(move |part| [rest - part, part]))
}

/// Split a heap into two of different sizes.
pub fn grundys_game(heap: u64) -> impl Iterator<Item = [u64; 2]> {
    (1..heap.div_ceil(2)).map(move |part| [heap - part, part])
}

/// Take any number from a heap, or split it in two.
pub fn laskers_nim(heap: u64) -> impl Iterator<Item = [u64; 2]> {
    let splits = (1..heap / 2 + 1).map(move |part| [heap - part, part]);
    (0..heap).map(|left| [left, 0]).chain(splits)
}
