//! Positions: `3,4,5`.

use super::{padded, reader::Reader};
use crate::{error::ParseError, position::Position};
use alloc::vec::Vec;
use core::{fmt, str::FromStr};

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| {
            self.heaps().iter().enumerate().try_for_each(|(index, size)| {
                write!(out, "{}{size}", if index == 0 { "" } else { "," })
            })
        })
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let mut heaps = Vec::new();
        reader.maybe_in_brackets(|reader| {
            reader.list(|reader| reader.number().map(|size| heaps.push(size)))
        })?;
        reader.expect_end("only whole numbers, as in `3,4,5`")?;
        Ok(Self::new(heaps))
    }
}
