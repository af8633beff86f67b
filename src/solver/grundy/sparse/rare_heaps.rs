//! The list of the rare heaps, and the choice of the space in which they are rare.

use super::space::SparseSpace;
use crate::{
    budget::{List, Meter},
    error::SolveError,
    solver::grundy::{take_list::TakeList, values::Nimber},
};

/// Marking costs a little for each rare heap. In return it spares the one scan that would fail,
/// which reads the bytes of the table once for each splitting take. So a space is used only if that
/// scan would read at least so many bytes for each rare heap.
const TABLE_BYTES_PER_RARE_HEAP: usize = 10;

/// A space is also used only if there are so many heaps for each rare one. That keeps the list of
/// rare heaps smaller than the table, even in a code with many takes.
const HEAPS_PER_RARE_HEAP: usize = 6;

/// The space that is in use, if any pays, and all the heaps of the table that are rare in it.
#[derive(Clone, Debug, Default)]
pub(super) struct RareHeaps {
    space: Option<SparseSpace>,
    /// In rising order, without heap 0, which is never a part. Empty if there is no space.
    heaps: List<u32>,
    /// The space is chosen anew when there are so many rare heaps or, if there is no space, so many
    /// heaps in all. It is a quarter more than at the last choice, as each choice reads the table.
    due_at: usize,
}

impl RareHeaps {
    #[inline]
    pub(super) fn space(&self) -> Option<SparseSpace> {
        self.space
    }

    #[inline]
    pub(super) fn heaps(&self) -> &[u32] {
        &self.heaps
    }

    pub(super) fn bytes(&self) -> usize {
        self.heaps.capacity() * size_of::<u32>()
    }

    /// Whether `heap` is common if it has this value. With no space, none is.
    #[inline]
    pub(super) fn is_common(&self, heap: usize, value: usize) -> bool {
        self.space.is_some_and(|space| space.is_common(heap, value))
    }

    /// Notes that the newest heap is rare.
    pub(super) fn push(&mut self, heap: usize, meter: &mut Meter) -> Result<(), SolveError> {
        if self.space.is_none() {
            return Ok(());
        }
        // Doubling would waste most of the room before the list is made anew.
        let len = self.heaps.len();
        if len == self.heaps.capacity() {
            self.heaps.reserve_total(len + len / 8 + 64, meter)?;
        }
        self.heaps.push(heap as u32, meter)
    }

    /// If it is due, changes to the best space for `values` or to none, and lists its rare heaps.
    pub(super) fn choose_anew_if_due<N: Nimber>(
        &mut self,
        values: &[N],
        value_bound: usize,
        takes: &TakeList,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let len = values.len();
        if self.space.map_or(len, |_| self.heaps.len()) < self.due_at {
            return Ok(());
        }
        let (space, rare) = SparseSpace::best(values, value_bound, takes, meter)?;
        let most_rare = (size_of_val(values) / TABLE_BYTES_PER_RARE_HEAP)
            .saturating_mul(takes.all().len())
            .min(len / HEAPS_PER_RARE_HEAP);
        self.heaps = List::new();
        if rare >= most_rare {
            (self.space, self.due_at) = (None, len.saturating_add(len / 4));
            return Ok(());
        }
        (self.space, self.due_at) = (Some(space), rare + rare / 4 + 16);
        self.heaps.reserve_total(self.due_at, meter)?;
        let mut rare = (1..len).filter(|&heap| !space.is_common(heap, values[heap].index()));
        rare.try_for_each(|heap| self.heaps.push(heap as u32, meter))
    }
}
