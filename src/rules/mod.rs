//! The rules of a game: which moves there are, and who wins at the end.
//!
//! All rules come down to three sets of takes: those that may empty a heap, those that may shrink
//! it, and those that may split it. `takes` is such a set, `octal` turns the digits of a code into
//! three of them, and `legal` lists and checks moves by them.

mod game;
mod legal;
mod octal;
mod takes;

pub(crate) use legal::{Cut, LegalMoves};
pub(crate) use octal::OctalCode;
pub(crate) use takes::{Takes, check_range};

use crate::{convention::Convention, error::RulesError};
use alloc::vec;
use core::ops::RangeInclusive;
use takes::NO_TAKES;

/// Which moves are legal, and who wins when none is.
///
/// Every constructor gives normal play, where the last move wins; [`misere`](Self::misere)
/// turns that round. Rules that allow the same moves are equal, however they were made.
/// They can also be [parsed and printed](crate#notation).
///
/// ```
/// use nim_core::Rules;
///
/// let textbook = Rules::take_up_to(3)?.misere();
/// assert_eq!(textbook, Rules::subtraction([3, 1, 2, 2])?.misere());
/// assert_eq!(textbook, Rules::octal("0.333")?.misere());
/// assert_eq!(textbook, "take:1-3/misere".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rules {
    family: Family,
    convention: Convention,
}

/// What a move leaves of its heap. Every move leaves exactly one of these.
///
/// [`Rules::takes`] gives the takes that may leave each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leaving {
    /// The move takes the whole heap.
    Nothing,
    /// Some coins remain, and they stay together.
    OneHeap,
    /// The remaining coins are split into two halves.
    TwoEqualHeaps,
    /// The remaining coins are split into two heaps of different sizes.
    TwoUnequalHeaps,
}

/// The kinds of rules. Rules that allow the same moves must compare equal, so an octal code that is
/// also a subtraction set is always stored as the set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Subtraction(Takes),
    Octal(OctalCode),
    /// Grundy's game is the code 4.0 without equal parts. It holds its one take, which is 0, so
    /// that it can lend a set of splitting takes as the codes do.
    Grundy(Takes),
}

impl Rules {
    /// Nim: take any number of coins from one heap.
    #[must_use]
    pub fn nim() -> Self {
        Self::normal(Family::Subtraction(Takes::merged(vec![(1, u64::MAX)])))
    }

    /// Take 1 to `max` coins from one heap.
    ///
    /// # Errors
    ///
    /// [`RulesError::ZeroTake`] if `max` is 0.
    pub fn take_up_to(max: u64) -> Result<Self, RulesError> {
        Self::take_range(1..=max)
    }

    /// Take any number of coins in `takes` from one heap.
    ///
    /// ```
    /// # use nim_core::{Position, Rules};
    /// let rules = Rules::take_range(2..=4)?;
    /// assert_eq!(rules.legal_moves(&Position::single(1)).count(), 0); // over, with a coin left
    /// # Ok::<(), nim_core::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the range is empty or holds 0.
    pub fn take_range(takes: RangeInclusive<u64>) -> Result<Self, RulesError> {
        Self::take_ranges([takes])
    }

    /// Take any of the listed numbers of coins from one heap. Order and repeats do not matter.
    ///
    /// ```
    /// # use nim_core::Rules;
    /// let squares = Rules::subtraction((1..=4).map(|n| n * n))?;
    /// assert_eq!(squares.to_string(), "take:1,4,9,16");
    /// # Ok::<(), nim_core::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the list is empty, holds 0, or has more than 2,000,000 items, as an endless one does.
    pub fn subtraction(takes: impl IntoIterator<Item = u64>) -> Result<Self, RulesError> {
        Self::take_ranges(takes.into_iter().map(|take| take..=take))
    }

    /// Grundy's game: split a heap into two of different sizes. Every move has a take of 0.
    #[must_use]
    pub fn grundys_game() -> Self {
        Self::normal(Family::Grundy(Takes::merged(vec![(0, 0)])))
    }

