//! Learning which probes show that a value is reached.
//!
//! A *witness* for a value is a probe that has shown it before. Witnesses are learnt from failure:
//! when a value had to be searched for, a split of that heap becomes a new witness. It covers what
//! the others missed, and its other part probably has a frequent value. When a value goes a while
//! without a miss, some of its witnesses are dropped. So each value ends up with about as many as
//! pay, and they follow the sequence as it changes.

use super::{
    super::cell::Cell,
    candidates::BLOCK,
    probes::{Probe, Probes},
    scan::{CHUNK, Scanner},
};
use crate::budget::{Meter, Work};
use alloc::{vec, vec::Vec};
use core::mem;

/// So few misses in a block cost less than the witnesses that would prevent them.
const MISSES_TOLERATED: usize = 3;
const CLEAN_BLOCKS_PER_DROP: u32 = 8;

/// The witnesses of one value, and how they have fared.
#[derive(Clone, Debug, Default)]
struct OfValue {
    probes: Probes,
    misses: u32,
    clean_blocks: u32,
}

/// A *miss*: a value that had to be searched for, and where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Miss {
    value: u16,
    heap: u32,
    take: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Witnesses {
    by_value: Vec<OfValue>,
    /// The greatest distance that a witness may have.
    reach: usize,
    bytes: usize,
    to_learn_from: Vec<Miss>,
    /// Picks the witnesses to add and to drop.
    seed: u64,
}

impl Witnesses {
    pub(super) fn new(value_bound: usize) -> Self {
        let by_value = vec![OfValue::default(); value_bound];
        Self {
            bytes: size_of_val(&by_value[..]),
            by_value,
            reach: 0,
            to_learn_from: Vec::new(),
            seed: 1,
        }
    }

    /// The same witnesses, unless the reach shrinks. It must exceed a block and the largest take.
    pub(super) fn with_reach(self, reach: usize) -> Self {
        Self { reach, ..if reach < self.reach { Self::new(self.by_value.len()) } else { self } }
    }

    pub(super) fn of(&self, value: usize) -> &Probes {
        &self.by_value[value].probes
    }

    pub(super) fn note_miss(&mut self, value: usize, heap: usize, take: usize) {
        debug_assert!(u16::try_from(value.max(take)).is_ok() && u32::try_from(heap).is_ok());
        let of_value = &mut self.by_value[value];
        of_value.misses += 1;
        // A list grows by a share at a time, as one witness may prevent many misses.
        let most_new = 4 + of_value.probes.len().min(256) / 8;
        if (MISSES_TOLERATED + 1..=MISSES_TOLERATED + most_new)
            .contains(&(of_value.misses as usize))
        {
            self.to_learn_from.push(Miss {
                value: value as u16,
                take: take as u16,
                heap: heap as u32,
            });
        }
    }

    /// Adds and drops witnesses after a block, within `room` bytes.
    pub(super) fn learn<C: Cell>(
        &mut self,
        values: &[C],
        room: usize,
        scanner: &mut Scanner<C>,
        meter: &mut Meter,
    ) {
        let mut to_learn_from = mem::take(&mut self.to_learn_from);
        to_learn_from.sort_unstable();
        for misses in to_learn_from.chunk_by(|one, other| one.value == other.value) {
            for &miss in misses {
                // If one miss has no witness, the others of its value seldom do.
                if self.bytes > room || !self.learn_from(miss, values, scanner, meter) {
                    break;
                }
            }
        }
        for of_value in &mut self.by_value {
            if mem::take(&mut of_value.misses) == 0 && of_value.probes.len() > 0 {
                of_value.clean_blocks += 1;
                if of_value.clean_blocks % CLEAN_BLOCKS_PER_DROP == 0 {
                    for _ in 0..=of_value.probes.len() / 128 {
                        of_value.probes.remove(spread(&mut self.seed, of_value.probes.len()));
                    }
                }
            }
        }
    }

    /// Adds a witness that would have prevented `miss`. Returns whether there is one.
    fn learn_from<C: Cell>(
        &mut self,
        miss: Miss,
        values: &[C],
        scanner: &mut Scanner<C>,
        meter: &mut Meter,
    ) -> bool {
        let (value, take) = (C::from_index(miss.value.into()), usize::from(miss.take));
        let (total, end) = (miss.heap as usize - take, self.reach - take);
        meter.spend(Work::Read, size_of::<C>() * end / 32 + 8 * CHUNK);
        // A part below the length of a block could not speak for the end of one. A start by chance
        // gives all the others their turn.
        let start = BLOCK + spread(&mut self.seed, end - BLOCK);
        let mut stretches = [start..end, BLOCK..start].into_iter();
        let chunk = stretches.find_map(|parts| scanner.find(values, total, parts, value));
        let is_witness = |&part: &usize| values[part] ^ values[total - part] == value;
        let Some(part) = chunk.and_then(|chunk| (chunk..end).find(is_witness)) else {
            return false;
        };
        let probes = &mut self.by_value[usize::from(miss.value)].probes;
        self.bytes -= probes.bytes();
        probes.insert(Probe::new(part, take, values[part].index()));
        self.bytes += probes.bytes();
        true
    }
}

/// A number below `bound`. It need not be random, only spread out and the same in every run.
fn spread(seed: &mut u64, bound: usize) -> usize {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (((*seed >> 32) * bound as u64) >> 32) as usize
}
