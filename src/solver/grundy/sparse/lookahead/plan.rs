//! Deciding whether to look ahead, and how far back to read.

use super::{
    bitmaps::{Bitmaps, Probe},
    block::{BLOCK, MAX_TAKE_SPREAD},
};
use crate::solver::grundy::{sparse::rare_heaps::RareHeaps, take_list::TakeList, values::Nimber};

/// Each value costs a block some work and memory, whether it is probed for or not. With more values
/// than this, that outweighs the gain. Probes need it to be at most 2^16.
const MAX_VALUE_BOUND: usize = 2_048;

/// With more recent values than this, marking a rare heap is cheaper than probing with it for each.
const MAX_RECENT_VALUES: usize = 100;

/// A value is recent for so many blocks after a heap has had it. More blocks mean more probes. With
/// fewer, the rare heaps are more often tried one by one.
pub(super) const RECENT_BLOCKS: u8 = 4;

/// Nearly every value that is reached at all is reached with a part below so many times the bound
/// of the values. Less leaves more to the scans, and more only makes the bitmaps longer.
const WITNESS_DEPTH_PER_VALUE: usize = 32;

/// The look-ahead waits until it can look so far back, beyond the largest take, as before that it
/// has too few parts to choose from. The table then also holds the [`RECENT_BLOCKS`].
const LEAST_DEPTH: usize = 4 * BLOCK;

/// The bytes that the look-ahead and the list of rare heaps may take beside a table of `values`.
/// More would let it start earlier and look further back, and less would keep a short table from
/// starting it at all.
pub(super) fn allowance<N>(values: &[N]) -> usize {
    let table = size_of_val(values);
    table.saturating_add(table / 4).saturating_add(table.saturating_mul(4).min(60_000))
}

/// The sizes of a new prober.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The greatest distance that a probe may have. A multiple of 8.
    pub(super) depth: usize,
    /// The greatest distance that a witness may have. Only rare heaps are worth a greater one.
    pub(super) witness_depth: usize,
    /// Whether any rare heaps are delegated.
    pub(super) probes_with_rare_heaps: bool,
    /// How many bitmaps to reserve room for.
    pub(super) bitmap_count: usize,
}

impl Plan {
    /// `None` if a look-ahead would not pay for the blocks after `values`.
    pub(super) fn new<N: Nimber>(
        values: &[N],
        value_bound: usize,
        rare: &RareHeaps,
        takes: &TakeList,
    ) -> Option<Self> {
        if value_bound > MAX_VALUE_BOUND || values.len() < 2 * (LEAST_DEPTH + BLOCK) {
            return None;
        }
        let mut is_recent = [false; MAX_VALUE_BOUND];
        values_of_recent_heaps(values).iter().for_each(|value| is_recent[value.index()] = true);
        let recent_values = is_recent.iter().filter(|&&is_recent| is_recent).count();
        // One probe serves all takes by shifting its bits, and the spread must not shift any heap
        // of the block out.
        let probes_with_rare_heaps = recent_values <= MAX_RECENT_VALUES
            && takes.largest() - takes.least() <= MAX_TAKE_SPREAD;
        // Each common value needs a bitmap, and a few more will turn up.
        let bitmap_count = recent_values + recent_values / 4 + 8;

        // The depth is what the largest useful part wants, as far as memory and the table allow.
        // The 7 makes up for rounding it down to a multiple of 8.
        let for_witnesses = WITNESS_DEPTH_PER_VALUE * value_bound;
        let last_rare = rare.heaps().last().filter(|_| probes_with_rare_heaps);
        let largest_part = for_witnesses.max(last_rare.map_or(0, |&heap| heap as usize));
        let wanted = largest_part.saturating_add(takes.largest() + 7);
        // Half of the allowance is left for the witnesses and the rare heaps.
        let affordable = Bitmaps::depth_within(allowance(values) / 2 / bitmap_count);
        // Below half of the table, a probed part is smaller than its other part. So no probe finds
        // the split into equal parts that Grundy's game bans.
        let below_half = values.len() / 2 - BLOCK;
        let depth = wanted.min(affordable).min(below_half).min(Probe::MAX_DISTANCE) / 8 * 8;

        let witness_depth = depth.min(for_witnesses + takes.largest());
        (depth >= takes.largest() + LEAST_DEPTH).then_some(Self {
            depth,
            witness_depth,
            probes_with_rare_heaps,
            bitmap_count,
        })
    }
}

/// The values of the last [`RECENT_BLOCKS`] of the table.
pub(super) fn values_of_recent_heaps<N>(values: &[N]) -> &[N] {
    &values[values.len() - usize::from(RECENT_BLOCKS) * BLOCK..]
}
