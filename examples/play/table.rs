//! The course of one game.

use crate::{
    common::{lines::Lines, unmistakable},
    input::{self, Request},
    moves::Moves,
    sticks::Sticks,
    words,
};
use nim_core::{Convention, GameState, Limits, Memo, Move, Player, Rules, Solver};
use std::io::{self, BufRead, Write};

/// No request is this long.
const LONGEST_LINE: usize = 1_024;

pub struct Table<W> {
    game: GameState,
    sticks: Option<Sticks>,
    /// Both of those before each move of a human.
    history: Vec<(GameState, Option<Sticks>)>,
    moves: Moves,
    solver: Solver,
    /// Knows how long a game lasts, where a short search can tell.
    memo: Memo<Rules>,
    computer: Option<Player>,
    out: W,
}

impl<W: Write> Table<W> {
    pub fn new(game: GameState, computer: Option<Player>, out: W) -> Self {
        let (moves, solver) = (Moves::of(game.rules()), Solver::new(game.rules().clone()));
        let sticks = Sticks::new(game.position()).filter(|_| moves.take_from_the_middle());
        let cheap = Limits::default().with_steps(3_000_000).with_memory(64 << 20);
        let memo = Memo::new(game.rules().clone()).with_limits(cheap);
        Self { game, sticks, history: Vec::new(), moves, solver, memo, computer, out }
    }

    pub fn run(&mut self, input: impl BufRead) -> io::Result<()> {
        let (mut lines, start) =
            (Lines::new(input, LONGEST_LINE, false), self.game.position().clone());
        self.help()?;
        if unmistakable(&start) != start.to_string() {
            writeln!(self.out, "The game starts from {}.", unmistakable(&start))?;
        }
        loop {
            let rows = self.sticks.as_ref().map(|sticks| sticks.draw(self.game.position()));
            writeln!(
                self.out,
                "\n{}{}",
                rows.unwrap_or_default(),
                words::draw(self.game.position())
            )?;
            if let Some(ending) = self.ending() {
                return writeln!(self.out, "{ending}");
            }
            if self.computer == Some(self.game.turn()) {
                self.computer_turn()?;
            } else if let Some(farewell) = self.human_turn(&mut lines)? {
                return writeln!(self.out, "{farewell}");
            }
        }
    }

    fn help(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", self.moves.explain(self.game.rules().convention()))?;
        writeln!(self.out, "{} Or type hint, why, undo, help or quit.", self.how_to_move())
    }

    fn has_one_heap_for_good(&self) -> bool {
        self.game.position().heaps().len() == 1 && !self.moves.can_split()
    }

    fn how_to_move(&self) -> &'static str {
        if self.has_one_heap_for_good() {
            "Type how many coins to take."
        } else if self.sticks.is_some() {
            "Type the sticks to cross out: `x 4` or `x 4-5`. Or type the heap and the take, and to \
             split, the size of the new heap: `1 2` or `1 2 4`."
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
        let at = self.game.position();
        let chosen = self.memo.best_move(at).or_else(|_| self.solver.choose_move(at));
        if chosen.is_err() {
            writeln!(
                self.out,
                "This is too large to solve, so the computer plays its first legal move."
            )?;
        }
        let mv = chosen.unwrap_or_else(|_| self.game.legal_moves().next());
        let mv = mv.expect("a game that is not over has a move");
        writeln!(self.out, "The computer takes {}.", self.describe(mv, "splits"))?;
        self.play(mv, false).map_err(io::Error::other)
    }

    fn describe(&self, mv: Move, split: &str) -> String {
        let crossed = self.sticks.as_ref().map(|sticks| sticks.describe(self.game.position(), mv));
        words::describe(mv, self.game.position(), split) + &crossed.unwrap_or_default()
    }

    /// `at_the_left` says at which end of its row a move without a split takes its sticks.
    fn play(&mut self, mv: Move, at_the_left: bool) -> Result<(), String> {
        let before = self.game.position().clone();
        self.game.play(mv).map_err(|error| words::refusal(&error))?;
        self.sticks.iter_mut().for_each(|sticks| sticks.follow(&before, mv, at_the_left));
        Ok(())
    }

    /// Asks until the heaps change. Returns a farewell if the human leaves instead.
    fn human_turn(&mut self, input: &mut Lines<impl BufRead>) -> io::Result<Option<&'static str>> {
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
                Some(Request::Why) => match self.solver.explain(self.game.position()) {
                    Ok(why) => why.to_string(),
                    Err(_) => "There is no explanation, as this is too large to solve.".into(),
                },
                Some(Request::Undo) => match self.history.pop() {
                    Some(earlier) => {
                        (self.game, self.sticks) = earlier;
                        return Ok(None);
                    }
                    None => "There is no move to undo.".into(),
                },
                Some(Request::Unreadable(why)) => format!("{why} {advice}"),
                Some(request) => match self.try_move(&request) {
                    Ok(()) => return Ok(None),
                    Err(why) => format!("{why} {advice}"),
                },
            };
            writeln!(self.out, "{reply}")?;
        }
    }

    fn try_move(&mut self, request: &Request) -> Result<(), String> {
        let (mv, at_the_left) = match (request, &self.sticks) {
            (&Request::Sticks(first, last), Some(sticks)) => {
                sticks.crossing(self.game.position(), first, last)?
            }
            (Request::Numbers(numbers), _) => {
                (self.numbered_move(numbers).ok_or("That is not a move.")?, false)
            }
            _ => return Err("This game has no numbered sticks.".into()),
        };
        let before = (self.game.clone(), self.sticks.clone());
        self.play(mv, at_the_left)?;
        self.history.push(before);
        Ok(())
    }

    fn numbered_move(&self, numbers: &[u64]) -> Option<Move> {
        // Heap 0 becomes an index that the referee refuses.
        let index =
            |heap: u64| usize::try_from(heap).map_or(usize::MAX, |heap| heap.wrapping_sub(1));
        Some(match *numbers {
            [take] if self.game.position().heaps().len() == 1 => Move::new(0, take),
            [heap, take] if !self.has_one_heap_for_good() => Move::new(index(heap), take),
            [heap, take, part] if self.moves.can_split() => {
                Move::new(index(heap), take).with_split(part)
            }
            _ => return None,
        })
    }

    fn hint(&mut self) -> String {
        match self.solver.find_good_move(self.game.position()) {
            Ok(Some(mv)) => format!("Hint: take {}.", self.describe(mv, "split")),
            Ok(None) => "Hint: there is no good move here. Play on, and wait for a slip.".into(),
            Err(_) => "There is no hint, as this is too large to solve.".into(),
        }
    }
}
