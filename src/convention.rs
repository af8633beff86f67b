//! Who wins at the end.

/// What it means to have no move left.
///
/// ```
/// use nim_core::{Convention, Rules};
///
/// assert_eq!(Rules::nim().convention(), Convention::Normal);
/// assert_eq!(Rules::nim().misere().convention(), Convention::Misere);
/// ```
///
/// With the feature `serde` it is stored as `"normal"` or `"misere"`. These also load with a
/// capital or in capitals, and with the accent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Convention {
    /// With no move left you lose: whoever takes the last coin wins.
    #[default]
    #[cfg_attr(feature = "serde", serde(alias = "Normal", alias = "NORMAL"))]
    Normal,
    /// With no move left you win: whoever takes the last coin loses.
    #[cfg_attr(feature = "serde", serde(alias = "Misere", alias = "MISERE"))]
    #[cfg_attr(feature = "serde", serde(alias = "misère", alias = "Misère", alias = "MISÈRE"))]
    Misere,
}

impl Convention {
    /// Whether the player to move loses a game that ends after so many more `moves`.
    #[inline]
    pub(crate) fn is_loss_after(self, moves: u32) -> bool {
        (moves % 2 == 0) == (self == Self::Normal)
    }
}
