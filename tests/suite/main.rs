//! The quick tests, as one program, which compiles far sooner than one for each file.

#[path = "../common/mod.rs"]
mod common;
mod examples;
mod explain;
mod history;
mod index;
mod misere_parts;
mod notation;
mod opponent;
mod own_games;
mod parts;
mod periods;
mod play;
mod quotients;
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
