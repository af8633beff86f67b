//! For each common value, a bitmap of the last heaps that have it, and the probes that read it.
//!
//! A bit that is set is always true, so a probe never reports a value that is not reached. Every
//! common heap has its bit, but a rare one may lack it. That is enough for the delegated splits:
//! where a rare part reaches a common value, the other part is common.
//!
//! A bitmap has bits for `depth` heaps below the block, and some *slack* into which later blocks
//! are written. When that is used up, each bitmap *slides back*, and so drops its oldest heaps.

use super::block::{BLOCK, HeapSet, add_shifted};
use crate::{
    budget::{List, Meter},
    error::SolveError,
    solver::grundy::{sparse::rare_heaps::RareHeaps, values::Nimber},
};
use core::array;

/// The bitmaps have room for this many new heaps before they must slide back. More room means fewer
/// copies, but less depth within the allowance.
const SLACK: usize = 4 * BLOCK;

#[derive(Clone, Debug)]
pub(super) struct Bitmaps {
    /// How many heaps below the block they hold at least. A multiple of 8.
    depth: usize,
    /// The bitmaps, end to end. The first stays blank, for the values that have none.
    bytes: List<u8>,
    /// For each value, where its bitmap starts in `bytes`.
    start_of: List<u32>,
    /// The heap that has the first bit of each bitmap.
    origin: usize,
    /// The heap that starts the present block. Its bits and later ones are still clear.
    block_start: usize,
}

impl Bitmaps {
    /// Bitmaps for the block after `values`, of which there must be more than `depth`. At first
    /// there is room for `count` bitmaps.
    pub(super) fn new<N: Nimber>(
        values: &[N],
        value_bound: usize,
        depth: usize,
        count: usize,
        rare: &RareHeaps,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        debug_assert!(depth % 8 == 0 && BLOCK % 8 == 0, "blocks must start at whole bytes");
        let (mut bytes, start_of) = (List::new(), List::filled(value_bound, 0, meter)?);
        bytes.reserve_total(count * Self::bytes_each(depth), meter)?;
        bytes.pad(Self::bytes_each(depth), 0, meter)?;

        let origin = values.len() - depth;
        let mut bitmaps = Self { depth, bytes, start_of, origin, block_start: origin };
        bitmaps.advance(values, rare, meter)?;
        Ok(bitmaps)
    }

    /// The length of one bitmap: up to the start of the last block before a slide, and then a whole
    /// [`HeapSet`], which a probe may read from there.
    fn bytes_each(depth: usize) -> usize {
        (depth + SLACK - BLOCK) / 8 + size_of::<HeapSet>()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.capacity() + size_of_val(&*self.start_of)
    }

    /// The greatest depth of a bitmap of `bytes`.
    pub(super) fn depth_within(bytes: usize) -> usize {
        bytes.saturating_sub(Self::bytes_each(0)).saturating_mul(8)
    }

    /// Records the heaps up to the end of `values`, where the next block starts. A value gets its
    /// bitmap with its first common heap, or with any heap if the game has no sparse space.
    pub(super) fn advance<N: Nimber>(
        &mut self,
        values: &[N],
        rare: &RareHeaps,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let bytes_each = Self::bytes_each(self.depth);
        for (heap, value) in values.iter().enumerate().skip(self.block_start) {
            let (start, bit) = (&mut self.start_of[value.index()], heap - self.origin);
            if *start == 0 {
                if rare.space().is_some_and(|space| !space.is_common(heap, value.index())) {
                    continue;
                }
                let end = self.bytes.len();
                if end == self.bytes.capacity() {
                    // Doubling would break the allowance.
                    self.bytes.reserve_total(end + 8 * bytes_each, meter)?;
                }
                self.bytes.pad(end + bytes_each, 0, meter)?;
                *start = end as u32;
            }
            self.bytes[*start as usize + bit / 8] |= 1 << (bit % 8);
        }
        self.block_start = values.len();
        if self.block_start - self.origin == self.depth + SLACK {
            self.origin += SLACK;
            for bitmap in self.bytes.chunks_exact_mut(bytes_each) {
                bitmap.copy_within(SLACK / 8.., 0);
                bitmap[self.depth / 8..].fill(0);
            }
        }
        Ok(())
    }

    /// The heaps, counted from the start of the block, that one of `probes` shows to reach `value`.
    /// The probes must be within the depth. The last 7 heaps of the set may be missed.
    ///
    /// Each probe reads from the start of the byte that holds its first bit. The probes of a group
    /// are all early by the same number of bits, so only their `or` has to be shifted.
    ///
    /// A small rewrite can keep the inner loop from being vectorised: on x86-64 it should compile
    /// to `por` or `orps`.
    pub(super) fn heaps_reaching(&self, value: usize, probes: &Probes) -> HeapSet {
        let block_start = self.block_start - self.origin;
        let mut heaps = HeapSet::default();
        for (shift, group) in probes.groups() {
            let mut any = [0_u8; size_of::<HeapSet>()];
            for probe in group {
                debug_assert!(usize::from(probe.distance) <= self.depth);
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

/// One part of a split, with its take. For any value, it asks of each heap in a block whether the
/// other part, which is `distance` smaller than the heap, has that value xor `part_value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Probe {
    pub(super) distance: u16,
    pub(super) part_value: u16,
}

impl Probe {
    pub(super) const MAX_DISTANCE: usize = u16::MAX as usize;

    /// Both the distance, `part + take`, and the value must fit 16 bits.
    pub(super) fn new(part: usize, take: usize, part_value: usize) -> Self {
        debug_assert!(part + take <= Self::MAX_DISTANCE && u16::try_from(part_value).is_ok());
        Self { distance: (part + take) as u16, part_value: part_value as u16 }
    }

    /// The bit within a byte at which this probe starts to read a bitmap. It reads from `distance`
    /// bits before the start of the block, and that start is always at a whole byte.
    fn shift(self) -> usize {
        usize::from(self.distance.wrapping_neg() % 8)
    }
}

/// Probes in groups of equal shift, so that a group's answers can be shifted all at once.
#[derive(Clone, Debug, Default)]
pub(super) struct Probes {
    sorted: List<Probe>,
    group_sizes: [u32; 8],
}

impl Probes {
    pub(super) fn len(&self) -> usize {
        self.sorted.len()
    }

    /// Adds a probe, unless it is there already.
    pub(super) fn insert(&mut self, probe: Probe, meter: &mut Meter) -> Result<(), SolveError> {
        // There is a list for each value, and most are short, so they keep little spare room.
        let len = self.len();
        if len == self.sorted.capacity() {
            self.sorted.reserve_total(len + len / 4 + 4, meter)?;
        }
        let key = |probe: &Probe| (probe.shift(), probe.distance, probe.part_value);
        if let Err(place) = self.sorted.binary_search_by_key(&key(&probe), key) {
            self.sorted.insert(place, probe, meter)?;
            self.group_sizes[probe.shift()] += 1;
        }
        Ok(())
    }

    /// Each shift that has probes, with them.
    pub(super) fn groups(&self) -> impl Iterator<Item = (usize, &[Probe])> {
        let mut rest = &self.sorted[..];
        self.group_sizes.iter().enumerate().filter(|&(_, &size)| size > 0).map(
            move |(shift, &size)| {
                let group;
                (group, rest) = rest.split_at(size as usize);
                (shift, group)
            },
        )
    }
}
