//! The heaps on the table.

use crate::moves::Move;
use alloc::{vec, vec::Vec};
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
    Many(Vec<u64>),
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
    #[inline]
    pub fn new(heaps: impl IntoIterator<Item = u64>) -> Self {
        let mut heaps = heaps.into_iter();
        // One heap must not allocate, and a known number of them is quickest collected as it is.
        if heaps.size_hint().0 < 2 {
            let Some(first) = heaps.next() else { return Self::single(0) };
            let Some(second) = heaps.next() else { return Self::single(first) };
            return Self(Heaps::Many([first, second].into_iter().chain(heaps).collect()));
        }
        let heaps: Vec<u64> = heaps.collect();
        if heaps.len() < 2 { Self::single(heaps.iter().sum()) } else { Self(Heaps::Many(heaps)) }
    }

    /// The size of each heap. There is always at least one.
    #[must_use]
    #[inline]
    pub fn heaps(&self) -> &[u64] {
        match &self.0 {
            Heaps::One(coins) => slice::from_ref(coins),
            Heaps::Many(heaps) => heaps,
        }
    }

    pub(crate) fn largest_heap(&self) -> u64 {
        self.heaps().iter().fold(0, |largest, &size| largest.max(size))
    }

    /// What a legal move leaves of its heap: the rest, and the split-off or 0.
    #[inline]
    pub(crate) fn left_by(&self, mv: Move) -> [u64; 2] {
        let part = mv.split_off().unwrap_or(0);
        [self.heaps()[mv.heap()] - mv.take() - part, part]
    }

    /// Makes a move that is known to be legal.
    #[inline]
    pub(crate) fn play(&mut self, mv: Move) {
        self.replace(mv.heap(), &self.left_by(mv));
    }

    /// The position after a move that is known to be legal.
    #[inline]
    pub(crate) fn after(&self, mv: Move) -> Self {
        self.replaced(mv.heap(), &self.left_by(mv))
    }

    /// Puts the first of the heaps `left` in the place of `heap`, and appends the others.
    /// Zeros among them do not count.
    pub(crate) fn replace(&mut self, heap: usize, left: &[u64]) {
        let mut left = left.iter().copied().filter(|&size| size > 0);
        let first = left.next().unwrap_or(0);
        match &mut self.0 {
            Heaps::One(_) => *self = Self::new([first].into_iter().chain(left)),
            Heaps::Many(heaps) => {
                heaps[heap] = first;
                heaps.extend(left);
            }
        }
    }

    /// A copy after [`replace`](Self::replace).
    #[inline(always)]
    pub(crate) fn replaced(&self, heap: usize, left: &[u64]) -> Self {
        match (&self.0, left) {
            (Heaps::One(_), &([only] | [only, 0])) => Self::single(only),
            (Heaps::One(_), &[first, second]) if first > 0 => {
                Self(Heaps::Many(vec![first, second]))
            }
            _ => self.replaced_in_many(heap, left),
        }
    }

    fn replaced_in_many(&self, heap: usize, left: &[u64]) -> Self {
        let mut heaps = Vec::with_capacity(self.heaps().len() + left.len().saturating_sub(1));
        heaps.extend_from_slice(self.heaps());
        let mut copy = Self(Heaps::Many(heaps));
        copy.replace(heap, left);
        if let &[only] = copy.heaps() { Self::single(only) } else { copy }
    }

    /// The heaps for which `keep` holds, smallest first.
    #[inline]
    pub(crate) fn sorted(self, keep: impl Fn(u64) -> bool) -> Self {
        let mut heaps = match self.0 {
            Heaps::One(coins) => return Self::single(if keep(coins) { coins } else { 0 }),
            Heaps::Many(heaps) => heaps,
        };
        heaps.retain(|&coins| keep(coins));
        heaps.sort_unstable();
        if heaps.len() < 2 { Self::new(heaps) } else { Self(Heaps::Many(heaps)) }
    }

    /// Each heap for which `keep` holds, as a position of its own.
    #[inline]
    pub(crate) fn into_single_heaps(
        self,
        keep: impl Fn(u64) -> bool,
    ) -> impl Iterator<Item = Self> {
        let sizes = (0..self.heaps().len()).map(move |heap| self.heaps()[heap]);
        sizes.filter(move |&size| keep(size)).map(Self::single)
    }

    /// The coins of the only heap, if there is only one.
    #[inline(always)]
    pub(crate) fn as_single(&self) -> Option<u64> {
        match self.0 {
            Heaps::One(coins) => Some(coins),
            Heaps::Many(_) => None,
        }
    }

    #[inline]
    pub(crate) fn allocated_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        match &self.0 {
            Heaps::One(_) => 0,
            Heaps::Many(heaps) => heaps.capacity() * size_of::<u64>() + ALLOCATOR_OVERHEAD,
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
