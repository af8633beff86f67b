//! One move.

/// Taking coins from one heap, and perhaps splitting what is left of it.
///
/// A `Move` is only a request: the [`Rules`](crate::Rules) say whether it is legal. Moves are
/// ordered by heap, then take, then split-off (none first). Every list of moves comes in that
/// order, and every solver returns the first good move in it.
///
/// ```
/// use nim_core::Move;
///
/// let mv = Move::new(0, 2).with_split(4);
/// assert_eq!((mv.heap(), mv.take(), mv.split_off()), (0, 2, Some(4)));
/// assert_eq!(mv.to_string(), "0:2/4");
/// assert_eq!("0:3".parse(), Ok(Move::new(0, 3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    heap: usize,
    take: u64,
    split_off: Option<u64>,
}

impl Move {
    /// Takes `take` coins from the heap with index `heap`, counted from 0.
    #[must_use]
    pub const fn new(heap: usize, take: u64) -> Self {
        Self { heap, take, split_off: None }
    }

    /// Also moves `split_off` of the remaining coins to a new last heap.
    ///
    /// Both parts must have coins, so a split of 0 is never legal.
    #[must_use]
    pub const fn with_split(self, split_off: u64) -> Self {
        Self { split_off: Some(split_off), ..self }
    }

    /// The index of the heap, counted from 0.
    #[must_use]
    pub const fn heap(self) -> usize {
        self.heap
    }

    /// The number of coins that leave the game.
    #[must_use]
    pub const fn take(self) -> u64 {
        self.take
    }

    /// The size of the new heap, if the move splits.
    #[must_use]
    pub const fn split_off(self) -> Option<u64> {
        self.split_off
    }
}
