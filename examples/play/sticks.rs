//! Rows of numbered sticks, which stay where they stand while moves cross them out.

use nim_core::{Move, Position};
use std::ops::Range;

const MOST_STICKS: u64 = 500;
const STICKS_IN_A_LINE: usize = 20;

/// Where a move that does not split takes its sticks. That is all one to the game, but not to the
/// drawing.
#[derive(Clone, Copy)]
pub enum End {
    Left,
    Right,
}

#[derive(Clone)]
pub struct Sticks {
    /// The numbers of the sticks that each row had at the start. They count on from row to row.
    rows: Vec<Range<u64>>,
    /// The number of the first stick of each heap.
    firsts: Vec<u64>,
}

impl Sticks {
    /// `None` if they are too many to draw.
    pub fn new(at: &Position) -> Option<Self> {
        let mut rows: Vec<Range<u64>> = Vec::new();
        for &size in at.heaps() {
            let first = rows.last().map_or(1, |row| row.end);
            rows.push(first..first.checked_add(size).filter(|&end| end <= MOST_STICKS + 1)?);
        }
        Some(Self { firsts: rows.iter().map(|row| row.start).collect(), rows })
    }

    /// The numbers of the sticks that make up a heap.
    fn standing(&self, at: &Position, heap: usize) -> Range<u64> {
        self.firsts[heap]..self.firsts[heap] + at.heaps()[heap]
    }

    fn heap_of(&self, at: &Position, stick: u64) -> Option<usize> {
        (0..self.firsts.len()).find(|&heap| self.standing(at, heap).contains(&stick))
    }

    /// The move that crosses out these sticks, and the end of their heap at which they stand.
    pub fn crossing(&self, at: &Position, first: u64, last: u64) -> Result<(Move, End), String> {
        let heap_of =
            |stick| self.heap_of(at, stick).ok_or(format!("Stick {stick} is not standing."));
        let heap = heap_of(first)?;
        if heap_of(last)? != heap {
            return Err("Those sticks do not stand side by side.".into());
        }
        let standing = self.standing(at, heap);
        let (to_the_left, to_the_right) = (first - standing.start, standing.end - 1 - last);
        let mv = Move::new(heap, last - first + 1);
        let mv = if to_the_left > 0 && to_the_right > 0 { mv.with_split(to_the_right) } else { mv };
        Ok((mv, if to_the_left == 0 { End::Left } else { End::Right }))
    }

    /// Follows a legal move from `at`. What it splits off is the right end of its heap.
    pub fn follow(&mut self, at: &Position, mv: Move, end: End) {
        if let Some(part) = mv.split_off() {
            self.firsts.push(self.standing(at, mv.heap()).end - part);
        } else if let End::Left = end {
            self.firsts[mv.heap()] += mv.take();
        }
    }

    /// Such as " (sticks 4-5)".
    pub fn describe(&self, at: &Position, mv: Move) -> String {
        let last = self.standing(at, mv.heap()).end - 1 - mv.split_off().unwrap_or(0);
        match mv.take() {
            0 => String::new(),
            1 => format!(" (stick {last})"),
            take => format!(" (sticks {}-{last})", last + 1 - take),
        }
    }

    /// Each stick above its number, with the number of its heap above the first of each.
    pub fn draw(&self, at: &Position) -> String {
        let mut text = String::new();
        for row in &self.rows {
            for sticks in Vec::from_iter(row.clone()).chunks(STICKS_IN_A_LINE) {
                let [mut heaps, mut marks, mut numbers] =
                    ["heap ", "     ", "stick"].map(String::from);
                for &stick in sticks {
                    let heap = self.heap_of(at, stick);
                    heaps += &match heap {
                        Some(heap) if self.firsts[heap] == stick => format!("{:>4}", heap + 1),
                        _ => "    ".into(),
                    };
                    marks += if heap.is_some() { "   |" } else { "   x" };
                    numbers += &format!("{stick:>4}");
                }
                text += &format!("{}\n{marks}\n{numbers}\n\n", heaps.trim_end());
            }
        }
        text
    }
}
