//! The referee.

use crate::{
    convention::Convention, error::MoveError, moves::Move, player::Player, position::Position,
    rules::Rules,
};
use core::mem;

/// A game in progress: the rules, the heaps and whose turn it is. It accepts only legal moves.
///
/// The default is the textbook game: 13 coins, take 1 to 3, and the last coin loses.
/// To take a move back, keep a clone from before it.
///
/// ```
/// use nim_core::{GameState, Move, Player};
///
/// let mut game = GameState::default();
/// game.play(Move::new(0, 3))?;
/// assert_eq!(game.position().heaps(), [10]);
///
/// let refused = game.play(Move::new(0, 4)).unwrap_err();
/// assert_eq!(
///     refused.to_string(),
///     "the rules forbid taking 4 from a heap of 10; the nearest legal take is 3",
/// );
/// assert_eq!(game.turn(), Player::Second); // no turn was lost
/// # Ok::<(), nim_core::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
// Any rules, position and turn make a valid game, so checking each field checks the whole.
// The names and the order of the fields are part of the stored form.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct GameState {
    rules: Rules,
    position: Position,
    turn: Player,
}

impl Default for GameState {
    fn default() -> Self {
        let rules = Rules::take_up_to(3).expect("1 to 3 is a range of takes");
        Self::new(rules.misere(), Position::single(13))
    }
}

impl GameState {
    /// A game from `position`, with [`Player::First`] to move.
    #[must_use]
    pub const fn new(rules: Rules, position: Position) -> Self {
        Self { rules, position, turn: Player::First }
    }

    /// The same game with `turn` to move.
    #[must_use]
    pub fn with_turn(self, turn: Player) -> Self {
        Self { turn, ..self }
    }

    /// Makes a move for the player whose turn it is, and passes the turn.
    ///
    /// # Errors
    ///
    /// A [`MoveError`] if the move is not legal. Nothing changes then, not even the turn.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.rules.check(&self.position, mv)?;
        self.position = mem::replace(&mut self.position, Position::single(0)).after(mv);
        self.turn = self.turn.opponent();
        Ok(())
    }

    /// Who has won, once the game [is over](Self::is_over).
    ///
    /// ```
    /// # use nim_core::{GameState, Move, Player, Position, Rules};
    /// let mut game = GameState::new(Rules::nim().misere(), Position::single(1));
    /// assert_eq!(game.winner(), None); // the last coin has yet to be taken
    /// game.play(Move::new(0, 1))?;
    /// assert_eq!(game.winner(), Some(Player::Second));
    /// # Ok::<(), nim_core::MoveError>(())
    /// ```
    #[must_use]
    pub fn winner(&self) -> Option<Player> {
        self.is_over().then(|| match self.rules.convention() {
            Convention::Normal => self.turn.opponent(),
            Convention::Misere => self.turn,
        })
    }

    /// Whether no move is legal. Coins may remain.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.rules.is_over(&self.position)
    }

    /// Every move that [`play`](Self::play) would accept, lazily and in [order](Move).
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.rules.legal_moves(&self.position)
    }

    /// The rules of this game.
    #[must_use]
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The heaps as they stand.
    #[must_use]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The player to move.
    #[must_use]
    pub const fn turn(&self) -> Player {
        self.turn
    }
}
