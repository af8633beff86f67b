//! The textbook game on standard input: 13 coins, take 1 to 3, and the last coin loses.

use nim_core::{GameState, Move, Player, find_good_move};
use std::io::{self, BufRead, Write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut game, mut out) = (GameState::default(), io::stdout());
    let mut lines = io::stdin().lock().split(b'\n');
    writeln!(out, "Take 1 to 3 coins. Whoever takes the last one loses.")?;
    while !game.is_over() {
        writeln!(out, "Coins left: {}. How many do you take?", game.position())?;
        let Some(line) = lines.next() else { return Ok(()) };
        let Ok(take) = String::from_utf8_lossy(&line?).trim().parse() else {
            writeln!(out, "Type 1, 2 or 3.")?;
            continue;
        };
        if let Err(refusal) = game.play(Move::new(0, take)) {
            writeln!(out, "Not allowed: {refusal}.")?;
            continue;
        }
        let good_move = find_good_move(game.rules(), game.position())?;
        if let Some(reply) = good_move.or_else(|| game.legal_moves().next()) {
            writeln!(out, "The computer takes {}.", reply.take())?;
            game.play(reply)?;
        }
    }
    let result = if game.winner() == Some(Player::First) { "You win." } else { "You lose." };
    Ok(writeln!(out, "{result}")?)
}
