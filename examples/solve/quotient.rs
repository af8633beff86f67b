//! Misère quotients: their elements, and the element of each heap.

use crate::{common::unmistakable, patient::Patient};
use nim_core::{Period, Position};
use std::{error::Error, io::Write};

/// The elements of no more heaps than this are listed.
const MOST_HEAPS_LISTED: u64 = 100_000;

/// Prints the quotient of the heaps up to `up_to`, which is `u64::MAX` for all heaps.
pub fn print(
    up_to: u64,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let quotient = patient
        .ask_about_rules(|solver| solver.misere_quotient(up_to))
        .map_err(|error| format!("{error}; a bound such as `--quotient 20` limits the heaps"))?;
    let (order, bad) = (quotient.order(), Vec::from_iter(quotient.bad_elements()));
    let heaps =
        if up_to == u64::MAX { "all heaps".into() } else { format!("the heaps up to {up_to}") };
    writeln!(
        out,
        "The misère quotient of {heaps} has order {order}. Bad elements: {}.",
        bad.len()
    )?;

    writeln!(out, "\nelement  verdict  example")?;
    for (element, example) in (0..).map_while(|element| quotient.example(element)).enumerate() {
        let verdict = if bad.binary_search(&element).is_ok() { "bad" } else { "won" };
        writeln!(out, "{element:>7}  {verdict:7}  {}", unmistakable(&example))?;
    }

    // After one whole period, further heaps would say nothing new.
    let last = quotient.period().map_or(up_to, |period| period.start + period.length - 1);
    writeln!(out, "\n   heap  element")?;
    for heap in 0..=last.min(MOST_HEAPS_LISTED) {
        let element = quotient.element(&Position::single(heap)).ok_or("a heap is not covered")?;
        writeln!(out, "{heap:>7}  {element}")?;
    }
    if last > MOST_HEAPS_LISTED {
        writeln!(out, "The heaps up to {last} are left out.")?;
    }
    if let Some(Period { start, length, .. }) = quotient.period() {
        writeln!(out, "\nThe elements of the heaps have period {length} from heap {start}.")?;
    }
    Ok(())
}
