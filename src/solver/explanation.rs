//! Saying why a position is won or lost, by the route that decided it.
//!
//! A used solver knows more than a new one, but must give the same text. So nothing here may say
//! how far a table has grown, or mention a period that only earlier questions could have proven.

use super::{
    closed_form::ClosedForm, formula::Formula, grundy::Sequence, misere::Quotient,
    saltus::ArithmeticPeriod, xor_rule::NimSum,
};
use crate::{convention::Convention, moves::Move, position::Position, rules::Rules};
use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// Heaps beyond so many share one row, so that the text stays within 15 lines.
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

    pub(super) fn by_formula(rules: &Rules, at: &Position, formula: Formula) -> Self {
        let sum = formula.add_values(at, rules.convention(), 0);
        Self::write(rules, at, formula.first_good_move(at, sum), sum.is_bad(), |text| {
            match (formula, at.heaps()) {
                (Formula::Lasker, _) => text.say(
                    "In Lasker's Nim, the nim-value of a heap is its size, except that 3 and 4 swap \
                     values, as do 7 and 8, and so on with period 4 and saltus 4.",
                ),
                (Formula::Range(form), _) if form.is_nim() => text.say("In Nim, the nim-value of a heap is its size."),
                // One heap with takes from 1 up can be explained without nim-values.
                (Formula::Range(ClosedForm { min: 1, max }), &[size]) => return text.remainder(size, max),
                (Formula::Range(ClosedForm { min: 1, max }), _) => text.say(format!("The nim-value of a heap is its remainder by {}.", max + 1)),
                (Formula::Range(form), _) => text.source_of_values(form.arithmetic_period().ok(), at.largest_heap()),
            }
            text.values(|size| formula.value(size), sum, at.largest_heap());
        })
    }

    /// Shows the values of the heaps up to the size `largest_shown`, which the `sequence` must
    /// cover. All larger heaps must come in equal pairs, and are said to cancel.
    pub(super) fn by_values(
        rules: &Rules,
        at: &Position,
        good_move: Option<Move>,
        sequence: &Sequence,
        sum: NimSum,
        largest_shown: u64,
    ) -> Self {
        Self::write(rules, at, good_move, sum.is_bad(), |text| {
            if largest_shown > 0 {
                let period = sequence.period_proven_before(rules, largest_shown);
                text.source_of_values(period, largest_shown);
            }
            text.values(|size| sequence.value(size).into(), sum, largest_shown);
        })
    }

    /// The `quotient` must cover every heap.
    pub(super) fn by_quotient(
        rules: &Rules,
        at: &Position,
        good_move: Option<Move>,
        quotient: &Quotient,
    ) -> Self {
        Self::write(rules, at, good_move, quotient.is_bad(at), |text| text.product(quotient))
    }

    pub(super) fn by_search(
        rules: &Rules,
        at: &Position,
        good_move: Option<Move>,
        is_bad: bool,
    ) -> Self {
        Self::write(rules, at, good_move, is_bad, |text| text.search())
    }

    /// States the verdict, and then gives the `reasons` unless the game is over.
    fn write(
        rules: &Rules,
        at: &Position,
        good_move: Option<Move>,
        is_bad: bool,
        reasons: impl FnOnce(&mut Text<'_>),
    ) -> Self {
        let mut text = Text { rules, at, good_move, lines: Vec::new() };
        text.say(if is_bad { "The player to move loses." } else { "The player to move wins." });
        if rules.is_over(at) {
            text.game_over();
        } else {
            reasons(&mut text);
        }
        Self { is_bad, good_move, lines: text.lines }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}

/// An explanation while it is being written. Each route has a method that says its part.
struct Text<'a> {
    rules: &'a Rules,
    at: &'a Position,
    good_move: Option<Move>,
    lines: Vec<String>,
}

/// One line of the table of nim-values, such as "heap of 5  value 4  100".
struct Row {
    name: String,
    noun: &'static str,
    number: u128,
}

struct MoveInWords {
    /// Such as "Take 2 from the heap of 3, leaving 1".
    words: String,
    /// The size of the heap before the move, and the heaps that are left of it.
    size: u64,
    left: Vec<u64>,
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

