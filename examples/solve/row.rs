//! A position on one line, as it is typed or as a spreadsheet saves it.
//!
//! The library reads the heaps. It knows nothing of cells, so this refuses the rows whose cells it
//! would miscount: a move names its heap by number, and would then name the wrong one.

use nim_core::Position;

const SEPARATORS: [char; 3] = ['\t', ';', ','];
/// What a spreadsheet puts in place of a number. These are not comments.
const CELL_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// `None` if the line is blank or a comment.
pub fn position(line: &str) -> Result<Option<Position>, String> {
    let line = without_comment(line);
    // A spreadsheet may quote its cells, and fill short rows up with empty ones.
    let row = line.replace('"', " ");
    let row = row.trim_end_matches(|last: char| last.is_whitespace() || SEPARATORS.contains(&last));
    if row.is_empty() {
        return Ok(None);
    }
    if let Some(cell) = empty_cell(row) {
        return Err(format!("cell {cell} is empty; write 0 for an empty heap, or remove the cell"));
    }
    let at = row.parse().map_err(|error| {
        let has_words = row.trim_start().starts_with(char::is_alphabetic);
        format!("{error}{}", if has_words { "; if this is a heading, start it with #" } else { "" })
    })?;
    match cell_with_a_comma(line) {
        Some(cell) => {
            Err(format!("is `{cell}` one number or two? Write one in each cell, as 1000"))
        }
        None => Ok(Some(at)),
    }
}

fn without_comment(line: &str) -> &str {
    let is_cell_error = |text: &str| CELL_ERRORS.iter().any(|error| text.starts_with(error));
    match line.find('#') {
        Some(start) if !is_cell_error(&line[start..]) => &line[..start],
        _ => line,
    }
}

/// The number of the first empty cell, counted from 1.
fn empty_cell(row: &str) -> Option<usize> {
    let is_empty = |cell: &str| cell.trim().is_empty();
    SEPARATORS.into_iter().find_map(|separator| Some(row.split(separator).position(is_empty)? + 1))
}

/// A cell such as `13,0` between tabs or quotes. As one of several, it may have a decimal comma. A
/// cell that is the whole row is a position.
fn cell_with_a_comma(line: &str) -> Option<&str> {
    fn number_part(text: &str) -> &str {
        text.trim_matches(|typed: char| !typed.is_numeric())
    }
    let quoted = line.split('"').skip(1).step_by(2);
    let mut cells = line.split('\t').chain(quoted).map(number_part);
    cells.find(|&cell| cell.contains(',') && cell != number_part(line))
}
