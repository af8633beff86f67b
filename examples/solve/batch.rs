//! Solving a file of positions, one on each line.

use crate::{
    common::{complain, lines::Lines, unmistakable},
    patient::Patient,
};
use nim_core::Position;
use std::{
    error::Error,
    fs::File,
    io::{self, BufReader, Read, Write},
    path::Path,
    process::ExitCode,
};

const LONGEST_LINE: usize = 1 << 26;
/// What a spreadsheet puts in place of a number. These are not comments.
const CELL_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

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
    let (mut lines, mut status) =
        (Lines::new(BufReader::new(input), LONGEST_LINE, true), ExitCode::SUCCESS);
    for number in 1_u64.. {
        let Some(line) = lines.read().map_err(unreadable)? else { break };
        match line.map_err(|_| "it is too long".into()).and_then(|line| solve_line(&line, patient))
        {
            Ok(answer) => out.write_all(answer.as_bytes())?,
            Err(error) => {
                // So that the complaint comes after the answers to the lines before it.
                out.flush()?;
                complain(format!("line {number}: {error}"));
                status = ExitCode::FAILURE;
            }
        }
    }
    out.flush()?;
    Ok(status)
}

/// The line to print, which is empty for a line that holds no position.
fn solve_line(line: &str, patient: &mut Patient) -> Result<String, Box<dyn Error>> {
    let comment = line
        .find('#')
        .filter(|&start| !CELL_ERRORS.iter().any(|error| line[start..].starts_with(error)));
    // A spreadsheet may also quote its cells, and fill short rows up with empty ones.
    let text = line[..comment.unwrap_or(line.len())].replace('"', " ");
    let text = text.trim_end_matches(|typed: char| typed.is_whitespace() || ",;".contains(typed));
    if text.is_empty() {
        return Ok(String::new());
    }
    let at: Position = text.parse()?;
    let answer = match patient.ask(|solver| solver.find_good_move(&at))? {
        Some(mv) => format!("win\t{mv}"),
        None if patient.ask(|solver| solver.is_bad_position(&at))? => "loss\t-".into(),
        None => "win\t-".into(),
    };
    Ok(format!("{}\t{answer}\n", unmistakable(&at)))
}
