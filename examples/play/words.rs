//! Heaps and moves in words. "Heap 1" is always the first heap, and never a heap of one coin.

use nim_core::{Move, MoveError, Position};

const MOST_COINS_DRAWN: u64 = 30;

/// The index of the heap with this number. Heap 0 gets an index that the referee refuses.
pub fn heap_index(number: u64) -> usize {
    usize::try_from(number).map_or(usize::MAX, |number| number.wrapping_sub(1))
}

pub fn draw(position: &Position) -> String {
    let draw_heap = |size: u64| {
        let coins =
            if size <= MOST_COINS_DRAWN { " o".repeat(size as usize) } else { String::new() };
        format!("{size} {}{coins}", if size == 1 { "coin " } else { "coins" })
    };
    if let &[only] = position.heaps() {
        return draw_heap(only);
    }
    let heaps = position.heaps().iter().zip(1..);
    let lines = heaps.map(|(&size, number)| format!("Heap {number}: {}", draw_heap(size)));
    lines.collect::<Vec<_>>().join("\n")
}

/// Such as "2 from heap 1 and splits off 4", where `split` is the form of that verb.
pub fn describe(mv: Move, position: &Position, split: &str) -> String {
    let mut text = mv.take().to_string();
    if position.heaps().len() > 1 {
        text += &format!(" from heap {}", mv.heap() + 1);
    }
    if let Some(part) = mv.split_off() {
        text += &format!(" and {split} off {part}");
    }
    text
}

pub fn refusal(error: &MoveError) -> String {
    match *error {
        MoveError::NoSuchHeap { last, .. } => {
            format!("There is no such heap; choose 1 to {}.", last + 1)
        }
        MoveError::EmptyHeap { heap } => format!("Heap {} is empty.", heap + 1),
        _ => format!("Not allowed: {error}."),
    }
}
