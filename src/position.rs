//! The heaps on the table.

use crate::moves::Move;
use alloc::{boxed::Box, vec::Vec};
use core::{cmp::Ordering, fmt, slice};

/// One or more heaps of coins.
///
/// Heap indices never shift: an emptied heap stays as 0, and a split appends a heap.
/// A position of one heap does not allocate.
///
/// ```
/// use nim_core::Position;
///
/// let position = Position::new([3, 4, 5]);
/// assert_eq!(position.heaps(), [3, 4, 5]);
/// assert_eq!(position.to_string(), "3,4,5");
/// assert_eq!("1e3".parse(), Ok(Position::single(1_000)));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position(Heaps);

/// `Many` holds at least two heaps, so that equal positions are stored alike.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Heaps {
    One(u64),
    Many(Box<[u64]>),
}

impl Position {
    /// One heap of `coins`.
    #[must_use]
    pub const fn single(coins: u64) -> Self {
        Self(Heaps::One(coins))
    }

    /// The given heaps, in order. No heaps at all count as one empty heap.
    ///
    /// Like `collect`, this stores every item, so the iterator must end.
    #[must_use]
    pub fn new(heaps: impl IntoIterator<Item = u64>) -> Self {
        let mut heaps = heaps.into_iter().fuse();
        match (heaps.next(), heaps.next()) {
            (Some(first), Some(second)) => {
                Self(Heaps::Many([first, second].into_iter().chain(heaps).collect()))
            }
            (first, _) => Self::single(first.unwrap_or(0)),
        }
    }

    /// The size of each heap. There is always at least one.
    #[must_use]
    pub fn heaps(&self) -> &[u64] {
        match &self.0 {
            Heaps::One(coins) => slice::from_ref(coins),
            Heaps::Many(heaps) => heaps,
        }
    }

    pub(crate) fn largest_heap(&self) -> u64 {
        self.heaps().iter().fold(0, |largest, &size| largest.max(size))
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn after(mut self, mv: Move) -> Self {
        let size = match &mut self.0 {
            Heaps::One(coins) => coins,
            Heaps::Many(heaps) => &mut heaps[mv.heap()],
        };
        *size -= mv.take() + mv.split_off().unwrap_or(0);
        match mv.split_off() {
            Some(part) => Self(Heaps::Many([self.heaps(), &[part]].concat().into())),
            None => self,
        }
    }

    /// The heaps for which `keep` holds, smallest first.
    pub(crate) fn sorted(self, keep: impl Fn(u64) -> bool) -> Self {
        let mut heaps: Vec<u64> = match self.0 {
            Heaps::One(coins) => return Self::single(if keep(coins) { coins } else { 0 }),
            Heaps::Many(heaps) => heaps.into_vec(),
        };
        heaps.retain(|&coins| keep(coins));
        heaps.sort_unstable();
        if heaps.len() < 2 { Self::new(heaps) } else { Self(Heaps::Many(heaps.into())) }
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        match &self.0 {
            Heaps::One(_) => 0,
            Heaps::Many(heaps) => size_of_val(&**heaps) + ALLOCATOR_OVERHEAD,
        }
    }
}

impl FromIterator<u64> for Position {
    fn from_iter<I: IntoIterator<Item = u64>>(heaps: I) -> Self {
        Self::new(heaps)
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        self.heaps().cmp(other.heaps())
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.heaps()).finish()
    }
}
