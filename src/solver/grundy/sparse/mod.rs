//! The engine for games that split heaps, by the *sparse space* method.
//!
//! A heap of `n` coins has about `n / 2` splits for each take, and the plain way reads them all.
//! But the mex needs only two facts: that every smaller value is reached, for which one split each
//! will do, and that the value itself is not.
//!
//! The second fact is cheap in most games. The values fall into *common* and *rare* ones, such that
//! two common values always xor to a rare one (`sparse_space`). So a split reaches a common value
//! only if one of its parts is rare, and rare heaps are so few that all those splits can be tried.
//!
//! # Heap 15 of Kayles
//!
//! ```text
//! heap   1  2  3  4  5  6  7  8  9 10 11 12 13 14
//! value  1  2  3  1  4  3  2  1  4  2  6  4  1  2
//! rare         *        *              *
//! ```
//!
//! Values with an odd number of bits are common: 1, 2, 4, 7, 8. Taking 1 or 2 leaves a total of 14
//! or 13.
//!
//! 1. Unsplit, those reach 2 and 1.
//! 2. The splits with a rare part are 3+11 and 6+8 of 14, and 3+10, 6+7 and 11+2 of 13. They reach
//!    5, 2, 1, 1 and 4.
//! 3. No other split can reach a common value, so 7 is the first common one that is not reached.
//! 4. The rare values below it that are still open are 0, 3 and 6. A scan of the splits soon finds
//!    each: 1+13, 4+10 and 2+12. So the value is 7. Had a scan failed, heap 15 would be rare.
//!
//! # In blocks
//!
//! The engine takes 488 heaps at a time. Every value starts as a *candidate* for the mex of every
//! heap in the block (`candidates`), and is ruled out once a move is seen to reach it:
//!
//! 1. By **probes** (`lookahead`), before the block. One probe tries one part for one value, on all
//!    the heaps at once. Values that have occurred of late are probed with the rare heaps, and all
//!    values with the parts that have reached them before (`witnesses`).
//! 2. By **marks** (`marks`), eight heaps at a time. They try the rare parts that probes cannot:
//!    those too far back, and those whose other part lies in the block itself.
//! 3. By **searches**, one heap and value at a time, from the smallest candidate. A common value is
//!    looked for with the rare parts that are still untried, if any, and a rare one among all the
//!    splits (`scan`). The first value that is not found is the mex.
//!
//! In a game with no sparse space every heap counts as rare, none is listed, and the scans do the
//! work. When scans are many, the splits with a small part are marked as well.
//!
//! Between blocks, `tuning` moves work among the three ways. No choice of its can change a value.
//! `benches/README.md` says what each part buys.

mod bitmaps;
mod candidates;
mod lookahead;
mod marks;
mod probes;
mod scan;
mod sparse_space;
mod tuning;
mod witnesses;

use super::cell::Cell;
use crate::{
    budget::{Meter, Work},
    rules::Rules,
};
use alloc::vec::Vec;
use candidates::{BLOCK, Candidates};
use lookahead::Lookahead;
use marks::Marks;
use scan::{CHUNK, Scanner};
use sparse_space::SparseSpace;
use tuning::Tuning;

const FIRST_STRETCH: usize = 2_048;

#[derive(Clone, Debug)]
pub(super) struct Splitting<C> {
    emptying_takes: Vec<usize>,
    shrinking_takes: Vec<usize>,
    /// In order, and never empty.
    splitting_takes: Vec<usize>,
    equal_parts: bool,
    /// A power of two above every value so far, and so above every xor of them.
    value_bound: usize,
    space: SparseSpace,
    block_end: usize,
    candidates: Candidates,
    lookahead: Option<Lookahead>,
    marks: Marks,
    scanner: Scanner<C>,
    tuning: Tuning,
}

impl<C: Cell> Splitting<C> {
    /// An engine for the heaps after `values`, which are all below `value_bound`.
    pub(super) fn new(rules: &Rules, values: &[C], value_bound: usize) -> Self {
        debug_assert!(value_bound.is_power_of_two() && value_bound >= 64 && !rules.is_endless());
        let [emptying_takes, shrinking_takes, splitting_takes] =
            [rules.emptying_takes(), rules.shrinking_takes(), rules.splitting_takes()]
                .map(|takes| takes.iter().map(|take| take as usize).collect::<Vec<_>>());
        Self {
            emptying_takes,
            shrinking_takes,
            splitting_takes,
            equal_parts: rules.allows_equal_parts(),
            value_bound,
            space: SparseSpace::default(),
            block_end: values.len(),
            candidates: Candidates::new(value_bound),
            lookahead: None,
            marks: Marks::new(value_bound, rules.largest_take() as usize + 1),
            scanner: Scanner::new(),
            tuning: Tuning::default(),
        }
    }

    /// The most that an engine holds while the table has at most `heaps`.
    pub(super) fn most_bytes(rules: &Rules, value_bound: usize, heaps: usize) -> u64 {
        let (takes, bound) = (rules.largest_take() + 1, value_bound as u64);
        let table = heaps as u64 * size_of::<C>() as u64;
        let marks = Marks::slots(takes as usize) as u64 * (bound / 8 + 8) + 8 * bound.max(256);
        let (scanner, candidates, lists) = (table * 5 / 8, 64 * bound, 16 * bound + 48 * takes);
        lookahead::allowance(table) + marks + scanner + candidates + lists
    }

