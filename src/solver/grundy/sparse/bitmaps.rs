//! For each value, a bitmap of the recent heaps that have it.

use super::{
    super::cell::Cell,
    candidates::{BLOCK, HeapSet, add_shifted},
    probes::Probes,
    sparse_space::SparseSpace,
};
use crate::budget::Footprint;
use alloc::{vec, vec::Vec};
use core::array;

/// The bitmaps have room for this many heaps before they must slide back.
const SLACK: usize = 4 * BLOCK;

#[derive(Clone, Debug)]
pub(super) struct Bitmaps {
    /// How far below a block the bitmaps reach. A multiple of 8.
    reach: usize,
    /// The bitmaps, end to end. The first stays blank, for the values that have none.
    bytes: Vec<u8>,
    /// For each value, where its bitmap starts in `bytes`.
    start_of: Vec<u32>,
    /// The heap that has the first bit of each bitmap.
    origin: usize,
    /// The heap that starts the current block. Its bits and later ones are still clear.
    block_start: usize,
}

impl Bitmaps {
    /// Bitmaps for the block after `values`, which must be more than `reach`, with room for
    /// `count`.
    pub(super) fn new<C: Cell>(
        values: &[C],
        value_bound: usize,
        reach: usize,
        count: usize,
        space: SparseSpace,
    ) -> Self {
        debug_assert!(reach % 8 == 0 && BLOCK % 8 == 0, "blocks must start at whole bytes");
        let origin = values.len() - reach;
        let mut bytes = Vec::with_capacity(count * Self::bytes_each(reach));
        bytes.resize(Self::bytes_each(reach), 0);
        let mut bitmaps =
            Self { reach, bytes, start_of: vec![0; value_bound], origin, block_start: origin };
        bitmaps.advance(values, space);
        bitmaps
    }

    fn bytes_each(reach: usize) -> usize {
        (reach + SLACK - BLOCK) / 8 + size_of::<HeapSet>()
    }

    /// The greatest reach of a bitmap of `bytes`.
    pub(super) fn reach_within(bytes: usize) -> usize {
        bytes.saturating_sub(Self::bytes_each(0)).saturating_mul(8)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.bytes() + self.start_of.bytes()
    }

    /// Records the heaps up to the end of `values`, where the next block starts. A value gets its
    /// bitmap with its first common heap.
    pub(super) fn advance<C: Cell>(&mut self, values: &[C], space: SparseSpace) {
        for (heap, value) in values.iter().enumerate().skip(self.block_start) {
            let (start, bit) = (&mut self.start_of[value.index()], heap - self.origin);
            if *start == 0 {
                if !space.is_trivial() && !space.is_common(heap, value.index()) {
                    continue;
                }
                *start = self.bytes.len() as u32;
                if self.bytes.len() == self.bytes.capacity() {
                    self.bytes.reserve_exact(8 * Self::bytes_each(self.reach));
                }
                self.bytes.resize(self.bytes.len() + Self::bytes_each(self.reach), 0);
            }
            self.bytes[*start as usize + bit / 8] |= 1 << (bit % 8);
        }
        self.block_start = values.len();
        if self.block_start - self.origin == self.reach + SLACK {
            self.origin += SLACK;
            for bitmap in self.bytes.chunks_exact_mut(Self::bytes_each(self.reach)) {
                bitmap.copy_within(SLACK / 8.., 0);
                bitmap[self.reach / 8..].fill(0);
            }
        }
    }

    /// The heaps from the start of the block that some of `probes`, all within the reach, shows to
    /// reach `value`. The last 7 of the set may be missed.
    ///
    /// A group is read at whole bytes, with plain vector loads, and only its result is shifted.
    pub(super) fn reaching(&self, value: usize, probes: &Probes) -> HeapSet {
        let block_start = self.block_start - self.origin;
        let mut heaps = HeapSet::default();
        for (shift, group) in probes.groups() {
            let mut any = [0_u8; size_of::<HeapSet>()];
            for probe in group {
                debug_assert!(usize::from(probe.distance) <= self.reach);
                let bitmap = self.start_of[value ^ usize::from(probe.part_value)] as usize;
                let start = bitmap + (block_start - usize::from(probe.distance)) / 8;
                let answers = &self.bytes[start..start + any.len()];
                any.iter_mut().zip(answers).for_each(|(any, answer)| *any |= answer);
            }
            let mut words =
                any.chunks_exact(8).map(|word| word.try_into().map_or(0, u64::from_le_bytes));
            add_shifted(&mut heaps, array::from_fn(|_| words.next().unwrap_or(0)), shift);
        }
        heaps
    }
}
