//! Who wins at the end.

/// What it means to have no move left.
///
/// ```
/// use nim_core::{Convention, Rules};
///
/// assert_eq!(Rules::nim().convention(), Convention::Normal);
/// assert_eq!(Rules::nim().misere().convention(), Convention::Misere);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Convention {
    /// With no move left you lose: whoever takes the last coin wins.
    #[default]
    Normal,
    /// With no move left you win: whoever takes the last coin loses.
    Misere,
}
