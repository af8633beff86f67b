//! Tables of nim-values.

use crate::{note, patient::Patient};
use nim_core::{Convention, Position, Rules};
use std::{error::Error, io::Write};

/// Prints a row for each heap up to `last`.
///
/// In normal play a heap is lost exactly when its value is 0. That is untrue of misère play, so
/// there a last column says who wins.
pub fn print(
    rules: &Rules,
    last: u64,
    csv: bool,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    patient.ask(|solver| solver.nim_value(last))?;
    let (width, gap) = if csv { (0, ",") } else { (last.to_string().len().max(4), "  ") };
    if rules.convention() == Convention::Normal {
        writeln!(out, "{:>width$}{gap}nim_value", "heap")?;
        for heap in 0..=last {
            writeln!(out, "{heap:>width$}{gap}{}", patient.solver.nim_value(heap)?)?;
        }
        return Ok(());
    }

    // The verdicts get a solver of their own, since one that runs out of memory forgets its table.
    let mut verdicts = Verdicts { patient: patient.clone(), failure: None };
    let (value_width, unknown) = if csv { (0, "") } else { ("nim_value".len(), "?") };
    writeln!(out, "{:>width$}{gap}nim_value{gap}misere", "heap")?;
    for heap in 0..=last {
        let value = patient.solver.nim_value(heap)?;
        let verdict = verdicts.of(heap).unwrap_or(unknown);
        writeln!(out, "{heap:>width$}{gap}{value:<value_width$}{gap}{verdict}")?;
    }
    if !csv {
        writeln!(out, "The nim-values are those of normal play. The last column is misère play.")?;
    }
    out.flush()?;
    if let Some(failure) = verdicts.failure {
        note(&failure);
    }
    Ok(())
}

/// The verdicts of ever larger heaps. They stop at the first heap that is too hard, because each
/// later one could use up all the steps of a question again.
struct Verdicts {
    patient: Patient,
    failure: Option<String>,
}

impl Verdicts {
    fn of(&mut self, heap: u64) -> Option<&'static str> {
        if self.failure.is_some() {
            return None;
        }
        match self.patient.ask(|solver| solver.is_bad_position(&Position::single(heap))) {
            Ok(is_bad) => Some(if is_bad { "loss" } else { "win" }),
            Err(error) => {
                self.failure = Some(format!("the verdicts stop at a heap of {heap}: {error}"));
                None
            }
        }
    }
}
