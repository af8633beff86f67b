//! Rules, heaps and moves in words. Heaps are numbered from 1 here.

use nim_core::{Convention, Move, MoveError, Position, Rules};

const MOST_COINS_DRAWN: u64 = 30;

/// A run of takes, and the octal digit that says what they may leave.
struct Run {
    min: u64,
    max: u64,
    digit: u32,
}

/// The moves of some rules, read from their printed notation.
pub struct Moves {
    runs: Vec<Run>,
    parts_must_differ: bool,
}

impl Moves {
    pub fn of(rules: &Rules) -> Self {
        let notation = rules.to_string();
        let game = notation.trim_end_matches("/misere");
        let runs = match (game, game.strip_prefix("take:")) {
            ("nim", _) => vec![Run { min: 1, max: u64::MAX, digit: 3 }],
            ("grundy", _) => vec![Run { min: 0, max: 0, digit: 4 }],
            (_, Some(takes)) => takes.split(',').filter_map(subtraction_run).collect(),
            (code, None) => octal_runs(code),
        };
        Self { runs, parts_must_differ: game == "grundy" }
    }

    pub fn can_split(&self) -> bool {
        self.runs.iter().any(|run| run.digit & 4 != 0)
    }

    pub fn explain(&self, convention: Convention) -> String {
        let mut text = String::from("The players take turns. In a turn, choose one heap and:\n");
        for digit in 1..8 {
            let runs = || self.runs.iter().filter(move |run| run.digit == digit);
            if runs().any(|run| run.max == 0) {
                let sizes = if self.parts_must_differ { " of different sizes" } else { "" };
                text += &format!("  - split it into two heaps{sizes}, taking nothing\n");
            }
            if let Some(takes) = list(runs().filter(|run| run.max > 0), u64::MAX) {
                text += &format!("  - take {takes} of its coins{}\n", WHAT_IS_LEFT[digit as usize]);
            }
        }
        let last = if self.runs.iter().all(|run| run.digit == 3 && run.min == 1) {
            "takes the last coin"
        } else {
            "makes the last move"
        };
        let fate = if convention == Convention::Misere { "loses" } else { "wins" };
        text + &format!("Whoever {last} {fate}.")
    }

    /// The takes that the rules have, as far as a heap is large enough.
    pub fn takes_in(&self, position: &Position) -> String {
        let largest = position.heaps().iter().copied().max().unwrap_or(0);
        list(self.runs.iter(), largest).unwrap_or_default()
    }
}

/// By octal digit.
const WHAT_IS_LEFT: [&str; 8] = [
    "",
    ", if that empties it",
    ", leaving some",
    "",
    " and split the rest into two heaps",
    " and split the rest into two heaps, or if that empties it",
    ", leaving some, which you may split into two heaps",
    ", and if you like split the rest into two heaps",
];

fn subtraction_run(text: &str) -> Option<Run> {
    let (min, max) = text.split_once('-').unwrap_or((text, text));
    Some(Run { min: min.parse().ok()?, max: max.parse().ok()?, digit: 3 })
}

fn octal_runs(code: &str) -> Vec<Run> {
    let digits = code.chars().filter_map(|digit| digit.to_digit(8)).zip(0..);
    let runs = digits.map(|(digit, take)| Run { min: take, max: take, digit });
    runs.filter(|run| run.digit != 0).collect()
}

/// Such as "1, 3 or 5 to 9". `None` if no take is at most `ceiling`.
fn list<'a>(runs: impl Iterator<Item = &'a Run>, ceiling: u64) -> Option<String> {
    let mut items = Vec::new();
    for run in runs.filter(|run| run.min <= ceiling) {
        items.push(match (run.min, run.max.min(ceiling)) {
            (min, u64::MAX) => format!("{min} or more"),
            (min, max) if min == max => format!("{min}"),
            (min, max) => format!("{min} to {max}"),
        });
    }
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) })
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
