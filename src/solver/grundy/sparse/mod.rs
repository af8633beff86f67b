//! The filler for games that split heaps, by the *sparse space* method.
//!
//! A heap of `n` coins has about `n / 2` splits for each take, and the plain loop reads them all.
//! But the mex needs only two facts: that every smaller value is reached, for which one split each
//! will do, and that the value itself is not.
//!
//! The second fact is cheap in most games. The values fall into *common* and *rare* ones, such that
//! two common values always xor to a rare one (`space`). So a split reaches a common value only if
//! one of its parts is rare, and rare heaps are so few that all those splits can be tried.
//!
//! # Heap 15 of Kayles
//!
//! ```text
//! heap   1  2  3  4  5  6  7  8  9 10 11 12 13 14
//! value  1  2  3  1  4  3  2  1  4  2  6  4  1  2
//! rare         *        *              *
//! ```
//!
//! Values with an odd number of bits set are common: 1, 2, 4, 7, 8. Taking 1 or 2 leaves a total of
//! 14 or 13.
//!
//! 1. Unsplit, those reach 2 and 1.
//! 2. *Mark* what the splits with a rare part reach. They are 3+11 and 6+8 of 14, and 3+10, 6+7 and
//!    11+2 of 13, and they reach 5, 2, 1, 1 and 4.
//! 3. Go up through the values that are still *open*, that is, not known to be reached. 0, 3 and 6
//!    are rare, so any split may reach them. *Scan* the splits for each, which soon finds 1+13,
//!    4+10 and 2+12. Had a scan failed, that value would be the mex, and heap 15 would be rare.
//! 4. The next open value is 7, which is common. No split is left that could reach it, so it is the
//!    mex.
//!
//! [`Sparse::next_value`] does just that. `rare_heaps` lists the parts for step 2, `marks` is that
//! step, and `scan` is step 3.
//!
//! # Departures
//!
//! - The splits with a *small* part are marked too, rare or not. They reach many rare values, each
//!   of which saves a scan.
//! - In a game that has no sparse space, every value counts as rare, no heap is listed, and the
//!   scans do all the work.
//! - The filler works in *blocks* of a few hundred heaps. Between two, it may choose another space,
//!   and another size up to which a part is small. No such choice can change a value.
//! - `lookahead` takes over most of the scans, and some splits of step 2, which are then said to be
//!   *delegated* to it. That makes some games twice as fast. **It is optional reading.** Take it to
//!   be one that never starts: it then reports no value as reached, no split is delegated, and its
//!   other methods do nothing. The docs of [`Lookahead`] state what it promises otherwise.

mod lookahead;
mod marks;
mod rare_heaps;
mod scan;
mod space;

use super::{stage::Stage, take_list::TakeList, values::Nimber};
use crate::{
    bits,
    budget::{List, Meter, Work},
    error::SolveError,
};
use core::mem;
use lookahead::{BLOCK, Lookahead};
use marks::{Delegated, Marks};
use rare_heaps::RareHeaps;
use scan::{CHUNK, Scanner};

/// A value may be easy to reach with one take, and out of reach with another. So the takes have
/// turns, in each of which a *stretch* of splits is scanned: first so many, and then four times as
/// far in each round. A short stretch starts more scans, and a long one stays with a wrong take.
const FIRST_STRETCH: usize = 2_048;

/// What it costs to start a scan, in accesses.
const SCAN_START_COST: usize = 26;

/// What it costs to mark one more chunk of small parts for a whole block, in accesses. A lower
/// figure marks more and scans less.
const COST_OF_MORE_SMALL_PARTS: usize = CHUNK * BLOCK / 3;

#[derive(Clone, Debug)]
pub(super) struct Sparse {
    emptying_takes: TakeList,
    shrinking_takes: TakeList,
    splitting_takes: TakeList,
    allows_equal_parts: bool,
    rare: RareHeaps,
    marks: Marks,
    scanner: Scanner,
    lookahead: Lookahead,
    /// Working space: a bit for each value that the present heap is known to reach.
    reached: List<u64>,
    /// The first heap after the present block.
    block_end: usize,
    /// The accesses that marking one more chunk of small parts would have saved in this block.
    missed_saving: usize,
}

