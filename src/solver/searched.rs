//! The good moves of a misère position that no quotient covers, by deciding its options in turn.

use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    moves::Move,
    position::Position,
    rules::{Cut, Rules},
};
use alloc::vec::Vec;

/// Equal heaps have the same good moves, so each size is tried once.
#[derive(Clone, Debug, Default)]
pub(super) struct SearchedMoves {
    heap: usize,
    /// The first cut of that heap that has not been decided.
    cut: Cut,
    /// Both in order.
    sizes_done: Vec<u64>,
    good: Vec<(u64, Cut)>,
}

impl Footprint for SearchedMoves {
    fn bytes(&self) -> usize {
        self.sizes_done.bytes() + self.good.bytes()
    }
}

impl SearchedMoves {
    /// The next good move in a heap that is the first of its size.
    pub(super) fn next(
        &mut self,
        rules: &Rules,
        at: &Position,
        meter: &mut Meter,
        mut is_bad: impl FnMut(&Position, &mut Meter) -> Result<bool, SolveError>,
    ) -> Result<Option<Move>, SolveError> {
        while let Some(&size) = at.heaps().get(self.heap) {
            if let Err(place) = self.sizes_done.binary_search(&size) {
                while let Some(cut) = rules.cut_from(size, self.cut) {
                    meter.check()?;
                    let is_good = is_bad(&at.after(cut.on(self.heap)), meter)?;
                    meter.spend(Work::Test, 8 + at.heaps().len());
                    self.cut = cut.successor();
                    if is_good {
                        meter.reserve(&mut self.good, 1)?;
                        self.good.insert(
                            self.good.partition_point(|&(other, _)| other <= size),
                            (size, cut),
                        );
                        return Ok(Some(cut.on(self.heap)));
                    }
                }
                meter.reserve(&mut self.sizes_done, 1)?;
                self.sizes_done.insert(place, size);
            }
            (self.heap, self.cut) = (self.heap + 1, Cut::default());
        }
        Ok(None)
    }

    /// The first good cut that has been found for a heap of `size`, from `from` on.
    pub(super) fn cut_from(&self, size: u64, from: Cut) -> Option<Cut> {
        let &(found_in, cut) =
            self.good.get(self.good.partition_point(|&found| found < (size, from)))?;
        (found_in == size).then_some(cut)
    }
}
