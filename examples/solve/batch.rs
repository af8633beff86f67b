//! Solving a file of positions, one on each line.

use crate::{
    common::{exit::complain, lines::Lines, unmistakable},
    note,
    patient::Patient,
    row,
};
use encoding_rs_io::DecodeReaderBytes;
use std::{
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
    let mut lines = Lines::new(BufReader::new(DecodeReaderBytes::new(input)), LONGEST_LINE);
    let (mut has_answers, mut has_errors) = (false, false);
    for number in 1_u64.. {
        let Some(line) = lines.read().map_err(unreadable)? else { break };
        match line.map_err(Into::into).and_then(|line| answer(&line, patient)) {
            Ok(Some(answer)) => {
                writeln!(out, "{answer}")?;
                has_answers = true;
            }
            Ok(None) => {}
            Err(error) => {
                // The complaint must come after the answers to the lines before it.
                out.flush()?;
                complain(format!("line {number}: {error}"));
                has_errors = true;
            }
        }
    }
    out.flush()?;
    if !has_answers && !has_errors {
        note("the input holds no position");
    }
    Ok(if has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The line to print, or `None` for a line that holds no position.
fn answer(line: &str, patient: &mut Patient) -> Result<Option<String>, Box<dyn Error>> {
    let Some(at) = row::position(line)? else { return Ok(None) };
    let answer = match patient.ask(|solver| solver.find_good_move(&at))? {
        Some(mv) => format!("win\t{mv}"),
        None if patient.ask(|solver| solver.is_bad_position(&at))? => "loss\t-".into(),
        None => "win\t-".into(),
    };
    Ok(Some(format!("{}\t{answer}", unmistakable(&at))))
}
