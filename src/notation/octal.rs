//! Octal codes: `0.77`, `4.07` and `0.6[1]`.
//!
//! [`Rules::octal`] is the one parser, and says what a code means or what is wrong with it. In a
//! longer text, such as `misère 0.(7)`, [`read`] only cuts the code out for it, and turns its
//! error into a column.

use super::reader::Reader;
use crate::{
    error::{ParseError, RulesError},
    rules::{OctalCode, Rules},
};
use alloc::{string::String, vec};
use core::{fmt, iter};

/// The most digits after the point. It keeps the work on any one heap small.
const MAX_DIGITS: usize = 4_096;

/// The point is raised in older books, and is a comma in much of the world.
const POINTS: [char; 3] = ['.', '·', ','];

impl Rules {
    /// The octal game with this code, such as `"0.77"` for Kayles.
    ///
    /// The digit in place `k` after the point says what a move that takes `k` coins may leave
    /// of the heap. It is the sum of:
    ///
    /// | | The move may leave |
    /// |---|---|
    /// | 1 | nothing |
    /// | 2 | one heap |
    /// | 4 | two heaps |
    ///
    /// A 4 before the point lets a heap be split without taking a coin. A last digit that
    /// repeats for ever is written `0.[7]`, `0.(7)`, `0.777...` or `0.777…`.
    ///
    /// ```
    /// # use nim_core::{Move, Position, Rules};
    /// // Knock down one or two neighbouring pins anywhere in a row.
    /// let kayles = Rules::octal("0.77")?;
    /// let rows = kayles.apply(&Position::single(10), Move::new(0, 2).with_split(3))?;
    /// assert_eq!(rows.heaps(), [5, 3]);
    /// assert_eq!(Rules::octal("0.[3]")?, Rules::nim());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the code is `0.`, `4.` or a bare point, followed by digits from 0 to 7: at least
    /// one, and at most 4,096 before the trailing zeros or the repeating digit.
    pub fn octal(code: &str) -> Result<Self, RulesError> {
        let (whole, fraction) = code.trim().split_once(POINTS).ok_or(RulesError::BadOctalStart)?;
        let mut digits = match whole {
            "" | "0" => vec![0],
            "4" => vec![4],
            _ => return Err(RulesError::BadOctalStart),
        };
        if fraction.is_empty() {
            return Err(RulesError::NoOctalDigits);
        }

        // Copies of the repeating digit at the end say nothing, so they do not count as length.
        let (listed, repeating) = split_off_repeat(fraction)?;
        for (found, place) in listed.trim_end_matches(repeating).chars().zip(1..) {
            digits.push(octal_digit(found, place)?);
        }
        let repeating = octal_digit(repeating, listed.chars().count() + 1)?;

        let length = digits.len() - 1;
        if length > MAX_DIGITS {
            return Err(RulesError::TooManyOctalDigits { digits: length, limit: MAX_DIGITS });
        }
        Ok(Self::of_code(OctalCode::new(&digits, repeating)))
    }
}

fn octal_digit(found: char, place: usize) -> Result<u8, RulesError> {
    found.to_digit(8).map(|digit| digit as u8).ok_or(RulesError::BadOctalDigit { found, place })
}

/// Splits what follows the point into the digits that are listed, and the one that repeats for
/// ever. In a code that ends, the digit that repeats is 0.
fn split_off_repeat(fraction: &str) -> Result<(&str, char), RulesError> {
    let marks = [fraction.find(['[', '(', '…']), fraction.find("..")];
    let Some(start) = marks.into_iter().flatten().min() else {
        return Ok((fraction, '0'));
    };
    let (listed, mark) = (fraction[..start].trim_end(), &fraction[start..]);

    let inside = |open, close| mark.strip_prefix(open)?.strip_suffix(close).map(str::trim);
    if let Some(block) = inside('[', ']').or_else(|| inside('(', ')')) {
        let digit = block.chars().next().ok_or(RulesError::UnclearRepeat)?;
        let is_one_digit = block.chars().all(|other| other == digit);
        return if is_one_digit { Ok((listed, digit)) } else { Err(RulesError::RepeatingBlock) };
    }

    // In `0.0303...` or `0.377...` a longer block might repeat, so an ellipsis is taken to repeat
    // the last digit only if that digit stands three times.
    let is_ellipsis = mark != ".." && mark.chars().all(is_dot);
    let digit = listed.chars().next_back().ok_or(RulesError::UnclearRepeat)?;
    let copies = listed.chars().rev().take_while(|&other| other == digit).count();
    if is_ellipsis && copies >= 3 {
        Ok((listed.trim_end_matches(digit), digit))
    } else {
        Err(RulesError::UnclearRepeat)
    }
}

