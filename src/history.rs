//! A game with its moves.
//!
//! A `Game` cannot play a move backwards, so undoing one means replaying from an earlier position.
//! A copy of every position would take quadratic memory, and replaying from the start quadratic
//! time. So a replay leaves checkpoints behind, whose gaps double with their distance from the
//! present.

use crate::{error::MoveError, game::Game, rules::Rules, state::GameState};
use alloc::vec::Vec;
use core::fmt;

/// A game in progress with the moves that led to it, so that they can be undone and saved.
///
/// ```
/// use nim_core::{GameState, History, Move};
///
/// let mut game = History::new(GameState::default());
/// game.play(Move::new(0, 3))?;
/// game.play(Move::new(0, 1))?;
/// assert_eq!(game.state().position().heaps(), [9]);
///
/// assert_eq!(game.undo(), Some(Move::new(0, 1)));
/// assert_eq!(game.state().position().heaps(), [10]);
/// assert_eq!(game.moves(), [Move::new(0, 3)]);
/// # Ok::<(), nim_core::MoveError>(())
/// ```
///
/// # Saving
///
/// With the feature `serde`, a history is stored as its start and its moves, also for a game of
/// your own whose rules, positions and moves have serde. Loading replays the moves. It refuses an
/// illegal one with its number, counted from 1, and the referee's reason.
///
/// ```
/// # #[cfg(feature = "serde")] {
/// # use nim_core::{History, Move};
/// let saved = r#"{
///     "start": {"rules": "take:1-3/misere", "position": "13", "turn": "first"},
///     "moves": ["0:3", "0:1"]
/// }"#;
/// let mut game: History = serde_json::from_str(saved)?;
/// assert_eq!(game.undo(), Some(Move::new(0, 1)));
///
/// let refused = serde_json::from_str::<History>(&saved.replace("0:1", "0:4")).unwrap_err();
/// assert!(refused.to_string().starts_with("move 2 of the saved game is illegal: the rules"));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias = "undo", alias = "replay")]
// The names and the order of the fields are part of the stored form.
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound = "GameState<G>: serde::Serialize, G::Move: serde::Serialize")
)]
pub struct History<G: Game = Rules> {
    start: GameState<G>,
    moves: Vec<G::Move>,
    #[cfg_attr(feature = "serde", serde(skip))]
    state: GameState<G>,
    /// Earlier positions, oldest first, each with the number of moves that led to it.
    #[cfg_attr(feature = "serde", serde(skip))]
    checkpoints: Vec<(usize, G::Position)>,
}

impl<G: Game<Move: Clone + PartialEq> + Clone> History<G> {
    /// A game that begins at `start`, with no moves yet.
    #[must_use]
    pub fn new(start: GameState<G>) -> Self {
        Self { state: start.clone(), start, moves: Vec::new(), checkpoints: Vec::new() }
    }

    /// Makes a move for the player whose turn it is, and records it.
    ///
    /// # Errors
    ///
    /// A [`MoveError`] if the move is not legal. Nothing changes then.
    pub fn play(&mut self, mv: G::Move) -> Result<(), MoveError> {
        self.state.play(mv.clone())?;
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it, or `None` at the start.
    ///
    /// In a game of *n* moves, an undo on average copies one position and replays about
    /// log<sub>2</sub> *n* moves. A single one may replay them all, as the first does. At most
    /// log<sub>2</sub> *n* + 1 earlier positions are kept for this.
    pub fn undo(&mut self) -> Option<G::Move> {
        let undone = self.moves.pop()?;
        let now = self.moves.len();
        self.checkpoints.retain(|&(played, _)| is_checkpoint(played, now));
        let (played, position) = match self.checkpoints.last() {
            Some(&(played, _)) if played == now => self.checkpoints.pop()?,
            Some(earlier) => earlier.clone(),
            None => (0, self.start.position().clone()),
        };
        let turn = if played % 2 == 0 { self.start.turn() } else { !self.start.turn() };
        self.state.go_back_to(position, turn);
        for (mv, played) in self.moves[played..].iter().zip(played + 1..) {
            // The referee has accepted this move in this very position before.
            let _ = self.state.play(mv.clone());
            if played < now && is_checkpoint(played, now) {
                self.checkpoints.push((played, self.state.position().clone()));
            }
        }
        Some(undone)
    }

    /// The game as it stands.
    #[must_use]
    pub const fn state(&self) -> &GameState<G> {
        &self.state
    }

    /// The game before the first move.
    #[must_use]
    pub const fn start(&self) -> &GameState<G> {
        &self.start
    }

    /// The moves from the start, in the order of play.
    #[must_use]
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }
}

/// Whether the position after `played` moves is worth keeping when `now` moves have been played.
///
/// An odd multiple of 2<sup>k</sup> is kept for 2<sup>k+1</sup> moves, until the next one comes. So
/// there is one checkpoint for each k, and one that took long to make outlasts short excursions.
fn is_checkpoint(played: usize, now: usize) -> bool {
    let lowest_bit = played & played.wrapping_neg();
    now.checked_sub(played).is_some_and(|age| age / 2 < lowest_bit)
}

/// Histories are equal if they have the same start and the same moves.
impl<G: Game<Position: PartialEq, Move: PartialEq> + PartialEq> PartialEq for History<G> {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.moves == other.moves
    }
}

impl<G: Game<Position: Eq, Move: Eq> + Eq> Eq for History<G> {}

impl<G: Game<Position: fmt::Debug, Move: fmt::Debug> + fmt::Debug> fmt::Debug for History<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History").field("start", &self.start).field("moves", &self.moves).finish()
    }
}

#[cfg(feature = "serde")]
impl<'de, G> serde::Deserialize<'de> for History<G>
where
    G: Game<Move: Clone + PartialEq + serde::Deserialize<'de>> + Clone,
    GameState<G>: serde::Deserialize<'de>,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "History", expecting = "a game's start and moves", deny_unknown_fields)]
        struct Unchecked<Start, Move> {
            start: Start,
            moves: Vec<Move>,
        }

        let Unchecked { start, moves } = Unchecked::deserialize(deserializer)?;
        let mut history = Self::new(start);
        for (mv, number) in moves.into_iter().zip(1_usize..) {
            history.play(mv).map_err(|reason| {
                serde::de::Error::custom(format_args!(
                    "move {number} of the saved game is illegal: {reason}"
                ))
            })?;
        }
        Ok(history)
    }
}
