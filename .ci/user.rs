//! A user's game loop: the solver plays a careless opponent, and saves the game after each move.

use nim_core::{GameState, Player, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = GameState::new("kayles/misere".parse()?, "3, 5, 7".parse()?);
    let mut solver = Solver::new(game.rules().clone());
    while let Some(best) = solver.choose_move(game.position())? {
        let mv = match game.turn() {
            Player::First => best,
            Player::Second => game.legal_moves().last().unwrap_or(best),
        };
        game.play(mv)?;
        println!("{mv:<6} leaves {}", game.position());
        game = serde_json::from_str(&serde_json::to_string(&game)?)?;
    }
    assert_eq!(game.winner(), Some(Player::First));
    Ok(())
}
