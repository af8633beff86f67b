//! The course of one game.

use crate::{
    input::{self, Request},
    words::{self, Moves},
};
use nim_core::{Convention, GameState, Move, Player, Solver};
use std::io::{self, BufRead, Write};

pub struct Table<W> {
    game: GameState,
    /// The game before each move of a human.
    history: Vec<GameState>,
    moves: Moves,
    solver: Solver,
    computer: Option<Player>,
    out: W,
}

impl<W: Write> Table<W> {
    pub fn new(game: GameState, computer: Option<Player>, out: W) -> Self {
        let (moves, solver) = (Moves::of(game.rules()), Solver::new(game.rules().clone()));
        Self { game, history: Vec::new(), moves, solver, computer, out }
    }

    pub fn run(&mut self, mut input: impl BufRead) -> io::Result<()> {
        self.help()?;
        loop {
            writeln!(self.out, "\n{}", words::draw(self.game.position()))?;
            if let Some(ending) = self.ending() {
                return writeln!(self.out, "{ending}");
            }
            if self.computer == Some(self.game.turn()) {
                self.computer_turn()?;
            } else if let Some(farewell) = self.human_turn(&mut input)? {
                return writeln!(self.out, "{farewell}");
            }
        }
    }

    fn help(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", self.moves.explain(self.game.rules().convention()))?;
        writeln!(self.out, "{} Or type hint, undo, help or quit.", self.how_to_move())
    }

    fn has_one_heap_for_good(&self) -> bool {
        self.game.position().heaps().len() == 1 && !self.moves.can_split()
    }

    fn how_to_move(&self) -> &'static str {
        if self.has_one_heap_for_good() {
            "Type how many coins to take."
        } else if self.moves.can_split() {
            "Type the heap and the take, and to split, the size of the new heap: `1 2` or `1 2 4`."
        } else {
            "Type the heap and the take: `1 2` takes 2 from heap 1."
        }
    }

    fn name(&self, player: Player) -> &'static str {
        match (self.computer, player) {
            (Some(computer), _) if computer == player => "the computer",
            (Some(_), _) => "you",
            (None, Player::First) => "player 1",
            (None, Player::Second) => "player 2",
        }
    }

    /// The result and its reason, once there is nothing left to choose.
    fn ending(&self) -> Option<String> {
        let (game, to_move) = (&self.game, self.name(self.game.turn()));
        let is_misere = game.rules().convention() == Convention::Misere;
        let is_one_coin = game.position().heaps().iter().filter(|&&size| size > 0).eq([&1]);
        let (winner, reason) = match game.winner() {
            Some(winner) => {
                let fate = if is_misere { "loses" } else { "wins" };
                (winner, format!("no move is left for {to_move}, and the last move {fate}"))
            }
            None if is_misere && is_one_coin => {
                (game.turn().opponent(), format!("{to_move} must take the last coin"))
            }
            None => return None,
        };
        Some(match self.computer {
            Some(computer) if computer == winner => format!("You lose: {reason}."),
            Some(_) => format!("You win: {reason}."),
            None => format!("The winner is {}: {reason}.", self.name(winner)),
        })
    }

    fn computer_turn(&mut self) -> io::Result<()> {
        let chosen = self.solver.choose_move(self.game.position());
        if chosen.is_err() {
            writeln!(
                self.out,
                "This is too large to solve, so the computer plays its first legal move."
            )?;
        }
        let mv = chosen.unwrap_or_else(|_| self.game.legal_moves().next());
        let mv = mv.expect("a game that is not over has a move");
        writeln!(
            self.out,
            "The computer takes {}.",
            words::describe(mv, self.game.position(), "splits")
        )?;
        self.game.play(mv).map_err(io::Error::other)
    }

    /// Asks until the heaps change. Returns a farewell if the human leaves instead.
    fn human_turn(&mut self, input: &mut impl BufRead) -> io::Result<Option<&'static str>> {
        let takes = self.moves.takes_in(self.game.position());
        let advice = format!("{} You may take {takes}.", self.how_to_move());
        loop {
            match self.computer {
                Some(_) => write!(self.out, "Your move: ")?,
                None => write!(self.out, "Your move, {}: ", self.name(self.game.turn()))?,
            }
            self.out.flush()?;
            let reply = match input::read(input)? {
                None => return Ok(Some("\nThe input has ended, so the game stops here.")),
                Some(Request::Quit) => return Ok(Some("Goodbye.")),
                Some(Request::Help) => {
                    self.help()?;
                    continue;
                }
                Some(Request::Hint) => self.hint(),
                Some(Request::Undo) => match self.history.pop() {
                    Some(earlier) => {
                        self.game = earlier;
                        return Ok(None);
                    }
                    None => "There is no move to undo.".into(),
                },
                Some(Request::Unreadable(why)) => format!("{why} {advice}"),
                Some(Request::Numbers(numbers)) => match self.try_move(&numbers) {
                    Ok(()) => return Ok(None),
                    Err(why) => format!("{why} {advice}"),
                },
            };
            writeln!(self.out, "{reply}")?;
        }
    }

    fn try_move(&mut self, numbers: &[u64]) -> Result<(), String> {
        // Heap 0 becomes an index that the referee refuses.
        let index =
            |heap: u64| usize::try_from(heap).map_or(usize::MAX, |heap| heap.wrapping_sub(1));
        let mv = match *numbers {
            [take] if self.game.position().heaps().len() == 1 => Move::new(0, take),
            [heap, take] if !self.has_one_heap_for_good() => Move::new(index(heap), take),
            [heap, take, part] if self.moves.can_split() => {
                Move::new(index(heap), take).with_split(part)
            }
            _ => return Err("That is not a move.".into()),
        };
        let before = self.game.clone();
        self.game.play(mv).map_err(|error| words::refusal(&error))?;
        self.history.push(before);
        Ok(())
    }

    fn hint(&mut self) -> String {
        let position = self.game.position();
        match self.solver.find_good_move(position) {
            Ok(Some(mv)) => format!("Hint: take {}.", words::describe(mv, position, "split")),
            Ok(None) => {
                "Hint: there is no good move here. Take little, and wait for a slip.".into()
            }
            Err(_) => "There is no hint, as this is too large to solve.".into(),
        }
    }
}
