//! A game on standard input, against a perfect opponent or another human.
//!
//! The library does all the refereeing; this program only talks.

#[path = "../common/mod.rs"]
mod common;
mod input;
mod moves;
mod sticks;
mod table;
mod words;

use clap::{CommandFactory, Parser, ValueEnum, error::ErrorKind};
use nim_core::{Convention, GameState, Player, Position, Rules};
use std::{io, process::ExitCode};
use table::Table;

/// Play a heap game. With no flags: 13 coins, take 1 to 3, and the last coin loses.
#[derive(Parser)]
struct Flags {
    /// The heaps, such as 21 or 3,5,7
    #[arg(long, default_value = "13", num_args = 1..)]
    heaps: Vec<String>,
    /// The largest take
    #[arg(long, default_value_t = 3, conflicts_with = "rules")]
    max_take: u64,
    /// Any rules, such as nim, take:1,3,4, kayles/misere, 0.137 or grundy
    #[arg(long)]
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
    /// Two humans play each other
    #[arg(long)]
    two_humans: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Starter {
    Human,
    Computer,
}

impl Flags {
    fn game(&self) -> Result<GameState, String> {
        let heaps = self.heaps.join(" ");
        let position: Position =
            heaps.parse().map_err(|error| format!("--heaps {heaps}: {error}"))?;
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

    fn computer(&self) -> Option<Player> {
        match self.first {
            _ if self.two_humans => None,
            Starter::Human => Some(Player::Second),
            Starter::Computer => Some(Player::First),
        }
    }
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let refuse = |message| Flags::command().error(ErrorKind::ValueValidation, message).exit();
    let game = flags.game().unwrap_or_else(refuse);
    let mut table = Table::new(game, flags.computer(), io::stdout().lock());
    common::exit_status(
        table.run(io::stdin().lock()).map(|()| ExitCode::SUCCESS).map_err(Into::into),
    )
}