impl Sparse {
    /// A filler for a code that splits heaps and is not endless, or for Grundy's game. It lists
    /// all the takes, so it can go on past the end of the `stage`.
    pub(super) fn new<N>(stage: Stage<'_, N>, meter: &mut Meter) -> Result<Self, SolveError> {
        let Stage { rules, values, value_bound, .. } = stage;
        let past_all_takes = rules.largest_take() as usize + 1;

        Ok(Self {
            emptying_takes: TakeList::below(past_all_takes, rules.emptying_takes(), meter)?,
            shrinking_takes: TakeList::below(past_all_takes, rules.shrinking_takes(), meter)?,
            splitting_takes: TakeList::below(past_all_takes, rules.splitting_takes(), meter)?,
            allows_equal_parts: rules.allows_equal_parts(),
            rare: RareHeaps::default(),
            marks: Marks::new(value_bound, past_all_takes, rules.allows_equal_parts(), meter)?,
            scanner: Scanner::default(),
            lookahead: Lookahead::default(),
            reached: List::filled(value_bound / 64, 0, meter)?,
            block_end: values.len(),
            missed_saving: 0,
        })
    }

    /// The rare heaps of the table, if a split of `total` coins needs a rare part to reach `value`.
    pub(super) fn rare_parts_needed_for(&self, value: u64, total: u64) -> Option<&[u32]> {
        let space = self.rare.space()?;
        space.needs_rare_part(value as usize, total as usize).then_some(self.rare.heaps())
    }

    /// The nim-value of the heap after `values`. It must be asked for each heap in turn.
    #[inline]
    pub(super) fn next_value<N: Nimber>(
        &mut self,
        values: &[N],
        meter: &mut Meter,
    ) -> Result<usize, SolveError> {
        let heap = values.len();
        if heap == self.block_end {
            self.start_block(values, meter)?;
        }
        self.gather_reached(values, meter);
        // Go up through the open values, 64 to a word, until one turns out not to be reached.
        for index in 0..self.reached.len() {
            let mut open = !self.reached[index];
            while open != 0 {
                let value = 64 * index + open.trailing_zeros() as usize;
                if self.rare.is_common(heap, value) {
                    // Only a split with a rare part can reach it, and all of those have been marked
                    // unless they were delegated.
                    let (rare, takes) = (self.rare.heaps(), &self.splitting_takes);
                    if !self.lookahead.delegated_split_reaches(values, value, rare, takes, meter)? {
                        return Ok(value);
                    }
                } else if let Some(take) = self.scan_for(values, value, meter)? {
                    // The value is reached. The look-ahead did not see that, and may learn from it.
                    self.lookahead.note_miss(value, heap, take, meter)?;
                } else {
                    self.rare.push(heap, meter)?;
                    return Ok(value);
                }
                open &= open - 1;
            }
        }
        Ok(self.value_bound())
    }

    fn value_bound(&self) -> usize {
        64 * self.reached.len()
    }

    /// Steps 1 and 2: sets `reached` to what the heap after `values` reaches with no split, by a
    /// marked one, or by one that the look-ahead has seen.
    #[inline]
    fn gather_reached<N: Nimber>(&mut self, values: &[N], meter: &mut Meter) {
        let (heap, reached) = (values.len(), &mut self.reached[..]);
        // Only the least take leaves a total that no earlier heap could leave, so only that total
        // needs marking.
        let new_total = heap.checked_sub(self.splitting_takes.least());
        let marking =
            new_total.map_or(0, |total| self.marks.mark(values, self.rare.heaps(), total));
        meter.spend(Work::Access, 32 + marking + self.shrinking_takes.all().len());
        meter.spend(Work::Read, self.splitting_takes.all().len() * (2 + reached.len()));

        for (index, word) in reached.iter_mut().enumerate() {
            *word = self.lookahead.reached(heap, index);
        }
        for take in self.splitting_takes.fitting(heap) {
            bits::insert_all(reached, self.marks.reached(heap - take));
        }
        for take in self.shrinking_takes.fitting(heap) {
            bits::insert(reached, values[heap - take].index());
        }
        let emptying = &self.emptying_takes;
        if heap <= emptying.largest() && emptying.all().contains(&(heap as u32)) {
            bits::insert(reached, 0);
        }
    }

