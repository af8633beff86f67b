//! The filler for scattered takes that never split a heap, whatever their values.
//!
//! The plain loop reads the table in as many places as there are takes, and with hundreds of takes
//! each read misses the cache. But a take of 70 leads from the heaps `100..108` to `30..38`, whose
//! values lie side by side. So this filler tries each take on a *batch* of heaps at once. Each heap
//! of the batch has a *lane*: a mark for each value, which says whether the heap reaches it.
//!
//! Two kinds of take are still tried heap by heap: those so short that they lead into the batch
//! itself, and those so long that they do not fit its first heap.

use super::{
    stage::Stage,
    take_list::{TakeList, fitting},
    values::Nimber,
};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    rules::Rules,
};
use core::{array, ops::Range};

/// The heaps in a batch. More lanes share each read of the table more widely, but spread the marks
/// over more of the cache.
const LANES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Scattered {
    takes: TakeList,
    /// The places in `takes` of those that were tried on the whole batch.
    batched: Range<usize>,
    /// The first heap after the batch.
    batch_end: usize,
    /// For each value and lane, `stamp` if a take reaches the value from that lane's heap.
    marks: List<[u8; LANES]>,
    /// It changes with each batch, so that the marks seldom need clearing.
    stamp: u8,
}

impl Scattered {
    pub(super) fn new<N>(stage: Stage<'_, N>, meter: &mut Meter) -> Result<Self, SolveError> {
        let marks = List::filled(stage.value_bound, [0; LANES], meter)?;
        let takes = TakeList::below(stage.end, stage.rules.shrinking_takes(), meter)?;
        Ok(Self { takes, batched: 0..0, batch_end: stage.values.len(), marks, stamp: 0 })
    }

    /// The nim-value of the heap after `values`. It must be asked for each heap in turn.
    #[inline]
    pub(super) fn next_value<N: Nimber>(
        &mut self,
        rules: &Rules,
        values: &[N],
        meter: &mut Meter,
    ) -> usize {
        let heap = values.len();
        if heap == self.batch_end {
            self.start_batch(values);
        }
        let (lane, stamp) = ((heap + LANES - self.batch_end) % LANES, self.stamp);
        let takes = self.takes.all();
        for unbatched in [&takes[..self.batched.start], &takes[self.batched.end..]] {
            for take in fitting(unbatched, heap) {
                self.marks[values[heap - take].index()][lane] = stamp;
            }
        }
        if rules.emptying_takes().contains(heap as u64) {
            self.marks[0][lane] = stamp;
        }
        meter.spend(Work::Read, 48 + 2 * self.batched.end);
        self.marks.iter().position(|marks| marks[lane] != stamp).unwrap_or(self.marks.len())
    }

    /// Tries the takes that lead from every heap of the next batch to a heap of the table.
    #[inline(never)]
    fn start_batch<N: Nimber>(&mut self, values: &[N]) {
        self.batch_end = values.len() + LANES;
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.marks.fill([0; LANES]);
            1
        });
        let takes = self.takes.all();
        let count_below = |limit: usize| takes.partition_point(|&take| (take as usize) < limit);
        self.batched = count_below(LANES)..count_below(values.len().max(LANES));
        let (marks, stamp) = (&mut self.marks[..], self.stamp);
        for &take in &takes[self.batched.clone()] {
            // The copy tells the compiler that writing a mark cannot change these values.
            let options = &values[values.len() - take as usize..][..LANES];
            let options: [N; LANES] = array::from_fn(|lane| options[lane]);
            for (lane, value) in options.into_iter().enumerate() {
                marks[value.index()][lane] = stamp;
            }
        }
    }
}
