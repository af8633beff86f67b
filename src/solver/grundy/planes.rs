//! The filler for scattered takes that never split a heap, while all values are below 127.
//!
//! Write each heap's value as a set with only that one bit, in a few bytes. Those bytes are the
//! heap's *planes*: the first for the values 0 to 7, the second for 8 to 15, and so on. What a heap
//! reaches is then the `or` of its options' planes, and the mex is the count of trailing ones in
//! that. Options with the values 0, 1 and 3 give `0001 | 0010 | 1000 = 1011`, so the mex is 2.
//!
//! The planes of the heaps lie end to end, and the filler works on a *block* of heaps at a time. A
//! *long* take, one of at least as many coins as the block has heaps, leads from all of them to
//! finished heaps, which lie side by side. So it is tried on the whole block by one `or` of 128
//! bytes, which the compiler vectorises. The few *short* takes are tried heap by heap.

use super::{
    stage::{Filled, Stage},
    take_list::{TakeList, fitting},
    values::Nimber,
};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    rules::Rules,
};

/// The planes of one block: as many bytes as stay in the vector registers of any usual processor. A
/// longer block would also leave more takes to be tried heap by heap.
const BLOCK_BYTES: usize = 128;

/// A heap's planes are read as one `u128`, so they may have at most so many bytes.
const MAX_WIDTH: usize = size_of::<u128>();

/// Planes are made anew for each stage, as far back as the largest take. Beyond so many bytes of
/// them for each take, that costs more than they save.
const MOST_BYTES_PER_TAKE: usize = 1 << 18;

#[derive(Clone, Debug)]
pub(super) struct Planes {
    /// The bytes for each heap. They have a bit to spare above every value so far. No move reaches
    /// that bit, so a count of trailing ones never runs on into the next heap's planes.
    width: usize,
    takes: TakeList,
    /// How many of the takes are shorter than a block.
    short_takes: usize,
    /// The planes of the last heaps of the table are `bytes[..end]`. Heap 0 and the places before
    /// it are blank, as no shrinking take leads there. When `end` nears the end of the vector, the
    /// last `history` bytes *slide back* to its start.
    bytes: List<u8>,
    end: usize,
    /// How many bytes before `end` the largest take reads.
    history: usize,
}

impl Planes {
    /// The bytes for each heap, if planes suit a stage with so many takes.
    pub(super) fn width_for<N: Nimber>(stage: Stage<'_, N>, takes: usize) -> Option<usize> {
        if stage.value_bound > 8 * MAX_WIDTH {
            return None;
        }
        let largest_value = stage.values.iter().copied().fold(N::from_index(0), N::max).index();
        // There must be bits for the values `0..=largest_value`, and one to spare.
        let width = (largest_value + 1) / 8 + 1;
        let largest_take = stage.rules.shrinking_takes().at_most(stage.end as u64 - 1).unwrap_or(0);
        let bytes_per_take = width.saturating_mul(largest_take as usize) / takes.max(1);
        (width <= MAX_WIDTH && bytes_per_take <= MOST_BYTES_PER_TAKE).then_some(width)
    }

    pub(super) fn new<N: Nimber>(
        stage: Stage<'_, N>,
        width: usize,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let takes = TakeList::below(stage.end, stage.rules.shrinking_takes(), meter)?;
        let history = width.saturating_mul(takes.largest());
        // The spare room lets the planes go on for a while before they must slide back.
        let mut bytes =
            List::filled(history.saturating_add(history / 2 + 8 * BLOCK_BYTES), 0, meter)?;
        let last_values = stage.values.iter().skip(1).rev();
        for (planes, value) in bytes[..history].rchunks_exact_mut(width).zip(last_values) {
            planes[value.index() / 8] = 1 << (value.index() % 8);
        }
        meter.spend(Work::Access, takes.largest());
        let short_takes = takes.fitting(BLOCK_BYTES / width).count();
        Ok(Self { width, takes, short_takes, bytes, end: history, history })
    }

