//! Solving a file of positions, one on each line.

use crate::{
    common::{exit::complain, lines::Lines, unmistakable},
    patient::Patient,
};
use encoding_rs_io::DecodeReaderBytes;
use nim_core::Position;
use std::{
    error::Error,
    fs::File,
    io::{self, BufReader, Read, Write},
    path::Path,
    process::ExitCode,
};

/// Room for millions of heaps, while a file that has no lines cannot fill the memory.
const LONGEST_LINE: usize = 1 << 26;
/// What a spreadsheet puts in place of a number. These are not comments.
const CELL_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
const SEPARATORS: [char; 3] = ['\t', ';', ','];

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
    let mut status = ExitCode::SUCCESS;
    for number in 1_u64.. {
        let Some(line) = lines.read().map_err(unreadable)? else { break };
        match line.map_err(Into::into).and_then(|line| answer(&line, patient)) {
            Ok(Some(answer)) => writeln!(out, "{answer}")?,
            Ok(None) => {}
            Err(error) => {
                // The complaint must come after the answers to the lines before it.
                out.flush()?;
                complain(format!("line {number}: {error}"));
                status = ExitCode::FAILURE;
            }
        }
    }
    out.flush()?;
    Ok(status)
}

/// The line to print, or `None` for a line that holds no position.
fn answer(line: &str, patient: &mut Patient) -> Result<Option<String>, Box<dyn Error>> {
    let Some(at) = position(line)? else { return Ok(None) };
    let answer = match patient.ask(|solver| solver.find_good_move(&at))? {
        Some(mv) => format!("win\t{mv}"),
        None if patient.ask(|solver| solver.is_bad_position(&at))? => "loss\t-".into(),
        None => "win\t-".into(),
    };
    Ok(Some(format!("{}\t{answer}", unmistakable(&at))))
}

/// Reads a line that was typed, or saved as a row of a spreadsheet.
fn position(line: &str) -> Result<Option<Position>, Box<dyn Error>> {
    // A spreadsheet may quote its cells, and fill short rows up with empty ones.
    let row = without_comment(line).replace('"', " ");
    let row =
        row.trim_end_matches(|typed: char| typed.is_whitespace() || SEPARATORS.contains(&typed));
    if row.is_empty() {
        return Ok(None);
    }
    // Any other empty cell may be a heap or not, and that decides the numbers of the later heaps.
    let empty_cell = |separator| row.split(separator).position(|cell| cell.trim().is_empty());
    if let Some(index) = SEPARATORS.into_iter().find_map(empty_cell) {
        let advice = "write 0 for a heap without coins, or remove the cell";
        return Err(format!("cell {} is empty; {advice}", index + 1).into());
    }
    Ok(Some(row.parse()?))
}

fn without_comment(line: &str) -> &str {
    let is_cell_error = |text: &str| CELL_ERRORS.iter().any(|error| text.starts_with(error));
    match line.find('#') {
        Some(start) if !is_cell_error(&line[start..]) => &line[..start],
        _ => line,
    }
}
