//! Games of a user's own, as the benchmarks and the tests play them.

mod chomp;
mod chopsticks;
mod connect_four;
mod cram;
pub mod grid;
mod heap_rules;
mod king_and_rook;
mod l_game;
mod node_kayles;
mod notakto;
mod piles;
mod random_graph;
mod tac_tix;
mod tic_tac_toe;

pub use chomp::Chomp;
pub use chopsticks::Chopsticks;
pub use connect_four::ConnectFour;
pub use cram::{Cram, Dominoes};
pub use grid::{board, long_board};
pub use heap_rules::{grundys_game, kayles, laskers_nim, take_a_square};
pub use king_and_rook::KingAndRook;
pub use l_game::LGame;
pub use node_kayles::NodeKayles;
pub use notakto::Notakto;
pub use piles::{DistinctNim, Wythoff};
pub use random_graph::RandomGraph;
pub use tac_tix::TacTix;
pub use tic_tac_toe::TicTacToe;
