//! Kalah against the computer, with levels, hints and undo. Whoever ends with more seeds wins.

#[path = "common/exit.rs"]
mod exit;

use nim_core::{Game, GameState, History, Level, Limits, Memo, Opponent, Player};
use std::io::{self, BufRead, Write};
use std::{env, error::Error, mem, process::ExitCode};

const HELP: &str = "Type a house from 1 to 6, or hint, undo, easy, medium, hard, perfect or quit.";
const RULES: &str = "Sow a house's seeds one by one, anticlockwise. If the last falls in your store \
    on the right,\nyou move again. If it falls in an empty house of yours, it captures those across.\n\
    The game ends when a side is empty, and whoever then has more seeds wins.";

#[derive(Clone)]
struct Kalah;

/// The six houses and the store of the player to move, then those of the other, and who is to move.
type Board = ([u8; 14], Player);
const STORE: usize = 6;

/// The seeds on the side of the player to move, less those on the other.
fn lead((pits, _): &Board) -> i32 {
    i32::from(pits[..7].iter().sum::<u8>()) - i32::from(pits[7..].iter().sum::<u8>())
}

fn sow((mut pits, player): Board, mut pit: usize) -> Board {
    for _ in 0..mem::take(&mut pits[pit]) {
        pit = (pit + 1) % 13; // This skips the other store.
        pits[pit] += 1;
    }
    if pit == STORE {
        return (pits, player);
    } else if pit < STORE && pits[pit] == 1 && pits[12 - pit] > 0 {
        pits[STORE] += mem::take(&mut pits[pit]) + mem::take(&mut pits[12 - pit]);
    }
    pits.rotate_left(7);
    (pits, !player)
}

impl Game for Kalah {
    type Position = Board;
    type Move = usize; // a house, from 1 to 6

    fn options(&self, at: Board) -> impl Iterator<Item = (usize, Board)> {
        // The game is over once a side is empty. Moves near the store tend to be best, so they
        // lead.
        let is_legal = move |house: &usize| at.0[house - 1] > 0 && at.0[7..13] != [0; 6];
        (1..=6).rev().filter(is_legal).map(move |house| (house, sow(at, house - 1)))
    }

    fn turn(&self, at: &Board) -> Option<Player> {
        Some(at.1)
    }

    fn is_tie(&self, at: &Board) -> bool {
        lead(at) == 0
    }

    fn is_won(&self, at: &Board) -> bool {
        lead(at) > 0
    }

    fn estimate(&self, (pits, _): &Board) -> Option<i32> {
        Some(i32::from(pits[STORE]) - i32::from(pits[13]))
    }
}

fn picture(&(mut pits, player): &Board) -> String {
    pits.rotate_left(if player == Player::First { 0 } else { 7 });
    let row = |pits: [usize; 6], of: [u8; 14]| pits.map(|pit| format!("{:3}", of[pit])).concat();
    let (theirs, yours) = (row([12, 11, 10, 9, 8, 7], pits), row([0, 1, 2, 3, 4, 5], pits));
    format!(
        "\n     {theirs}\n{:4}{:24}\n     {yours}\nhouse  1  2  3  4  5  6",
        pits[13], pits[STORE]
    )
}

fn play(mut out: impl Write) -> Result<(), Box<dyn Error>> {
    let start = [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0];
    let mut game = History::new(GameState::of(Kalah, (start, Player::First)));
    let memo = Memo::new(Kalah).with_limits(Limits::default().with_steps(100_000));
    let mut computer = Opponent::new(memo).with_level(Level::Medium);
    let mut lines = io::stdin().lock().split(b'\n');
    writeln!(out, "{RULES}\n{HELP}")?;
    while !game.state().is_over() {
        let at = *game.state().position();
        if game.state().turn() == Player::Second {
            let house = computer.choose(&at).ok_or("the game is over")?;
            writeln!(out, "The computer sows its house {house}, above your house {}.", 7 - house)?;
            game.play(house)?;
            continue;
        }
        writeln!(out, "{}\nYour move, against level {:?}?", picture(&at), computer.level())?;
        let Some(line) = lines.next() else { return Ok(()) };
        match String::from_utf8_lossy(&line?).trim().to_lowercase().as_str() {
            "q" | "quit" | "exit" => return Ok(()),
            "easy" => computer.set_level(Level::Easy),
            "medium" => computer.set_level(Level::Medium),
            "hard" => computer.set_level(Level::Hard),
            "perfect" => computer.set_level(Level::Perfect),
            "hint" => {
                writeln!(out, "Try house {}.", computer.hint(&at).ok_or("the game is over")?)?
            }
            "undo" if game.moves().is_empty() => writeln!(out, "There is no move to undo.")?,
            "undo" => while game.undo().is_some() && game.state().turn() == Player::Second {},
            typed => match typed.trim_start_matches("house ").parse() {
                Ok(house) if game.play(house).is_ok() => {}
                Ok(house @ 1..=6) => writeln!(out, "House {house} is empty. Choose another.")?,
                _ => writeln!(out, "That is no move. {HELP}")?,
            },
        }
    }
    let (at, margin) = (game.state().position(), lead(game.state().position()).abs());
    let result = match game.state().winner() {
        Some(Player::First) => format!("You win by {margin}."),
        Some(Player::Second) => format!("You lose by {margin}."),
        None => "It is a tie.".into(),
    };
    Ok(writeln!(
        out,
        "{}\nOne side is empty, so each keeps the seeds on their own. {result}",
        picture(at)
    )?)
}

fn main() -> ExitCode {
    exit::status(match env::args_os().len() {
        1 => play(io::stdout()),
        _ => Err("this game takes no arguments; start it, and type a level such as `easy`".into()),
    })
}
