//! Games on piles that depend on each other, so that they never fall apart.

use nim_core::Game;
use std::array;

/// Wythoff's game on three piles: take the same number from one pile, from two or from all three.
#[derive(Clone, Copy, Debug)]
pub struct Wythoff;

impl Game for Wythoff {
    type Position = [u16; 3];
    /// How many are taken from each pile.
    type Move = [u16; 3];

    fn options(&self, piles: [u16; 3]) -> impl Iterator<Item = ([u16; 3], [u16; 3])> {
        // `chosen` has a bit for each pile that the move takes from.
        (1..8_u16).flat_map(move |chosen| {
            let sizes = (0..3).filter(|pile| chosen >> pile & 1 == 1).map(|pile| piles[pile]);
            (0..sizes.min().unwrap_or(0)).map(move |fewer| {
                let taken: [u16; 3] = array::from_fn(|pile| (chosen >> pile & 1) * (fewer + 1));
                (taken, array::from_fn(|pile| piles[pile] - taken[pile]))
            })
        })
    }

    fn canonical(&self, mut piles: [u16; 3]) -> [u16; 3] {
        piles.sort_unstable();
        piles
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}

/// Nim where no two piles may be equal, not even two empty ones. It is known as Welter's game.
#[derive(Clone, Copy, Debug)]
pub struct DistinctNim<const PILES: usize>;

impl<const PILES: usize> Game for DistinctNim<PILES> {
    type Position = [u8; PILES];
    /// The index of a pile, and its new size.
    type Move = (usize, u8);

    fn options(&self, piles: [u8; PILES]) -> impl Iterator<Item = ((usize, u8), [u8; PILES])> {
        (0..PILES).flat_map(move |pile| {
            (0..piles[pile]).filter(move |size| !piles.contains(size)).map(move |size| {
                let mut next = piles;
                next[pile] = size;
                ((pile, size), next)
            })
        })
    }

    fn canonical(&self, mut piles: [u8; PILES]) -> [u8; PILES] {
        piles.sort_unstable();
        piles
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}
