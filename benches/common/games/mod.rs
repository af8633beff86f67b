//! Games of a user's own, as the benchmarks play them.

use nim_core::Game;
use std::iter;

/// Put a domino on two free cells. A position has a bit for each free cell, in rows of 8, of which
/// the last column is never used.
#[derive(Clone, Copy, Debug)]
pub struct Cram;

impl Cram {
    pub fn board(rows: u32, columns: u32) -> u64 {
        assert!(rows <= 7 && columns <= 7);
        (0..rows).fold(0, |free, row| free | ((1 << columns) - 1) << (8 * row))
    }

    pub fn dominoes(free: u64) -> Dominoes {
        Dominoes { free, across: free & free >> 1, down: free & free >> 8 }
    }

    pub fn regions(free: u64) -> Regions {
        Regions(free & neighbours(free))
    }

    /// The least of the eight mirror images, each pushed into the corner.
    pub fn least_image(free: u64) -> u64 {
        let mirrors = |free: u64| {
            let turned = free.reverse_bits();
            [free, free.swap_bytes(), turned, turned.swap_bytes()].map(into_corner)
        };
        mirrors(free).into_iter().chain(mirrors(transposed(free))).fold(u64::MAX, u64::min)
    }
}

impl Game for Cram {
    type Position = u64;
    type Move = u64;

    fn options(&self, free: u64) -> impl Iterator<Item = (u64, u64)> {
        Self::dominoes(free).map(move |left| (free ^ left, left))
    }

    fn canonical(&self, free: u64) -> u64 {
        Self::least_image(free)
    }

    fn parts(&self, free: u64) -> impl Iterator<Item = u64> {
        Self::regions(free)
    }
}

/// The free cells that each move leaves.
pub struct Dominoes {
    free: u64,
    across: u64,
    down: u64,
}

impl Iterator for Dominoes {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let (cells, shape) =
            if self.across != 0 { (&mut self.across, 3) } else { (&mut self.down, 257) };
        let cell = (*cells != 0).then(|| cells.trailing_zeros())?;
        *cells &= *cells - 1;
        Some(self.free ^ shape << cell)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = (self.across.count_ones() + self.down.count_ones()) as usize;
        (len, Some(len))
    }
}

/// The connected regions of two cells or more.
pub struct Regions(u64);

impl Iterator for Regions {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let (mut region, mut grown) = (0, self.0 & self.0.wrapping_neg());
        while grown != region {
            (region, grown) = (grown, grown | neighbours(grown) & self.0);
        }
        self.0 ^= region;
        (region != 0).then_some(region)
    }
}

fn neighbours(cells: u64) -> u64 {
    cells << 1 | cells >> 1 | cells << 8 | cells >> 8
}

fn into_corner(free: u64) -> u64 {
    let columns = [32, 16, 8].into_iter().fold(free, |rows, shift| rows | rows >> shift) as u8;
    free.checked_shr(free.trailing_zeros() / 8 * 8 + columns.trailing_zeros()).unwrap_or(0)
}

fn transposed(free: u64) -> u64 {
    let swaps = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];
    swaps.into_iter().fold(free, |cells, (shift, mask): (u32, u64)| {
        let differs = (cells ^ cells >> shift) & mask;
        cells ^ differs ^ differs << shift
    })
}

/// Eat a cell and all above it and to its right, but not the corner. A position is the length of
/// each row.
#[derive(Clone, Copy, Debug)]
pub struct Chomp;

impl Game for Chomp {
    type Position = [u8; 10];
    type Move = (usize, u8);

    fn options(&self, rows: [u8; 10]) -> impl Iterator<Item = ((usize, u8), [u8; 10])> {
        let (mut row, mut column) = (0, 0);
        iter::from_fn(move || {
            column += 1;
            if column >= *rows.get(row)? {
                (row, column) = (row + 1, 0);
                rows.get(row).filter(|&&length| length > 0)?;
            }
            let left = std::array::from_fn(|other| {
                if other < row { rows[other] } else { rows[other].min(column) }
            });
            Some(((row, column), left))
        })
    }
}

/// The recursion that anyone would write.
pub fn value_by_hash_map<G: Game<Position: Eq + std::hash::Hash>>(
    game: &G,
    at: G::Position,
    known: &mut std::collections::HashMap<G::Position, u32>,
) -> u32 {
    if let Some(&value) = known.get(&at) {
        return value;
    }
    let options = game.options(at.clone());
    let reached =
        options.fold(0_u128, |set, (_, next)| set | 1 << value_by_hash_map(game, next, known));
    known.insert(at, reached.trailing_ones());
    reached.trailing_ones()
}

/// Take-a-square as a rule for `HeapGame`.
pub fn take_a_square(heap: u64) -> impl Iterator<Item = [u64; 1]> {
    (1..heap.isqrt() + 1).map(move |root| [heap - root * root])
}

/// Take-a-square as a plain array loop.
pub fn take_a_square_by_array(last: u64) -> u64 {
    let (mut values, mut reached_from) =
        (vec![0_u32; last as usize + 1], vec![u64::MAX; last.isqrt() as usize + 2]);
    for heap in 0..=last {
        for [left] in take_a_square(heap) {
            reached_from[values[left as usize] as usize] = heap;
        }
        values[heap as usize] = reached_from.iter().position(|&from| from != heap).unwrap() as u32;
    }
    values[last as usize].into()
}
