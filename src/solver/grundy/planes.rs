//! The engine for scattered takes that never split a heap, while all values are below 127.
//!
//! Each heap has a byte for every eight values, its *planes*, with one bit set for its own value. A
//! take that is at least as long as a block of heaps leaves only finished heaps from all of them.
//! So it is tried on the whole block by one `or` of 128 bytes, which the compiler vectorises. The
//! few shorter takes are read heap by heap, and the mex is the count of trailing ones.

use super::cell::{Cell, Filled};
use crate::{
    budget::{Meter, Work},
    rules::Rules,
};
use alloc::{vec, vec::Vec};

/// As many bytes as fit the vector registers of any usual processor.
const BLOCK_BYTES: usize = 128;
/// A heap's planes are read as one word.
const WORD: usize = size_of::<u128>();

#[derive(Clone, Debug)]
pub(super) struct Planes {
    /// The bytes of each heap. They have a bit to spare above every value, so they hold any mex.
    width: usize,
    /// The shrinking takes that fit a heap of this stage, in order, and how many are below a block.
    takes: Vec<u32>,
    short: usize,
    /// The planes of the last heaps, up to `end`. Heap 0 and those before it have no bit.
    bytes: Vec<u8>,
    end: usize,
    /// How many bytes before `end` a take may read.
    reach: usize,
}

impl Planes {
    /// The bytes for each heap after `values`, unless they are too many for this engine.
    pub(super) fn width_for<C: Cell>(values: &[C], value_bound: usize) -> Option<usize> {
        if value_bound > 8 * WORD {
            return None;
        }
        let largest = values.iter().fold(C::from_index(0), |largest, &value| largest.max(value));
        Some((largest.index() + 1) / 8 + 1).filter(|&width| width <= WORD)
    }

    /// The most that an engine holds for so many `takes`, of which this is the largest.
    pub(super) fn most_bytes(width: usize, takes: usize, largest_take: usize) -> u64 {
        8 * takes as u64 + Self::len(width as u64 * largest_take as u64)
    }

    /// With room to go on for a while before the planes must slide back.
    fn len(reach: u64) -> u64 {
        reach + reach / 2 + 8 * BLOCK_BYTES as u64
    }

    pub(super) fn new<C: Cell>(
        rules: &Rules,
        values: &[C],
        width: usize,
        stage_end: usize,
        meter: &mut Meter,
    ) -> Self {
        let runs = rules.shrinking_takes().runs_below(stage_end);
        let takes: Vec<u32> = runs.flat_map(|(min, max)| min as u32..=max as u32).collect();
        let largest_take = takes.last().map_or(0, |&take| take as usize);
        let reach = width * largest_take;
        let mut bytes = vec![0; Self::len(reach as u64) as usize];
        for (back, value) in values.iter().skip(1).rev().take(largest_take).enumerate() {
            bytes[reach - (back + 1) * width + value.index() / 8] = 1 << (value.index() % 8);
        }
        meter.spend(Work::Access, largest_take + takes.len());
        let short = takes.partition_point(|&take| (take as usize) < BLOCK_BYTES / width);
        Self { width, takes, short, bytes, end: reach, reach }
    }

    /// Adds a block of heaps, or as many as make `until`. It stops early if the values outgrow
    /// their bound or the planes.
    pub(super) fn add_block<C: Cell>(
        &mut self,
        rules: &Rules,
        values: &mut Vec<C>,
        value_bound: usize,
        until: usize,
        meter: &mut Meter,
    ) -> Filled {
        let (width, first) = (self.width, values.len());
        if self.end + BLOCK_BYTES + WORD > self.bytes.len() {
            self.bytes.copy_within(self.end - self.reach..self.end, 0);
            self.end = self.reach;
        }
        let heaps = (BLOCK_BYTES / width).min(until - first);
        let (short, long) = self.takes.split_at(self.short);
        let is_early = Some(first as u64)
            <= rules.emptying_takes().largest().max(rules.shrinking_takes().largest());
        let long = if is_early {
            &long[..long.partition_point(|&take| (take as usize) < first + heaps)]
        } else {
            long
        };
        let mut reached = reached_by(long, &self.bytes[..self.end + BLOCK_BYTES], width);
        meter.spend(Work::Access, 4 * long.len() + heaps * (6 + short.len()));

        if is_early {
            let emptied = |place: &usize| rules.emptying_takes().contains((first + place) as u64);
            (0..heaps).filter(emptied).for_each(|place| reached[place * width] |= 1);
        }

        values.resize(first + heaps, C::from_index(0));
        let (table, planes) = (&mut values[..], &mut self.bytes[self.end..][..BLOCK_BYTES + WORD]);
        planes.fill(0);
        let too_large = value_bound.min(8 * width - 1);
        for (heap, offset) in (first..table.len()).zip((0..).step_by(width)) {
            let mut bits =
                reached[offset..].first_chunk().map_or(0, |&word| u128::from_le_bytes(word));
            for &take in short.iter().take_while(|&&take| (take as usize) < heap) {
                bits |= ONE_BIT[table[heap - take as usize].index() % 128];
            }
            let value = bits.trailing_ones() as usize;
            debug_assert!(value < 8 * width, "the spare bit keeps the next heap's planes out");
            planes[offset + value / 8] = u8::from(heap > 0) << (value % 8);
            table[heap] = C::from_index(value);
            if value >= too_large {
                let is_bound = value == value_bound;
                values.truncate(heap + usize::from(!is_bound));
                return if is_bound { Filled::AtBound } else { Filled::TooNarrow };
            }
        }
        self.end += heaps * width;
        Filled::Done
    }
}

/// Quicker than a shift of 128 bits.
const ONE_BIT: [u128; 128] = {
    let (mut bits, mut place) = ([1; 128], 0);
    while place < bits.len() {
        bits[place] <<= place;
        place += 1;
    }
    bits
};

/// What `takes` reach from the block that ends `planes`, with a word to spare.
#[inline(never)]
fn reached_by(takes: &[u32], planes: &[u8], width: usize) -> [u8; BLOCK_BYTES + WORD] {
    let mut block = [0; BLOCK_BYTES];
    for &take in takes {
        let left = &planes[planes.len() - BLOCK_BYTES - take as usize * width..][..BLOCK_BYTES];
        block.iter_mut().zip(left).for_each(|(reached, left)| *reached |= left);
    }
    let mut padded = [0; BLOCK_BYTES + WORD];
    padded[..BLOCK_BYTES].copy_from_slice(&block);
    padded
}
