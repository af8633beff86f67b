//! The table of nim-values, in the narrowest integers that hold them.

use super::{
    cell::{Cell, Filled},
    engine::{Engine, Stage},
};
use crate::{
    budget::{Footprint, Meter},
    error::SolveError,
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
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        while with_table!(&*self, table => table.values.len()) < until {
            meter.check()?;
            if with_table!(self, table => table.fill(rules, until, stage_end, meter)?)
                == Filled::AtBound
            {
                match self {
                    Self::U8(table) if table.value_bound > u8::MAX.into() => {
                        *self = Self::U16(table.widened(stage_end, meter)?);
                    }
                    Self::U16(table) if table.value_bound > u16::MAX.into() => {
                        *self = Self::U32(table.widened(stage_end, meter)?);
                    }
                    _ => {}
                }
                with_table!(self, table => table.push_bound());
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table<C> {
    values: Vec<C>,
    /// A power of two above every value so far. No option reaches it, so no mex is larger.
    pub(super) value_bound: usize,
    engine: Option<Engine<C>>,
    /// The end of the stage that the engine is ready for, and the bytes that it may hold until
    /// then.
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

    /// If only some heaps of the table can be a part in a split of `total` coins into `value`,
    /// those heaps in order.
    pub(super) fn parts_needed_for(&self, value: u64, total: u64) -> Option<&[u32]> {
        match &self.engine {
            Some(Engine::Splitting(engine)) => engine.parts_needed_for(value, total),
            _ => None,
        }
    }

    /// False if no take of the repeating digit of an endless code reaches `value` from `heap`.
    pub(super) fn repeating_digit_may_reach(&self, value: u64, heap: u64) -> bool {
        match &self.engine {
            Some(Engine::Endless(engine)) => engine.repeating_digit_reaches(value, heap),
            _ => true,
        }
    }

    fn fill(
        &mut self,
        rules: &Rules,
        until: usize,
        stage_end: usize,
        meter: &mut Meter,
    ) -> Result<Filled, SolveError> {
        // A clone has lost the spare room of its table.
        if self.engine_end != stage_end || self.values.capacity() < stage_end {
            self.start_engine(rules, stage_end, meter)?;
        }
        let engine = self.engine.as_mut().expect("an engine is ready for this stage");
        let filled = engine.fill(rules, &mut self.values, self.value_bound, until, meter)?;
        if filled != Filled::Done {
            (self.engine, self.engine_end) =
                (self.engine.take().and_then(Engine::past_the_bound), 0);
        }
        Ok(filled)
    }

    /// Reserves all the memory that the table and its engine need up to `stage_end`.
    fn start_engine(
        &mut self,
        rules: &Rules,
        stage_end: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.engine_end = 0;
        self.engine.take_if(|engine| !engine.outlasts_stages());
        if self.engine.is_none() {
            meter.release(core::mem::take(&mut self.engine_bytes));
        }
        meter.grow_to(&mut self.values, stage_end)?;
        let stage =
            Stage { rules, values: &self.values, value_bound: self.value_bound, end: stage_end };
        let (kind, bytes) = stage.choose(meter);
        let bytes =
            usize::try_from(bytes).map_err(|_| meter.out_of_memory())?.max(self.engine_bytes);
        meter.hold(bytes - self.engine_bytes)?;
        self.engine.get_or_insert_with(|| stage.engine(kind, meter));
        (self.engine_end, self.engine_bytes) = (stage_end, bytes);
        Ok(())
    }

    fn widened<Wider: Cell + From<C>>(
        &mut self,
        stage_end: usize,
        meter: &mut Meter,
    ) -> Result<Table<Wider>, SolveError> {
        let mut wider = Table::new(Vec::new(), self.value_bound);
        meter.grow_to(&mut wider.values, stage_end)?;
        wider.values.extend(self.values.iter().map(|&value| Wider::from(value)));
        meter.release(self.values.bytes());
        (wider.engine, wider.engine_bytes) =
            (self.engine.take().and_then(Engine::past_the_bound), self.engine_bytes);
        Ok(wider)
    }

    fn push_bound(&mut self) {
        self.values.push(C::from_index(self.value_bound));
        self.value_bound *= 2;
    }
}