fn is_dot(found: char) -> bool {
    matches!(found, '.' | '…')
}

pub(super) fn write(out: &mut dyn fmt::Write, code: &OctalCode, last_listed: u64) -> fmt::Result {
    write!(out, "{}.", code.digit(0))?;
    (1..=last_listed).try_for_each(|take| write!(out, "{}", code.digit(take)))?;
    match code.digit(u64::MAX) {
        0 if last_listed > 0 => Ok(()),
        0 => out.write_str("0"),
        repeating => write!(out, "[{repeating}]"),
    }
}

/// Reads the code that starts here, and stops before any convention that follows it.
pub(super) fn read(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    let start = reader.clone();
    let word = cut_word(reader);
    if word == "4" {
        let advice = "is `4` the code 4.0 or 0.4? Write its point, or `take:1-4` for takes";
        return Err(ParseError::Ambiguous { column: start.column(), advice });
    }
    let code = word.clone() + &cut_repeat(reader).unwrap_or_default();
    Rules::octal(&code).map_err(|reason| locate(reason, start, &word))
}

/// The text up to a blank, a slash or the mark of a repeat. A first comma may be the point, as in
/// `0,77`, but a comma after the point ends the word, as in `0.77, misere`.
fn cut_word(reader: &mut Reader<'_>) -> String {
    let mut word = reader.take_while(|found| !ends_a_word(found) && !POINTS.contains(&found));
    word.extend(reader.next_if(|found| POINTS.contains(&found)));
    word + &reader.take_while(|found| !ends_a_word(found) && found != ',')
}

fn ends_a_word(found: char) -> bool {
    matches!(found, ' ' | '/' | '[' | '(' | '…')
}

/// The dots or the bracket that follow the word, without their blanks, if there are any.
fn cut_repeat(reader: &mut Reader<'_>) -> Option<String> {
    let mut ahead = reader.clone();
    let mut next_if = |wanted: fn(char) -> bool| {
        ahead.skip_blanks();
        ahead.next_if(wanted)
    };
    let mut mark: String = iter::from_fn(|| next_if(is_dot)).collect();
    if mark.is_empty() {
        mark.push(next_if(|found| matches!(found, '[' | '('))?);
        mark.extend(iter::from_fn(|| next_if(|found| found.is_ascii_hexdigit())));
        // A letter that is no digit starts the convention, as in `0.77 (misere)`.
        if mark == "(" && next_if(char::is_alphabetic).is_some() {
            return None;
        }
        mark.extend(next_if(|found| matches!(found, ']' | ')')));
    }
    *reader = ahead;
    Some(mark)
}

/// Gives `reason` its column. `reader` stands at the start of the code, which begins with `word`.
fn locate(mut reason: RulesError, mut reader: Reader<'_>, word: &str) -> ParseError {
    let point = word.chars().take_while(char::is_ascii_digit).count();
    let before_dots = if word.ends_with("..") { word.trim_end_matches('.') } else { word };
    reader.skip(match reason {
        RulesError::BadOctalDigit { place, .. } => point + place,
        RulesError::NoOctalDigits => point + 1,
        RulesError::RepeatingBlock | RulesError::UnclearRepeat => before_dots.chars().count(),
        _ => 0,
    });
    if let RulesError::BadOctalDigit { found, .. } = &mut reason {
        // A bad digit that repeats stands inside its bracket. The parser saw it in its plain form,
        // but the message should show what was typed.
        reader.skip_while(|found| matches!(found, ' ' | '[' | '('));
        *found = reader.peek_as_typed().unwrap_or(*found);
    }
    ParseError::BadRules { column: reader.column(), reason }
}