    /// A take with which some split of the heap after `values` reaches `value`, given that no
    /// marked split does.
    #[inline(never)]
    fn scan_for<N: Nimber>(
        &mut self,
        values: &[N],
        value: usize,
        meter: &mut Meter,
    ) -> Result<Option<usize>, SolveError> {
        let (heap, chunk_cost) = (values.len(), 2 * size_of::<N>());
        // A stretch is a range of sizes for the smaller part.
        let mut stretch = 0..FIRST_STRETCH.max(2 * self.marks.largest_small_part);
        while stretch.start <= heap / 2 {
            for take in self.splitting_takes.fitting(heap) {
                let total = heap - take;
                let first = self.marks.first_unmarked_part(total, value);
                let last = if self.allows_equal_parts { total / 2 } else { (total - 1) / 2 };
                let parts = first.max(stretch.start)..stretch.end.min(last + 1);
                if parts.is_empty() {
                    continue;
                }
                self.scanner.get_ready(values, parts.end, meter)?;
                let found = self.scanner.find(values, total, parts.clone(), N::from_index(value));
                let chunks = (found.unwrap_or(parts.end) - parts.start) / CHUNK;
                meter.spend(Work::Access, SCAN_START_COST + chunks * chunk_cost);
                if parts.start == first {
                    // Had one more chunk of parts been small, marks would have spared this scan its
                    // first chunk. If that was its only chunk, they would have spared all of it.
                    self.missed_saving += if chunks == 0 { SCAN_START_COST } else { chunk_cost };
                }
                if found.is_some() {
                    return Ok(Some(take));
                }
            }
            stretch = stretch.end..stretch.end.saturating_mul(4);
        }
        Ok(None)
    }

    /// Makes the choices for the next block: the small parts, the space, and what is delegated.
    #[inline(never)]
    fn start_block<N: Nimber>(
        &mut self,
        values: &[N],
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let (heap, value_bound, takes) = (values.len(), self.value_bound(), &self.splitting_takes);
        self.block_end = heap + BLOCK;

        // If more small parts would have paid in the last block, there will be a quarter more, and
        // otherwise an eighth fewer. So their number hovers around the best one.
        let small = self.marks.largest_small_part;
        self.marks.largest_small_part =
            if mem::take(&mut self.missed_saving) > COST_OF_MORE_SMALL_PARTS {
                (small + small / 4 + 8).min(self.block_end)
            } else {
                small - small.div_ceil(8)
            };

        let old_space = self.rare.space();
        self.rare.choose_anew_if_due(values, value_bound, takes, meter)?;
        let is_new_space = self.rare.space() != old_space;
        if is_new_space {
            self.lookahead.start_again();
        }
        self.lookahead.start_block(
            values,
            value_bound,
            &self.rare,
            takes,
            &mut self.scanner,
            meter,
        )?;

        // Each split with a rare part must be either marked, or delegated in the present block.
        // That goes too for the totals that earlier heaps have marked, to which the larger takes
        // lead from the first heaps of this block. It still holds if the same heaps are rare and
        // the same are delegated, as `below` only rises. Otherwise, and in a new filler, those
        // totals are marked again.
        let delegated =
            Delegated { rare_heap_count: self.lookahead.rare_heaps_delegated(), below: heap };
        let old_delegated = mem::replace(&mut self.marks.delegated, delegated);
        if self.marks.has_no_batch()
            || is_new_space
            || delegated.rare_heap_count != old_delegated.rare_heap_count
        {
            self.marks.start_again();
            for total in heap.saturating_sub(takes.largest())..heap.saturating_sub(takes.least()) {
                meter.spend(Work::Access, self.marks.mark(values, self.rare.heaps(), total));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rules::Rules, solver::grundy::plain::Plain};
    use alloc::vec::Vec;

    /// The longer comparisons with the plain loop are slow tests, so this is a quick one that gets
    /// as far as the look-ahead. The game has two splitting takes, which share their probes.
    #[test]
    fn delegated_splits_change_no_value() {
        let (rules, meter) = (&Rules::octal("0.165").unwrap(), &mut Meter::unlimited());
        let stage = Stage::<u8> { rules, values: &[], value_bound: 64, end: 7_000 };
        let mut plain = Plain::new(stage, meter).unwrap();
        let mut sparse = Sparse::new(stage, meter).unwrap();
        let (mut values, mut heaps_with_delegation) = (Vec::<u8>::new(), 0);
        for heap in 0..stage.end {
            let value = sparse.next_value(&values, meter).unwrap();
            if sparse.lookahead.rare_heaps_delegated() > 0 {
                assert_eq!(value, plain.next_value(rules, &values, meter), "heap {heap}");
                heaps_with_delegation += 1;
            }
            values.push(value as u8);
        }
        assert!(heaps_with_delegation > 2 * BLOCK);
    }
}
