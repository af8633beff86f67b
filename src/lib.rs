//! Solves and referees Nim-like heap games.

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod convention;
mod error;
mod game;
mod index;
mod limits;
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

pub use convention::Convention;
pub use error::{MoveError, ParseError, RulesError, SolveError};
pub use game::Game;
pub use limits::Limits;
pub use moves::Move;
pub use player::Player;
pub use position::Position;
pub use rules::Rules;
pub use search::{Memo, find_good_move, find_good_move_memoized, is_bad_position};
pub use solver::{Period, Solver};
pub use state::GameState;
