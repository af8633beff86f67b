//! The transposition table of the look-ahead. It has a fixed size, and lasts from move to move.

use super::allowance::Allowance;
use alloc::{vec, vec::Vec};
use core::{
    fmt,
    hash::{BuildHasher, Hash},
};
use foldhash::quality::FixedState;

/// A search fills about one slot for so many ticks, so a short one gets a small table.
const TICKS_PER_SLOT: u64 = 256;

/// A new entry replaces that of another position unless that is deeper by more than this.
const DEPTH_WORTH_KEEPING: u8 = 2;

/// What a search of this `depth`, which is at least 1, has found.
#[derive(Clone, Copy, Default)]
pub(super) struct Finding {
    pub(super) depth: u8,
    pub(super) score: i32,
    /// How the true score compares with that. Both hold if it is exact.
    pub(super) is_at_least: bool,
    pub(super) is_at_most: bool,
    /// The index of the best option.
    pub(super) best: u16,
}

/// The index of a position's slot, and more bits of its hash, which tell it from others there.
pub(super) type Spot = (usize, u32);

#[derive(Clone, Default)]
pub(super) struct Transpositions(Vec<(u32, Finding)>);

impl Transpositions {
    /// Starts afresh if the table is far too small for the `allowance`, or too large for its room.
    pub(super) fn fit(&mut self, allowance: &Allowance) {
        let most = allowance.room / size_of::<(u32, Finding)>();
        let wanted = (allowance.ticks / TICKS_PER_SLOT).clamp(2, most as u64) as usize;
        if !(wanted / 2..=most).contains(&self.0.len()) {
            self.0 = vec![Default::default(); wanted];
        }
    }

    /// The hasher has a fixed seed, so that equal seeds give equal moves.
    #[inline]
    pub(super) fn spot(&self, at: &impl Hash) -> Spot {
        let hash = FixedState::default().hash_one(at);
        ((((hash >> 32) * self.0.len() as u64) >> 32) as usize, hash as u32)
    }

    #[inline]
    pub(super) fn get(&self, (slot, check): Spot) -> Option<Finding> {
        Some(self.0[slot]).filter(|it| it.0 == check && it.1.depth > 0).map(|(_, entry)| entry)
    }

    /// A deep entry that is kept loses a little depth each time, so that old ones give way.
    #[inline]
    pub(super) fn set(&mut self, (slot, check): Spot, entry: Finding) {
        match &mut self.0[slot] {
            (other, old) if *other != check && old.depth > entry.depth + DEPTH_WORTH_KEEPING => {
                old.depth -= 1
            }
            old => *old = (check, entry),
        }
    }
}

impl fmt::Debug for Transpositions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} slots", self.0.len())
    }
}
