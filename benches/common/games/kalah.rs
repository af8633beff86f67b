//! Kalah: sow the seeds of one of your houses. Whoever has more seeds at the end wins.

use nim_core::{Game, Player};

/// A last seed in your store earns another turn. One in an empty house of yours captures itself and
/// the seeds across, if there are any. The game ends when either side is empty.
#[derive(Clone, Copy, Debug)]
pub struct Kalah {
    pub houses: usize,
}

/// The pits of the player to move, and those of the other. The store comes after the houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pits {
    sides: [[u8; 8]; 2],
    turn: Player,
}

impl Kalah {
    pub fn start(self, seeds: u8) -> Pits {
        let side = std::array::from_fn(|pit| if pit < self.houses { seeds } else { 0 });
        Pits { sides: [side; 2], turn: Player::First }
    }

    /// The lead in the stores.
    pub fn evaluate(&self, at: &Pits) -> i32 {
        i32::from(at.sides[0][self.houses]) - i32::from(at.sides[1][self.houses])
    }

    pub fn sow(self, Pits { mut sides, turn }: Pits, house: usize) -> Pits {
        let (store, mut side, mut pit) = (self.houses, 0, house);
        for _ in 0..std::mem::take(&mut sides[0][house]) {
            pit += 1;
            if pit + side > store {
                (side, pit) = (1 - side, 0);
            }
            sides[side][pit] += 1;
        }
        if pit == store {
            return Pits { sides, turn };
        }
        let across = store - 1 - pit;
        if side == 0 && sides[0][pit] == 1 && sides[1][across] > 0 {
            sides[0][store] += 1 + sides[1][across];
            (sides[0][pit], sides[1][across]) = (0, 0);
        }
        Pits { sides: [sides[1], sides[0]], turn: !turn }
    }
}

fn totals(at: &Pits) -> [u8; 2] {
    at.sides.map(|side| side.iter().sum())
}

impl Game for Kalah {
    type Position = Pits;
    type Move = usize;

    fn options(&self, at: Pits) -> impl Iterator<Item = (usize, Pits)> {
        playable(self.houses, at).map(move |house| (house, self.sow(at, house)))
    }

    fn referee_moves(&self, at: &Pits) -> impl Iterator<Item = usize> {
        playable(self.houses, *at)
    }

    fn turn(&self, at: &Pits) -> Option<Player> {
        Some(at.turn)
    }

    fn is_tie(&self, at: &Pits) -> bool {
        totals(at)[0] == totals(at)[1]
    }

    fn is_won(&self, at: &Pits) -> bool {
        totals(at)[0] > totals(at)[1]
    }
}

/// The houses nearest to the store come first, as they are the likeliest to earn another turn.
fn playable(houses: usize, at: Pits) -> impl Iterator<Item = usize> {
    let is_over = at.sides[1][..houses].iter().all(|&seeds| seeds == 0);
    (0..if is_over { 0 } else { houses }).rev().filter(move |&house| at.sides[0][house] > 0)
}
