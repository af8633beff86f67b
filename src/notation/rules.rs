//! Rules: `nim`, `take:1-3`, `0.77` and `grundy`, each with or without `/misere`.

use super::{octal, padded, reader::Reader, takes};
use crate::{
    convention::Convention,
    error::ParseError,
    rules::{Family, Rules},
};
use core::{fmt, str::FromStr};

const GAMES: &str = "`nim`, takes such as `take:1-3`, `{1, 3, 4}` or `all but {2}`, an octal code \
                     such as `0.77`, `grundy`, `kayles`, `dawsons-kayles`, `dawsons-chess`, \
                     `officers`, `daisies` or `laskers-nim`";

/// What the name of a game stands for.
#[derive(Clone, Copy)]
enum Meaning {
    Code(&'static str),
    Grundy,
    /// The name is refused, with this advice, as any reading of it could mislead.
    Unclear(&'static str),
}

/// The first name that matches is taken, so `dawsonskayles` must come before `dawsons`.
const NAMES: [(&str, Meaning); 17] = [
    ("nim", Meaning::Code("0.[3]")),
    ("grundys", Meaning::Grundy),
    ("grundy", Meaning::Grundy),
    ("kayles", Meaning::Code("0.77")),
    ("dawsonskayles", Meaning::Code("0.07")),
    ("dawsonkayles", Meaning::Code("0.07")),
    ("dawsonschess", Meaning::Code("0.137")),
    ("dawsonchess", Meaning::Code("0.137")),
    ("dawsons", Meaning::Unclear(WHICH_DAWSON)),
    ("dawson", Meaning::Unclear(WHICH_DAWSON)),
    ("officers", Meaning::Code("0.6")),
    ("daisies", Meaning::Code("4.7")),
    ("laskersnim", Meaning::Code("4.[3]")),
    ("laskernim", Meaning::Code("4.[3]")),
    ("laskers", Meaning::Code("4.[3]")),
    ("lasker", Meaning::Code("4.[3]")),
    ("treblecross", Meaning::Unclear(TREBLECROSS)),
];
const WHICH_DAWSON: &str = "which of Dawson's games? Write `dawsons-kayles` or `dawsons-chess`";
const TREBLECROSS: &str = "are the heaps cells or coins? Treblecross is `0.007` with two more \
                           coins than cells, so write that, and add 2 to each empty strip";

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| {
            match self.family() {
                Family::Subtraction(set) => takes::write(out, set)?,
                Family::Grundy(_) => out.write_str("grundy")?,
                Family::Octal(code) => octal::write(out, code, self.last_listed_take())?,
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

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        // The convention may be named before the moves, as in `misère nim`, or after them.
        let before = accept_convention(&mut reader);
        if before.is_some() {
            reader.accept_any(&[":", ","]);
        }
        let rules = match reader.peek() {
            Some('0'..='9' | '.' | '·') => octal::read(&mut reader)?,
            _ => takes::read(&mut reader).unwrap_or_else(|| read_named_game(&mut reader))?,
        };
        reader.skip_blanks();
        let column = reader.column();
        let after = read_last_convention(&mut reader)?;
        if before.zip(after).is_some_and(|(before, after)| before != after) {
            let advice = "is it misère or normal play? Name only one of them";
            return Err(ParseError::Ambiguous { column, advice });
        }
        Ok(if before.or(after) == Some(Convention::Misere) { rules.misere() } else { rules })
    }
}

/// Passes over `misere` or `normal`, with or without `play` after it, if that comes next.
fn accept_convention(reader: &mut Reader<'_>) -> Option<Convention> {
    let words = [("misere", Convention::Misere), ("normal", Convention::Normal)];
    let (_, convention) = words.into_iter().find(|(word, _)| reader.accept_word(word))?;
    reader.accept_word("play");
    Some(convention)
}

/// Reads the rest of the text: `/misere`, `misere`, `, misere`, `(misere)` or nothing.
fn read_last_convention(reader: &mut Reader<'_>) -> Result<Option<Convention>, ParseError> {
    let mark = ["/", ",", "("].into_iter().find(|mark| reader.accept(mark));
    let start = reader.clone();
    match accept_convention(reader).filter(|_| !reader.is_at_letter()) {
        None if mark.is_some() => Err(start.unknown_word("`misere` or `normal`")),
        None => start.clone().expect_end("`/misere`, `/normal` or nothing more").map(|()| None),
        convention => {
            if mark == Some("(") {
                reader.expect(")", "`)` after the convention")?;
            }
            reader.expect_end("nothing after the convention").map(|()| convention)
        }
    }
}

fn read_named_game(reader: &mut Reader<'_>) -> Result<Rules, ParseError> {
    let (column, unknown) = (reader.column(), reader.unknown_word(GAMES));
    let Some((_, meaning)) = NAMES.into_iter().find(|(name, _)| reader.accept_word(name)) else {
        return Err(unknown);
    };
    reader.accept_word("game");

    // Only a convention may follow a name. Other letters make it another word, such as `nimble`.
    let mut ahead = reader.clone();
    accept_convention(&mut ahead);
    if ahead.is_at_letter() {
        return Err(unknown);
    }

    match meaning {
        Meaning::Code(code) => {
            Rules::octal(code).map_err(|reason| ParseError::BadRules { column, reason })
        }
        Meaning::Grundy => Ok(Rules::grundys_game()),
        Meaning::Unclear(advice) => Err(ParseError::Ambiguous { column, advice }),
    }
}
