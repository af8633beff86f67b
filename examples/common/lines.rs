//! Lines as people type and save them: ended by LF, CRLF or CR, in UTF-8 or in UTF-16 with its
//! mark.

use std::io::{self, BufRead, Bytes};

/// A line that is longer than its reader's limit. The rest of it is skipped, and never stored.
pub struct TooLong;

pub struct Lines<R> {
    bytes: Bytes<R>,
    limit: usize,
    utf16: Option<fn([u8; 2]) -> u16>,
    is_at_start: bool,
    /// Looking for an LF straight after a CR would keep a typist waiting.
    is_after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    /// Only a file, and not a typist, can start with the mark of UTF-16.
    pub fn new(input: R, limit: usize, is_file: bool) -> Self {
        Self { bytes: input.bytes(), limit, utf16: None, is_at_start: is_file, is_after_cr: false }
    }

    /// The next byte, or the next unit of UTF-16.
    fn unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let Some(decode) = self.utf16 else { return Ok(Some(first.into())) };
        Ok(self.bytes.next().transpose()?.map(|second| decode([first, second])))
    }

    /// The next line without its end or a byte-order mark, or `None` at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        const LF: u16 = b'\n' as u16;
        const CR: u16 = b'\r' as u16;
        let mut units = Vec::new();
        loop {
            let unit = self.unit()?;
            match (unit, std::mem::replace(&mut self.is_after_cr, unit == Some(CR))) {
                (Some(LF), true) => {}
                (None, _) if units.is_empty() => return Ok(None),
                (None | Some(LF | CR), _) => break,
                (Some(unit), _) => units.extend(Some(unit).filter(|_| units.len() <= self.limit)),
            }
            if self.is_at_start && matches!(units[..], [0xFF, 0xFE] | [0xFE, 0xFF]) {
                self.utf16 =
                    Some(if units[0] == 0xFF { u16::from_le_bytes } else { u16::from_be_bytes });
                (self.is_at_start, units) = (false, Vec::new());
            }
        }
        self.is_at_start = false;
        let text = match self.utf16 {
            _ if units.len() > self.limit => return Ok(Some(Err(TooLong))),
            Some(_) => String::from_utf16_lossy(&units),
            None => String::from_utf8_lossy(&Vec::from_iter(units.iter().map(|&byte| byte as u8)))
                .into(),
        };
        Ok(Some(Ok(text
            .trim_matches(|typed: char| typed.is_whitespace() || typed == '\u{FEFF}')
            .into())))
    }
}
