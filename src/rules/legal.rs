//! Listing and checking moves.
//!
//! A heap may hold 2<sup>64</sup> - 1 coins and have as many moves. So nothing here tries takes one
//! by one: the next legal take is looked up in the sets of takes.

use super::{Family, Rules, Takes};
use crate::{error::MoveError, moves::Move, position::Position};
use core::borrow::Borrow;

/// A move without its heap. A `split_off` of 0 means that it does not split.
///
/// Cuts are ordered as moves are. A cut that is not legal still marks a place in that order, from
/// which a listing of moves can go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut {
    pub(crate) take: u64,
    pub(crate) split_off: u64,
}

impl Cut {
    /// The place just after this cut in the order of moves.
    pub(crate) fn successor(self) -> Self {
        Self { split_off: self.split_off + 1, ..self }
    }

    /// The smallest take whose move without a split comes at this place or later. That move comes
    /// first among those of its take, so it is already past if this cut splits.
    #[inline]
    pub(crate) fn first_unsplit_take(self) -> Option<u64> {
        self.take.checked_add(self.split_off.min(1))
    }

    /// The move that makes this cut in the heap with index `heap`.
    #[inline]
    pub(crate) fn on(self, heap: usize) -> Move {
        match self.split_off {
            0 => Move::new(heap, self.take),
            part => Move::new(heap, self.take).with_split(part),
        }
    }
}

