//! Saying why a position is won or lost, by the route that decided it.

use super::{
    closed_form::ClosedForm,
    grundy::Sequence,
    misere::Partial,
    query::{Known, Verdict},
    xor_rule::XorRule,
};
use crate::{convention::Convention, moves::Move, position::Position, rules::Rules};
use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// More heaps than this are summed up, so that the text stays within 15 lines.
const MOST_ROWS: usize = 6;

/// Why a position is won or lost. `Display` says it in at most 15 lines.
///
/// The words are for people, and may change between versions. Heaps are named by their sizes, as
/// in "heap of 3", and never by their numbers.
///
/// ```
/// use nim_core::{Move, Position, Rules, Solver};
///
/// let why = Solver::new(Rules::nim()).explain(&Position::new([3, 4, 5]))?;
/// assert_eq!((why.is_bad(), why.good_move()), (false, Some(Move::new(0, 2))));
/// println!("{why}");
/// # Ok::<(), nim_core::SolveError>(())
/// ```
///
/// ```text
/// The player to move wins.
/// In Nim, the nim-value of a heap is its size.
///   heap of 3  value 3  011
///   heap of 4  value 4  100
///   heap of 5  value 5  101
///         xor        2  010
/// A position is lost exactly when the xor is 0.
/// Take 2 from the heap of 3, leaving 1 (value 1): the xor becomes 0.
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    is_bad: bool,
    good_move: Option<Move>,
    lines: Vec<String>,
}

impl Explanation {
    /// Whether the player to move loses against best play.
    #[must_use]
    pub const fn is_bad(&self) -> bool {
        self.is_bad
    }

    /// The first good move, as [`Solver::find_good_move`](crate::Solver::find_good_move) gives it.
    #[must_use]
    pub const fn good_move(&self) -> Option<Move> {
        self.good_move
    }

    pub(super) fn new(
        rules: &Rules,
        known: &Known,
        at: &Position,
        verdict: Verdict,
        good_move: Option<Move>,
    ) -> Self {
        let is_bad = verdict.is_bad();
        let lines =
            Vec::from([format!("The player to move {}.", if is_bad { "loses" } else { "wins" })]);
        let mut text = Text { rules, at, good_move, lines };
        match (verdict, ClosedForm::of(rules), at.heaps()) {
            _ if rules.is_over(at) => text.game_over(),
            (_, Some(ClosedForm { min: 1, max }), &[size]) if max < u64::MAX => {
                text.remainder(size, max)
            }
            (Verdict::Values(sum), ..) => text.values(&known.sequence, sum),
            (Verdict::Quotient { .. }, ..) => text.product(known.misere.quotient(), is_bad),
            (Verdict::Search { .. }, ..) => text.search(),
        }
        Self { is_bad, good_move, lines: text.lines }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}

struct Text<'a> {
    rules: &'a Rules,
    at: &'a Position,
    good_move: Option<Move>,
    lines: Vec<String>,
}

