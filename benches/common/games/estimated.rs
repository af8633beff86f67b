//! Any game with an estimate, so that each can be measured with one and without.

use nim_core::{Convention, Game, Player};

#[derive(Clone, Debug)]
pub struct Estimated<G: Game>(pub G, pub fn(&G, &G::Position) -> i32);

impl<G: Game> Game for Estimated<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn estimate(&self, at: &G::Position) -> Option<i32> {
        Some(self.1(&self.0, at))
    }

    fn options(&self, from: G::Position) -> impl Iterator<Item = (G::Move, G::Position)> {
        self.0.options(from)
    }

    fn referee_moves(&self, at: &G::Position) -> impl Iterator<Item = G::Move> {
        self.0.referee_moves(at)
    }

    fn convention(&self) -> Convention {
        self.0.convention()
    }

    fn is_tie(&self, at: &G::Position) -> bool {
        self.0.is_tie(at)
    }

    fn is_won(&self, at: &G::Position) -> bool {
        self.0.is_won(at)
    }

    fn turn(&self, at: &G::Position) -> Option<Player> {
        self.0.turn(at)
    }

    fn canonical(&self, at: G::Position) -> G::Position {
        self.0.canonical(at)
    }

    fn keeps_game_tree(&self) -> bool {
        self.0.keeps_game_tree()
    }
}
