//! Prints the verdict and the good moves of a position, a table of nim-values, or the period.

use clap::{ArgGroup, Parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nim_core::{Limits, Move, Position, Rules, SolveError, Solver};
use std::{
    error::Error,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

/// About a twentieth of a second between two updates of the progress bar.
const STEPS_PER_CALL: u64 = 2_000_000;

/// Solve a heap game, as in `solve kayles/misere 3 5 7` or `solve 0.137 --period`.
#[derive(Parser)]
#[command(group = ArgGroup::new("task").required(true).multiple(true))]
struct Flags {
    /// The rules, such as nim, take:1,3,4, kayles/misere, 0.137 or grundy
    rules: Rules,
    /// The heaps of a position to solve, such as 3 5 7 or 1e18
    #[arg(group = "task")]
    heaps: Vec<String>,
    /// Print the nim-values of the heaps from 0 to this one
    #[arg(long, group = "task", value_name = "LAST_HEAP", value_parser = number)]
    table: Option<u64>,
    /// Print the table as CSV
    #[arg(long, requires = "table", conflicts_with_all = ["heaps", "period"])]
    csv: bool,
    /// Print the proven period of the nim-values
    #[arg(long, group = "task")]
    period: bool,
    /// List at most so many good moves
    #[arg(long, default_value = "50", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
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

/// A solver that works in short calls, and shows its progress between them.
struct Patient {
    solver: Solver,
    calls: u64,
}

impl Patient {
    fn new(flags: &Flags) -> Self {
        let calls = flags.steps.div_ceil(STEPS_PER_CALL).max(1);
        let limits = Limits::default().with_steps(flags.steps / calls);
        let limits = limits.with_memory(flags.memory.saturating_mul(1 << 20));
        Self { solver: Solver::new(flags.rules.clone()).with_limits(limits), calls }
    }

    fn ask<T>(
        &mut self,
        question: impl Fn(&mut Solver) -> Result<T, SolveError>,
    ) -> Result<T, Box<dyn Error>> {
        // indicatif draws on standard error, and only if that is a terminal.
        let style = ProgressStyle::with_template("{wide_bar} {percent}% of --steps, {msg}")?;
        let bar =
            ProgressBar::new(self.calls).with_style(style).with_finish(ProgressFinish::AndClear);
        for _ in 0..self.calls {
            match question(&mut self.solver) {
                Err(SolveError::OutOfSteps { .. }) => {
                    bar.set_message(format!("{} heaps solved", self.solver.heaps_solved()));
                    bar.inc(1);
                }
                Err(SolveError::OutOfMemory { .. }) => {
                    return Err(
                        "no answer can be proven within --memory; raise it, or try smaller heaps"
                            .into(),
                    );
                }
                result => return Ok(result?),
            }
        }
        let heaps = self.solver.heaps_solved();
        Err(format!("no answer was proven within --steps ({heaps} heaps solved); raise it, or try smaller heaps").into())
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
    writeln!(out, "{} at {at}: {verdict} for the player to move", flags.rules)?;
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

fn run(flags: &Flags) -> Result<(), Box<dyn Error>> {
    let (mut patient, mut out) = (Patient::new(flags), BufWriter::new(io::stdout().lock()));
    if !flags.heaps.is_empty() {
        print_position(flags, &mut patient, &mut out)?;
        out.flush()?;
    }
    if let Some(last) = flags.table {
        print_table(last, flags.csv, &mut patient, &mut out)?;
        out.flush()?;
    }
    if flags.period {
        match patient.ask(Solver::period)? {
            Some(period) => writeln!(
                out,
                "The nim-values have period {} from heap {}.",
                period.length, period.start
            )?,
            None => writeln!(out, "The nim-values have no period.")?,
        }
    }
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    let Err(error) = run(&Flags::parse()) else { return ExitCode::SUCCESS };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
