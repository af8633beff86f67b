//! Rules: `nim`, `take:1-3`, `0.77` and `grundy`, each with or without `/misere`.

use super::{padded, reader::Reader};
use crate::{
    convention::Convention,
    error::{ParseError, RulesError},
    rules::{Family, Rules, Takes, check_range},
};
use alloc::{string::String, vec::Vec};
use core::{fmt, iter, str::FromStr};

const GAMES: &str = "`nim`, takes such as `take:1-3`, an octal code such as `0.77`, `grundy`, \
                     `kayles`, `dawsons-kayles` or `dawsons-chess`";

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| {
            match self.family() {
                Family::Subtraction(takes) => write_takes(out, takes)?,
                Family::Grundy(_) => out.write_str("grundy")?,
                Family::Octal(code) => {
                    write!(out, "{}.", code.digit(0))?;
                    for take in 1..=self.largest_take().max(1) {
                        write!(out, "{}", code.digit(take))?;
                    }
                }
            }
            match self.convention() {
                Convention::Normal => Ok(()),
                Convention::Misere => out.write_str("/misere"),
            }
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

fn write_takes(out: &mut dyn fmt::Write, takes: &Takes) -> fmt::Result {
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

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let mut rules = match reader.peek() {
            _ if reader.accept("take") => read_takes(&mut reader)?,
            Some('0'..='9' | '.' | '·') => read_octal_code(&mut reader)?,
            _ => read_named_game(&mut reader)?,
        };
        if !reader.accept("/") {
            reader.expect_end("`/misere`, `/normal` or nothing more")?;
            return Ok(rules);
        }
        let (column, expected) = (reader.column(), "`misere` or `normal`");
        match read_name(&mut reader, expected)?.as_str() {
            "misere" => rules = rules.misere(),
            "normal" => {}
            _ => return Err(ParseError::UnknownName { column, expected }),
        }
        reader.expect_end("nothing after the convention")?;
        Ok(rules)
    }
}

fn read_takes(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    reader.expect(":", "`:` and the takes, as in `take:1-3`")?;
    let column = reader.column();
    let is_braced = reader.accept("{");
    let mut ranges = Vec::new();
    reader.list(|reader| {
        let column = reader.column();
        let min = reader.number()?;
        let is_range = reader.accept("-") || reader.accept("..=");
        if !is_range && reader.accept("..") {
            let advice = "does a range with `..` hold its end? Write `1-3` or `1..=3` to include 3";
            return Err(ParseError::Ambiguous { column, advice });
        }
        let range = min..=if is_range { reader.number()? } else { min };
        check_range(&range).map_err(|reason| ParseError::BadRules { column, reason })?;
        ranges.push(range);
        Ok(())
    })?;
    if is_braced {
        reader.expect("}", "a take or `}`")?;
    }
    Rules::take_ranges(ranges).map_err(|reason| ParseError::BadRules { column, reason })
}

fn read_octal_code(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    let column = reader.column();
    let in_code = |found| !matches!(found, ' ' | '/');
    let code: String = iter::from_fn(|| reader.next_if(in_code)).collect();
    if code == "4" {
        let advice = "is `4` the code 4.0 or 0.4? Write its point, or `take:1-4` for takes";
        return Err(ParseError::Ambiguous { column, advice });
    }
    Rules::octal(&code).map_err(|reason| {
        let point = code.chars().take_while(char::is_ascii_digit).count();
        let offset = match reason {
            RulesError::BadOctalDigit { place, .. } => point + place,
            RulesError::NoOctalDigits => point + 1,
            _ => 0,
        };
        ParseError::BadRules { column: column + offset, reason }
    })
}

fn read_named_game(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    let column = reader.column();
    let code = match read_name(reader, GAMES)?.as_str() {
        "nim" => return Ok(Rules::nim()),
        "grundy" | "grundysgame" => return Ok(Rules::grundys_game()),
        "kayles" => "0.77",
        "dawsonskayles" => "0.07",
        "dawsonschess" => "0.137",
        "dawson" | "dawsons" => {
            let advice = "which of Dawson's games? Write `dawsons-kayles` or `dawsons-chess`";
            return Err(ParseError::Ambiguous { column, advice });
        }
        _ => return Err(ParseError::UnknownName { column, expected: GAMES }),
    };
    Rules::octal(code).map_err(|reason| ParseError::BadRules { column, reason })
}

/// The letters of a name, without what people put between and above them.
fn read_name(reader: &mut Reader<'_>, expected: &'static str) -> Result<String, ParseError> {
    const COMBINING_GRAVE: char = '\u{300}';
    if !reader.peek().is_some_and(char::is_alphabetic) {
        return Err(reader.unexpected(expected));
    }
    let in_name = |found: char| {
        found.is_alphabetic() || matches!(found, ' ' | '-' | '_' | '\'' | COMBINING_GRAVE)
    };
    Ok(iter::from_fn(|| reader.next_if(in_name)).filter(|found| found.is_alphabetic()).collect())
}
