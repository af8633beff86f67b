//! Infinite sets of positions, in finite form.

use crate::{
    error::SolveError,
    index::Index,
    limits::{Budget, bytes_of},
};
use alloc::{vec, vec::Vec};
use core::num::NonZeroU32;

/// A set of positions. Equal sets have the same number.
///
/// Its *level* is the largest heap size whose count matters to it. It is stored as the list of
/// its *slices*: slice `k` holds the positions that are in the set once they have `k` heaps of that
/// size, and is a set of a lower level. The list is endless, but ends in a loop.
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
    pub(super) len: u32,
    pub(super) loop_start: u32,
}

impl Lasso {
    const CONSTANT: Self = Self { len: 1, loop_start: 0 };

    /// The place of the item after the one at `place`.
    pub(super) fn after(self, place: u32) -> u32 {
        if place + 1 == self.len { self.loop_start } else { place + 1 }
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    level: u32,
    lasso: Lasso,
    first_slice: u32,
}

/// Every set made so far.
#[derive(Clone, Debug)]
pub(super) struct Sets {
    nodes: Vec<Node>,
    slices: Vec<Set>,
    index: Index,
}

impl Sets {
    pub(super) fn new() -> Self {
        Self {
            nodes: vec![Node { level: 0, lasso: Lasso::CONSTANT, first_slice: 0 }; 2],
            slices: Vec::new(),
            index: Index::default(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + bytes_of(&self.slices) + self.index.bytes()
    }

    pub(super) fn level(&self, set: Set) -> u32 {
        self.nodes[set.number() as usize].level
    }

    /// The shape of the slices of `set` by the count of heaps of size `level`, its own or a higher.
    pub(super) fn lasso(&self, set: Set, level: u32) -> Lasso {
        let node = self.nodes[set.number() as usize];
        if node.level == level { node.lasso } else { Lasso::CONSTANT }
    }

    /// The slice at a place in that [`lasso`](Self::lasso).
    pub(super) fn slice(&self, set: Set, level: u32, place: u32) -> Set {
        let node = self.nodes[set.number() as usize];
        if node.level == level { self.slices[(node.first_slice + place) as usize] } else { set }
    }

    pub(super) fn holds_empty_position(&self, mut set: Set) -> bool {
        while self.level(set) > 0 {
            set = self.slice(set, self.level(set), 0);
        }
        set == Set::FULL
    }

    /// The set with these slices by the count of heaps of size `level`.
    /// The caller holds `elsewhere` more bytes of the budget's memory.
    pub(super) fn make(
        &mut self,
        level: u32,
        slices: &[Set],
        loop_start: usize,
        elsewhere: usize,
        budget: &Budget,
    ) -> Result<Set, SolveError> {
        let (slices, loop_start) = shortest_form(slices, loop_start);
        if let &[only] = slices {
            return Ok(only);
        }
        let lasso = Lasso { len: slices.len() as u32, loop_start: loop_start as u32 };
        let hash = self.index.hash((level, lasso, slices));
        let is_it = |number: u32| {
            let node = self.nodes[number as usize];
            (node.level, node.lasso) == (level, lasso)
                && self.slices[node.first_slice as usize..].starts_with(slices)
        };
        if let Some(number) = self.index.find(hash, is_it) {
            return Ok(Set::numbered(number));
        }
        // There are fewer sets than slices, so this keeps both numbers within 32 bits.
        let end =
            u32::try_from(self.slices.len() + slices.len()).map_err(|_| budget.out_of_memory())?;
        let in_use = self.bytes() + elsewhere;
        budget.make_room(&mut self.nodes, 1, in_use)?;
        let in_use = self.bytes() + elsewhere;
        budget.make_room(&mut self.slices, slices.len(), in_use)?;
        let in_use = self.bytes() + elsewhere;
        let number = self.nodes.len() as u32;
        self.index.insert(hash, number, in_use, budget)?;
        self.nodes.push(Node { level, lasso, first_slice: end - lasso.len });
        self.slices.extend_from_slice(slices);
        Ok(Set::numbered(number))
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
