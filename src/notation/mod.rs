//! Text in and out: `FromStr` and `Display`. What is printed always parses back to an equal value.
//!
//! Reading only checks the form. Whether a move is legal is for the rules to say.

mod moves;
mod octal;
mod player;
mod position;
mod reader;
mod rules;
mod takes;

use alloc::string::String;
use core::fmt::{self, Write};

/// Prints what `write` writes, padded to the width that the caller asked for.
///
/// `Formatter::pad` would also cut the text to a precision, and `take:1-30` cut short is other
/// rules. So a format that has a precision gets the text as it is.
fn padded(
    f: &mut fmt::Formatter<'_>,
    write: impl Fn(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    if f.width().is_none() || f.precision().is_some() {
        return write(f);
    }
    let mut text = String::new();
    write(&mut text)?;
    f.pad(&text)
}
