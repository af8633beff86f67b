//! Notakto: both players mark crosses, and a full row, column or diagonal ends a board. Whoever
//! ends the last board loses.

use nim_core::{Convention, Game};

/// A position lists the boards that are still in play, each with a bit for every marked cell. A
/// move is the index of a board and the number of a cell.
#[derive(Clone, Debug)]
pub struct Notakto {
    cells: usize,
    /// For every set of marks, the least of its eight mirror images, or `None` if it holds a line.
    least_images: Vec<Option<u16>>,
}

impl Notakto {
    /// The game on square boards of up to 4 by 4.
    pub fn new(side: usize) -> Self {
        assert!((1..=4).contains(&side));
        let (cells, last) = (side * side, side - 1);
        let line = |first: usize, step: usize| -> u16 {
            (0..side).map(|place| 1 << (first + place * step)).sum()
        };
        let straight = (0..side).flat_map(|index| [line(index * side, 1), line(index, side)]);
        let lines = Vec::from_iter(straight.chain([line(0, side + 1), line(last, last)]));

        // The three bits of `symmetry` say whether to flip the rows, flip the columns and swap
        // them.
        let image = |marks: u16, symmetry: u8| -> u16 {
            let moved = (0..cells).filter(|cell| marks >> cell & 1 == 1).map(|cell| {
                let row = if symmetry & 1 == 0 { cell / side } else { last - cell / side };
                let column = if symmetry & 2 == 0 { cell % side } else { last - cell % side };
                if symmetry & 4 == 0 { row * side + column } else { column * side + row }
            });
            moved.map(|cell| 1 << cell).sum()
        };
        let least_images = (0..=u16::MAX).take(1 << cells).map(|marks| {
            let is_in_play = lines.iter().all(|line| line & !marks != 0);
            (0..8).filter(|_| is_in_play).map(|symmetry| image(marks, symmetry)).min()
        });
        Self { cells, least_images: least_images.collect() }
    }

    /// The position at the start of a game.
    pub fn empty_boards(boards: usize) -> Vec<u16> {
        vec![0; boards]
    }

    fn marked(&self, boards: &[u16], board: usize, cell: usize) -> Vec<u16> {
        let mut next = boards.to_vec();
        next[board] |= 1 << cell;
        if self.least_images[usize::from(next[board])].is_none() {
            next.remove(board);
        }
        next
    }
}

impl Game for Notakto {
    type Position = Vec<u16>;
    type Move = (usize, usize);

    fn options(&self, boards: Vec<u16>) -> impl Iterator<Item = ((usize, usize), Vec<u16>)> {
        let cells = self.cells;
        let places =
            (0..boards.len()).flat_map(move |board| (0..cells).map(move |cell| (board, cell)));
        places.filter_map(move |(board, cell)| {
            let is_free = boards[board] >> cell & 1 == 0;
            is_free.then(|| ((board, cell), self.marked(&boards, board, cell)))
        })
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn canonical(&self, mut boards: Vec<u16>) -> Vec<u16> {
        for marks in &mut boards {
            *marks = self.least_images[usize::from(*marks)].expect("a board in play holds no line");
        }
        boards.sort_unstable();
        boards
    }

    fn parts(&self, boards: Vec<u16>) -> impl Iterator<Item = Vec<u16>> {
        boards.into_iter().map(|marks| vec![marks])
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }

    fn allocated_bytes(&self, boards: &Vec<u16>) -> usize {
        boards.capacity() * size_of::<u16>()
    }
}
