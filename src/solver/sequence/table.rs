//! The table of nim-values, in the narrowest integers that hold them.

use super::{cell::Cell, engine::Engine};
use crate::{
    error::SolveError,
    limits::{Budget, bytes_of},
    rules::Rules,
};
use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub(super) enum AnyTable {
    U8(Table<u8>),
    U16(Table<u16>),
    U32(Table<u32>),
}

/// Evaluates an expression for the table inside an [`AnyTable`], whatever its width.
macro_rules! with_table {
    ($any:expr, $table:ident => $body:expr) => {
        match $any {
            AnyTable::U8($table) => $body,
            AnyTable::U16($table) => $body,
            AnyTable::U32($table) => $body,
        }
    };
}
pub(super) use with_table;

impl Default for AnyTable {
    fn default() -> Self {
        Self::U8(Table::new(Vec::new(), 64))
    }
}

impl AnyTable {
    /// Adds heaps until there are `until`, in a stage that ends at `stage_end`.
    pub(super) fn fill(
        &mut self,
        rules: &Rules,
        until: usize,
        stage_end: usize,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        while with_table!(self, table => table.fill(rules, until, stage_end, budget)?)
            == Filled::ToBound
        {
            match self {
                Self::U8(table) if table.value_bound > u8::MAX.into() => {
                    *self = Self::U16(table.widened(stage_end, budget)?);
                }
                Self::U16(table) if table.value_bound > u16::MAX.into() => {
                    *self = Self::U32(table.widened(stage_end, budget)?);
                }
                _ => {}
            }
            with_table!(self, table => table.push_bound());
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filled {
    ToEnd,
    /// The next heap has the value bound for its value, so the bound must rise.
    ToBound,
}

#[derive(Clone, Debug)]
pub(super) struct Table<C> {
    values: Vec<C>,
    /// A power of two above every value so far. No option reaches it, so no mex is larger.
    value_bound: usize,
    engine: Option<Engine<C>>,
    /// The end of the stage that the engine is ready for, and the bytes that it may hold until then.
    engine_end: usize,
    engine_bytes: usize,
}

impl<C: Cell> Table<C> {
    fn new(values: Vec<C>, value_bound: usize) -> Self {
        Self { values, value_bound, engine: None, engine_end: 0, engine_bytes: 0 }
    }

    pub(super) fn values(&self) -> &[C] {
        &self.values
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.values) + self.engine_bytes
    }

    /// If only some heaps of the table can be a part in a split of `total` coins into `value`,
    /// those heaps in order.
    pub(super) fn parts_needed_for(&self, value: u64, total: u64) -> Option<&[u32]> {
        match &self.engine {
            Some(Engine::Splitting(engine)) => engine.parts_needed_for(value, total),
            _ => None,
        }
    }

    fn fill(
        &mut self,
        rules: &Rules,
        until: usize,
        stage_end: usize,
        budget: &mut Budget,
    ) -> Result<Filled, SolveError> {
        if self.values.len() >= until {
            return Ok(Filled::ToEnd);
        }
        budget.check_steps()?;
        if self.engine.is_none() || self.engine_end != stage_end {
            self.make_room(rules, stage_end, budget)?;
        }
        let (values, bound) = (&mut self.values, self.value_bound);
        let engine =
            self.engine.get_or_insert_with(|| Engine::new(rules, values, bound, stage_end, budget));
        // One heap is added before the steps are checked again, so every call gets ahead.
        loop {
            let value = engine.next_value(rules, values, budget);
            if value == bound {
                self.engine = None;
                return Ok(Filled::ToBound);
            }
            values.push(C::from_index(value));
            if values.len() == until {
                return Ok(Filled::ToEnd);
            }
            budget.check_steps()?;
        }
    }

    /// Reserves the table, and checks that its engine will fit beside it, up to `stage_end`.
    fn make_room(
        &mut self,
        rules: &Rules,
        stage_end: usize,
        budget: &Budget,
    ) -> Result<(), SolveError> {
        let engine_bytes = Engine::<C>::most_bytes(rules, self.value_bound, stage_end);
        let engine_bytes = usize::try_from(engine_bytes).map_err(|_| budget.out_of_memory())?;
        budget
            .check_memory(engine_bytes.saturating_add(stage_end.saturating_mul(size_of::<C>())))?;
        self.engine = self.engine.take().and_then(Engine::into_next_stage);
        // An engine that goes on has shed about a third of what it held.
        let held = if self.engine.is_some() { self.engine_bytes / 3 * 2 } else { 0 };
        let in_use = bytes_of(&self.values) + held;
        budget.reserve(&mut self.values, stage_end, in_use)?;
        (self.engine_end, self.engine_bytes) = (stage_end, engine_bytes);
        Ok(())
    }

    fn widened<W: Cell + From<C>>(
        &self,
        stage_end: usize,
        budget: &Budget,
    ) -> Result<Table<W>, SolveError> {
        let mut values = Vec::new();
        budget.reserve(&mut values, stage_end, bytes_of(&self.values))?;
        values.extend(self.values.iter().map(|&value| W::from(value)));
        Ok(Table::new(values, self.value_bound))
    }

    fn push_bound(&mut self) {
        self.values.push(C::from_index(self.value_bound));
        self.value_bound *= 2;
    }
}
