//! A position on one line, as it is typed or as a spreadsheet saves it.
//!
//! The library reads the heaps. It knows nothing of cells, so this refuses the rows whose cells it
//! would miscount: a move names its heap by number, and would then name the wrong one.

use crate::common::{COMMAS, doubt_about_thousands};
use nim_core::Position;

/// Of those in a row, the first one here parts its cells.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

pub struct Row {
    pub at: Position,
    pub commas: Commas,
}

/// What the commas of a row do.
#[derive(PartialEq)]
pub enum Commas {
    Absent,
    /// They stand between heaps, as in `3,5`.
    Separate,
    /// They may also group thousands, as in `1,500`. This is the question to ask then.
    Doubtful(String),
}

/// `None` if the line is blank or a comment.
pub fn read(line: &str) -> Result<Option<Row>, String> {
    let line = without_comment(line)?;
    // A spreadsheet may quote its cells, and fill short rows up with empty ones.
    let unquoted = line.replace('"', " ");
    let row =
        unquoted.trim_end_matches(|last: char| last.is_whitespace() || SEPARATORS.contains(&last));
    if row.is_empty() {
        return Ok(None);
    }
    if let Some(cell) = empty_cell(row) {
        return Err(format!("cell {cell} is empty; write 0 for an empty heap, or remove the cell"));
    }
    let at = row.parse().map_err(|error| {
        let has_words = row.trim_start().starts_with(char::is_alphabetic);
        format!(
            "{error}{}",
            if has_words { "; if this is a heading, start it with `# `" } else { "" }
        )
    })?;
    if let Some(cell) = crowded_cell(line) {
        return Err(format!("is `{cell}` one number or two? Write one in each cell, as 1000"));
    }
    let commas = match doubt_about_thousands(&unquoted) {
        Some(question) => Commas::Doubtful(question),
        None if line.contains(COMMAS) => Commas::Separate,
        None => Commas::Absent,
    };
    Ok(Some(Row { at, commas }))
}

/// A comment needs its blank, as a spreadsheet puts such as `#N/A` or `###` in place of a number.
fn without_comment(line: &str) -> Result<&str, String> {
    let Some((row, rest)) = line.split_once('#') else { return Ok(line) };
    if rest.chars().next().is_none_or(char::is_whitespace) {
        return Ok(row.trim_end());
    }
    let word = rest.split([' ', '"']).next().unwrap_or(rest);
    Err(format!(
        "`#{}` is neither a number nor a comment; mend the cell, or start a comment with `# `",
        word.split(SEPARATORS).next().unwrap_or(word)
    ))
}

/// The number of the first empty cell, counted from 1.
fn empty_cell(row: &str) -> Option<usize> {
    let is_empty = |cell: &str| cell.trim().is_empty();
    SEPARATORS.into_iter().find_map(|separator| Some(row.split(separator).position(is_empty)? + 1))
}

/// A cell such as `13,0` or `1 500`, which the library would read as several heaps.
///
/// A cell that is the whole row is a position. But beside empty cells it comes from a table, and is
/// doubted if it could be one number.
fn crowded_cell(line: &str) -> Option<&str> {
    fn number_part(text: &str) -> &str {
        text.trim_matches(|typed: char| !typed.is_numeric())
    }
    let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator));
    let quoted = line.split('"').skip(1).step_by(2);
    let cells = line.split(|typed| Some(typed) == separator).chain(quoted).map(number_part);
    let is_filled_up = line.trim_end_matches([' ', '"']).ends_with(SEPARATORS);
    let is_one_number = |cell: &str| doubt_about_thousands(&cell.replace(' ', ",")).is_some();
    cells
        .filter(|cell| cell.parse().is_ok_and(|at: Position| at.heaps().len() > 1))
        .find(|&cell| cell != number_part(line) || is_filled_up && is_one_number(cell))
}
