//! Lines as people type and save them.
//!
//! `BufRead::lines` would not end a line at a lone CR, would give up at the first byte that is not
//! UTF-8, and would store a line of any length.

use std::{
    io::{self, BufRead, Bytes},
    mem,
};

/// The text of a line without its end, or the reason why it has none.
pub type Line = Result<String, &'static str>;

pub struct Lines<R> {
    bytes: Bytes<R>,
    /// The most bytes in a line. The rest of a longer one is skipped.
    limit: usize,
    /// The LF of a CRLF is dropped when the next line is read, as waiting for it could block.
    is_after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, limit: usize) -> Self {
        Self { bytes: input.bytes(), limit, is_after_cr: false }
    }

    /// The next line, or `None` at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        let mut line = Vec::new();
        loop {
            let byte = self.bytes.next().transpose()?;
            let is_after_cr = mem::replace(&mut self.is_after_cr, byte == Some(b'\r'));
            match byte {
                Some(b'\n') if is_after_cr => {}
                None if line.is_empty() => return Ok(None),
                None | Some(b'\n' | b'\r') => break,
                Some(byte) if line.len() <= self.limit => line.push(byte),
                Some(_) => {}
            }
        }
        Ok(Some(if line.len() > self.limit {
            Err("it is too long")
        } else if line.contains(&0) {
            Err("it holds zero bytes, as UTF-16 and binary files do; save it as text in UTF-8")
        } else {
            Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').into())
        }))
    }
}
