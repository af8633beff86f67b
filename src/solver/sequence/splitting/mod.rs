//! The engine for games that split heaps.

mod marks;
mod scan;
mod sparse_space;
mod value_set;
mod witnesses;

use super::cell::Cell;
use crate::{error::SolveError, limits::Budget, rules::Rules};
use alloc::{vec, vec::Vec};
use marks::{Marks, largest_smaller_part};
use scan::Scanner;
use sparse_space::SparseSpace;
use witnesses::{BLOCK, Witnesses};

#[derive(Clone, Debug)]
pub(super) struct Splitting<C> {
    emptying_takes: Vec<usize>,
    shrinking_takes: Vec<usize>,
    splitting_takes: Vec<usize>,
    allows_equal_parts: bool,
    space: SparseSpace,
    most_rare: usize,
    marks: Marks<C>,
    witnesses: Option<Witnesses>,
    scanner: Scanner<C>,
    small: usize,
    next_block: usize,
    scans: usize,
    in_doubt: Vec<u64>,
}

impl<C: Cell> Splitting<C> {
    pub(super) fn new(
        rules: &Rules,
        values: &[C],
        value_bound: usize,
        stage_end: usize,
        in_use: usize,
        budget: &mut Budget,
    ) -> Result<Self, SolveError> {
        let [emptying_takes, shrinking_takes, splitting_takes] =
            [rules.emptying_takes(), rules.shrinking_takes(), rules.splitting_takes()]
                .map(|takes| takes.iter().map(|take| take as usize).collect::<Vec<_>>());
        let (least, most) = (splitting_takes[0], splitting_takes[splitting_takes.len() - 1]);
        budget.check_memory(in_use * 3)?;
        let (mut space, mut rare) = SparseSpace::best(values, value_bound, &splitting_takes);
        if rare > (splitting_takes.len() * size_of_val(values) / 10).min(values.len() / 4) {
            (space, rare) = (SparseSpace::default(), 0);
        }
        let most_rare = 2 * rare + 64;
        let mut marks =
            Marks::new(value_bound, most - least + 1, most_rare, rules.allows_equal_parts());
        if !space.is_trivial() {
            for (heap, &value) in values.iter().enumerate().skip(1) {
                if !space.is_common(heap, value.index()) {
                    marks.add_rare(heap, value);
                }
            }
        }
        let small = if values.len() < 256 { stage_end } else { value_bound };
        for total in values.len().saturating_sub(most)..values.len().saturating_sub(least) {
            budget.spend(marks.mark(values, total, small));
        }
        Ok(Self {
            emptying_takes,
            shrinking_takes,
            splitting_takes,
            allows_equal_parts: rules.allows_equal_parts(),
            space,
            most_rare,
            marks,
            witnesses: Witnesses::new(values, value_bound, stage_end),
            scanner: Scanner::new(&values[..values.len().min(stage_end / 2 + 1)]),
            small,
            next_block: values.len(),
            scans: 6 * BLOCK,
            in_doubt: vec![0; value_bound / 64],
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.marks.bytes()
            + self.scanner.bytes()
            + self.witnesses.as_ref().map_or(0, Witnesses::bytes)
    }

    pub(super) fn parts_needed_for(&self, value: u64, total: u64) -> Option<&[u32]> {
        self.space.needs_rare_part(value as usize, total as usize).then(|| self.marks.rare_heaps())
    }

    pub(super) fn next_value(&mut self, values: &[C], budget: &mut Budget) -> u32 {
        let heap = values.len();
        if heap == self.next_block {
            self.start_block(heap, budget);
        }
        if let Some(total) = heap.checked_sub(self.splitting_takes[0]) {
            budget.spend(self.marks.mark(values, total, self.small));
        }
        let in_doubt = &mut self.in_doubt[..];
        match &self.witnesses {
            Some(witnesses) => in_doubt.copy_from_slice(witnesses.in_doubt(heap)),
            None => in_doubt.fill(u64::MAX),
        }
        let totals = self.splitting_takes.iter().map_while(|&take| heap.checked_sub(take));
        for total in totals.clone() {
            in_doubt
                .iter_mut()
                .zip(self.marks.reached(total))
                .for_each(|(doubts, reached)| *doubts &= !reached);
        }
        for &take in self.shrinking_takes.iter().take_while(|&&take| take < heap) {
            value_set::remove(in_doubt, values[heap - take].index());
        }
        if self.emptying_takes.binary_search(&heap).is_ok() {
            value_set::remove(in_doubt, 0);
        }
        let value = value_set::members(in_doubt).find(|&value| {
            let Ok(cell) = C::try_from(value as u32) else { return true };
            self.space.is_common(heap, value)
                || !totals.clone().any(|total| {
                    let parts = self.marks.first_unmarked_part(total)
                        ..largest_smaller_part(total, self.allows_equal_parts) + 1;
                    if parts.is_empty() {
                        return false;
                    }
                    let (found, read) = self.scanner.find(values, total, parts, cell);
                    self.scans += 1;
                    budget.spend(30 + read * size_of::<C>() / 16);
                    found
                })
        });
        value.unwrap_or(64 * in_doubt.len()) as u32
    }

    fn start_block(&mut self, heap: usize, budget: &mut Budget) {
        self.next_block = heap + BLOCK;
        if self.scans > 8 * BLOCK {
            self.small = (self.small + self.small / 2 + 16).min(heap);
        } else if self.scans < 4 * BLOCK {
            self.small = self.small * 3 / 4;
        }
        self.scans = 0;
        if let Some(witnesses) = &mut self.witnesses {
            let tried = witnesses.start_block(heap, self.space, &self.splitting_takes);
            budget.spend(8 * tried);
        }
    }

    pub(super) fn record(&mut self, values: &[C]) -> bool {
        let (heap, value) = (values.len() - 1, values[values.len() - 1]);
        if value.index() >= 64 * self.in_doubt.len() {
            return false;
        }
        if let Some(witnesses) = &mut self.witnesses {
            witnesses.record(heap, value.index());
        }
        if !self.space.is_trivial() && !self.space.is_common(heap, value.index()) {
            self.marks.add_rare(heap, value);
        }
        self.marks.rare_heaps().len() < self.most_rare
    }
}
