//! Infinite sets of positions, in finite form.

use crate::{
    budget::{Footprint, Meter, Work},
    error::SolveError,
    index::Index,
};
use alloc::vec::Vec;
use core::num::NonZeroU32;

/// A generator, counted from 1 in order of size.
pub(super) type Level = u32;

/// A set of positions. Equal sets have the same number.
///
/// Its *level* is the last generator whose count matters to it. It is stored as the list of
/// its *slices*: slice `k` holds the positions that are in the set once they have `k` of that
/// generator, and is a set of a lower level. The list is endless, but ends in a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(NonZeroU32);

impl Set {
    /// No position. It and [`Self::FULL`] are the only sets of level 0.
    pub(super) const EMPTY: Self = Self(NonZeroU32::MIN);
    /// Every position.
    pub(super) const FULL: Self = Self(NonZeroU32::MIN.saturating_add(1));

    pub(super) fn number(self) -> u32 {
        self.0.get() - 1
    }

    fn numbered(number: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(number))
    }
}

/// An endless list, of which `len` items are stored. After those it goes on from `loop_start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lasso {
    pub(super) len: usize,
    pub(super) loop_start: usize,
}

impl Lasso {
    pub(super) fn loop_len(self) -> usize {
        self.len - self.loop_start
    }

    /// Where item `index` is stored.
    #[inline]
    pub(super) fn place(self, index: usize) -> usize {
        match self.loop_len() {
            _ if index < self.len => index,
            1 => self.loop_start,
            loop_len => self.loop_start + (index - self.loop_start) % loop_len,
        }
    }
}

/// A set as a list of slices by the count of one generator, its last or a later one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slices {
    pub(super) lasso: Lasso,
    /// Where they are stored, or else the set itself, if that count does not matter to it.
    first: Result<usize, Set>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shape {
    level: Level,
    len: u32,
    loop_start: u32,
}

/// Every set made so far, but for the two of level 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Sets {
    /// Each with the place of its first slice.
    shapes: Vec<(Shape, u32)>,
    slices: Vec<Set>,
    index: Index,
}

impl Footprint for Sets {
    fn bytes(&self) -> usize {
        self.shapes.bytes() + self.slices.bytes() + self.index.bytes()
    }
}

impl Sets {
    #[inline]
    fn stored(&self, set: Set) -> Option<&(Shape, u32)> {
        self.shapes.get((set.number() as usize).wrapping_sub(2))
    }

    #[inline]
    pub(super) fn level(&self, set: Set) -> Level {
        self.stored(set).map_or(0, |(shape, _)| shape.level)
    }

    #[inline]
    pub(super) fn slices(&self, set: Set, level: Level) -> Slices {
        debug_assert!(level >= self.level(set));
        match self.stored(set) {
            Some(&(shape, first)) if shape.level == level => Slices {
                lasso: Lasso { len: shape.len as usize, loop_start: shape.loop_start as usize },
                first: Ok(first as usize),
            },
            _ => Slices { lasso: Lasso { len: 1, loop_start: 0 }, first: Err(set) },
        }
    }

    #[inline]
    pub(super) fn slice(&self, slices: Slices, index: usize) -> Set {
        slices.first.map_or_else(|set| set, |first| self.slices[first + slices.lasso.place(index)])
    }

    pub(super) fn holds_empty_position(&self, mut set: Set) -> bool {
        while let Some(&(_, first)) = self.stored(set) {
            set = self.slices[first as usize];
        }
        set == Set::FULL
    }

    /// The set with these slices by the count of the generator `level`.
    pub(super) fn make(
        &mut self,
        level: Level,
        slices: &[Set],
        loop_start: usize,
        meter: &mut Meter,
    ) -> Result<Set, SolveError> {
        let (slices, loop_start) = shortest_form(slices, loop_start);
        if let &[only] = slices {
            return Ok(only);
        }
        // There are fewer sets than slices, so this keeps all numbers within 32 bits.
        let end = meter.number(self.slices.len() + slices.len())?;
        let shape = Shape { level, len: slices.len() as u32, loop_start: loop_start as u32 };
        let hash = self.index.hash((shape, slices));
        let is_it = |number: u32| {
            let (other, first) = self.shapes[number as usize];
            other == shape && self.slices[first as usize..].starts_with(slices)
        };
        meter.spend(Work::Lookup, 1);
        if let Some(number) = self.index.find(hash, is_it) {
            return Ok(Set::numbered(number + 2));
        }
        meter.spend(Work::Insert, 1);
        let number = self.shapes.len() as u32;
        meter.reserve(&mut self.slices, slices.len())?;
        meter.push(&mut self.shapes, (shape, end - shape.len))?;
        self.slices.extend_from_slice(slices);
        self.index.insert(hash, number, meter)?;
        Ok(Set::numbered(number + 2))
    }
}

/// The same endless list with the shortest loop, entered as early as it can be.
fn shortest_form(slices: &[Set], mut loop_start: usize) -> (&[Set], usize) {
    let cycle = &slices[loop_start..];
    let repeats =
        |&length: &usize| cycle.len() % length == 0 && cycle.starts_with(&cycle[length..]);
    let length = (1..=cycle.len() / 2).find(repeats).unwrap_or(cycle.len());
    while loop_start > 0 && slices[loop_start - 1] == slices[loop_start - 1 + length] {
        loop_start -= 1;
    }
    (&slices[..loop_start + length], loop_start)
}
