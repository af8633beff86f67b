//! The rules in words. They are learnt by asking the referee which moves it accepts.

use nim_core::{Convention, Move, MoveError, Position, Rules};

/// The referee is asked about every take up to this, which is past the longest octal code.
const LAST_TAKE_ASKED: u64 = 5_000;

/// A run of takes, and the octal digit that says what they may leave.
struct Run {
    min: u64,
    max: u64,
    digit: u32,
}

pub struct Moves {
    runs: Vec<Run>,
    /// The largest take, if there are more than `runs` tell.
    largest_untold: Option<u64>,
    parts_must_differ: bool,
}

/// The octal digit of a take, which must be at least 3 below `u64::MAX`.
fn digit(rules: &Rules, take: u64) -> u32 {
    let mv = Move::new(0, take);
    let tries = [(0, mv, 1), (1, mv, 2), (3, mv.with_split(1), 4)];
    let accepted = tries
        .into_iter()
        .filter(|&(rest, mv, _)| rules.apply(&Position::single(take + rest), mv).is_ok());
    accepted.map(|(.., bit)| bit).sum()
}

impl Moves {
    pub fn of(rules: &Rules) -> Self {
        let digits: Vec<_> = (0..=LAST_TAKE_ASKED).map(|take| (take, digit(rules, take))).collect();
        let runs = digits.chunk_by(|one, next| one.0 > 0 && one.1 == next.1);
        let runs =
            runs.map(|run| Run { min: run[0].0, max: run[run.len() - 1].0, digit: run[0].1 });
        let mut runs: Vec<Run> = runs.filter(|run| run.digit != 0).collect();

        let largest = match rules.apply(&Position::single(u64::MAX), Move::new(0, u64::MAX)) {
            Err(MoveError::ForbiddenTake { nearest, .. }) => nearest.unwrap_or(0),
            Err(_) => 0,
            Ok(_) => u64::MAX,
        };
        let last_digit = digit(rules, LAST_TAKE_ASKED);
        // Past the longest code, a sample tells whether the last run simply goes on.
        let (span, last_sampled) =
            (largest.saturating_sub(LAST_TAKE_ASKED), largest.min(u64::MAX - 3));
        let sample = (0..1_000).flat_map(|step| {
            [LAST_TAKE_ASKED + span / 1_000 * step, last_sampled.saturating_sub(step)]
        });
        let goes_on = span > 0
            && last_digit != 0
            && sample
                .chain((13..=largest.ilog2()).map(|power| 1 << power))
                .all(|take| digit(rules, take) == last_digit);
        if let Some(last) = runs.last_mut().filter(|_| goes_on) {
            last.max = if last_sampled == u64::MAX - 3 { u64::MAX } else { largest };
        }
        Self {
            runs,
            largest_untold: Some(largest).filter(|&take| take > LAST_TAKE_ASKED && !goes_on),
            parts_must_differ: digit(rules, 0) != 0 && rules.is_over(&Position::single(2)),
        }
    }

    /// Whether coins may be taken from the middle of a row.
    pub fn take_from_the_middle(&self) -> bool {
        self.runs.iter().any(|run| run.max > 0 && run.digit & 4 != 0)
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
        if let Some(largest) = self.largest_untold {
            text += &format!("  - take certain numbers above {LAST_TAKE_ASKED}, up to {largest}\n");
        }
        let last = if self.largest_untold.is_none()
            && self.runs.iter().all(|run| run.digit == 3 && run.min == 1)
        {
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
        let untold = self
            .largest_untold
            .filter(|_| largest > LAST_TAKE_ASKED)
            .map(|_| format!("certain numbers above {LAST_TAKE_ASKED}"));
        Vec::from_iter(list(self.runs.iter(), largest).into_iter().chain(untold)).join(", or ")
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
