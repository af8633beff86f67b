//! Games of a user's own, as the benchmarks and the tests play them.

mod chomp;
mod cram;
pub mod grid;
mod heap_rules;
mod node_kayles;
mod notakto;
mod piles;
mod tac_tix;

pub use chomp::Chomp;
pub use cram::{Cram, Dominoes};
pub use grid::{board, long_board};
pub use heap_rules::{grundys_game, kayles, laskers_nim, take_a_square};
pub use node_kayles::NodeKayles;
pub use notakto::Notakto;
pub use piles::{DistinctNim, Wythoff};
pub use tac_tix::TacTix;
