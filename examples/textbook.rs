//! The textbook game on standard input: 13 coins, take 1 to 3, and the last coin loses.

use nim_core::{GameState, Move, Player, find_good_move};
use std::io::{self, BufRead, Error, ErrorKind, Write};
use std::{env, process};

fn play(mut game: GameState, mut out: impl Write) -> io::Result<()> {
    let mut lines = io::stdin().lock().split(b'\n');
    writeln!(out, "Take 1 to 3 coins. Whoever takes the last one loses.")?;
    while !game.is_over() {
        if game.turn() == Player::Second {
            let good_move = find_good_move(game.rules(), game.position()).map_err(Error::other)?;
            let reply = good_move.unwrap_or(Move::new(0, 1));
            writeln!(out, "The computer takes {}.", reply.take())?;
            game.play(reply).map_err(Error::other)?;
            continue;
        }
        writeln!(out, "Coins left: {}. How many do you take?", game.position())?;
        let Some(line) = lines.next() else { return Ok(()) };
        let typed = String::from_utf8_lossy(&line?).trim().to_lowercase();
        match typed.trim_start_matches("take ").parse().map(|take| game.play(Move::new(0, take))) {
            Ok(Ok(())) => {}
            Ok(Err(refusal)) => writeln!(out, "Not allowed: {refusal}.")?,
            Err(_) if ["q", "quit", "exit"].contains(&&*typed) => return Ok(()),
            Err(_) => writeln!(out, "Type 1, 2 or 3, or q to quit.")?,
        }
    }
    writeln!(out, "You {}.", if game.winner() == Some(Player::First) { "win" } else { "lose" })
}

fn main() -> io::Result<()> {
    if env::args_os().len() > 1 {
        let advice = "for other heaps, run `cargo run --example play -- --heaps 21`";
        writeln!(io::stderr(), "error: this game has 13 coins and takes no arguments; {advice}")?;
        process::exit(2);
    }
    let result = play(GameState::default(), io::stdout());
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