    /// The schoolbook argument for one heap, of which a move takes 1 to `max`.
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
            None if size == 1 => "The only move is to take the last coin.".into(),
            None => "Every take changes the remainder, and the answer to it restores it.".into(),
        });
    }

    /// Says where the value of the `largest` heap comes from.
    fn source_of_values(&mut self, period: Option<ArithmeticPeriod>, largest: u64) {
        let folded = period.map(|period| (period, period.fold(largest)));
        self.say(match folded.filter(|&(_, (first, _))| first < largest) {
            Some((ArithmeticPeriod { start, length, saltus: 0 }, (first, _))) => format!(
                "The nim-values have period {length} from size {start}, so a heap of {largest} has \
                 the value of a heap of {first}."
            ),
            Some((ArithmeticPeriod { start, length, saltus }, (first, rise))) => format!(
                "The nim-values have arithmetic period {length} with saltus {saltus} from size \
                 {start}, so a heap of {largest} has the value of a heap of {first}, plus {rise}."
            ),
            None => "The nim-value of a heap is the smallest number that is not the value of one \
                     of its options."
                .into(),
        });
    }

    /// The xor rule, applied to the `value` of each heap up to `largest_shown`.
    fn values(&mut self, value: impl Fn(u64) -> u128, sum: NimSum, largest_shown: u64) {
        let heaps = self.at.heaps().iter().copied();
        if let count @ 1.. = heaps.clone().filter(|&size| size > largest_shown).count() {
            self.say(format!(
                "{count} heaps come in equal pairs, which cancel: a move in one is copied in its \
                 twin."
            ));
        }
        let mut shown = heaps.filter(|size| (1..=largest_shown).contains(size));
        let row =
            |size| Row { name: format!("heap of {size}"), noun: "value", number: value(size) };
        let mut rows = Vec::from_iter(shown.by_ref().take(MOST_ROWS).map(row));
        if let count @ 1.. = shown.clone().count() {
            let number = shown.fold(0, |xor, size| xor ^ value(size));
            rows.push(Row { name: format!("{count} more"), noun: "xor", number });
        }
        rows.push(Row { name: "xor".into(), noun: "", number: sum.xor() });
        self.table(&rows);

        self.say(match (self.is_misere(), sum.is_misere_exception()) {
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
        let Some(MoveInWords { words, size, left }) = self.describe_move() else {
            return self.say(if self.is_misere() {
                "Every move changes the value of one heap, and no such change leaves a lost position."
            } else {
                "No option of a heap has that heap's value, so every move leaves a won position."
            });
        };
        let values = left.iter().map(|&part| value(part));
        let xor = values.clone().fold(sum.xor() ^ value(size), |xor, value| xor ^ value);
        let exception =
            if xor == 1 { ", with no value above 1, which is the misère exception" } else { "" };
        self.say(format!(
            "{words}{}: the xor becomes {xor}{exception}.",
            in_brackets("value", values)
        ));
    }

    /// Lines the rows up, with each number in decimal and in binary.
    fn table(&mut self, rows: &[Row]) {
        let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
        let largest = rows.iter().map(|row| row.number).fold(1, u128::max);
        let (digits, bits) = (largest.ilog10() as usize + 1, largest.ilog2() as usize + 1);
        for Row { name, noun, number } in rows {
            self.say(format!("  {name:>width$}  {noun:>5} {number:>digits$}  {number:0bits$b}"));
        }
    }

    /// The elements of the heaps in the misère `quotient`, and their product.
    fn product(&mut self, quotient: &Quotient) {
        let (heaps, order) = (self.at.heaps(), quotient.order());
        self.say(match quotient.period {
            Some(period) => format!(
                "The misère quotient has {order} elements, and those of \
                 heaps have period {} from size {}.",
                period.length, period.start
            ),
            None => format!(
                "The misère quotient of the heaps up to size {} has {order} elements.",
                quotient.heap_count() - 1
            ),
        });
        let (listed, others) = heaps.split_at(heaps.len().min(MOST_ROWS));
        for &size in listed.iter().filter(|&&size| size > 0) {
            self.say(format!("  heap of {size}: element {}", quotient.element_of(&[size])));
        }
        if !others.is_empty() {
            self.say(format!("  {} more: element {}", others.len(), quotient.element_of(others)));
        }
        let kind = if quotient.is_bad(self.at) { "a bad element" } else { "not a bad element" };
        self.say(format!("Their product is {}, which is {kind}.", quotient.element_of(heaps)));
        if let Some((MoveInWords { words, left, .. }, mv)) =
            self.describe_move().zip(self.good_move)
        {
            let elements = in_brackets(
                "element",
                left.iter().map(|&part| quotient.element_of(&[part]).into()),
            );
            let product = quotient.element_of(self.at.after(mv).heaps());
            self.say(format!("{words}{elements}: the product becomes {product}, which is bad."));
        }
    }

    fn search(&mut self) {
        self.say(
            "The xor rule cannot be relied on for these rules in misère play, so this was decided \
             by search.",
        );
        self.say(match self.describe_move() {
            Some(MoveInWords { words, .. }) => {
                format!("{words}: every reply to that has a good answer.")
            }
            None => "Every move has a good answer.".into(),
        });
    }

    fn describe_move(&self) -> Option<MoveInWords> {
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
        Some(MoveInWords { words, size, left })
    }
}

/// Such as " (value 1)" or " (values 1 and 4)".
fn in_brackets(noun: &str, mut numbers: impl Iterator<Item = u128>) -> String {
    match (numbers.next(), numbers.next()) {
        (Some(one), Some(other)) => format!(" ({noun}s {one} and {other})"),
        (Some(one), None) => format!(" ({noun} {one})"),
        _ => String::new(),
    }
}
