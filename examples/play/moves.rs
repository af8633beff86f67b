//! The rules in words.

use nim_core::{Convention, Leaving, Position, Rules};

/// Ascending runs of takes, each as its least and its greatest.
type Takes = Vec<(u64, u64)>;

pub struct Moves {
    /// The takes of one coin or more that may leave nothing, one heap and two heaps.
    emptying: Takes,
    shrinking: Takes,
    splitting: Takes,
    splits_without_taking: bool,
    parts_may_be_equal: bool,
}

impl Moves {
    pub fn of(rules: &Rules) -> Self {
        let takes = |leaving| {
            let runs = rules.takes(leaving).map(|run| (*run.start().max(&1), *run.end()));
            runs.filter(|(min, max)| min <= max).collect()
        };
        Self {
            emptying: takes(Leaving::Nothing),
            shrinking: takes(Leaving::OneHeap),
            splitting: takes(Leaving::TwoUnequalHeaps),
            splits_without_taking: rules
                .takes(Leaving::TwoUnequalHeaps)
                .any(|run| run.contains(&0)),
            parts_may_be_equal: rules.takes(Leaving::TwoEqualHeaps).next().is_some(),
        }
    }

    /// Whether coins may be taken from the middle of a row.
    pub fn take_from_the_middle(&self) -> bool {
        !self.splitting.is_empty()
    }

    pub fn can_split(&self) -> bool {
        self.splits_without_taking || self.take_from_the_middle()
    }

    pub fn explain(&self, convention: Convention) -> String {
        let mut text = String::from("The players take turns. In a turn, choose one heap and:\n");
        if self.splits_without_taking {
            let sizes = if self.parts_may_be_equal { "" } else { " of different sizes" };
            text += &format!("  - split it into two heaps{sizes}, taking nothing\n");
        }
        // Kinds of move that have the same takes share a line.
        let kinds = [&self.emptying, &self.shrinking, &self.splitting];
        for (index, takes) in kinds.into_iter().enumerate() {
            if !takes.is_empty() && !kinds[..index].contains(&takes) {
                let condition = condition(kinds.map(|other| other == takes));
                text += &format!("  - take {} of its coins{condition}\n", list(takes));
            }
        }
        let last = if self.ends_with_the_last_coin() {
            "takes the last coin"
        } else {
            "makes the last move"
        };
        let fate = if convention == Convention::Misere { "loses" } else { "wins" };
        text + &format!("Whoever {last} {fate}.")
    }

    /// Whether this is plain taking that goes on for as long as there is a coin.
    fn ends_with_the_last_coin(&self) -> bool {
        let may_take_one = matches!(self.emptying[..], [(1, _), ..]);
        may_take_one && self.emptying == self.shrinking && !self.can_split()
    }

    /// The takes of every kind, as far as some heap is large enough.
    pub fn takes_in(&self, position: &Position) -> String {
        let largest = position.heaps().iter().copied().max().unwrap_or(0);
        let mut runs = [&self.emptying[..], &self.shrinking, &self.splitting].concat();
        runs.extend(self.splits_without_taking.then_some((0, 0)));
        runs.sort_unstable();

        let mut takes = Takes::new();
        for (min, max) in runs.into_iter().take_while(|&(min, _)| min <= largest) {
            let max = max.min(largest);
            match takes.last_mut() {
                Some((_, end)) if min <= end.saturating_add(1) => *end = max.max(*end),
                _ => takes.push((min, max)),
            }
        }
        list(&takes)
    }
}

/// The words for a take that may leave nothing, one heap or two heaps.
fn condition(may_leave: [bool; 3]) -> &'static str {
    match may_leave {
        [true, true, true] => ", and if you like split the rest into two heaps",
        [true, true, false] => "",
        [true, false, true] => " and split the rest into two heaps, or if that empties it",
        [true, false, false] => ", if that empties it",
        [false, true, true] => ", leaving some, which you may split into two heaps",
        [false, true, false] => ", leaving some",
        [false, false, _] => " and split the rest into two heaps",
    }
}

/// Such as "1, 3 or 5 to 9".
fn list(takes: &Takes) -> String {
    let mut items = Vec::from_iter(takes.iter().map(|&run| match run {
        (min, max) if min == max => format!("{min}"),
        (min, u64::MAX) => format!("{min} or more"),
        (min, max) => format!("{min} to {max}"),
    }));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}
