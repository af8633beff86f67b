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
//! decides each position once, and [`Solver`] answers by theory, here at any size, and
//! [says why](Solver::explain).
//!
//! # A referee and an opponent
//!
//! [`GameState`] accepts only legal moves, and knows who has won. An [`Opponent`] always has a
//! move, at any [`Level`]. A [`History`] adds undo and saves.
//!
//! ```
//! use nim_core::{GameState, Move, Opponent, Player, Solver};
//!
//! let mut game = GameState::default(); // the textbook game
//! let mut computer = Opponent::new(Solver::new(game.rules().clone()));
//! assert!(game.play(Move::new(0, 4)).is_err()); // refused, and no turn is lost
//!
//! while !game.is_over() {
//!     game.play(Move::new(0, 1))?; // a timid human
//!     if let Some(reply) = computer.choose(game.position()) {
//!         game.play(reply)?;
//!     }
//! }
//! assert_eq!(game.winner(), Some(Player::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Which solver?
//!
//! | You have | Use | It works by |
//! |---|---|---|
//! | a heap game that [`Rules`] describe | [`Solver`] | theory, often for heaps up to `u64::MAX` |
//! | a [`Game`] of your own that always ends, even in a tie or by the score | [`Memo`] | a search of only what it needs |
//! | a `Game` that can repeat, or a scored one of which you want the quickest win | [`Tablebase`] | listing all positions, up to millions |
//! | a game loop that needs a move now | [`Opponent`] | one of those three, or else a good guess |
//!
//! The first three are each an [`Engine`], and share its methods for a [`Verdict`], a move and
//! limits.
//!
//! # Other games, at any size
//!
//! [`Rules`] cover Nim, subtraction sets, octal games and Grundy's game, on any number of heaps.
//! [`Solver`] lists [what it answers](Solver#what-it-answers).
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
//! # Games of your own
//!
//! A [`HeapGame`] is one closure, and any other game implements [`Game`], be it Kalah, Reversi or a
//! table of piles. [`GameState::of`] referees both, and [`check_game`] finds the usual slips in
//! their rules. A [`Memo`] solves games that fall apart part by part, [in misère play
//! too](Game::keeps_game_tree).
//!
//! # Sums of different games
//!
//! In normal play, games side by side are lost exactly when their nim-values xor to 0. Otherwise a
//! good move takes one of them to the xor of the others.
//!
//! ```
//! use nim_core::{HeapGame, Memo, Move, Position, Solver};
//!
//! let mut halving = Memo::new(HeapGame::new(|n| [[n / 2], [n - 1]]));
//! let mut kayles = Solver::new("kayles".parse()?);
//! let (heap, row) = (Position::single(12), Position::single(5));
//!
//! let (of_heap, of_row) = (halving.nim_value(&heap)?, kayles.nim_value(5)?);
//! assert_eq!((of_heap, of_row), (2, 4)); // not equal, so the sum is won
//! assert_eq!(halving.move_to_value(&heap, of_row)?, None); // but not in this game
//! assert_eq!(kayles.move_to_value(&row, of_heap)?, Some(Move::new(0, 1).with_split(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Debug builds
//!
//! Unoptimised, a [`Solver`] fills its tables 100 to 160 times as slowly. Two lines in your
//! `Cargo.toml` optimise this crate alone:
//!
//! ```toml
//! [profile.dev.package.nim-core]
//! opt-level = 3
//! ```
//!
//! [`Memo`] and [`Tablebase`] are generic, so they are compiled with your own code, and need
//! `--release` for long work.
//!
//! # Terms
//!
//! - A game is **over** when no move is legal, even if coins remain. The player to move has then
//!   lost in **normal** play, and won in **misère** play, unless the game calls it a **tie** or
//!   [names the winner](Game::is_won) itself.
//! - A game is **scored** if it has ties, extra turns, or a winner that the last move does not
//!   decide. A position is **drawn** if neither player can force a win.
//! - A position is **bad** if the player to move loses against best play. A **good move** wins:
//!   it leaves the other player a bad position. The books call a bad position a **P-position**, and
//!   any other an **N-position**.
//! - The **options** of a position are the positions one move away.
//! - The **nim-value** of a position, also called its **Grundy value** or **nimber**, is the
//!   smallest number that is not the nim-value of an option (their **mex**). By the
//!   **Sprague–Grundy** theorem, in normal play a position plays like a Nim heap of that size. In
//!   misère play the elements of a [`Quotient`] take the place of nim-values.
//! - An answer is exact. `Ok(None)` proves that there is no good move; a solver that reaches its
//!   [`Limits`] returns an error, and never guesses.
//!
//! # Notation
//!
//! [`Rules`], [`Position`], [`Move`] and [`Player`] implement `Display` and `FromStr`. What is
//! printed parses back to an equal value, in this version and every later one.
//!
//! | What | Printed | Also read |
//! |---|---|---|
//! | Takes | `nim`, `take:1-3`, `take:2,5-7` | `take:1..=3`, `take:8..`, `{1, 3, 4}`, `[2, 3, 5]`, `all but {2, 3, 7}`, `S(1, 2)`, `S = {2, 5}`, `Subtraction([2,3,7])` |
//! | Octal codes | `0.77`, `4.07` | `.77`, `·77`, `0,77`, `0.770` |
//! | Endless codes | `0.[7]`, `0.6[1]` | `0.(7)`, `0.777...`, `0.6111…` |
//! | Names | `grundy` | `Grundy's game`, `kayles` (0.77), `dawsons-kayles` (0.07), `dawsons-chess` (0.137), `officers` (0.6), `daisies` (4.7), `Lasker's Nim` (`4.[3]`) |
//! | Convention | `nim/misere` | `nim/misère`, `misère nim`, `nim misere`, `nim/normal` |
//! | `Position` | `3,4,5` | `3 4 5`, `3; 4; 5`, `[3, 4, 5]`, `(3, 4, 5)`, `{3, 4, 5}` |
//! | `Move` | `0:3` (heap 0, take 3), `0:2/4` (take 2, split off 4) | |
//! | `Player` | `first`, `second` | |
//!
//! Letter case, blanks around the parts and full-width forms do not matter, and numbers may be
//! written as `1_000_000`, `1e18`, `13.0`, `2^21` or `10^{18}`. Text that could mean two things,
//! such as `1,000`, `1.000`, `1,5e+06`, `take:1..3` or `dawson`, is refused with a [`ParseError`].
//! `1,100` is two heaps, as it is printed.
//!
//! A name alone means normal play. Dawson posed his chess in misère play, which is
//! `dawsons-chess/misere`. Treblecross is `0.007` with two more coins than cells, so its name is
//! refused. Hexadecimal codes, and codes in which a longer block repeats, are for [`HeapGame`].
//!
//! # Saved games
//!
//! The crate is `no_std` and needs `alloc`. Its one feature, `serde`, is off by default. It stores
//! `Rules`, `Position` and `Move` as strings in the notation, so loading checks them, and no JSON
//! reader rounds a large heap. [`Player`] is `"first"` or `"second"`, and [`GameState`] is a struct
//! of its rules, position and turn, also for a game of your own that has serde. [`History`] saves
//! the moves too, and [`Convention`], [`Level`] and [`Limits`] serve a file of settings. Every
//! later version reads these forms.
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

#[macro_use]
mod default;

mod bits;
mod budget;
mod check;
mod convention;
mod engine;
mod error;
mod game;
mod heap_game;
mod history;
mod moves;
mod notation;
mod opponent;
mod player;
mod position;
mod rules;
mod search;
mod solver;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod tablebase;
#[cfg(test)]
mod testing;
mod verdict;

pub use budget::Limits;
pub use check::{GameError, check_game};
pub use convention::Convention;
pub use engine::Engine;
pub use error::{MoveError, ParseError, RulesError, SolveError};
pub use game::Game;
pub use heap_game::HeapGame;
pub use history::History;
pub use moves::Move;
pub use opponent::{Level, Opponent};
pub use player::Player;
pub use position::Position;
pub use rules::{Leaving, Rules};
pub use search::{Memo, find_good_move, find_good_move_memoized, is_bad_position};
pub use solver::{ArithmeticPeriod, Explanation, Period, Quotient, Solver};
pub use state::GameState;
pub use tablebase::{Outcome, Tablebase};
pub use verdict::Verdict;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeSnippets;
