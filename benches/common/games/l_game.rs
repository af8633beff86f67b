//! De Bono's L game: move your L on a board of 4 by 4, and then perhaps one of the two coins.

use nim_core::Game;
use std::iter;

/// A position is the L of the player to move, the other L and the coins, with a bit for each cell.
#[derive(Clone, Debug)]
pub struct LGame {
    places: Vec<u16>,
}

impl LGame {
    pub const START: [u16; 3] = [0x0446, 0x6220, 0x8001];
}

impl Default for LGame {
    fn default() -> Self {
        let upright = [0, 1, 2, 4, 5, 6].map(|shift| 0x0311 << shift);
        Self { places: upright.into_iter().flat_map(images).collect() }
    }
}

/// The cells as the eight symmetries of the board move them.
fn images(cells: u16) -> [u16; 8] {
    let swap = |cells: u16, mask: u16, shift: u32| {
        let differ = (cells ^ cells >> shift) & mask;
        cells ^ differ ^ differ << shift
    };
    let flip = |cells: u16| swap(cells.swap_bytes(), 0x0f0f, 4);
    let transposed = swap(swap(cells, 0x0a0a, 3), 0x00cc, 6);
    let halves = [cells, flip(cells), transposed, flip(transposed)];
    std::array::from_fn(|image| {
        halves.get(image).copied().unwrap_or(halves[image % 4].reverse_bits())
    })
}

fn each(cells: u16) -> impl Iterator<Item = u16> {
    (0..16).map(|cell| 1 << cell).filter(move |cell| cells & cell != 0)
}

impl Game for LGame {
    type Position = [u16; 3];
    type Move = ();

    fn options(&self, [mine, theirs, coins]: [u16; 3]) -> impl Iterator<Item = ((), [u16; 3])> {
        let places = self.places.iter().filter(move |&&l| l != mine && l & (theirs | coins) == 0);
        places.flat_map(move |&l| {
            let free = !(l | theirs | coins);
            let moved = each(coins).flat_map(move |stays| each(free).map(move |to| stays | to));
            iter::once(coins).chain(moved).map(move |coins| ((), [theirs, l, coins]))
        })
    }

    fn canonical(&self, at: [u16; 3]) -> [u16; 3] {
        let pieces = at.map(images);
        (0..8).map(|image| pieces.map(|piece| piece[image])).fold(at, Ord::min)
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}
