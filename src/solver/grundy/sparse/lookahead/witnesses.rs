//! Learning which probes show that a value is reached.
//!
//! A *witness* for a value is a probe that has shown it before. A good one needs its other part to
//! have a value that many heaps have, and so serves many heaps of each block.
//!
//! Witnesses are learnt from failure. A *miss* is a value that a heap reaches, though no probe
//! showed it. One of the splits that reach it becomes a new witness. Being found by chance, its
//! other part is likely to have a frequent value. So each value gains witnesses until its misses
//! are few.
//!
//! Any probe tells the truth, so nothing in this file can change a value.

use super::{
    bitmaps::{Probe, Probes},
    block::BLOCK,
};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    solver::grundy::{
        sparse::scan::{CHUNK, Scanner},
        values::Nimber,
    },
};
use core::mem;

/// So few misses of a value in a block cost less than the witnesses that would prevent them.
const MISSES_TOLERATED: usize = 3;

/// A probe, with its share of the spare room in its list.
const BYTES_PER_WITNESS: usize = size_of::<Probe>() + 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Witnesses {
    by_value: List<OfValue>,
    /// How many witnesses have been learnt.
    count: usize,
    /// The greatest distance that a witness may have.
    depth: usize,
    /// Some of the misses of this block.
    to_learn_from: List<Miss>,
    /// Picks where the search for a new witness starts.
    seed: u64,
}

/// The witnesses of one value, and how often they have failed.
#[derive(Clone, Debug, Default)]
struct OfValue {
    probes: Probes,
    misses_in_block: u32,
}

/// A value that had to be searched for, and where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Miss {
    value: u16,
    heap: u32,
    take: u16,
}

impl Witnesses {
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Allows witnesses up to `depth`, which must exceed a block plus the largest take, and may not
    /// be less than before.
    pub(super) fn deepen(
        &mut self,
        value_bound: usize,
        depth: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        debug_assert!(depth >= self.depth);
        self.by_value.pad(value_bound, OfValue::default(), meter)?;
        // A search for a witness needs its miss to lie beyond the depth, which an old one may not.
        self.to_learn_from.truncate(0);
        self.depth = depth;
        Ok(())
    }

    pub(super) fn of(&self, value: usize) -> &Probes {
        &self.by_value[value].probes
    }

    /// Counts a miss, and keeps it for [`learn`](Self::learn) if its value has had too many.
    #[inline]
    pub(super) fn note_miss(
        &mut self,
        value: usize,
        heap: usize,
        take: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        debug_assert!(u16::try_from(value.max(take)).is_ok() && u32::try_from(heap).is_ok());
        let of_value = &mut self.by_value[value];
        of_value.misses_in_block += 1;
        // A list grows by only an eighth or so in a block, as one witness may prevent many misses.
        let most_new = 4 + of_value.probes.len().min(256) / 8;
        let excess = (of_value.misses_in_block as usize).saturating_sub(MISSES_TOLERATED);
        if (1..=most_new).contains(&excess) {
            let miss = Miss { value: value as u16, heap: heap as u32, take: take as u16 };
            self.to_learn_from.push(miss, meter)?;
        }
        Ok(())
    }

    /// Adds witnesses after a block, and stops once all of them take `room` bytes.
    /// The `scanner` must be ready for parts up to the depth.
    pub(super) fn learn<N: Nimber>(
        &mut self,
        values: &[N],
        room: usize,
        scanner: &Scanner,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let most = room.saturating_sub(size_of_val(&*self.by_value)) / BYTES_PER_WITNESS;
        let mut misses = mem::take(&mut self.to_learn_from);
        misses.sort_unstable();
        for of_one_value in misses.chunk_by(|one, other| one.value == other.value) {
            for &miss in of_one_value {
                if self.count >= most {
                    break;
                }
                // If one miss has no witness, the others of its value seldom do.
                let Some(probe) = self.witness_for(miss, values, scanner, meter) else { break };
                self.by_value[usize::from(miss.value)].probes.insert(probe, meter)?;
                self.count += 1;
            }
        }
        misses.truncate(0);
        self.to_learn_from = misses;
        self.by_value.iter_mut().for_each(|of_value| of_value.misses_in_block = 0);
        Ok(())
    }

    /// A probe within the depth that would have prevented `miss`.
    fn witness_for<N: Nimber>(
        &mut self,
        miss: Miss,
        values: &[N],
        scanner: &Scanner,
        meter: &mut Meter,
    ) -> Option<Probe> {
        let (value, take) = (N::from_index(miss.value.into()), usize::from(miss.take));
        let (total, end) = (miss.heap as usize - take, self.depth - take);
        meter.spend(Work::Read, size_of::<N>() * end / 32 + 8 * CHUNK);
        // A part below `BLOCK` makes a poor witness: the last heaps of a block have their other
        // part inside the block, where no probe sees it. Among the larger parts the search starts
        // at random and wraps round, so that it does not find the same few every time.
        let start = BLOCK + spread(&mut self.seed, end - BLOCK);
        let mut stretches = [start..end, BLOCK..start].into_iter();
        let chunk = stretches.find_map(|parts| scanner.find(values, total, parts, value))?;
        let part = (chunk..end).find(|&part| values[part] ^ values[total - part] == value)?;
        Some(Probe::new(part, take, values[part].index()))
    }
}

/// A number below `bound`. It need not be random, only spread out and the same in every run.
fn spread(seed: &mut u64, bound: usize) -> usize {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (((*seed >> 32) * bound as u64) >> 32) as usize
}
