//! The two players.

use core::ops::Not;

/// One of the two players.
///
/// ```
/// use nim_core::Player;
///
/// assert_eq!(Player::First.opponent(), Player::Second);
/// assert_eq!(!Player::Second, Player::First);
/// assert_eq!(Player::First.to_string(), "first");
/// assert_eq!("Second".parse(), Ok(Player::Second));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Player {
    /// The player who opens a new game.
    #[default]
    #[cfg_attr(feature = "serde", serde(alias = "First", alias = "FIRST"))]
    First,
    /// The player who answers.
    #[cfg_attr(feature = "serde", serde(alias = "Second", alias = "SECOND"))]
    Second,
}

impl Player {
    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        self.opponent()
    }
}
