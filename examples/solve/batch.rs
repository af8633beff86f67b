//! Solving a file of positions, one on each line.

use crate::{
    common::{
        exit::complain,
        lines::{Line, Lines},
        unmistakable,
    },
    note,
    patient::Patient,
    row::{self, Commas, Row},
};
use encoding_rs_io::DecodeReaderBytesBuilder;
use nim_core::Position;
use std::{
    collections::VecDeque,
    error::Error,
    fs::File,
    io::{self, BufReader, Read, Write},
    path::Path,
    process::ExitCode,
};

/// Room for millions of heaps, while a file that has no lines cannot fill the memory.
const LONGEST_LINE: usize = 1 << 26;

/// Prints each position, `win` or `loss`, and its first good move or `-`, with tabs between them.
pub fn solve_all(
    path: &Path,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<ExitCode, Box<dyn Error>> {
    let unreadable = |error| format!("cannot read {}: {error}", path.display());
    let input: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    // Unless its mark is stripped, an empty UTF-16 file is too short to be known as such.
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(input);
    let mut lines = Lines::new(BufReader::new(text), LONGEST_LINE);
    let (mut is_plain_csv, mut has_rows, mut has_errors) = (false, false, false);
    // A row such as `1,500` waits, with all after it, until one such as `3,5` shows what a comma
    // means in this file.
    let mut waiting = VecDeque::new();
    for number in 1_u64.. {
        let line = lines.read().map_err(unreadable)?;
        let is_at_end = line.is_none();
        if let Some(row) = line.and_then(read_row) {
            is_plain_csv |= row.as_ref().is_ok_and(|row| row.commas == Commas::Separate);
            has_rows = true;
            waiting.push_back((number, row));
        }
        while let Some((number, row)) = waiting.pop_front() {
            let answer = match row {
                Ok(Row { commas: Commas::Doubtful(question), .. })
                    if !is_plain_csv && is_at_end =>
                {
                    Err(question.into())
                }
                Ok(Row { commas: Commas::Doubtful(_), .. }) if !is_plain_csv => {
                    waiting.push_front((number, row));
                    break;
                }
                Ok(Row { at, .. }) => answer(&at, patient),
                Err(error) => Err(error.into()),
            };
            match answer {
                Ok(answer) => writeln!(out, "{answer}")?,
                Err(error) => {
                    // The complaint must come after the answers to the lines before it.
                    out.flush()?;
                    complain(format!("line {number}: {error}"));
                    has_errors = true;
                }
            }
        }
        if is_at_end {
            break;
        }
    }
    out.flush()?;
    if !has_rows {
        note("the input holds no position");
    }
    Ok(if has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// `None` for a line that holds no position.
fn read_row(line: Line) -> Option<Result<Row, String>> {
    line.map_err(Into::into).and_then(|line| row::read(&line)).transpose()
}

/// The line to print.
fn answer(at: &Position, patient: &mut Patient) -> Result<String, Box<dyn Error>> {
    let answer = match patient.ask(|solver| solver.find_good_move(at))? {
        Some(mv) => format!("win\t{mv}"),
        None if patient.ask(|solver| solver.is_bad_position(at))? => "loss\t-".into(),
        None => "win\t-".into(),
    };
    Ok(format!("{}\t{answer}", unmistakable(at)))
}
