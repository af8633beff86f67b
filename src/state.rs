//! The referee.

use crate::{
    error::MoveError,
    game::{Game, verdict_if_over},
    player::Player,
    position::Position,
    rules::Rules,
    verdict::Verdict,
};
use core::{
    fmt,
    hash::{Hash, Hasher},
};

/// A game in progress: the rules, the position and whose turn it is. It accepts only legal moves.
///
/// The default is the textbook game: 13 coins, take 1 to 3, and the last coin loses.
/// [`of`](Self::of) referees any other [`Game`]. A [`History`](crate::History) can also undo moves.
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
#[derive(Clone)]
// Any rules, position and turn make a valid game, so checking each field checks the whole.
// The names and the order of the fields are part of the stored form.
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct GameState<G: Game = Rules> {
    rules: G,
    position: G::Position,
    /// It is ignored if the game has a [`Game::turn`] of its own.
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
        Self::of(rules, position)
    }
}

impl<G: Game> GameState<G> {
    /// Any [`Game`] from the position `at`, with [`Player::First`] to move unless the game has a
    /// [`turn`](Game::turn) of its own.
    ///
    /// ```
    /// use nim_core::{GameState, HeapGame, MoveError, Player, Position};
    ///
    /// let halving = HeapGame::new(|n| [[n / 2], [n - 1]]);
    /// let mut game = GameState::of(halving, Position::single(3));
    /// assert_eq!(game.play((0, [0])), Err(MoveError::NotAnOption));
    /// game.play((0, [1]))?;
    /// game.play((0, [0]))?;
    /// assert_eq!(game.winner(), Some(Player::Second));
    /// # Ok::<(), MoveError>(())
    /// ```
    #[must_use]
    pub const fn of(game: G, at: G::Position) -> Self {
        Self { rules: game, position: at, turn: Player::First }
    }

    /// The same game with `turn` to move. Where the game has a [`turn`](Game::turn), that decides.
    #[must_use]
    pub fn with_turn(self, turn: Player) -> Self {
        Self { turn, ..self }
    }

    /// Makes a move for the player whose turn it is. That passes the turn, unless the game's own
    /// [`turn`](Game::turn) says otherwise.
    ///
    /// # Errors
    ///
    /// A [`MoveError`] if the move is not legal. Nothing changes then, not even the turn.
    pub fn play(&mut self, mv: G::Move) -> Result<(), MoveError>
    where
        G::Move: PartialEq,
    {
        self.rules.referee_play(&mut self.position, mv)?;
        self.turn = !self.turn;
        Ok(())
    }

    /// Returns to an earlier moment of the same game, without copying its rules.
    pub(crate) fn go_back_to(&mut self, position: G::Position, turn: Player) {
        (self.position, self.turn) = (position, turn);
    }

    /// Who has won, once the game [is over](Self::is_over). Nobody wins [a tie](Game::is_tie).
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
        match verdict_if_over(&self.rules, &self.position)? {
            Verdict::Win => Some(self.turn()),
            Verdict::Draw => None,
            Verdict::Loss => Some(!self.turn()),
        }
    }

    /// Whether no move is legal. Coins may remain.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.legal_moves().next().is_none()
    }

    /// Every move that [`play`](Self::play) would accept, lazily and in the game's order.
    pub fn legal_moves(&self) -> impl Iterator<Item = G::Move> {
        self.rules.referee_moves(&self.position)
    }

    /// The rules of this game.
    #[must_use]
    pub const fn rules(&self) -> &G {
        &self.rules
    }

    /// The position as it stands.
    #[must_use]
    pub const fn position(&self) -> &G::Position {
        &self.position
    }

    /// The player to move.
    #[must_use]
    pub fn turn(&self) -> Player {
        self.rules.turn(&self.position).unwrap_or(self.turn)
    }

    fn view(&self) -> View<'_, G, G::Position> {
        View { rules: &self.rules, position: &self.position, turn: self.turn() }
    }
}

/// A game state as it is compared, hashed and stored: with the turn that counts.
#[derive(PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename = "GameState"))]
struct View<'a, G, P> {
    rules: &'a G,
    position: &'a P,
    turn: Player,
}

impl<G: Game<Position: PartialEq> + PartialEq> PartialEq for GameState<G> {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

impl<G: Game<Position: Eq> + Eq> Eq for GameState<G> {}

impl<G: Game<Position: Hash> + Hash> Hash for GameState<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view().hash(state);
    }
}

impl<G: Game<Position: fmt::Debug> + fmt::Debug> fmt::Debug for GameState<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameState")
            .field("rules", &self.rules)
            .field("position", &self.position)
            .field("turn", &self.turn())
            .finish()
    }
}

#[cfg(feature = "serde")]
impl<G: Game<Position: serde::Serialize> + serde::Serialize> serde::Serialize for GameState<G> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view().serialize(serializer)
    }
}
