//! How much memory a position owns, if its game does not say.

use super::{Game, Internal};
use core::{
    hash::{Hash, Hasher},
    mem,
};

/// What an allocation costs beside its contents: a pointer to it, and the allocator's own header.
const BYTES_PER_ALLOCATION: usize = 16;

/// The bytes that `at` owns outside itself, for a solver that is going to keep it.
///
/// Most games leave [`Game::allocated_bytes`] alone, and the memory limit must hold all the same.
/// A position's hash reads all its contents, so what that reads is a fair measure of them.
#[inline]
pub(crate) fn owned_bytes<G: Game<Position: Hash>>(game: &G, at: &G::Position) -> usize {
    match game.allocated_bytes(at) {
        0 if mem::needs_drop::<G::Position>() && game.as_single_heap(at, Internal).is_none() => {
            let mut counter = ByteCounter(BYTES_PER_ALLOCATION);
            at.hash(&mut counter);
            counter.0
        }
        reported => reported,
    }
}

struct ByteCounter(usize);

macro_rules! count_as_they_are {
    ($($write:ident: $number:ty),*) => {$(
        fn $write(&mut self, _: $number) {
            self.0 = self.0.saturating_add(size_of::<$number>());
        }
    )*};
}

impl Hasher for ByteCounter {
    /// Bytes come in bulk from a string or a slice, which is mostly an allocation of its own.
    fn write(&mut self, bytes: &[u8]) {
        self.0 = self.0.saturating_add(bytes.len() + BYTES_PER_ALLOCATION);
    }

    count_as_they_are!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64);
    count_as_they_are!(write_u128: u128, write_usize: usize);

    /// The variant of an enum is hashed as an `isize`, though it seldom takes more than a byte.
    fn write_isize(&mut self, _: isize) {
        self.0 = self.0.saturating_add(2);
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
