//! The remembered results of operations on sets.

use super::diagram::{Level, Set};
use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
};
use alloc::vec::Vec;
use core::hash::BuildHasher;
use hashbrown::{DefaultHashBuilder, HashTable};

/// An operation on sets.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Union(Set, Set),
    /// The positions that are in `set`, of this `level`, once the generator `by` is added.
    Shift {
        set: Set,
        level: Level,
        by: Level,
    },
    /// The positions that are in the set once some option of the generator is added.
    Reach(Set, Level),
    /// The bad positions of the generators up to this one, given that those in the set are won.
    Solve(Set, Level),
}

/// Where a result is filed.
enum Place {
    Hashed { table: usize, key: [u32; 2] },
    Row { set: usize, len: usize, column: usize },
}

impl Task {
    #[inline]
    fn place(self) -> Place {
        match self {
            Self::Union(one, other) => {
                Place::Hashed { table: 0, key: [one.number(), other.number()] }
            }
            Self::Reach(set, level) => Place::Hashed { table: 1, key: [set.number(), level] },
            Self::Solve(set, level) => Place::Hashed { table: 2, key: [set.number(), level] },
            Self::Shift { set, level, by } => Place::Row {
                set: set.number() as usize,
                len: level as usize,
                column: by as usize - 1,
            },
        }
    }
}

/// A set that is shifted at all is soon shifted by every generator, so its shifts lie in a row.
/// That spares most of the cache misses, which are what the work costs.
#[derive(Clone, Debug, Default)]
pub(super) struct Results {
    tables: [HashTable<([u32; 2], Set)>; 3],
    hasher: DefaultHashBuilder,
    /// For each set, where its row ends in `rows`, or 0.
    row_ends: Vec<u32>,
    rows: Vec<Option<Set>>,
}

impl Footprint for Results {
    fn bytes(&self) -> usize {
        let tables = self.tables.iter().map(HashTable::allocation_size).sum::<usize>();
        tables + self.row_ends.bytes() + self.rows.bytes()
    }
}

impl Results {
    #[inline(always)]
    pub(super) fn get(&self, task: Task, meter: &mut Meter) -> Option<Set> {
        match task.place() {
            Place::Hashed { table, key } => {
                meter.spend(Work::Lookup, 1);
                let found =
                    self.tables[table].find(self.hasher.hash_one(key), |entry| entry.0 == key);
                found.map(|&(_, result)| result)
            }
            Place::Row { set, len, column } => {
                meter.spend(Work::Test, 2);
                self.rows[(*self.row_ends.get(set)? as usize).checked_sub(len)? + column]
            }
        }
    }

    pub(super) fn insert(
        &mut self,
        task: Task,
        result: Set,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        match task.place() {
            Place::Hashed { table, key } => {
                meter.spend(Work::Lookup, 2);
                meter.insert(&mut self.tables[table], (key, result), |entry| {
                    self.hasher.hash_one(entry.0)
                })?;
            }
            Place::Row { set, len, column } => {
                let missing = (set + 1).saturating_sub(self.row_ends.len());
                meter.extend(&mut self.row_ends, missing, 0)?;
                if self.row_ends[set] == 0 {
                    meter.extend(&mut self.rows, len, None)?;
                    self.row_ends[set] = meter.number(self.rows.len())?;
                }
                self.rows[self.row_ends[set] as usize - len + column] = Some(result);
            }
        }
        Ok(())
    }

    /// Forgets what rests on the options of the generators from `level` on. Unions and shifts hold
    /// whatever the generators are.
    pub(super) fn forget_from(&mut self, level: Level, meter: &mut Meter) {
        for table in &mut self.tables[1..] {
            meter.spend(Work::Access, table.len());
            table.retain(|&mut ([_, other], _)| other < level);
        }
    }
}
