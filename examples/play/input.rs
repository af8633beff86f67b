//! Reading what the human types.

use crate::common::lines::Lines;
use nim_core::{ParseError, Position};
use std::io::{self, BufRead};

const DASHES: [char; 2] = ['-', '–'];
const NOT_A_MOVE: &str = "That is not a move.";

pub enum Request {
    Move(TypedMove),
    Hint,
    Why,
    Undo,
    Help,
    Quit,
    /// Nothing usable, and why.
    Unreadable(String),
}

/// A move as it was typed. Only the table can tell what it means in the present position.
pub enum TypedMove {
    /// `2`, `1 2` or `1 2 4`.
    Numbers(Vec<u64>),
    /// `take 2 from heap 1 and split off 4`, as a hint is worded.
    Words { take: u64, heap: Option<u64>, split_off: Option<u64> },
    /// `x 4-5`.
    Sticks { first: u64, last: u64 },
}

/// The request on the next line, or `None` at the end of the input.
pub fn read(lines: &mut Lines<impl BufRead>) -> io::Result<Option<Request>> {
    Ok(lines.read()?.map(|line| match line {
        Ok(text) => request(text.to_lowercase().trim()),
        Err(why) => Request::Unreadable(format!("That line cannot be read: {why}.")),
    }))
}

fn request(text: &str) -> Request {
    match text.trim_end_matches(['.', '!']) {
        "hint" => Request::Hint,
        "why" | "why?" => Request::Why,
        "undo" => Request::Undo,
        "help" | "?" => Request::Help,
        "quit" | "exit" | "q" => Request::Quit,
        _ if text.is_empty() => Request::Unreadable("Nothing was typed.".into()),
        text => typed_move(text).map_or_else(|why| Request::Unreadable(why.into()), Request::Move),
    }
}

fn typed_move(text: &str) -> Result<TypedMove, &'static str> {
    let after = |words: &[&str]| words.iter().find_map(|word| text.strip_prefix(word));
    if let Some(rest) = after(&["take"]) {
        words(rest)
    } else if let Some(rest) = after(&["cross out", "cross", "x"]) {
        sticks(rest)
    } else if text.starts_with(|typed: char| typed.is_ascii_digit()) && text.contains(DASHES) {
        sticks(text)
    } else {
        numbers(text).map(TypedMove::Numbers)
    }
}

/// Reads what follows `take`.
fn words(text: &str) -> Result<TypedMove, &'static str> {
    // A hint ends by naming the same move again, as in `(sticks 4-5)`.
    let text = text.split_once("(stick").map_or(text, |(before, _)| before);
    let is_filler = |word: &&str| ["coin", "coins", "stick", "sticks", "and"].contains(word);
    let words = Vec::from_iter(text.split_whitespace().filter(|word| !is_filler(word)));
    let (words, split_off) = match words[..] {
        [ref words @ .., "split", "off", part] => (words, Some(number(part)?)),
        _ => (&words[..], None),
    };
    let (take, heap) = match *words {
        [take] => (take, None),
        [take, "from", "heap", heap] => (take, Some(number(heap)?)),
        _ => return Err(NOT_A_MOVE),
    };
    Ok(TypedMove::Words { take: number(take)?, heap, split_off })
}

/// Reads a range of sticks such as `4-6`, or a list such as `4, 5, 6`.
fn sticks(text: &str) -> Result<TypedMove, &'static str> {
    let mut named = numbers(&text.replacen(DASHES, " ", 1))?;
    named.sort_unstable();
    let is_range = text.contains(DASHES) && named.len() == 2;
    if !is_range && named.windows(2).any(|pair| pair[1] - pair[0] != 1) {
        return Err("Those sticks do not stand side by side.");
    }
    Ok(TypedMove::Sticks { first: named[0], last: named[named.len() - 1] })
}

fn number(word: &str) -> Result<u64, &'static str> {
    match numbers(word)?[..] {
        [number] => Ok(number),
        _ => Err(NOT_A_MOVE),
    }
}

/// One or more numbers. The library's reader for a list of heaps knows how people type them.
fn numbers(text: &str) -> Result<Vec<u64>, &'static str> {
    match text.parse::<Position>() {
        Ok(numbers) => Ok(numbers.heaps().to_vec()),
        Err(ParseError::NumberTooLarge { .. }) => Err("That number is too large."),
        Err(_) => Err("That is not a whole number or a command."),
    }
}
