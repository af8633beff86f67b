//! Octal codes: `0.77`, `4.07` and `0.6[1]`.

use super::reader::Reader;
use crate::{
    error::{ParseError, RulesError},
    rules::{OctalCode, Rules},
};
use alloc::string::String;
use core::{fmt, iter};

pub(super) fn write(out: &mut dyn fmt::Write, code: &OctalCode, last_listed: u64) -> fmt::Result {
    write!(out, "{}.", code.digit(0))?;
    (1..=last_listed).try_for_each(|take| write!(out, "{}", code.digit(take)))?;
    match code.digit(u64::MAX) {
        0 if last_listed > 0 => Ok(()),
        0 => out.write_str("0"),
        repeating => write!(out, "[{repeating}]"),
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    let start = reader.clone();
    let (mut code, mut has_point) = (String::new(), false);
    let ends_the_digits = |found, has_point| {
        matches!(found, ' ' | '/' | '[' | '(' | '…') || has_point && found == ','
    };
    while let Some(found) = reader.next_if(|found| !ends_the_digits(found, has_point)) {
        has_point |= matches!(found, '.' | '·' | ',');
        code.push(found);
    }
    if code == "4" {
        let advice = "is `4` the code 4.0 or 0.4? Write its point, or `take:1-4` for takes";
        return Err(ParseError::Ambiguous { column: start.column(), advice });
    }
    let listed =
        if code.ends_with("..") { code.trim_end_matches('.') } else { &code }.chars().count();
    code.extend(read_repeat(reader));
    Rules::octal(&code).map_err(|reason| locate(reason, start, listed))
}

/// The brackets or dots that say what repeats, without blanks.
fn read_repeat(reader: &mut Reader<'_>) -> Option<String> {
    let mut ahead = reader.clone();
    let mut next_if = |wanted: fn(char) -> bool| {
        ahead.skip_blanks();
        ahead.next_if(wanted)
    };
    let mut mark: String = iter::from_fn(|| next_if(|found| matches!(found, '.' | '…'))).collect();
    if mark.is_empty() {
        mark.push(next_if(|found| matches!(found, '[' | '('))?);
        mark.extend(iter::from_fn(|| next_if(|found| found.is_ascii_hexdigit())));
        // Another letter starts the convention, as in `0.77 (misere)`.
        if mark == "(" && next_if(char::is_alphabetic).is_some() {
            return None;
        }
        mark.extend(next_if(|found| matches!(found, ']' | ')')));
    }
    *reader = ahead;
    Some(mark)
}

/// The error for a code that starts at `reader`, and has `listed` characters before its repeat.
fn locate(mut reason: RulesError, mut reader: Reader<'_>, listed: usize) -> ParseError {
    let point = iter::from_fn({
        let mut ahead = reader.clone();
        move || ahead.next_if(|found| found.is_ascii_digit())
    })
    .count();
    let offset = match reason {
        RulesError::BadOctalDigit { place, .. } => point + place,
        RulesError::NoOctalDigits => point + 1,
        RulesError::RepeatingBlock | RulesError::UnclearRepeat => listed,
        _ => 0,
    };
    for _ in 0..offset {
        reader.next_if(|_| true);
    }
    if let RulesError::BadOctalDigit { found, .. } = &mut reason {
        while reader.next_if(|found| matches!(found, ' ' | '[' | '(')).is_some() {}
        *found = reader.peek_as_typed().unwrap_or(*found);
    }
    ParseError::BadRules { column: reader.column(), reason }
}
