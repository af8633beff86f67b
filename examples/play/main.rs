//! A game on standard input, against the computer or another human.
//!
//! The library does all the refereeing; this program only talks.

#[path = "../common/mod.rs"]
mod common;
mod input;
mod moves;
mod sticks;
mod table;
mod words;

use clap::{
    CommandFactory, Parser, ValueEnum,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    error::ErrorKind,
};
use nim_core::{Convention, GameState, Level, Opponent, Player, Position, Rules, Solver};
use std::{io, process::ExitCode};
use table::{Computer, Table};

/// Play a heap game. With no flags: 13 coins, take 1 to 3, and the last coin loses.
#[derive(Parser)]
#[command(name = "play")]
struct Flags {
    /// The heaps, such as 21 or 3,5,7
    #[arg(long, default_value = "13", num_args = 1..)]
    heaps: Vec<String>,
    /// The largest take
    #[arg(long, default_value_t = 3, conflicts_with = "rules")]
    max_take: u64,
    /// Any rules, such as nim, take:1,3,4, kayles/misere, 0.137 or grundy
    #[arg(long, value_parser = common::rules)]
    rules: Option<Rules>,
    /// The last move wins (the default with --rules)
    #[arg(long, conflicts_with = "misere")]
    normal: bool,
    /// The last move loses (the default without --rules)
    #[arg(long)]
    misere: bool,
    /// Who starts
    #[arg(long, value_enum, default_value_t = Starter::Human, conflicts_with = "two_humans")]
    first: Starter,
    /// How well the computer plays
    #[arg(long, value_parser = level(), default_value = "perfect", conflicts_with = "two_humans")]
    level: Level,
    /// With the same seed, the computer plays in the same way
    #[arg(long, conflicts_with = "two_humans")]
    seed: Option<u64>,
    /// Two humans play each other
    #[arg(long)]
    two_humans: bool,
    /// Words that follow no flag. They are read only to say which flag they need.
    #[arg(hide = true)]
    strays: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Starter {
    Human,
    Computer,
}

const LEVELS: [(&str, &str, Level); 4] = [
    ("easy", "One move in two is random", Level::Easy),
    ("medium", "One move in four is random, but no blunder", Level::Medium),
    ("hard", "One move in ten is random, but no blunder", Level::Hard),
    ("perfect", "It never errs", Level::Perfect),
];

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(LEVELS.map(|(name, help, _)| PossibleValue::new(name).help(help)))
        .map(|typed| LEVELS.iter().find(|level| level.0 == typed).expect("a possible value").2)
}

impl Flags {
    fn game(&self) -> Result<GameState, String> {
        if !self.strays.is_empty() {
            return Err(missing_flag(&self.strays.join(" ")));
        }
        let position = common::heaps(&self.heaps)?;
        let (rules, is_misere) = match &self.rules {
            Some(rules) if self.normal && rules.convention() == Convention::Misere => {
                return Err(format!("--normal contradicts the rules {rules}; leave one out"));
            }
            Some(rules) => (rules.clone(), self.misere),
            None => {
                let rules = Rules::take_up_to(self.max_take);
                (rules.map_err(|error| format!("--max-take: {error}"))?, !self.normal)
            }
        };
        Ok(GameState::new(if is_misere { rules.misere() } else { rules }, position))
    }

    fn computer(&self) -> Option<Computer> {
        let player = match self.first {
            Starter::Human => Player::Second,
            Starter::Computer => Player::First,
        };
        (!self.two_humans).then_some(Computer { player, level: self.level })
    }

    fn opponent(&self, rules: &Rules) -> Opponent<Solver> {
        let opponent = Opponent::new(Solver::new(rules.clone())).with_level(self.level);
        match self.seed {
            Some(seed) => opponent.with_seed(seed),
            None => opponent,
        }
    }
}

fn missing_flag(words: &str) -> String {
    let advice = if words.parse::<Position>().is_ok() {
        format!("write `--heaps {words}`")
    } else {
        "put rules after --rules and heaps after --heaps, as in `--rules nim --heaps 3,5,7`".into()
    };
    format!("`{words}` needs a flag; {advice}")
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let refuse = |message| Flags::command().error(ErrorKind::ValueValidation, message).exit();
    let game = flags.game().unwrap_or_else(refuse);
    let opponent = flags.opponent(game.rules());
    let mut table = Table::new(game, flags.computer(), opponent, io::stdout().lock());
    common::exit::status(table.run(io::stdin().lock()).map_err(Into::into))
}
