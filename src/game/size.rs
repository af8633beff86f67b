//! How much memory a position owns, if its game does not say.
//!
//! Most games leave [`Game::allocated_bytes`] alone, and the limits must hold all the same. A
//! position's hash mostly reads all its contents, so a hasher that only counts can measure them.

use super::{Game, Internal};
use core::{
    hash::{Hash, Hasher},
    mem,
};

/// What an allocation costs beside its contents: a pointer to it, and the allocator's own header.
const BYTES_PER_ALLOCATION: usize = 16;

/// A list of numbers that are hashed one by one may be a `BTreeSet`, whose root takes so much.
const BYTES_OF_A_ROOT: usize = 128;

/// The guess for a position that hides its contents behind a stored key, such as a Zobrist hash. It
/// suits a board of 64 wide cells.
const HIDDEN_BYTES: usize = 1 << 10;

/// The bytes that `at` owns outside itself.
#[inline]
pub(crate) fn owned_bytes<G: Game<Position: Hash>>(game: &G, at: &G::Position) -> usize {
    measure(game, at).unwrap_or(HIDDEN_BYTES)
}

/// The same for the price of a look-up, which a stored key is there to make cheap.
#[inline]
pub(crate) fn hashed_bytes<G: Game<Position: Hash>>(game: &G, at: &G::Position) -> usize {
    measure(game, at).unwrap_or(BYTES_PER_ALLOCATION)
}

/// `None` if the hash of `at` does not read what it owns.
#[inline]
fn measure<G: Game<Position: Hash>>(game: &G, at: &G::Position) -> Option<usize> {
    match game.allocated_bytes(at) {
        0 if mem::needs_drop::<G::Position>() && !game.is_heap_game(Internal) => {
            let mut tally = Tally::default();
            at.hash(&mut tally);
            tally.estimate(size_of::<G::Position>())
        }
        reported => Some(reported),
    }
}

/// What a hash has read.
#[derive(Default)]
struct Tally {
    /// The bytes of strings and of slices of numbers, which are hashed in bulk as they lie.
    bulk: usize,
    /// The bytes of the numbers that came one by one.
    single: usize,
    /// How many of those numbers there were, with the tags of enums.
    items: usize,
    /// The least `usize` that may be the length of a list of several items.
    least_length: Option<usize>,
    /// The variants of all enums, told apart by the last two bits of their tags.
    variants: [Variant; 4],
    last_variant: usize,
}

/// How often a tag came, and the bytes of the numbers between those tags and the next ones.
#[derive(Clone, Copy, Default)]
struct Variant {
    count: usize,
    bytes: usize,
}

impl Tally {
    #[inline]
    fn estimate(&self, inline_bytes: usize) -> Option<usize> {
        // A `Vec<Option<u8>>` of 9 cells hashes a 9 and then at least 9 items. A `Vec<u8>` is bulk.
        let has_list_of_items = self.least_length.is_some_and(|length| length < self.items);
        if self.bulk == 0 && !has_list_of_items && self.single < inline_bytes {
            return None;
        }
        // A `None` takes as much room as a `Some`, so each variant counts as the widest. The width
        // of one that came only once cannot be told from the fields that follow it.
        let widths = self.variants.iter().filter(|it| it.count > 1).map(|it| it.bytes / it.count);
        let tags: usize = self.variants.iter().map(|it| it.count).sum();
        let unpadded = self.single.max(tags.saturating_mul(widths.max().unwrap_or(0)));
        // A list of plain numbers would have come in bulk, and one of enums is half tags or more.
        let may_be_a_set = has_list_of_items && self.bulk == 0 && 2 * tags < self.items;
        let root = if may_be_a_set { BYTES_OF_A_ROOT } else { 0 };
        // Padding, pointers and spare room about double what is not hashed in bulk.
        Some(unpadded.saturating_mul(2).saturating_add(self.bulk).saturating_add(tags + root))
    }

    #[inline]
    fn add_number(&mut self, bytes: usize) {
        (self.single, self.items) = (self.single + bytes, self.items + 1);
        let variant = &mut self.variants[self.last_variant % 4];
        variant.bytes += if variant.count > 0 { bytes } else { 0 };
    }
}

macro_rules! add_numbers {
    ($($write:ident: $number:ty),*) => {$(
        #[inline]
        fn $write(&mut self, _: $number) {
            self.add_number(size_of::<$number>());
        }
    )*};
}

impl Hasher for Tally {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bulk = self.bulk.saturating_add(bytes.len() + BYTES_PER_ALLOCATION);
    }

    add_numbers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.add_number(size_of::<usize>());
        if number > 1 {
            self.least_length = Some(self.least_length.map_or(number, |least| least.min(number)));
        }
    }

    /// The tag of an enum is hashed as an `isize`, though it seldom takes more than a byte.
    #[inline]
    fn write_isize(&mut self, tag: isize) {
        (self.last_variant, self.items) = (tag as usize, self.items + 1);
        self.variants[self.last_variant % 4].count += 1;
    }

    fn finish(&self) -> u64 {
        0
    }
}
