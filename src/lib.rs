//! Solves and referees Nim-like heap games.
//!
//! # The textbook game
//!
//! There are 13 coins. Each player in turn takes 1 to 3, and whoever takes the last coin loses.
//!
//! ```
//! use nim_core::{Move, Position, Rules, find_good_move};
//!
//! let rules = Rules::take_up_to(3)?.misere();
//! assert_eq!(find_good_move(&rules, &Position::single(12))?, Some(Move::new(0, 3)));
//! assert_eq!(find_good_move(&rules, &Position::single(13))?, None); // lost against best play
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`find_good_move`] and [`is_bad_position`] call each other: a good move leaves a bad position,
//! and a bad position has no good move. That takes exponential time. [`find_good_move_memoized`]
//! decides each position once, and [`Solver`] needs no search at all.
//!
//! # A referee and a perfect opponent
//!
//! [`GameState`] accepts only legal moves, and knows who has won.
//!
//! ```
//! use nim_core::{GameState, Move, Player, Solver};
//!
//! let mut game = GameState::default(); // the textbook game
//! let mut computer = Solver::new(game.rules().clone());
//! assert!(game.play(Move::new(0, 4)).is_err()); // refused, and no turn is lost
//!
//! while !game.is_over() {
//!     game.play(Move::new(0, 1))?; // a timid human
//!     if let Some(reply) = computer.choose_move(game.position())? {
//!         game.play(reply)?;
//!     }
//! }
//! assert_eq!(game.winner(), Some(Player::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Other games, at any size
//!
//! [`Rules`] cover Nim, subtraction sets, octal games and Grundy's game, on any number of heaps.
//! [`Solver`] lists [what it answers](Solver#what-it-answers). For a game of your own, implement
//! [`Game`].
//!
//! ```
//! use nim_core::{Move, Position, Solver};
//!
//! let mut kayles = Solver::new("kayles".parse()?);
//! let rows: Position = "1e18, 7".parse()?;
//! assert_eq!(kayles.find_good_move(&rows)?, Some(Move::new(0, 1).with_split(22)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Terms
//!
//! - A game is **over** when no move is legal, even if coins remain. The player to move has then
//!   lost in **normal** play, and won in **misère** play.
//! - A position is **bad** if the player to move loses against best play. A **good move** leaves a
//!   bad position.
//! - An answer is exact. `Ok(None)` proves that there is no good move; a solver that reaches its
//!   [`Limits`] returns an error, and never guesses.
//!
//! # Notation
//!
//! [`Rules`], [`Position`] and [`Move`] implement `Display` and `FromStr`. What is printed parses
//! back to an equal value, in this version and every later one.
//!
//! | Type | Printed | Also read |
//! |---|---|---|
//! | `Rules` | `nim`, `take:1-3`, `take:2,5-7`, `0.77`, `4.07`, `grundy`; then `/misere` | `/misère`, `/normal`, `take:1..=3`, `take:{1, 3, 4}`, `.77`, `·77`, `0,77`, `0.770`, `kayles`, `dawsons-kayles`, `dawsons-chess` |
//! | `Position` | `3,4,5` | `3 4 5`, `3; 4; 5`, `[3, 4, 5]` |
//! | `Move` | `0:3` (heap 0, take 3), `0:2/4` (take 2, split off 4) | |
//!
//! Letter case, blanks around the parts and full-width forms do not matter, and numbers may be
//! written as `1_000_000` or `1e18`. Text that could mean two things, such as `1,000`, `take:1..3`
//! or `dawson`, is refused with a [`ParseError`]. `1,100` is two heaps, as it is printed.
//!
//! # Saved games
//!
//! The crate is `no_std` and needs `alloc`. Its one feature, `serde`, is off by default. It stores
//! `Rules`, `Position` and `Move` as strings in the notation, so loading checks them, and no JSON
//! reader rounds a large heap. [`Player`] is `"first"` or `"second"`, and [`GameState`] is a struct
//! of the three. Every later version reads these forms.
//!
//! ```
//! # #[cfg(feature = "serde")] {
//! use nim_core::GameState;
//!
//! let saved = serde_json::to_string(&GameState::default())?;
//! assert_eq!(saved, r#"{"rules":"take:1-3/misere","position":"13","turn":"first"}"#);
//! assert_eq!(serde_json::from_str::<GameState>(&saved)?, GameState::default());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod convention;
mod error;
mod game;
mod heap_game;
mod index;
mod limits;
mod meter;
mod moves;
mod notation;
mod player;
mod position;
mod rules;
mod search;
mod solver;
mod state;
#[cfg(feature = "serde")]
mod stored;
#[cfg(test)]
mod testing;
mod workspace;

pub use convention::Convention;
pub use error::{MoveError, ParseError, RulesError, SolveError};
pub use game::Game;
pub use heap_game::HeapGame;
pub use limits::Limits;
pub use moves::Move;
pub use player::Player;
pub use position::Position;
pub use rules::Rules;
pub use search::{Memo, find_good_move, find_good_move_memoized, is_bad_position};
pub use solver::{Explanation, Period, Quotient, Solver};
pub use state::GameState;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeSnippets;