    /// If a split of `total` coins can have this value only with a rare part, the rare heaps.
    pub(super) fn parts_needed_for(&self, value: u64, total: u64) -> Option<&[u32]> {
        self.space.needs_rare_part(value as usize, total as usize).then_some(&self.marks.rare)
    }

    /// The nim-value of the heap after `values`. The caller must add it to them.
    #[inline]
    pub(super) fn next_value(&mut self, values: &[C], meter: &mut Meter) -> usize {
        let (heap, words) = (values.len(), self.value_bound / 64);
        debug_assert!(heap <= self.block_end, "the engine must see every heap once");
        debug_assert!(values.last().is_none_or(|last| last.index() < self.value_bound));
        if heap == self.block_end {
            self.start_block(values, meter);
        }
        let total = heap.checked_sub(self.splitting_takes[0]);
        let marks = total.map_or(0, |total| self.marks.mark(values, total, self.equal_parts));
        let reads = self.shrinking_takes.len() + self.splitting_takes.len() * words;
        meter.spend(Work::Access, 32 + marks + reads);

        let offset = heap + BLOCK - self.block_end;
        for take in fitting(&self.shrinking_takes, heap) {
            self.candidates.remove(offset, values[heap - take].index());
        }
        if self.emptying_takes.last() >= Some(&heap) && self.emptying_takes.contains(&heap) {
            self.candidates.remove(offset, 0);
        }
        for index in 0..words {
            let mut open = self.candidates.word(offset, index);
            for take in fitting(&self.splitting_takes, heap) {
                open &= !self.marks.reached(heap - take, index);
            }
            while open != 0 {
                let value = 64 * index + open.trailing_zeros() as usize;
                if !self.is_reached(values, value, meter) {
                    return value;
                }
                open &= open - 1;
            }
        }
        self.value_bound
    }

    /// Settles a candidate. If the heap turns out to be rare, this lists it.
    #[inline]
    fn is_reached(&mut self, values: &[C], value: usize, meter: &mut Meter) -> bool {
        let heap = values.len();
        let is_common = self.space.is_common(heap, value);
        let take = match &self.lookahead {
            _ if !is_common => self.search_all_parts(values, value, meter),
            Some(ahead) if !ahead.is_recent(value) => {
                self.search_probed_parts(values, value, meter)
            }
            _ => None,
        };
        match (take, &mut self.lookahead) {
            (Some(take), Some(ahead)) => ahead.note_miss(value, heap, take),
            (None, _) if !is_common && !self.space.is_trivial() => {
                self.marks.rare.push(heap as u32)
            }
            _ => {}
        }
        take.is_some()
    }

    /// A take that reaches `value` with one of the rare parts that the marks leave to the probes.
    #[inline(never)]
    fn search_probed_parts(&self, values: &[C], value: usize, meter: &mut Meter) -> Option<usize> {
        let (value, parts) = (C::from_index(value), &self.marks.rare[..self.marks.probed]);
        fitting(&self.splitting_takes, values.len()).find(|take| {
            let total = values.len() - take;
            meter.spend(Work::Access, parts.len());
            parts.iter().any(|&part| values[part as usize] ^ values[total - part as usize] == value)
        })
    }

    /// A take that reaches `value` by a split whose smaller part was too large to be marked.
    #[inline(never)]
    fn search_all_parts(&mut self, values: &[C], value: usize, meter: &mut Meter) -> Option<usize> {
        // What a scan costs in accesses, to start and for each chunk.
        let (heap, per_scan, per_chunk) = (values.len(), 26, 2 * size_of::<C>());
        let was_left_out = value == 0 && !self.equal_parts;
        // The takes go in step, over ever longer stretches, since one of them may never succeed.
        let mut stretch = 0..FIRST_STRETCH.max(2 * self.marks.small);
        while stretch.start <= heap / 2 {
            for take in fitting(&self.splitting_takes, heap) {
                let total = heap - take;
                let first = if was_left_out { 1 } else { self.marks.first_unmarked_part(total) };
                let last = if self.equal_parts { total / 2 } else { (total - 1) / 2 };
                let parts = first.max(stretch.start)..stretch.end.min(last + 1);
                if parts.is_empty() {
                    continue;
                }
                let found = self.scanner.find(values, total, parts.clone(), C::from_index(value));
                let chunks = (found.unwrap_or(parts.end) - parts.start) / CHUNK;
                meter.spend(Work::Access, per_scan + chunks * per_chunk);
                if parts.start == first {
                    self.tuning.saving += if chunks == 0 { per_scan } else { per_chunk };
                }
                if found.is_some() {
                    return Some(take);
                }
            }
            stretch = stretch.end..stretch.end.saturating_mul(4);
        }
        None
    }
}

/// Those of the sorted `takes` that leave coins in a heap of `size`.
#[inline]
fn fitting(takes: &[usize], size: usize) -> impl Iterator<Item = usize> {
    takes.iter().copied().take_while(move |&take| take < size)
}
