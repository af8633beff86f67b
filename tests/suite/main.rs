//! The tests, as one program, which compiles far sooner than one for each file.

mod check;
mod cliffs;
#[path = "../common/mod.rs"]
mod common;
mod examples;
mod explain;
mod heap_game;
mod history;
mod index;
mod limits;
mod misere_parts;
mod notation;
mod opponent;
mod own_games;
mod parts;
mod periods;
mod play;
mod quotients;
mod reach;
mod referee;
mod reference;
mod saltus;
mod scored;
mod solve;
mod solver;
mod stored;
mod tablebase;
mod textbook;
mod ties;
mod traits;
