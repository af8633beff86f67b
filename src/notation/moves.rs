//! Moves: `0:3` and `0:2/4`.

use super::{padded, reader::Reader};
use crate::{error::ParseError, moves::Move};
use core::{fmt, str::FromStr};

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| {
            write!(out, "{}:{}", self.heap(), self.take())?;
            self.split_off().map_or(Ok(()), |part| write!(out, "/{part}"))
        })
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let too_large =
            ParseError::NumberTooLarge { column: reader.column(), max: usize::MAX as u64 };
        let heap = usize::try_from(reader.number()?).map_err(|_| too_large)?;
        reader.expect(":", "`:` between the heap and the take, as in `0:3`")?;
        let mut mv = Self::new(heap, reader.number()?);
        if reader.accept("/") {
            mv = mv.with_split(reader.number()?);
        }
        reader.expect_end("nothing more than `heap:take` or `heap:take/split`")?;
        Ok(mv)
    }
}
