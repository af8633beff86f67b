//! Sets of takes: `take:1,3-4`, `{1, 3, 4}`, `S(1, 3, 4)` and `all but {2}`.

use super::reader::Reader;
use crate::{
    error::ParseError,
    rules::{Rules, Takes, check_range},
};
use alloc::vec::Vec;
use core::{fmt, ops::RangeInclusive};

pub(super) fn write(out: &mut dyn fmt::Write, takes: &Takes) -> fmt::Result {
    if takes.ranges() == [(1, u64::MAX)] {
        return out.write_str("nim");
    }
    for (index, &(min, max)) in takes.ranges().iter().enumerate() {
        write!(out, "{}{min}", if index == 0 { "take:" } else { "," })?;
        if max > min {
            write!(out, "-{max}")?;
        }
    }
    Ok(())
}

/// Reads the rules of a set of takes, or returns `None` if no such set starts here.
pub(super) fn read(reader: &mut Reader<'_>) -> Option<Result<Rules, ParseError>> {
    if reader.accept("take") {
        Some(read_after_take(reader))
    } else if accept_name_of_set(reader) {
        Some(read_all_but(reader).unwrap_or_else(|| read_in_brackets(reader)))
    } else if matches!(reader.peek(), Some('{' | '[')) {
        Some(read_unnamed(reader))
    } else {
        read_all_but(reader)
    }
}

fn read_after_take(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    reader.expect(":", "`:` and the takes, as in `take:1-3`")?;
    match reader.peek() {
        Some('{' | '[') => read_unnamed(reader),
        _ => read_all_but(reader).unwrap_or_else(|| read_list(reader)),
    }
}

/// Reads `all but {2, 3}` or `ℕ \ {2, 3}`, or returns `None` if no such set starts here.
fn read_all_but(reader: &mut Reader<'_>) -> Option<Result<Rules, ParseError>> {
    let (column, mut ahead) = (reader.column(), reader.clone());
    let is_in_words = ["allbut", "allexcept"].into_iter().any(|words| ahead.accept_word(words));
    if is_in_words {
        ahead.accept_any(&[":", "="]);
    } else if !(ahead.accept_any(&["n", "ℕ"])
        && ahead.accept_any(&["\\", "∖", "-"])
        && ahead.peek() == Some('{'))
    {
        return None;
    }
    *reader = ahead;
    if reader.accept_any(&["{}", "{ }", "[]", "()"]) {
        return Some(Ok(Rules::nim()));
    }
    Some(read_unnamed(reader).and_then(|forbidden| {
        let others = forbidden.shrinking_takes().gaps();
        Rules::take_ranges(others).map_err(|reason| ParseError::BadRules { column, reason })
    }))
}

/// Reads a list that has no name to say that it is a set, so that `[1, 3]` could be an interval.
fn read_unnamed(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    let (column, mut ahead) = (reader.column(), reader.clone());
    let mut next = |marks| ahead.accept_any(marks).then(|| ahead.number().ok()).flatten();
    if let Some((min, max)) = next(&["["]).zip(next(&[",", ";"])) {
        if ahead.accept("]") && max.saturating_sub(min) > 1 {
            let advice = "are these two takes, or the ends of a range? Write `{1, 3}` for the \
                          two, and `{1-3}` for every whole number from 1 to 3";
            return Err(ParseError::Ambiguous { column, advice });
        }
    }
    read_in_brackets(reader)
}

/// Passes over the name that papers give a set, such as `S =` or `subtraction set`, if one comes
/// next.
fn accept_name_of_set(reader: &mut Reader<'_>) -> bool {
    let mut ahead = reader.clone();
    let is_spelt_out = ahead.accept_word("subtraction") || ahead.accept_word("sub");
    if is_spelt_out && !ahead.accept_word("set") {
        ahead.accept_word("game");
    }
    let is_named = ahead.accept("s") || is_spelt_out;
    let has_sign = is_named && ahead.accept_any(&["=", ":"]);
    let starts_a_set = has_sign || is_named && matches!(ahead.peek(), Some('{' | '(' | '['));
    if starts_a_set {
        *reader = ahead;
    }
    starts_a_set
}

/// Reads a list in up to two pairs of brackets, as in `S({1, 3})`.
fn read_in_brackets(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    reader.maybe_in_brackets(|reader| reader.maybe_in_brackets(read_list))
}

fn read_list(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    let (column, mut ranges) = (reader.column(), Vec::new());
    reader.list(|reader| read_range(reader).map(|range| ranges.push(range)))?;
    Rules::take_ranges(ranges).map_err(|reason| ParseError::BadRules { column, reason })
}

/// Reads one take, a range such as `1-3` or `1..=3`, or an open range such as `8..`.
fn read_range(reader: &mut Reader<'_>) -> Result<RangeInclusive<u64>, ParseError> {
    const DOTS: &[&str] = &["...", "..", "…"];
    let column = reader.column();
    let doubt = |advice| Err(ParseError::Ambiguous { column, advice });
    if reader.accept_any(DOTS) {
        return doubt(
            "which takes do the dots stand for? Write a range as `1-9`, and an open one as `8..`",
        );
    }
    let min = reader.number()?;
    let max = if reader.accept_any(&["-", "..="]) {
        let max = reader.number()?;
        // `1-3,200` is how the takes 1, 2, 3 and 200 are printed. But no printed range has equal
        // ends, or is followed by a take that belongs to it.
        let group = reader.digits_after_a_comma().filter(|digits| digits.len() == 3);
        if group.is_some_and(|group| {
            min == max || group.parse().is_ok_and(|next: u64| next <= max.saturating_add(1))
        }) {
            return doubt(
                "does the comma group thousands? Write 1-1200, or else put a blank after the comma",
            );
        }
        max
    } else if !reader.accept_any(DOTS) {
        min
    } else if reader.is_at_digit() {
        return doubt("does a range with `..` hold its end? Write `1-3` or `1..=3` to include 3");
    } else {
        u64::MAX
    };
    check_range(&(min..=max)).map_err(|reason| ParseError::BadRules { column, reason })?;
    Ok(min..=max)
}
