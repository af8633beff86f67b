//! Listing and checking moves.

use super::{Family, Rules};
use crate::{error::MoveError, moves::Move, position::Position};

/// A move on some heap: the take, and the split-off or 0 for none. Ordered as moves are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(crate) take: u64,
    pub(crate) split_off: u64,
}

impl Cut {
    /// Comes before every legal cut, since it does nothing.
    pub(crate) const START: Self = Self { take: 0, split_off: 0 };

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
        Ok(at.clone().after(mv))
    }

    pub(crate) fn check(&self, at: &Position, mv: Move) -> Result<(), MoveError> {
        // Only a refused move pays for a look at all the heaps.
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

    pub(crate) fn is_over(&self, at: &Position) -> bool {
        !at.heaps().iter().any(|&size| self.has_move(size))
    }

    pub(crate) fn has_move(&self, size: u64) -> bool {
        self.take_at_least(size, 0).is_some()
    }

    /// The two parts that each move on a heap of `size` leaves, with 0 for a part that is missing.
    /// Splits come first, the most even first, and without their mirror images.
    pub(crate) fn distinct_options(&self, size: u64) -> impl Iterator<Item = (u64, u64)> {
        let rests = self.splitting_takes().iter().map_while(move |take| size.checked_sub(take));
        let splits = rests.flat_map(move |rest| {
            let parts = (1..=rest / 2).rev().filter(move |&part| self.is_split(rest, part));
            parts.map(move |part| (part, rest - part))
        });
        let takes = self.shrinking_takes().iter().take_while(move |&take| take < size);
        let emptied = self.emptying_takes().contains(size).then_some((0, 0));
        splits.chain(emptied).chain(takes.map(move |take| (0, size - take)))
    }

    /// The first legal cut after `after` on a heap of `size` that the two closures pick.
    ///
    /// `pick_rest(rest)` judges leaving `rest` coins unsplit. `pick_split(rest, from)` gives the
    /// first split-off that it wants, from `from` on, for which [`Self::is_split`] holds.
    pub(crate) fn next_cut(
        &self,
        size: u64,
        after: Cut,
        mut pick_rest: impl FnMut(u64) -> bool,
        mut pick_split: impl FnMut(u64, u64) -> Option<u64>,
    ) -> Option<Cut> {
        let (mut take, mut from) = (after.take, after.split_off + 1);
        loop {
            if self.may_split(take, size - take) {
                if let Some(split_off) = pick_split(size - take, from) {
                    return Some(Cut { take, split_off });
                }
            }
            (take, from) = (self.take_at_least(size, take.checked_add(1)?)?, 1);
            if self.may_leave(take, size - take) && pick_rest(size - take) {
                return Some(Cut { take, split_off: 0 });
            }
        }
    }

    /// Whether `part` and `rest - part` are two heaps that a split may leave.
    pub(crate) fn is_split(&self, rest: u64, part: u64) -> bool {
        0 < part && part < rest && (self.allows_equal_parts() || part != rest - part)
    }

    fn may_leave(&self, take: u64, rest: u64) -> bool {
        let takes = if rest == 0 { self.emptying_takes() } else { self.shrinking_takes() };
        takes.contains(take)
    }

    fn may_split(&self, take: u64, rest: u64) -> bool {
        self.splitting_takes().contains(take) && self.is_split(rest, 1)
    }

    /// The smallest legal take from a heap of `size` that is `floor` or more.
    fn take_at_least(&self, size: u64, floor: u64) -> Option<u64> {
        if let Family::Subtraction(takes) = &self.family {
            return takes.at_least(floor).filter(|&take| take <= size);
        }
        let shrinking = self.shrinking_takes().at_least(floor);
        let splitting = self.splitting_takes().at_least(floor);
        let candidates = [shrinking, splitting, Some(size).filter(|&size| size >= floor)];
        candidates.into_iter().flatten().filter(|&take| self.may_take(size, take)).min()
    }

    fn nearest_take(&self, size: u64, wanted: u64) -> Option<u64> {
        let candidates = [
            self.shrinking_takes().at_most(wanted.min(size - 1)),
            self.splitting_takes().at_most(wanted.min(size.saturating_sub(2))),
            self.take_at_least(size, wanted),
        ];
        let legal = candidates.into_iter().flatten().filter(|&take| self.may_take(size, take));
        legal.min_by_key(|&take| (take.abs_diff(wanted), take))
    }

    fn may_take(&self, size: u64, take: u64) -> bool {
        let rest = size.checked_sub(take);
        rest.is_some_and(|rest| self.may_leave(take, rest) || self.may_split(take, rest))
    }
}

/// The legal moves from a position, which it owns so that a search can keep it on a stack.
pub(crate) struct LegalMoves<'r> {
    rules: &'r Rules,
    position: Position,
    heap: usize,
    last: Cut,
}

impl<'r> LegalMoves<'r> {
    pub(crate) fn new(rules: &'r Rules, position: Position) -> Self {
        Self { rules, position, heap: 0, last: Cut::START }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }
}

impl Iterator for LegalMoves<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let rules = self.rules;
        let any_split = |rest, from| (from..rest).find(|&part| rules.is_split(rest, part));
        loop {
            let &size = self.position.heaps().get(self.heap)?;
            if let Some(cut) = rules.next_cut(size, self.last, |_| true, any_split) {
                self.last = cut;
                return Some(cut.on(self.heap));
            }
            (self.heap, self.last) = (self.heap + 1, Cut::START);
        }
    }
}
