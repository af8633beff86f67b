//! Reading what the human types.

use crate::common::lines::Lines;
use nim_core::{ParseError, Position};
use std::io::{self, BufRead};

pub enum Request {
    Numbers(Vec<u64>),
    /// The first and the last stick to cross out.
    Sticks(u64, u64),
    Hint,
    Why,
    Undo,
    Help,
    Quit,
    /// Nothing usable, and why.
    Unreadable(&'static str),
}

/// The request on the next line, or `None` at the end of the input.
pub fn read(lines: &mut Lines<impl BufRead>) -> io::Result<Option<Request>> {
    let request = |line: Result<String, _>| {
        line.map_or(Err("That line is too long."), |line| parse(&line.to_lowercase()))
    };
    Ok(lines.read()?.map(|line| request(line).unwrap_or_else(Request::Unreadable)))
}

fn parse(text: &str) -> Result<Request, &'static str> {
    let has_dash = text.starts_with(|typed: char| typed.is_ascii_digit()) && text.contains(DASHES);
    let sticks = ["cross out", "cross", "x"].into_iter().find_map(|word| text.strip_prefix(word));
    Ok(match (text, sticks.or(has_dash.then_some(text))) {
        ("hint", _) => Request::Hint,
        ("why" | "why?", _) => Request::Why,
        ("undo", _) => Request::Undo,
        ("help" | "?", _) => Request::Help,
        ("quit" | "exit" | "q", _) => Request::Quit,
        ("", _) => return Err("Nothing was typed."),
        (_, Some(sticks)) => {
            let mut named = numbers(&sticks.replacen(DASHES, " ", 1))?;
            named.sort_unstable();
            let is_range = sticks.contains(DASHES) && named.len() == 2;
            if !is_range && named.windows(2).any(|pair| pair[1] - pair[0] != 1) {
                return Err("Those sticks do not stand side by side.");
            }
            Request::Sticks(named[0], named[named.len() - 1])
        }
        _ => Request::Numbers(numbers(text)?),
    })
}

const DASHES: [char; 2] = ['-', '–'];

/// The library's reader for a list of heaps knows how people type numbers.
fn numbers(text: &str) -> Result<Vec<u64>, &'static str> {
    match text.parse::<Position>() {
        Ok(numbers) => Ok(numbers.heaps().to_vec()),
        Err(ParseError::NumberTooLarge { .. }) => Err("That number is too large."),
        Err(_) => Err("That is not a whole number or a command."),
    }
}
