//! Prints verdicts and good moves, tables of nim-values, periods and misère quotients.

mod batch;
#[path = "../common/mod.rs"]
mod common;
mod patient;
mod plot;
mod quotient;
mod row;
mod table;

use clap::{ArgGroup, Parser};
use common::{exit, unmistakable};
use nim_core::{ArithmeticPeriod, Convention, Move, Period, Position, Rules, Solver};
use patient::Patient;
use std::{
    error::Error,
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

/// clap would name the required heaps or flags before the rules, which is not the order to type.
const USAGE: &str = "solve <RULES> <HEAPS>... [OPTIONS]
       solve <RULES> <--batch <FILE>|--table <LAST_HEAP>|--period|--quotient [UP_TO]> [OPTIONS]";

/// Solve a heap game, as in `solve kayles/misere 3 5 7` or `solve 0.137 --period`.
#[derive(Parser)]
#[command(name = "solve", override_usage = USAGE)]
#[command(group = ArgGroup::new("task").required(true).multiple(true))]
struct Flags {
    /// The rules, such as nim, take:1,3,4, kayles/misere, 0.137 or grundy
    #[arg(value_parser = rules)]
    rules: Rules,
    /// The heaps of a position to solve, such as 3 5 7 or 1e18
    #[arg(group = "task")]
    heaps: Vec<String>,
    /// The last move loses, as with /misere after the rules
    #[arg(long)]
    misere: bool,
    /// Say why the position is won or lost
    #[arg(long, requires = "heaps")]
    explain: bool,
    /// Solve the position on each line of a file, or of standard input for -. `# ` starts a comment
    #[arg(long, group = "task", value_name = "FILE")]
    #[arg(conflicts_with_all = ["heaps", "explain", "table", "period", "quotient"])]
    batch: Option<PathBuf>,
    /// Print the nim-values of the heaps from 0 to this one, and under misère rules who wins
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
    /// Print the proven period of the nim-values, and their saltus if they repeat with a rise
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

/// Whoever types `solve 13` has left the rules out, so a refusal shows a whole command.
fn rules(text: &str) -> Result<Rules, String> {
    let whole_command = "The rules come before the heaps, as in `solve take:1-3/misere 13`.";
    common::rules(text).map_err(|error| format!("{error}\n\n{whole_command}"))
}

/// One number in the library's notation, which knows `1e18` and `1_000`.
fn number(text: &str) -> Result<u64, Box<dyn Error + Send + Sync>> {
    match *text.parse::<Position>()?.heaps() {
        [number] => Ok(number),
        _ => Err("give one number, such as 1000, 1_000 or 1e3".into()),
    }
}

/// Says something that is no error, and that a program reading the output must not see there.
fn note(message: &str) {
    writeln!(io::stderr(), "note: {message}").ok();
}

fn print_position(
    flags: &Flags,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let at = common::heaps(&flags.heaps)?;
    let is_bad = patient.ask(|solver| solver.is_bad_position(&at))?;
    let verdict = if is_bad { "a loss" } else { "a win" };
    // Misère rules say so in their name, but a reader may not know what other rules assume.
    let convention = match flags.rules.convention() {
        Convention::Normal => " in normal play, where the last move wins",
        Convention::Misere => "",
    };
    let (rules, heaps) = (&flags.rules, unmistakable(&at));
    writeln!(out, "{rules} at {heaps}: {verdict} for the player to move{convention}")?;
    if flags.explain {
        writeln!(out, "\n{}\n", patient.ask(|solver| solver.explain(&at))?)?;
    }
    out.flush()?;

    // One move more than is listed shows whether the list is complete.
    let most = flags.max_moves as usize;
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
    let width = moves.iter().take(most).map(|mv| mv.to_string().len()).max().unwrap_or(0);
    for &mv in moves.iter().take(most) {
        writeln!(out, "  {mv:width$}  {}", in_words(mv, &at))?;
    }
    if moves.len() > most {
        writeln!(out, "  and more; raise --max-moves to see them")?;
    }
    Ok(())
}

/// Names the heap by its size, as people count heaps from 0 or from 1.
fn in_words(mv: Move, at: &Position) -> String {
    let (size, take) = (at.heaps()[mv.heap()], mv.take());
    let Some(part) = mv.split_off() else { return format!("take {take} from the heap of {size}") };
    match size - take - part {
        other if take == 0 => format!("split the heap of {size} into {other} and {part}"),
        other => format!("take {take} from the heap of {size}, leaving {other} and {part}"),
    }
}

fn print_period(
    rules: &Rules,
    patient: &mut Patient,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    match patient.ask_about_rules(Solver::period)? {
        Some(Period { start, length, .. }) => {
            writeln!(out, "The nim-values have period {length} from heap {start}.")?;
        }
        None => {
            // That is worth knowing even if the arithmetic period turns out to be too hard.
            writeln!(out, "The nim-values have no period, as they grow for ever.")?;
            out.flush()?;
            let ArithmeticPeriod { start, length, saltus, .. } =
                patient.ask_about_rules(Solver::arithmetic_period)?;
            writeln!(
                out,
                "They have arithmetic period {length} from heap {start}, with saltus {saltus}: \
                 each round is that much higher."
            )?;
        }
    }
    if rules.convention() == Convention::Misere {
        let advice = "For misère play, see --quotient.";
        writeln!(out, "Nim-values and their period are those of normal play. {advice}")?;
    }
    Ok(())
}

fn run(mut flags: Flags) -> Result<ExitCode, Box<dyn Error>> {
    if flags.misere {
        flags.rules = flags.rules.misere();
    }
    let mut patient =
        Patient::new(flags.rules.clone(), flags.steps, flags.memory.saturating_mul(1 << 20));
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(path) = &flags.batch {
        return batch::solve_all(path, &mut patient, &mut out);
    }
    if !flags.heaps.is_empty() {
        print_position(&flags, &mut patient, &mut out)?;
        out.flush()?;
    }
    match flags.table {
        Some(last) if flags.svg => {
            out.write_all(plot::svg(&flags.rules, last, &mut patient)?.as_bytes())?
        }
        Some(last) => table::print(&flags.rules, last, flags.csv, &mut patient, &mut out)?,
        None => {}
    }
    out.flush()?;
    if flags.period {
        print_period(&flags.rules, &mut patient, &mut out)?;
    }
    if let Some(up_to) = flags.quotient {
        quotient::print(up_to.unwrap_or(u64::MAX), &mut patient, &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    exit::status(run(Flags::parse()))
}
