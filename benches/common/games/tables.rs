//! Games of which a puzzle solver asks for every position.

use super::grid::bits;
use nim_core::{Convention, Game, Player};

/// Any game with an index, so that each can be tried with one and without.
#[derive(Clone, Copy, Debug)]
pub struct Indexed<G, F>(pub G, pub F);

impl<G: Game, F: Fn(&G::Position) -> Option<usize>> Game for Indexed<G, F> {
    type Position = G::Position;
    type Move = G::Move;

    fn index(&self, at: &G::Position) -> Option<usize> {
        self.1(at)
    }

    fn options(&self, from: G::Position) -> impl Iterator<Item = (G::Move, G::Position)> {
        self.0.options(from)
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

    fn parts(&self, at: G::Position) -> impl Iterator<Item = G::Position> {
        self.0.parts(at)
    }

    fn keeps_game_tree(&self) -> bool {
        self.0.keeps_game_tree()
    }
}

/// Wythoff's game: take any number from one of two piles, or the same number from both.
#[derive(Clone, Copy, Debug)]
pub struct TwoPiles;

impl Game for TwoPiles {
    type Position = (u32, u32);
    type Move = ();

    fn options(&self, (a, b): (u32, u32)) -> impl Iterator<Item = ((), (u32, u32))> {
        let from_one = (0..a).map(move |a| (a, b)).chain((0..b).map(move |b| (a, b)));
        from_one.chain((1..a.min(b) + 1).map(move |take| (a - take, b - take))).map(|it| ((), it))
    }
}

/// A knight on a board of this side, whose every move takes it nearer to the corner's diagonal.
#[derive(Clone, Copy, Debug)]
pub struct Knight(pub u32);

impl Game for Knight {
    type Position = (u32, u32);
    type Move = ();

    fn options(&self, (a, b): (u32, u32)) -> impl Iterator<Item = ((), (u32, u32))> {
        [(-2, 1), (-2, -1), (-1, -2), (1, -2)].into_iter().filter_map(move |(right, up)| {
            let (a, b) = (a.checked_add_signed(right)?, b.checked_add_signed(up)?);
            (a.max(b) < self.0).then_some(((), (a, b)))
        })
    }
}

/// Take any number from one of three piles, or the same number from all.
#[derive(Clone, Copy, Debug)]
pub struct ThreePiles;

impl Game for ThreePiles {
    type Position = [u32; 3];
    type Move = ();

    fn options(&self, [a, b, c]: [u32; 3]) -> impl Iterator<Item = ((), [u32; 3])> {
        (0..a)
            .map(move |a| [a, b, c])
            .chain((0..b).map(move |b| [a, b, c]))
            .chain((0..c).map(move |c| [a, b, c]))
            .chain((1..a.min(b).min(c) + 1).map(move |take| [a - take, b - take, c - take]))
            .map(|next| ((), next))
    }
}

/// A row of coins, with a bit for each head. Turn a head, and perhaps the coin below it as well.
#[derive(Clone, Copy, Debug)]
pub struct Turtles;

impl Game for Turtles {
    type Position = u32;
    type Move = ();

    fn options(&self, heads: u32) -> impl Iterator<Item = ((), u32)> {
        let alone = bits(heads.into()).map(move |coin| heads ^ 1 << coin);
        alone.chain(bits((heads >> 1).into()).map(move |coin| heads ^ 3 << coin)).map(|it| ((), it))
    }
}

/// Break at most half off a bar of chocolate, along a groove. Whoever breaks it last loses.
#[derive(Clone, Copy, Debug)]
pub struct Rectangle;

impl Game for Rectangle {
    type Position = (u32, u32);
    type Move = ();

    fn options(&self, (a, b): (u32, u32)) -> impl Iterator<Item = ((), (u32, u32))> {
        let narrower = (a.div_ceil(2)..a).map(move |a| (a, b));
        narrower.chain((b.div_ceil(2)..b).map(move |b| (a, b))).map(|next| ((), next))
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }
}