impl Text<'_> {
    fn say(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    fn is_misere(&self) -> bool {
        self.rules.convention() == Convention::Misere
    }

    fn game_over(&mut self) {
        let fate = if self.is_misere() { "loses" } else { "wins" };
        self.say(format!(
            "The game is over: no move is left, and whoever made the last one {fate}."
        ));
    }

    fn remainder(&mut self, size: u64, max: u64) {
        let (round, lost) = (max + 1, u64::from(self.is_misere()));
        let divided = |size: u64| format!("{size} = {} × {round} + {}", size / round, size % round);
        self.say(format!(
            "Any take of 1 to {max} can be answered so that the two takes make {round}."
        ));
        let fate = if self.is_misere() { "loses" } else { "wins" };
        self.say(format!(
            "As the last coin {fate}, a heap is lost exactly when its remainder by {round} \
             is {lost}."
        ));
        self.say(format!("{}, so the remainder is {}.", divided(size), size % round));
        self.say(match self.good_move {
            Some(mv) => format!("Take {}, leaving {}.", mv.take(), divided(size - mv.take())),
            None => "Every take changes the remainder, and the answer to it restores it.".into(),
        });
    }

    fn values(&mut self, sequence: &Sequence, sum: XorRule) {
        let heaps = self.at.heaps().iter().copied().filter(|&size| size > 0);
        let covered = heaps.clone().filter(|&size| sequence.covers(size));
        if let Some(largest) = covered.clone().max() {
            self.say(self.source_of_values(sequence, largest));
        }
        let mut rows: Vec<_> = covered
            .clone()
            .take(MOST_ROWS)
            .map(|size| (format!("heap of {size}"), "value", sequence.value(size)))
            .collect();
        let others = covered.skip(MOST_ROWS).map(|size| sequence.value(size));
        if let (count @ 1.., xor) =
            others.fold((0, 0), |(count, xor), value| (count + 1_usize, xor ^ value))
        {
            rows.push((format!("{count} more"), "xor", xor));
        }
        if let count @ 1.. = heaps.filter(|&size| !sequence.covers(size)).count() {
            self.say(format!(
                "{count} heaps come in equal pairs, which cancel: a move \
                 in one is copied in its twin."
            ));
        }
        rows.push(("xor".into(), "", sum.xor()));
        let name_width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
        let largest = rows.iter().map(|row| row.2).max().unwrap_or(0).max(1);
        let (digits, bits) = (largest.ilog10() as usize + 1, largest.ilog2() as usize + 1);
        for (name, word, value) in rows {
            self.say(format!("  {name:>name_width$}  {word:>5} {value:>digits$}  {value:0bits$b}"));
        }
        self.say(match (self.is_misere(), sum.is_twisted()) {
            (false, _) => "A position is lost exactly when the xor is 0.",
            (true, false) => {
                "In misère play, while some value is above 1, a position is \
                 lost exactly when the xor is 0."
            }
            (true, true) => {
                "The misère exception: no value is above 1, so a position is \
                 lost exactly when the xor is 1."
            }
        });
        let Some((words, size, left)) = self.describe_move() else {
            return self.say(
                "No option of a heap has that heap's value, so every move leaves a won position.",
            );
        };
        let values = left.iter().map(|&part| sequence.value(part));
        let xor = values.clone().fold(sum.xor() ^ sequence.value(size), |xor, value| xor ^ value);
        let exception =
            if xor == 1 { ", with no value above 1, which is the misère exception" } else { "" };
        self.say(format!(
            "{words}{}: the xor becomes {xor}{exception}.",
            in_brackets("value", values)
        ));
    }

    fn source_of_values(&self, sequence: &Sequence, largest: u64) -> String {
        let folded = sequence.shape(largest).1.map(|period| (period, period.fold(largest)));
        match (ClosedForm::of(self.rules), folded) {
            (Some(ClosedForm { min: 1, max: u64::MAX }), _) => {
                "In Nim, the nim-value of a heap is its size.".into()
            }
            (Some(ClosedForm { min: 1, max }), _) => {
                format!("The nim-value of a heap is its remainder by {}.", max + 1)
            }
            (_, Some((period, alike))) if alike < largest => format!(
                "The nim-values have period {} from size {}, so a heap of \
                 {largest} has the value of a heap of {alike}.",
                period.length, period.start
            ),
            _ => "The nim-value of a heap is the smallest number that is not \
                 the value of one of its options."
                .into(),
        }
    }

    fn product(&mut self, quotient: &Partial, is_bad: bool) {
        let (heaps, order) = (self.at.heaps(), quotient.order());
        self.say(match quotient.period {
            Some(period) => format!(
                "The misère quotient has {order} elements, and those of \
                 heaps have period {} from size {}.",
                period.length, period.start
            ),
            None => format!(
                "The misère quotient of the heaps up to size {} has {order} elements.",
                quotient.heaps() - 1
            ),
        });
        let (listed, others) = heaps.split_at(heaps.len().min(MOST_ROWS));
        for &size in listed.iter().filter(|&&size| size > 0) {
            self.say(format!("  heap of {size}: element {}", quotient.element(&[size])));
        }
        if !others.is_empty() {
            self.say(format!("  {} more: element {}", others.len(), quotient.element(others)));
        }
        let kind = if is_bad { "a bad element" } else { "not a bad element" };
        self.say(format!("Their product is {}, which is {kind}.", quotient.element(heaps)));
        if let Some(((words, _, left), mv)) = self.describe_move().zip(self.good_move) {
            let elements =
                in_brackets("element", left.iter().map(|&part| quotient.element(&[part]).into()));
            let product = quotient.element(self.at.after(mv).heaps());
            self.say(format!("{words}{elements}: the product becomes {product}, which is bad."));
        }
    }

    fn search(&mut self) {
        self.say(
            "The xor rule does not hold for these rules in misère play, so this was decided by \
             search.",
        );
        self.say(match self.describe_move() {
            Some((words, ..)) => format!("{words}: every reply to that has a good answer."),
            None => "Every move has a good answer.".into(),
        });
    }

    /// The good move in words, the size of its heap, and the heaps that it leaves of that.
    fn describe_move(&self) -> Option<(String, u64, Vec<u64>)> {
        let mv = self.good_move?;
        let (size, take) = (self.at.heaps()[mv.heap()], mv.take());
        let left: Vec<u64> = self.at.left_by(mv).into_iter().filter(|&part| part > 0).collect();
        let words = match left[..] {
            [one, other] if take == 0 => format!("Split the heap of {size} into {one} and {other}"),
            [one, other] => {
                format!("Take {take} from the heap of {size}, leaving {one} and {other}")
            }
            [one] => format!("Take {take} from the heap of {size}, leaving {one}"),
            _ => format!("Take the whole heap of {size}"),
        };
        Some((words, size, left))
    }
}

/// Such as " (value 1)" or " (values 1 and 4)".
fn in_brackets(noun: &str, mut numbers: impl Iterator<Item = u64>) -> String {
    match (numbers.next(), numbers.next()) {
        (Some(one), Some(other)) => format!(" ({noun}s {one} and {other})"),
        (Some(one), None) => format!(" ({noun} {one})"),
        _ => String::new(),
    }
}
