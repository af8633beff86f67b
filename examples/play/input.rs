//! Reading what the human types.

use nim_core::Position;
use std::io::{self, BufRead, Read};

/// No request is this long, so the rest of such a line is skipped and never stored.
const MAX_LINE_BYTES: u64 = 1_024;

pub enum Request {
    Numbers(Vec<u64>),
    Hint,
    Undo,
    Help,
    Quit,
    /// Nothing usable, and why.
    Unreadable(&'static str),
}

/// The request on the next line, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Request>> {
    let mut line = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Request::Unreadable("That line is too long.")));
    }
    Ok((length > 0).then(|| parse(&String::from_utf8_lossy(&line))))
}

fn parse(line: &str) -> Request {
    let text = line.trim_matches(|typed: char| typed.is_whitespace() || typed == '\u{FEFF}');
    match text.to_lowercase().as_str() {
        "hint" => Request::Hint,
        "undo" => Request::Undo,
        "help" | "?" => Request::Help,
        "quit" | "exit" | "q" => Request::Quit,
        "" => Request::Unreadable("Nothing was typed."),
        // The library's reader for a list of heaps knows how people type numbers.
        numbers => match numbers.parse::<Position>() {
            Ok(numbers) => Request::Numbers(numbers.heaps().to_vec()),
            Err(nim_core::ParseError::NumberTooLarge { .. }) => {
                Request::Unreadable("That number is too large.")
            }
            Err(_) => Request::Unreadable("That is not a whole number or a command."),
        },
    }
}
