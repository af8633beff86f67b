//! Prints verdicts and good moves, tables of nim-values, periods and misère quotients.

mod batch;
#[path = "../common/mod.rs"]
mod common;
mod patient;
mod plot;

use clap::{ArgGroup, Parser};
use common::unmistakable;
use nim_core::{Convention, Move, Position, Rules, Solver};
use patient::Patient;
use std::{
    error::Error,
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

/// The elements of no more heaps than this are listed.
const MOST_HEAPS_LISTED: u64 = 100_000;

/// Solve a heap game, as in `solve kayles/misere 3 5 7` or `solve 0.137 --period`.
#[derive(Parser)]
#[command(group = ArgGroup::new("task").required(true).multiple(true))]
struct Flags {
    /// The rules, such as nim, take:1,3,4, kayles/misere, 0.137 or grundy
    rules: Rules,
    /// The heaps of a position to solve, such as 3 5 7 or 1e18
    #[arg(group = "task")]
    heaps: Vec<String>,
    /// Say why the position is won or lost
    #[arg(long, requires = "heaps")]
    explain: bool,
    /// Solve the position on each line of a file, or of standard input for -
    #[arg(long, group = "task", value_name = "FILE")]
    #[arg(conflicts_with_all = ["heaps", "table", "period", "quotient"])]
    batch: Option<PathBuf>,
    /// Print the nim-values of the heaps from 0 to this one
    #[arg(long, group = "task", value_name = "LAST_HEAP", value_parser = number)]
    table: Option<u64>,
    /// Print the table as CSV
    #[arg(long, requires = "table", conflicts_with_all = ["heaps", "period", "quotient", "batch"])]
    csv: bool,
    /// Plot the table as SVG, and mark its period if one is soon proven
    #[arg(long, requires = "table")]
    #[arg(conflicts_with_all = ["heaps", "period", "quotient", "batch", "csv"])]
    svg: bool,
    /// Print the misère quotient of the heaps up to this one, or else of all heaps
    #[arg(long, group = "task", value_name = "UP_TO", value_parser = number)]
    quotient: Option<Option<u64>>,
    /// Print the proven period of the nim-values
    #[arg(long, group = "task")]
    period: bool,
    /// List at most so many good moves
    #[arg(long, default_value = "50")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    max_moves: u32,
    /// Give up on a question after about so many steps; 1e8 take a few seconds
    #[arg(long, default_value = "1e8", value_parser = number)]
    steps: u64,
    /// Give up past so many MiB of memory
    #[arg(long, default_value_t = 1_024, value_name = "MIB")]
    memory: usize,
}

/// One number in the library's notation, which knows `1e18` and `1_000`.
fn number(text: &str) -> Result<u64, Box<dyn Error + Send + Sync>> {
    match *text.parse::<Position>()?.heaps() {
        [number] => Ok(number),
        _ => Err("give one number, such as 1000, 1_000 or 1e3".into()),
    }
}

fn print_position(
    flags: &Flags,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let heaps = flags.heaps.join(" ");
    let at: Position = heaps.parse().map_err(|error| format!("in the heaps `{heaps}`: {error}"))?;
    let most = flags.max_moves as usize;
    let is_bad = patient.ask(|solver| solver.is_bad_position(&at))?;
    let verdict = if is_bad { "a loss" } else { "a win" };
    writeln!(out, "{} at {}: {verdict} for the player to move", flags.rules, unmistakable(&at))?;
    if flags.explain {
        writeln!(out, "\n{}\n", patient.ask(|solver| solver.explain(&at))?)?;
    }
    out.flush()?;
    let moves: Vec<Move> =
        patient.ask(|solver| Ok(solver.good_moves(&at)?.take(most + 1).collect()))?;
    match moves.len() {
        0 if is_bad => writeln!(out, "There is no good move.")?,
        0 => writeln!(out, "The game is over.")?,
        _ => writeln!(
            out,
            "Good moves, as heap:take or heap:take/split, with heaps counted from 0:"
        )?,
    }
    for mv in moves.iter().take(most) {
        writeln!(out, "  {mv}")?;
    }
    if moves.len() > most {
        writeln!(out, "  and more; raise --max-moves to see them")?;
    }
    Ok(())
}

fn print_table(
    last: u64,
    csv: bool,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    patient.ask(|solver| solver.nim_value(last))?;
    let (width, gap) = if csv { (0, ",") } else { (last.to_string().len().max(4), "  ") };
    writeln!(out, "{:>width$}{gap}nim_value", "heap")?;
    for heap in 0..=last {
        writeln!(out, "{heap:>width$}{gap}{}", patient.solver.nim_value(heap)?)?;
    }
    Ok(())
}

fn print_period(
    rules: &Rules,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    match patient.ask(Solver::period)? {
        Some(period) => writeln!(
            out,
            "The nim-values have period {} from heap {}.",
            period.length, period.start
        )?,
        None => writeln!(out, "The nim-values have no period.")?,
    }
    if rules.convention() == Convention::Misere {
        writeln!(
            out,
            "Nim-values and their period are those of normal play. For misère play, see --quotient."
        )?;
    }
    Ok(())
}

fn print_quotient(
    up_to: u64,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let quotient = patient.ask(|solver| solver.misere_quotient(up_to));
    let quotient = quotient
        .map_err(|error| format!("{error}; a bound such as `--quotient 20` limits the heaps"))?;
    let bad: Vec<usize> = quotient.bad_elements().collect();
    let heaps =
        if up_to == u64::MAX { "all heaps".into() } else { format!("the heaps up to {up_to}") };
    writeln!(
        out,
        "The misère quotient of {heaps} has order {}. Bad elements: {}.",
        quotient.order(),
        bad.len()
    )?;
    writeln!(out, "\nelement  verdict  example")?;
    for (element, example) in (0..).map_while(|element| Some((element, quotient.example(element)?)))
    {
        let verdict = if bad.binary_search(&element).is_ok() { "bad" } else { "won" };
        writeln!(out, "{element:>7}  {verdict:7}  {}", unmistakable(&example))?;
    }
    let last = quotient.period().map_or(up_to, |period| period.start + period.length - 1);
    writeln!(out, "\n   heap  element")?;
    for heap in 0..=last.min(MOST_HEAPS_LISTED) {
        writeln!(
            out,
            "{heap:>7}  {}",
            quotient.element(&Position::single(heap)).ok_or("a heap is not covered")?
        )?;
    }
    if last > MOST_HEAPS_LISTED {
        writeln!(out, "The heaps up to {last} are left out.")?;
    }
    if let Some(period) = quotient.period() {
        writeln!(
            out,
            "\nThe elements of the heaps have period {} from heap {}.",
            period.length, period.start
        )?;
    }
    Ok(())
}

fn run(flags: &Flags) -> Result<ExitCode, Box<dyn Error>> {
    let mut patient =
        Patient::new(flags.rules.clone(), flags.steps, flags.memory.saturating_mul(1 << 20));
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(path) = &flags.batch {
        return batch::solve_all(path, &mut patient, &mut out);
    }
    if !flags.heaps.is_empty() {
        print_position(flags, &mut patient, &mut out)?;
        out.flush()?;
    }
    match flags.table {
        Some(last) if flags.svg => {
            out.write_all(plot::svg(&flags.rules, last, &mut patient)?.as_bytes())?
        }
        Some(last) => print_table(last, flags.csv, &mut patient, &mut out)?,
        None => {}
    }
    out.flush()?;
    if flags.period {
        print_period(&flags.rules, &mut patient, &mut out)?;
    }
    if let Some(up_to) = flags.quotient {
        print_quotient(up_to.unwrap_or(u64::MAX), &mut patient, &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    common::exit_status(run(&Flags::parse()))
}
