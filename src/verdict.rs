//! Who wins with best play.

/// How best play ends for the player to move. A better result compares as greater.
///
/// ```
/// use nim_core::{Engine, Position, Rules, Solver, Verdict};
///
/// let mut solver = Solver::new(Rules::nim());
/// assert_eq!(solver.verdict(&Position::new([1, 2, 3]))?, Verdict::Loss);
/// assert!(Verdict::Loss < Verdict::Draw && Verdict::Draw < Verdict::Win);
/// # Ok::<(), nim_core::SolveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The other player can force a win. The position is *bad*.
    Loss,
    /// Neither can: play ends in a [tie](crate::Game::is_tie), or goes on for ever.
    Draw,
    /// The player to move can force a win.
    Win,
}

impl Verdict {
    /// The verdict in a game that has no draws.
    #[inline]
    pub(crate) const fn loss_if(is_bad: bool) -> Self {
        if is_bad { Self::Loss } else { Self::Win }
    }

    /// The same result for the other player.
    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}
