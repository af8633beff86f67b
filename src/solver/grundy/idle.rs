//! Long takes that change no value.
//!
//! Takes that fit no heap of the table have had no say in it. So the table can prove a period for
//! the game without them. That period holds up to the first take that is not *idle*, where an idle
//! take never leads from a heap to one of the same value: `{1, 2, 10^9}` has the values of
//! `{1, 2}`.

use crate::solver::period::Period;

/// A pattern of values, and the take below which it is known to hold, or `None` if it always does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Holding<Pattern> {
    pub(super) pattern: Pattern,
    pub(super) below: Option<u64>,
    /// Whether that take is known not to be idle.
    pub(super) ends_there: bool,
}

impl<Pattern: Copy> Holding<Pattern> {
    #[inline]
    pub(super) fn at(self, heap: u64) -> Option<Pattern> {
        self.below.is_none_or(|take| heap < take).then_some(self.pattern)
    }

    /// The take at which the pattern is known to break.
    pub(super) fn end(self) -> Option<u64> {
        self.below.filter(|_| self.ends_there)
    }
}

/// Whether `take` is idle beside `values`, which hold their period at least once.
pub(super) fn is_idle<C: Eq>(take: u64, values: &[C], period: Period) -> bool {
    debug_assert!(take >= period.start);
    let values = &values[..(period.start + period.length) as usize];
    let later = values[period.fold(take) as usize..]
        .iter()
        .chain(values[period.start as usize..].iter().cycle());
    values.iter().zip(later).all(|(value, later)| value != later)
}
