//! The definition of the nim-value, as a loop: try every move, and take the mex.
//!
//! It suits all rules, and fills the start of the table. A heap costs one read for each take that
//! shrinks it, and half the table for each take that splits it.

use super::{stage::Stage, take_list::TakeList, values::Nimber};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    rules::Rules,
};

#[derive(Clone, Debug)]
pub(super) struct Plain {
    shrinking_takes: TakeList,
    splitting_takes: TakeList,
    /// For each value below the bound, whether a move from the present heap reaches it.
    is_reached: List<bool>,
}

impl Plain {
    pub(super) fn new<N>(stage: Stage<'_, N>, meter: &mut Meter) -> Result<Self, SolveError> {
        Ok(Self {
            shrinking_takes: TakeList::below(stage.end, stage.rules.shrinking_takes(), meter)?,
            splitting_takes: TakeList::below(stage.end, stage.rules.splitting_takes(), meter)?,
            is_reached: List::filled(stage.value_bound, false, meter)?,
        })
    }

    /// The nim-value of the heap after `values`.
    pub(super) fn next_value<N: Nimber>(
        &mut self,
        rules: &Rules,
        values: &[N],
        meter: &mut Meter,
    ) -> usize {
        let (heap, is_reached) = (values.len(), &mut self.is_reached[..]);
        is_reached.fill(false);
        // Emptying the heap leaves nothing, which has the value 0.
        is_reached[0] = rules.emptying_takes().contains(heap as u64);
        for take in self.shrinking_takes.fitting(heap) {
            is_reached[values[heap - take].index()] = true;
        }
        meter.spend(Work::Access, 16 + self.shrinking_takes.all().len());
        for take in self.splitting_takes.fitting(heap) {
            let total = heap - take;
            let largest_smaller_part =
                if rules.allows_equal_parts() { total / 2 } else { (total - 1) / 2 };
            for part in 1..=largest_smaller_part {
                is_reached[(values[part] ^ values[total - part]).index()] = true;
            }
            meter.spend(Work::Access, largest_smaller_part);
        }
        is_reached.iter().position(|reached| !reached).unwrap_or(is_reached.len())
    }
}