impl Rules {
    /// Every legal move, lazily and in [order](Move). There is none when the game is over.
    ///
    /// ```
    /// # use nim_core::{Move, Position, Rules};
    /// let rules = Rules::take_up_to(3)?;
    /// let moves: Vec<Move> = rules.legal_moves(&Position::single(2)).collect();
    /// assert_eq!(moves, [Move::new(0, 1), Move::new(0, 2)]);
    /// # Ok::<(), nim_core::RulesError>(())
    /// ```
    pub fn legal_moves(&self, at: &Position) -> impl Iterator<Item = Move> + use<'_> {
        LegalMoves::new(self, at.clone())
    }

    /// The position after `mv`.
    ///
    /// ```
    /// # use nim_core::{Move, MoveError, Position, Rules};
    /// let (rules, two) = (Rules::take_up_to(3)?, Position::single(2));
    /// assert_eq!(rules.apply(&two, Move::new(0, 1)), Ok(Position::single(1)));
    /// assert_eq!(
    ///     rules.apply(&two, Move::new(0, 3)),
    ///     Err(MoveError::NotEnoughCoins { take: 3, size: 2 }),
    /// );
    /// # Ok::<(), nim_core::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A [`MoveError`] for every move that [`legal_moves`](Self::legal_moves) does not yield.
    pub fn apply(&self, at: &Position, mv: Move) -> Result<Position, MoveError> {
        self.check(at, mv)?;
        Ok(at.after(mv))
    }

    pub(crate) fn check(&self, at: &Position, mv: Move) -> Result<(), MoveError> {
        // `GameOver` comes before all other reasons, but finding it means looking at every heap.
        // A legal move shows that the game is not over, so we look only after a refusal.
        self.check_on_its_heap(at, mv)
            .map_err(|error| if self.is_over(at) { MoveError::GameOver } else { error })
    }

    fn check_on_its_heap(&self, at: &Position, mv: Move) -> Result<(), MoveError> {
        let (heap, take, split_off) = (mv.heap(), mv.take(), mv.split_off());
        let last = at.heaps().len() - 1;
        let &size = at.heaps().get(heap).ok_or(MoveError::NoSuchHeap { heap, last })?;
        if size == 0 {
            return Err(MoveError::EmptyHeap { heap });
        }
        if take == 0 && !self.splitting_takes().contains(0) {
            return Err(MoveError::TakesNothing);
        }
        let rest = size.checked_sub(take).ok_or(MoveError::NotEnoughCoins { take, size })?;
        let (may_leave, may_split) = (self.may_leave(take, rest), self.may_split(take, rest));
        if !may_leave && !may_split {
            let nearest = self.nearest_take(size, take);
            return Err(MoveError::ForbiddenTake { take, size, nearest });
        }
        let legal = match split_off {
            None => may_leave,
            Some(part) => may_split && self.is_split(rest, part),
        };
        if legal { Ok(()) } else { Err(MoveError::BadSplit { take, rest, split_off, may_split }) }
    }

    /// Whether no move is legal. Coins may remain.
    ///
    /// ```
    /// # use nim_core::{Position, Rules};
    /// assert!(Rules::take_range(2..=3)?.is_over(&Position::new([1, 0, 1])));
    /// # Ok::<(), nim_core::RulesError>(())
    /// ```
    #[must_use]
    pub fn is_over(&self, at: &Position) -> bool {
        !at.heaps().iter().any(|&size| self.has_move(size))
    }

    /// Whether a heap of `size` has a legal move.
    #[inline]
    pub(crate) fn has_move(&self, size: u64) -> bool {
        // The smallest take of a kind leaves the most coins, so no other need be tried.
        let can_leave = |takes: &Takes, coins| {
            takes.ranges().first().is_some_and(|&(take, _)| take <= size && size - take >= coins)
        };
        let fewest_to_split = if self.allows_equal_parts() { 2 } else { 3 };
        can_leave(self.shrinking_takes(), 1)
            || can_leave(self.splitting_takes(), fewest_to_split)
            || self.emptying_takes().contains(size)
    }

    /// The two parts that each move on a heap of `size` leaves, with 0 for a part that is missing.
    ///
    /// This is for searches that need options and not moves, so it does not keep the order of
    /// moves. Splits come first, from the most even one, and each pair of parts comes only once.
    #[inline]
    pub(crate) fn distinct_options(&self, size: u64) -> impl Iterator<Item = (u64, u64)> {
        let (mut takes, mut rest, mut parts) = (self.splitting_takes().iter(), 0, 0..0);
        let splits = core::iter::from_fn(move || {
            while parts.is_empty() {
                rest = size.checked_sub(takes.next()?)?;
                let is_half_banned = !self.is_split(rest, rest / 2);
                parts = 1..rest / 2 + u64::from(!is_half_banned);
            }
            parts.next_back().map(|part| (part, rest - part))
        });
        let takes = self.shrinking_takes().iter().take_while(move |&take| take < size);
        let emptied = self.emptying_takes().contains(size).then_some(0);
        splits.chain(
            emptied.into_iter().chain(takes.map(move |take| size - take)).map(|left| (0, left)),
        )
    }

    /// The first legal cut on a heap of `size` that is not before `from`.
    #[inline]
    pub(crate) fn cut_from(&self, size: u64, from: Cut) -> Option<Cut> {
        let Family::Subtraction(takes) = &self.family else {
            return self.octal_cut_from(size, from);
        };
        let take = takes.at_least(from.first_unsplit_take()?)?;
        (take <= size).then_some(Cut { take, split_off: 0 })
    }

    /// [`cut_from`](Self::cut_from) for any rules, including those that split heaps.
    fn octal_cut_from(&self, size: u64, Cut { mut take, mut split_off }: Cut) -> Option<Cut> {
        loop {
            let rest = size.checked_sub(take)?;
            if split_off == 0 && self.may_leave(take, rest) {
                return Some(Cut { take, split_off });
            } else if self.may_split(take, rest) {
                if let Some(split_off) = (split_off..rest).find(|&part| self.is_split(rest, part)) {
                    return Some(Cut { take, split_off });
                }
            }
            (take, split_off) = (self.take_at_least(size, take.checked_add(1)?)?, 0);
        }
    }

    /// Whether `part` and `rest - part` are two heaps that a split may leave.
    pub(crate) fn is_split(&self, rest: u64, part: u64) -> bool {
        0 < part && part < rest && (self.allows_equal_parts() || part != rest - part)
    }

    /// Whether a move may take `take` and leave the `rest` of its heap unsplit.
    fn may_leave(&self, take: u64, rest: u64) -> bool {
        let takes = if rest == 0 { self.emptying_takes() } else { self.shrinking_takes() };
        takes.contains(take)
    }

    /// Whether a move may take `take` and split the `rest` of its heap in some way.
    pub(crate) fn may_split(&self, take: u64, rest: u64) -> bool {
        self.splitting_takes().contains(take) && self.is_split(rest, 1)
    }

    /// The smallest legal take from a heap of `size` that is `floor` or more.
    fn take_at_least(&self, size: u64, floor: u64) -> Option<u64> {
        if let Family::Subtraction(takes) = &self.family {
            return takes.at_least(floor).filter(|&take| take <= size);
        }
        // If the smallest take of a kind leaves too few coins, so do all larger ones. The only take
        // that can empty the heap is its size.
        let shrinking = self.shrinking_takes().at_least(floor);
        let splitting = self.splitting_takes().at_least(floor);
        let candidates = [shrinking, splitting, Some(size).filter(|&size| size >= floor)];
        candidates.into_iter().flatten().filter(|&take| self.may_take(size, take)).min()
    }

    /// The legal take from a heap of `size` that is closest to `wanted`, or the smaller of two that
    /// are equally close. The heap must have coins.
    fn nearest_take(&self, size: u64, wanted: u64) -> Option<u64> {
        // Below `wanted`, a take must leave one coin for a heap, or two for a split.
        let candidates = [
            self.shrinking_takes().at_most(wanted.min(size - 1)),
            self.splitting_takes().at_most(wanted.min(size.saturating_sub(2))),
            self.take_at_least(size, wanted),
        ];
        let legal = candidates.into_iter().flatten().filter(|&take| self.may_take(size, take));
        legal.min_by_key(|&take| (take.abs_diff(wanted), take))
    }

    /// Whether some legal move takes `take` from a heap of `size`.
    fn may_take(&self, size: u64, take: u64) -> bool {
        let rest = size.checked_sub(take);
        rest.is_some_and(|rest| self.may_leave(take, rest) || self.may_split(take, rest))
    }
}

/// The legal moves from a position, in order.
///
/// The referee lends its position, while [`Game::options`](crate::Game::options) must own it. `P`
/// is a reference or a position to suit both.
pub(crate) struct LegalMoves<'r, P> {
    rules: &'r Rules,
    position: P,
    heap: usize,
    next: Cut,
}

impl<'r, P: Borrow<Position>> LegalMoves<'r, P> {
    pub(crate) fn new(rules: &'r Rules, position: P) -> Self {
        Self { rules, position, heap: 0, next: Cut::default() }
    }

    pub(crate) fn position(&self) -> &Position {
        self.position.borrow()
    }
}

impl<P: Borrow<Position>> Iterator for LegalMoves<'_, P> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        loop {
            let &size = self.position.borrow().heaps().get(self.heap)?;
            if let Some(cut) = self.rules.cut_from(size, self.next) {
                self.next = cut.successor();
                return Some(cut.on(self.heap));
            }
            (self.heap, self.next) = (self.heap + 1, Cut::default());
        }
    }
}
