//! The table of nim-values, in the narrowest integers that hold them.

use super::{cell::Cell, splitting::Splitting, taking::Taking};
use crate::{
    error::SolveError,
    limits::{Budget, bytes_of},
    rules::Rules,
};
use alloc::{boxed::Box, vec::Vec};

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
        Self::U8(Table { values: Vec::new(), engine: None })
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
        while let Some(value) =
            with_table!(self, table => table.fill(rules, until, stage_end, budget)?)
        {
            *self = match self {
                Self::U8(table) => Self::U16(table.widened(value, stage_end, budget)?),
                Self::U16(table) => Self::U32(table.widened(value, stage_end, budget)?),
                Self::U32(_) => unreachable!("every value is a u32"),
            };
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table<C> {
    values: Vec<C>,
    /// The engine, and the end of the stage that it was made for.
    engine: Option<(Engine<C>, usize)>,
}

#[derive(Clone, Debug)]
enum Engine<C> {
    Taking(Box<Taking>),
    Splitting(Box<Splitting<C>>),
}

impl<C: Cell> Table<C> {
    pub(super) fn values(&self) -> &[C] {
        &self.values
    }

    pub(super) fn bytes(&self) -> usize {
        let engine = match &self.engine {
            Some((Engine::Taking(engine), _)) => engine.bytes(),
            Some((Engine::Splitting(engine), _)) => engine.bytes(),
            None => 0,
        };
        bytes_of(&self.values) + engine
    }

    /// If only some heaps of the table can be a part in a split of `total` coins into `value`,
    /// those heaps in order.
    pub(super) fn parts_needed_for(&self, value: u64, total: u64) -> Option<&[u32]> {
        match &self.engine {
            Some((Engine::Splitting(engine), _)) => engine.parts_needed_for(value, total),
            _ => None,
        }
    }

    /// Adds heaps until there are `until`, or returns the next value if it does not fit a `C`.
    fn fill(
        &mut self,
        rules: &Rules,
        until: usize,
        stage_end: usize,
        budget: &mut Budget,
    ) -> Result<Option<u32>, SolveError> {
        while self.values.len() < until {
            budget.check_steps()?;
            let mut engine = match self.engine.take().filter(|&(_, end)| end == stage_end) {
                Some((engine, _)) => engine,
                None => self.new_engine(rules, stage_end, budget)?,
            };
            // Past the check above at least one heap is added, so that every call gets somewhere.
            let still_fits = loop {
                let value = match &mut engine {
                    Engine::Taking(engine) => engine.next_value(rules, &self.values, budget),
                    Engine::Splitting(engine) => engine.next_value(&self.values, budget),
                };
                let Ok(cell) = C::try_from(value) else { return Ok(Some(value)) };
                self.values.push(cell);
                let still_fits = match &mut engine {
                    Engine::Taking(engine) => engine.record(&self.values),
                    Engine::Splitting(engine) => engine.record(&self.values),
                };
                if !still_fits || self.values.len() == until || budget.check_steps().is_err() {
                    break still_fits;
                }
            };
            self.engine = still_fits.then_some((engine, stage_end));
        }
        Ok(None)
    }

    fn new_engine(
        &mut self,
        rules: &Rules,
        stage_end: usize,
        budget: &mut Budget,
    ) -> Result<Engine<C>, SolveError> {
        let in_use = bytes_of(&self.values);
        budget.reserve(&mut self.values, stage_end, in_use)?;
        let values = &self.values;
        let largest = values.iter().copied().max().map_or(0, C::index);
        let value_bound = (largest + 1).next_power_of_two().max(64);
        budget.spend(values.len());
        let in_use = bytes_of(values);
        Ok(if rules.splits_heaps() {
            let engine = Splitting::new(rules, values, value_bound, stage_end, in_use, budget)?;
            Engine::Splitting(Box::new(engine))
        } else {
            let engine = Taking::new(rules, values, value_bound, stage_end, in_use, budget)?;
            Engine::Taking(Box::new(engine))
        })
    }

    /// A wider copy of the table, with `next` added.
    fn widened<W: Cell + From<C>>(
        &self,
        next: u32,
        stage_end: usize,
        budget: &Budget,
    ) -> Result<Table<W>, SolveError> {
        let mut values = Vec::new();
        budget.reserve(&mut values, stage_end, self.bytes())?;
        values.extend(self.values.iter().map(|&value| W::from(value)));
        values.extend(W::try_from(next).ok());
        Ok(Table { values, engine: None })
    }
}