    /// Adds heaps to `values` until there are `until`.
    pub(super) fn fill<N: Nimber>(
        &mut self,
        rules: &Rules,
        values: &mut List<N>,
        value_bound: usize,
        until: usize,
        meter: &mut Meter,
    ) -> Result<Filled, SolveError> {
        loop {
            if self.end + BLOCK_BYTES > self.bytes.len() {
                self.bytes.copy_within(self.end - self.history..self.end, 0);
                self.end = self.history;
            }
            let block = values.len()..until.min(values.len() + BLOCK_BYTES / self.width);
            let reached = self.reached_from_block(rules, block.start, block.len(), meter);
            // Writing to slices of a known length is quicker than pushing.
            values.pad(block.end, N::from_index(0), meter)?;
            let filled = self.add_block(values, block.start, &reached, value_bound);
            if filled != Filled::Done || values.len() == until {
                return Ok(filled);
            }
            meter.check()?;
        }
    }

    /// What each heap of a block reaches by the long takes or by being emptied, as planes. The
    /// block has so many `heaps` from `first` on. The padding lets a `u128` be read at the last of
    /// them.
    fn reached_from_block(
        &self,
        rules: &Rules,
        first: usize,
        heaps: usize,
        meter: &mut Meter,
    ) -> [u8; BLOCK_BYTES + MAX_WIDTH] {
        let mut long_takes = &self.takes.all()[self.short_takes..];
        // A take that fits no heap of the block would read only blanks, so it is skipped.
        if first + heaps <= self.takes.largest() {
            let fit = long_takes.partition_point(|&take| (take as usize) < first + heaps);
            long_takes = &long_takes[..fit];
        }
        meter.spend(Work::Access, 4 * long_takes.len() + heaps * (6 + self.short_takes));
        let mut reached =
            or_of_options(long_takes, &self.bytes[..self.end + BLOCK_BYTES], self.width);
        if rules.emptying_takes().largest() >= Some(first as u64) {
            let is_emptied =
                |place: &usize| rules.emptying_takes().contains((first + place) as u64);
            (0..heaps).filter(is_emptied).for_each(|place| reached[place * self.width] |= 1);
        }
        reached
    }

    /// Works out the `values` from `first` on, by trying the short takes on each. It cuts the list
    /// at a value that is the bound, or that would leave the planes no bit to spare.
    fn add_block<N: Nimber>(
        &mut self,
        values: &mut List<N>,
        first: usize,
        reached: &[u8; BLOCK_BYTES + MAX_WIDTH],
        value_bound: usize,
    ) -> Filled {
        let (width, heaps) = (self.width, values.len() - first);
        let short_takes = &self.takes.all()[..self.short_takes];
        let too_large = value_bound.min(8 * width - 1);

        let (table, planes) = (&mut values[..], &mut self.bytes[self.end..][..BLOCK_BYTES]);
        planes.fill(0);
        for (heap, offset) in (first..table.len()).zip((0..).step_by(width)) {
            let mut bits = reached[offset..].first_chunk().map_or(0, |&it| u128::from_le_bytes(it));
            for take in fitting(short_takes, heap) {
                // The remainder changes nothing, but spares a bounds check.
                bits |= ONE_BIT[table[heap - take].index() % ONE_BIT.len()];
            }
            let value = bits.trailing_ones() as usize;
            if value >= too_large {
                values.truncate(heap);
                return Filled::Outgrown(value);
            }
            // Heap 0 stays blank.
            planes[offset + value / 8] = u8::from(heap > 0) << (value % 8);
            table[heap] = N::from_index(value);
        }
        self.end += heaps * width;
        Filled::Done
    }
}

/// `1 << place`, for each place. Reading it is quicker than a shift of 128 bits.
const ONE_BIT: [u128; 128] = {
    let (mut bits, mut place) = ([1; 128], 0);
    while place < bits.len() {
        bits[place] <<= place;
        place += 1;
    }
    bits
};

/// The `or` of the planes that `takes` lead to from a block, with padding. The last [`BLOCK_BYTES`]
/// of `planes` are the place of that block.
///
/// A small rewrite can keep this from being vectorised. On x86-64 it should compile to `por` or
/// `orps`, with the block in registers, which inlining would spoil.
#[inline(never)]
fn or_of_options(takes: &[u32], planes: &[u8], width: usize) -> [u8; BLOCK_BYTES + MAX_WIDTH] {
    let mut block = [0; BLOCK_BYTES];
    for &take in takes {
        let options = &planes[planes.len() - BLOCK_BYTES - take as usize * width..][..BLOCK_BYTES];
        block.iter_mut().zip(options).for_each(|(reached, option)| *reached |= option);
    }
    let mut padded = [0; BLOCK_BYTES + MAX_WIDTH];
    padded[..BLOCK_BYTES].copy_from_slice(&block);
    padded
}
