//! The remembered results of operations on sets.

use super::sets::Set;
use crate::{
    error::SolveError,
    limits::{Budget, bytes_of},
};
use alloc::vec::Vec;
use core::hash::BuildHasher;
use hashbrown::{DefaultHashBuilder, HashTable};

const TICKS_PER_HASHED: usize = 150;
const TICKS_PER_ROW: usize = 50;

/// An operation on sets.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Union(Set, Set),
    /// The positions that are in `set`, of this `level`, once a heap of `size` is added.
    Shift {
        set: Set,
        level: u32,
        size: u32,
    },
    /// The positions that are in the set once some option of a heap of this size is added.
    Reach(Set, u32),
    /// The bad positions with heaps up to this size, given that those in the set are won.
    Solve(Set, u32),
}

/// Where a result is filed.
enum Place {
    Hashed { table: usize, key: [u32; 2] },
    Row { set: usize, len: usize, column: usize },
}

impl Task {
    fn place(self) -> Place {
        match self {
            Self::Union(one, other) => {
                Place::Hashed { table: 0, key: [one.number(), other.number()] }
            }
            Self::Reach(set, size) => Place::Hashed { table: 1, key: [set.number(), size] },
            Self::Solve(set, size) => Place::Hashed { table: 2, key: [set.number(), size] },
            Self::Shift { set, level, size } => Place::Row {
                set: set.number() as usize,
                len: level as usize,
                column: size as usize - 1,
            },
        }
    }
}

/// A set that is shifted at all is soon shifted by every size, so its shifts lie in a row. That
/// spares most of the cache misses, which are what the work costs.
#[derive(Clone, Debug, Default)]
pub(super) struct Results {
    tables: [HashTable<([u32; 2], Set)>; 3],
    hasher: DefaultHashBuilder,
    /// For each set, where its row ends in `rows`, or 0.
    row_ends: Vec<u32>,
    rows: Vec<Option<Set>>,
}

impl Results {
    pub(super) fn bytes(&self) -> usize {
        let tables = self.tables.iter().map(HashTable::allocation_size).sum::<usize>();
        tables + bytes_of(&self.row_ends) + bytes_of(&self.rows)
    }

    #[inline]
    pub(super) fn get(&self, task: Task, budget: &mut Budget) -> Option<Set> {
        match task.place() {
            Place::Hashed { table, key } => {
                budget.spend(TICKS_PER_HASHED);
                let found =
                    self.tables[table].find(self.hasher.hash_one(key), |entry| entry.0 == key);
                found.map(|&(_, result)| result)
            }
            Place::Row { set, len, column } => {
                budget.spend(TICKS_PER_ROW);
                self.rows[(*self.row_ends.get(set)? as usize).checked_sub(len)? + column]
            }
        }
    }

    /// Files a new result. The caller holds `elsewhere` more bytes of the budget's memory.
    pub(super) fn insert(
        &mut self,
        task: Task,
        result: Set,
        elsewhere: usize,
        budget: &Budget,
    ) -> Result<(), SolveError> {
        let in_use = self.bytes() + elsewhere;
        match task.place() {
            Place::Hashed { table, key } => {
                let hash = |entry: &([u32; 2], Set)| self.hasher.hash_one(entry.0);
                budget.make_table_room(&mut self.tables[table], in_use, hash)?;
                self.tables[table].insert_unique(hash(&(key, result)), (key, result), hash);
            }
            Place::Row { set, len, column } => {
                if let Some(missing) = (set + 1).checked_sub(self.row_ends.len()) {
                    budget.make_room(&mut self.row_ends, missing, in_use)?;
                    self.row_ends.resize(set + 1, 0);
                }
                if self.row_ends[set] == 0 {
                    let end =
                        u32::try_from(self.rows.len() + len).map_err(|_| budget.out_of_memory())?;
                    let in_use = self.bytes() + elsewhere;
                    budget.make_room(&mut self.rows, len, in_use)?;
                    self.rows.resize(end as usize, None);
                    self.row_ends[set] = end;
                }
                self.rows[self.row_ends[set] as usize - len + column] = Some(result);
            }
        }
        Ok(())
    }
}
