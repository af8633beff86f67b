//! Rows of numbered sticks, which stay where they stand while moves cross them out.

use nim_core::{Move, Position};
use std::ops::Range;

const MOST_STICKS: u64 = 500;
const STICKS_IN_A_LINE: usize = 20;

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

    fn standing(&self, at: &Position, heap: usize) -> Range<u64> {
        self.firsts[heap]..self.firsts[heap] + at.heaps()[heap]
    }

    fn heap_of(&self, at: &Position, stick: u64) -> Option<usize> {
        (0..self.firsts.len()).find(|&heap| self.standing(at, heap).contains(&stick))
    }

    /// The move that crosses out these sticks, and whether they are the leftmost of their heap.
    pub fn crossing(&self, at: &Position, first: u64, last: u64) -> Result<(Move, bool), String> {
        let heap_of =
            |stick| self.heap_of(at, stick).ok_or(format!("Stick {stick} is not standing."));
        let heap = heap_of(first)?;
        if heap_of(last)? != heap {
            return Err("Those sticks do not stand side by side.".into());
        }
        let (mv, standing) = (Move::new(heap, last - first + 1), self.standing(at, heap));
        let (is_leftmost, to_the_right) = (first == standing.start, standing.end - last - 1);
        Ok((
            if is_leftmost || to_the_right == 0 { mv } else { mv.with_split(to_the_right) },
            is_leftmost,
        ))
    }

    /// Follows a legal move from `at`. What it splits off is the right end of its heap.
    pub fn follow(&mut self, at: &Position, mv: Move, at_the_left: bool) {
        let end = self.standing(at, mv.heap()).end;
        self.firsts.extend(mv.split_off().map(|part| end - part));
        self.firsts[mv.heap()] += if at_the_left { mv.take() } else { 0 };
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
                let line = |name: &str, cell: &dyn Fn(u64, Option<usize>) -> String| {
                    let cells = sticks
                        .iter()
                        .map(|&stick| format!("{:>4}", cell(stick, self.heap_of(at, stick))));
                    format!("{name:5}{}", String::from_iter(cells)).trim_end().to_owned() + "\n"
                };
                text += &line("heap", &|stick, heap| {
                    heap.filter(|&heap| self.firsts[heap] == stick)
                        .map_or(String::new(), |heap| (heap + 1).to_string())
                });
                text += &line("", &|_, heap| if heap.is_some() { "|" } else { "x" }.into());
                text += &line("stick", &|stick, _| stick.to_string());
                text += "\n";
            }
        }
        text
    }
}
