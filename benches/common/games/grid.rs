//! Sets of cells on a grid, with a byte for each row.
//!
//! The last of the eight columns is never used, so that a shift by one cell cannot wrap round into
//! another row.

use num_traits::PrimInt;

/// A bit for each cell: a `u64` holds 8 rows, and a `u128` holds 16.
pub trait Cells: PrimInt + From<u64> {}

impl Cells for u64 {}
impl Cells for u128 {}

/// How far a cell's bit is from that of the cell below it.
pub const ROW: usize = 8;

/// All cells of a board of up to 7 by 8.
pub fn board(rows: usize, columns: usize) -> u64 {
    long_board(rows, columns).try_into().expect("a side of more than 8 needs `long_board`")
}

/// All cells of a board of up to 7 by 16. One that is too wide for a row is stood on its end.
pub fn long_board(rows: usize, columns: usize) -> u128 {
    let (rows, columns) = if columns < ROW { (rows, columns) } else { (columns, rows) };
    assert!(rows <= 16 && columns < ROW);
    (0..rows).fold(0, |cells, row| cells | ((1 << columns) - 1) << (ROW * row))
}

/// Every cell that shares an edge with one of `cells`.
pub fn neighbours<C: Cells>(cells: C) -> C {
    cells << 1 | cells >> 1 | cells << ROW | cells >> ROW
}

/// Removes the first of `cells`, and returns the number of its bit.
pub fn pop_first<C: Cells>(cells: &mut C) -> Option<usize> {
    let first = (!cells.is_zero()).then(|| cells.trailing_zeros())?;
    *cells = *cells & (*cells - C::one());
    Some(first as usize)
}

/// The number of each bit that is set.
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || pop_first(&mut set))
}

/// The connected regions of a set of cells.
pub struct Regions<C>(pub C);

impl<C: Cells> Iterator for Regions<C> {
    type Item = C;

    fn next(&mut self) -> Option<C> {
        let first = pop_first(&mut self.0)?;
        let (mut region, mut grown) = (C::zero(), C::one() << first);
        while grown != region {
            (region, grown) = (grown, grown | neighbours(grown) & self.0);
        }
        self.0 = self.0 & !region;
        Some(region)
    }
}

/// The least of the eight mirror images, each pushed into the corner.
pub fn least_image<C: Cells>(cells: C) -> C {
    let cells = into_corner(cells);
    let upright = least_flip(cells);
    // A shape of more than seven rows is too wide for a row when it lies on its side.
    match cells.to_u64().filter(|cells| cells >> (7 * ROW) == 0) {
        Some(short) => upright.min(least_flip(transposed(short)).into()),
        None => upright,
    }
}

/// The least of the four images that keep rows as rows. `cells` must be in the corner already.
fn least_flip<C: Cells>(cells: C) -> C {
    let turned = cells.reverse_bits();
    [cells.swap_bytes(), turned, turned.swap_bytes()]
        .into_iter()
        .map(into_corner)
        .fold(cells, C::min)
}

fn into_corner<C: Cells>(cells: C) -> C {
    if cells.is_zero() {
        return cells;
    }
    // Folding the rows in half again and again lays them all over the first.
    let halves = [64, 32, 16, 8].into_iter().filter(|&half| half < ROW * size_of::<C>());
    let columns = halves.fold(cells, |rows, half| rows | rows >> half);
    let empty_rows = cells.trailing_zeros() as usize / ROW;
    cells >> (empty_rows * ROW + columns.trailing_zeros() as usize)
}

/// Rows for columns, by swapping blocks of 1, 2 and 4 cells a side across the diagonal.
fn transposed(cells: u64) -> u64 {
    let swaps = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];
    swaps.into_iter().fold(cells, |cells, (shift, mask): (u32, u64)| {
        let differs = (cells ^ cells >> shift) & mask;
        cells ^ differs ^ differs << shift
    })
}
