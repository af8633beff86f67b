//! Heap games, whose nim-values can be found without making positions.
//!
//! Nearly all smaller heaps are needed sooner or later, so couples would spare nothing. Their
//! values stand in an array, and the hash table serves only where heaps lie far apart.

use super::{path::Method, walk::Walk};
use crate::{
    budget::Work,
    error::SolveError,
    game::Game,
    heap_rule::{HeapRule, Internal},
};
use core::hash::Hash;

/// Options may be endless, so the meter is checked after so many.
const LONGEST_SKIM: usize = 4_096;

impl<G: Game<Position: Eq + Hash>> Walk<'_, G> {
    /// Goes on with what the moves leave of the innermost call's heap.
    pub(super) fn try_leavings<L: AsRef<[u64]>>(
        &mut self,
        rule: &impl HeapRule<G::Position>,
        untried: &mut impl Iterator<Item = L>,
    ) -> Result<(), SolveError> {
        match self.skim(untried) {
            Some(left) => self.try_option(|walk| walk.read_heaps(rule, left.as_ref())).map(drop),
            None => self.run_out_of_options(),
        }
    }

    /// Takes in the options that need only the array, in a loop as tight as one written for the
    /// game. Returns the first that needs more.
    #[inline(never)]
    fn skim<L: AsRef<[u64]>>(&mut self, untried: &mut impl Iterator<Item = L>) -> Option<L> {
        let (method, table) = (self.path.innermost().method, &*self.table);
        let Method::Mex { words } = method else { return untried.next() };
        let first = self.path.reached.len() - words as usize;
        let (reached, mut options, mut heaps) = (&mut self.path.reached[first..], 0, 0);
        let stop = untried.find(|left| {
            let mut sizes = left.as_ref().iter().filter(|&&size| size > 0);
            let xor = sizes.try_fold(0, |xor, &size| Some(xor ^ table.value_of_heap(size)?));
            let Some(value) = xor.filter(|_| heaps < LONGEST_SKIM) else { return true };
            let Some(word) = reached.get_mut(value as usize / 64) else { return true };
            *word |= 1 << (value % 64);
            (options, heaps) = (options + 1, heaps + left.as_ref().len().max(1));
            false
        });
        let call = self.path.innermost();
        call.tried = call.tried.saturating_add(options);
        self.meter.spend(Work::Test, heaps);
        stop
    }

    /// The xor of the values of the solved `heaps`. The others are left waiting.
    pub(super) fn read_heaps(
        &mut self,
        rule: &impl HeapRule<G::Position>,
        heaps: &[u64],
    ) -> Result<u32, SolveError> {
        self.meter.spend(Work::Test, 4 + heaps.len());
        let mut xor = 0;
        for &size in heaps.iter().filter(|&&size| size > 0) {
            if let Some(value) = self.table.value_of_heap(size) {
                xor ^= value;
                continue;
            }
            let (waiting, part) = (self.path.waiting.len(), rule.single(size));
            let value = self.read_part(part)?;
            if self.path.waiting.len() == waiting {
                self.table.note_heap(size, value, self.meter);
            }
            xor ^= value;
        }
        Ok(xor)
    }

    /// The value of `at` by a measure that has no parts, or else 0 with its entry left waiting.
    #[inline(always)]
    pub(super) fn read_whole_heaps(
        &mut self,
        rule: &impl HeapRule<G::Position>,
        at: G::Position,
    ) -> Result<u32, SolveError> {
        if let &[size] = rule.heaps(&at) {
            if let Some(value) = self.table.value_of_heap(size) {
                self.meter.spend(Work::Test, 3);
                return Ok(value);
            }
        }
        self.read_part(self.game.canonical(at))
    }

    #[inline]
    pub(super) fn note_if_one_heap(&mut self, entry: u32) {
        let heaps =
            self.game.heap_rule(Internal).map(|rule| rule.heaps(self.table.position(entry)));
        if let (Some(&[size]), Some(value)) = (heaps, self.table.fact(entry).value()) {
            self.table.note_heap(size, value, self.meter);
        }
    }
}