    /// The same moves in misère play: whoever makes the last move loses.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { convention: Convention::Misere, ..self }
    }

    /// Whether this is normal or misère play.
    #[must_use]
    pub const fn convention(&self) -> Convention {
        self.convention
    }

    /// The numbers of coins that a move may take, if it leaves this of its heap.
    ///
    /// This states the rules exactly: a move that fits its heap is legal if and only if its take is
    /// among those for what it leaves. The ranges ascend, and neither overlap nor touch. Takes that
    /// go on for ever end at `u64::MAX`, and a take of 0 is a split that removes no coin.
    ///
    /// ```
    /// use nim_core::{Leaving, Rules};
    ///
    /// let gapped: Rules = "take:1-6000,6002-100000".parse()?;
    /// assert!(gapped.takes(Leaving::OneHeap).eq([1..=6_000, 6_002..=100_000]));
    ///
    /// let grundy = Rules::grundys_game();
    /// assert!(grundy.takes(Leaving::TwoUnequalHeaps).eq([0..=0]));
    /// assert_eq!(grundy.takes(Leaving::TwoEqualHeaps).next(), None);
    /// # Ok::<(), nim_core::ParseError>(())
    /// ```
    pub fn takes(&self, leaving: Leaving) -> impl Iterator<Item = RangeInclusive<u64>> + use<'_> {
        let takes = match leaving {
            Leaving::Nothing => self.emptying_takes(),
            Leaving::OneHeap => self.shrinking_takes(),
            Leaving::TwoEqualHeaps if !self.allows_equal_parts() => &NO_TAKES,
            Leaving::TwoEqualHeaps | Leaving::TwoUnequalHeaps => self.splitting_takes(),
        };
        takes.ranges().iter().map(|&(min, max)| min..=max)
    }

    fn normal(family: Family) -> Self {
        Self { family, convention: Convention::Normal }
    }

    pub(crate) fn of_code(code: OctalCode) -> Self {
        Self::normal(if code.is_subtraction() {
            Family::Subtraction(code.shrinking)
        } else {
            Family::Octal(code)
        })
    }

    pub(crate) fn take_ranges(
        ranges: impl IntoIterator<Item = RangeInclusive<u64>>,
    ) -> Result<Self, RulesError> {
        Ok(Self::normal(Family::Subtraction(Takes::checked(ranges)?)))
    }

    #[inline]
    pub(crate) fn family(&self) -> &Family {
        &self.family
    }

    /// The takes that may empty a heap.
    #[inline]
    pub(crate) fn emptying_takes(&self) -> &Takes {
        match &self.family {
            Family::Subtraction(takes) => takes,
            Family::Octal(code) => &code.emptying,
            Family::Grundy(_) => &NO_TAKES,
        }
    }

    /// The takes that may leave one smaller heap.
    #[inline]
    pub(crate) fn shrinking_takes(&self) -> &Takes {
        match &self.family {
            Family::Subtraction(takes) => takes,
            Family::Octal(code) => &code.shrinking,
            Family::Grundy(_) => &NO_TAKES,
        }
    }

    /// The takes that may leave two heaps.
    #[inline]
    pub(crate) fn splitting_takes(&self) -> &Takes {
        match &self.family {
            Family::Subtraction(_) => &NO_TAKES,
            Family::Octal(code) => &code.splitting,
            Family::Grundy(takes) => takes,
        }
    }

    pub(crate) fn splits_heaps(&self) -> bool {
        !self.splitting_takes().is_empty()
    }

    #[inline]
    pub(crate) fn allows_equal_parts(&self) -> bool {
        !matches!(self.family, Family::Grundy(_))
    }

    /// The last take that the rules name. All larger ones are alike: forbidden, or else allowed by
    /// an endless code or an open range.
    pub(crate) fn last_listed_take(&self) -> u64 {
        let kinds = [self.emptying_takes(), self.shrinking_takes(), self.splitting_takes()];
        let last_runs = kinds.into_iter().filter_map(|takes| takes.ranges().last());
        let last_before_the_rest =
            |&(min, max): &(u64, u64)| if max == u64::MAX { min.saturating_sub(1) } else { max };
        last_runs.map(last_before_the_rest).max().unwrap_or(0)
    }

    /// Whether there are legal takes of every size from some size on, as in Nim or `0.[7]`.
    pub(crate) fn is_endless(&self) -> bool {
        self.largest_take() == u64::MAX
    }

    /// The largest take of any kind, or 0 if there is none.
    pub(crate) fn largest_take(&self) -> u64 {
        let kinds = [self.emptying_takes(), self.shrinking_takes(), self.splitting_takes()];
        kinds.into_iter().filter_map(Takes::largest).max().unwrap_or(0)
    }
}
