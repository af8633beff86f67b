//! A list of nim-values, in the narrowest integers that hold them. The narrower they are, the more
//! fit a cache line or a vector register.

use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
};
use core::ops::BitXor;

#[derive(Clone, Debug)]
pub(super) enum Values {
    U8(List<u8>),
    U16(List<u16>),
    U32(List<u32>),
}

/// Evaluates an expression for the vector inside [`Values`], whatever its width.
macro_rules! with_values {
    ($any:expr, $values:ident => $body:expr) => {
        match $any {
            $crate::solver::grundy::values::Values::U8($values) => $body,
            $crate::solver::grundy::values::Values::U16($values) => $body,
            $crate::solver::grundy::values::Values::U32($values) => $body,
        }
    };
}
pub(super) use with_values;

impl Default for Values {
    fn default() -> Self {
        Self::U8(List::new())
    }
}

impl Values {
    #[inline]
    pub(super) fn len(&self) -> usize {
        with_values!(self, values => values.len())
    }

    /// Adds a value, and widens the integers if it does not fit them.
    /// One widening is enough, as a new value is at most the value bound.
    pub(super) fn push(&mut self, value: usize, meter: &mut Meter) -> Result<(), SolveError> {
        match self {
            Self::U8(values) if value > u8::MAX.into() => *self = Self::U16(widen(values, meter)?),
            Self::U16(values) if value > u16::MAX.into() => {
                *self = Self::U32(widen(values, meter)?);
            }
            _ => {}
        }
        with_values!(self, values => values.push(Nimber::from_index(value), meter))
    }
}

/// A copy with the same capacity.
fn widen<Narrow: Copy, Wide: From<Narrow>>(
    narrow: &List<Narrow>,
    meter: &mut Meter,
) -> Result<List<Wide>, SolveError> {
    let mut wide = List::new();
    wide.reserve_total(narrow.capacity(), meter)?;
    meter.spend(Work::Read, narrow.len());
    wide.extend(narrow.iter().map(|&value| Wide::from(value)), meter)?;
    Ok(wide)
}

/// An integer that stores a nim-value.
pub(super) trait Nimber: Copy + Ord + BitXor<Output = Self> + Into<u64> {
    /// The value `index`, which must fit.
    fn from_index(index: usize) -> Self;

    /// The value as an index.
    #[inline]
    fn index(self) -> usize {
        self.into() as usize
    }

    /// The variant of [`Values`] for this width.
    fn wrap(values: List<Self>) -> Values;

    /// The inside of `values`, if they have this width.
    fn slice_of(values: &Values) -> Option<&[Self]>;
}

macro_rules! nimber {
    ($($integer:ty => $variant:ident),*) => {$(
        impl Nimber for $integer {
            #[inline]
            fn from_index(index: usize) -> Self {
                debug_assert!(Self::try_from(index).is_ok(), "the table must be widened first");
                index as Self
            }

            fn wrap(values: List<Self>) -> Values {
                Values::$variant(values)
            }

            #[inline]
            fn slice_of(values: &Values) -> Option<&[Self]> {
                let Values::$variant(values) = values else { return None };
                Some(values)
            }
        }
    )*};
}

nimber!(u8 => U8, u16 => U16, u32 => U32);
