//! The operation cache: the result of every operation on sets that has been worked out.
//!
//! One hash table would do, but it is split for two reasons. Shifts are by far the commonest
//! operation, and have a table that needs no hashing. And the results that depend on a generator's
//! options have tables for each generator, so that they can be dropped when those options change.

use super::{diagram::Node, monoid::Generator};
use crate::{
    budget::{List, Map, Meter, Work},
    error::SolveError,
};

/// An operation with its arguments. The method of [`Apply`](super::apply::Apply) that has the same
/// name says what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    Union(Node, Node),
    /// `last` is no argument, but the generator that `set` asks about first. It is here because it
    /// gives the length of the set's row in [`Shifts`]. `by` is never later than `last`.
    Shift {
        set: Node,
        last: Generator,
        by: Generator,
    },
    ShiftByOptions(Node, Generator),
    BadPositions(Node, Generator),
}

#[derive(Clone, Debug, Default)]
pub(super) struct OperationCache {
    unions: Map<(Node, Node), Node>,
    shifts: Shifts,
    by_generator: List<OfGenerator>,
}

/// The results that depend on the options of one generator, and perhaps on those of earlier ones.
#[derive(Clone, Debug, Default)]
struct OfGenerator {
    shifts_by_options: Map<Node, Node>,
    bad_positions: Map<Node, Node>,
}

impl OperationCache {
    #[inline(always)]
    pub(super) fn get(&self, operation: Operation, meter: &mut Meter) -> Option<Node> {
        match operation {
            Operation::Union(one, other) => self.unions.look_up(&(one, other), meter),
            Operation::Shift { set, by, .. } => self.shifts.get(set, by, meter),
            Operation::ShiftByOptions(set, generator) => {
                self.by_generator.get(generator as usize)?.shifts_by_options.look_up(&set, meter)
            }
            Operation::BadPositions(won, generator) => {
                self.by_generator.get(generator as usize)?.bad_positions.look_up(&won, meter)
            }
        }
    }

    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        operation: Operation,
        result: Node,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        match operation {
            Operation::Union(one, other) => self.unions.insert((one, other), result, meter),
            Operation::Shift { set, last, by } => self.shifts.insert(set, last, by, result, meter),
            Operation::ShiftByOptions(set, generator) => {
                self.of_generator(generator, meter)?.shifts_by_options.insert(set, result, meter)
            }
            Operation::BadPositions(won, generator) => {
                self.of_generator(generator, meter)?.bad_positions.insert(won, result, meter)
            }
        }
    }

    /// Forgets what depends on the options of `generator` or of a later one. Unions and shifts
    /// stay. They speak only of the counts of generators 0, 1, 2 and so on, and so remain true even
    /// if those numbers come to mean other heaps.
    pub(super) fn forget_from(&mut self, generator: Generator) {
        self.by_generator.truncate(generator as usize);
    }

    /// An estimate of the ticks that have gone into unions and shifts. Each union is inserted once,
    /// and looks up about four others. The tables that may be dropped are left out, so that the
    /// estimate never falls.
    pub(super) fn cost(&self) -> u64 {
        let per_union = Work::Insert as u64 + 4 * Work::Lookup as u64;
        self.unions.len() as u64 * per_union + self.shifts.cells.len() as u64 * Work::Access as u64
    }

    fn of_generator(
        &mut self,
        generator: Generator,
        meter: &mut Meter,
    ) -> Result<&mut OfGenerator, SolveError> {
        while self.by_generator.len() <= generator as usize {
            self.by_generator.push(OfGenerator::default(), meter)?;
        }
        Ok(&mut self.by_generator[generator as usize])
    }
}

/// The results of shifts.
///
/// A set that is shifted at all is soon shifted by every generator. So each such set gets a row, in
/// which its shifts lie side by side. In a hash table they would be scattered, and most of the time
/// would go into waiting for memory.
#[derive(Clone, Debug, Default)]
struct Shifts {
    /// For each node, the index in `cells` at which its row starts.
    row_starts: List<u32>,
    /// The rows, end to end. A row has a cell for each generator up to the last that matters to its
    /// set, and a cell is `None` until that shift is known.
    cells: List<Option<Node>>,
}

impl Shifts {
    /// The start of the row of a node that has none yet.
    const NO_ROW: u32 = u32::MAX;

    #[inline]
    fn row_start(&self, set: Node) -> Option<usize> {
        let start = *self.row_starts.get(set.number())?;
        (start != Self::NO_ROW).then_some(start as usize)
    }

    #[inline]
    fn get(&self, set: Node, by: Generator, meter: &mut Meter) -> Option<Node> {
        meter.spend(Work::Test, 2);
        self.cells[self.row_start(set)? + by as usize]
    }

    fn insert(
        &mut self,
        set: Node,
        last: Generator,
        by: Generator,
        result: Node,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let start = match self.row_start(set) {
            Some(start) => start,
            None => {
                let start = self.cells.len();
                let missing = (set.number() + 1).saturating_sub(self.row_starts.len());
                meter.spend(Work::Read, missing + last as usize);
                self.row_starts.pad(set.number() + 1, Self::NO_ROW, meter)?;
                self.cells.pad(start + last as usize + 1, None, meter)?;
                self.row_starts[set.number()] = meter.index_in_31_bits(start)?;
                start
            }
        };
        self.cells[start + by as usize] = Some(result);
        Ok(())
    }
}
