//! The course of one game.

use crate::{
    common::{lines::Lines, unmistakable},
    input::{self, Request, TypedMove},
    moves::Moves,
    sticks::{End, Sticks},
    words,
};
use nim_core::{
    Convention, GameState, History, Level, Limits, Move, Opponent, Player, Position, Solver,
    Verdict,
};
use std::io::{self, BufRead, Write};

/// No request is this long.
const LONGEST_LINE: usize = 1_024;

/// The steps for a move in a position that the solver has just given up on.
const STEPS_FOR_A_GUESS: u64 = 100_000;

#[derive(Clone, Copy)]
pub struct Computer {
    pub player: Player,
    pub level: Level,
}

pub struct Table<W> {
    history: History,
    sticks: Option<Sticks>,
    /// The sticks as they stood before each move, for `undo`.
    earlier_sticks: Vec<Sticks>,
    moves: Moves,
    /// `None` if two humans play.
    computer: Option<Computer>,
    /// Its solver also gives the hints.
    opponent: Opponent<Solver>,
    out: W,
}

impl<W: Write> Table<W> {
    pub fn new(
        game: GameState,
        computer: Option<Computer>,
        opponent: Opponent<Solver>,
        out: W,
    ) -> Self {
        let moves = Moves::of(game.rules());
        let sticks = Sticks::new(game.position()).filter(|_| moves.take_from_the_middle());
        let (history, earlier_sticks) = (History::new(game), Vec::new());
        Self { history, sticks, earlier_sticks, moves, computer, opponent, out }
    }

    pub fn run(&mut self, input: impl BufRead) -> io::Result<()> {
        let mut lines = Lines::new(input, LONGEST_LINE);
        let start = self.history.state().position().clone();
        self.help()?;
        if unmistakable(&start) != start.to_string() {
            writeln!(self.out, "The game starts from {}.", unmistakable(&start))?;
        }
        loop {
            let at = self.history.state().position();
            let rows = self.sticks.as_ref().map(|sticks| sticks.draw(at)).unwrap_or_default();
            writeln!(self.out, "\n{rows}{}", words::draw(at))?;
            if let Some(ending) = self.ending() {
                return writeln!(self.out, "{ending}");
            }
            if self.computer() == Some(self.history.state().turn()) {
                self.computer_turn()?;
            } else if let Some(farewell) = self.human_turn(&mut lines)? {
                return writeln!(self.out, "{farewell}");
            }
        }
    }

    fn help(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", self.moves.explain(self.history.state().rules().convention()))?;
        writeln!(self.out, "{} Or type hint, why, undo, help or quit.", self.how_to_move())
    }

    /// Whether there is one heap now and always, so that no move need name it.
    fn has_one_heap_for_good(&self) -> bool {
        self.history.state().position().heaps().len() == 1 && !self.moves.can_split()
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

    fn computer(&self) -> Option<Player> {
        self.computer.map(|computer| computer.player)
    }

    fn name(&self, player: Player) -> &'static str {
        match (self.computer(), player) {
            (Some(computer), _) if computer == player => "the computer",
            (Some(_), _) => "you",
            (None, Player::First) => "player 1",
            (None, Player::Second) => "player 2",
        }
    }

    /// The result and its reason, once there is nothing left to choose.
    fn ending(&self) -> Option<String> {
        let (game, to_move) = (self.history.state(), self.name(self.history.state().turn()));
        let is_misere = game.rules().convention() == Convention::Misere;
        let is_one_coin = game.position().heaps().iter().filter(|&&size| size > 0).eq([&1]);
        let is_empty = game.position().heaps().iter().all(|&size| size == 0);
        let (winner, reason) = match game.winner() {
            Some(winner) if is_empty && !self.history.moves().is_empty() => {
                (winner, format!("{} took the last coin", self.name(game.turn().opponent())))
            }
            Some(winner) => {
                let fate = if is_misere { "loses" } else { "wins" };
                (winner, format!("no move is left for {to_move}, and the last move {fate}"))
            }
            None if is_misere && is_one_coin => {
                (game.turn().opponent(), format!("{to_move} must take the last coin"))
            }
            None => return None,
        };
        Some(match self.computer() {
            Some(computer) if computer == winner => format!("You lose: {reason}."),
            Some(_) => format!("You win: {reason}."),
            None => format!("The winner is {}: {reason}.", self.name(winner)),
        })
    }

    /// The move that the opponent gives by this `method`, with the verdict if that is proven. An
    /// `Opponent` has a move with or without a proof, but a human should know which it is.
    fn think(
        &mut self,
        method: fn(&mut Opponent<Solver>, &Position) -> Option<Move>,
    ) -> (Move, Option<Verdict>) {
        let (at, solver) = (self.history.state().position(), self.opponent.engine_mut());
        let verdict =
            solver.find_good_move(at).ok().map(|good| good.map_or(Verdict::Loss, |_| Verdict::Win));
        if verdict.is_none() {
            solver.set_limits(Limits::default().with_steps(STEPS_FOR_A_GUESS));
        }
        let mv = method(&mut self.opponent, at).expect("a game that is not over has a move");
        self.opponent.engine_mut().set_limits(Limits::default());
        (mv, verdict)
    }

    fn computer_turn(&mut self) -> io::Result<()> {
        let (mv, verdict) = self.think(Opponent::choose);
        if verdict.is_none() {
            writeln!(self.out, "This is too large to solve, so the computer guesses.")?;
        }
        writeln!(self.out, "The computer takes {}.", self.describe(mv, "splits"))?;
        self.play(mv, End::Right).map_err(io::Error::other)
    }

    fn describe(&self, mv: Move, split: &str) -> String {
        let crossed =
            self.sticks.as_ref().map(|sticks| sticks.describe(self.history.state().position(), mv));
        words::describe(mv, self.history.state().position(), split) + &crossed.unwrap_or_default()
    }

    fn play(&mut self, mv: Move, end: End) -> Result<(), String> {
        let before = self.history.state().position().clone();
        self.history.play(mv).map_err(|error| words::refusal(&error))?;
        if let Some(sticks) = &mut self.sticks {
            self.earlier_sticks.push(sticks.clone());
            sticks.follow(&before, mv, end);
        }
        Ok(())
    }

    /// Takes back the last move of a human, and the computer's reply. Returns whether there was
    /// one.
    fn undo(&mut self) -> bool {
        let count = if self.computer.is_some() { 2 } else { 1 };
        if self.history.moves().len() < count {
            return false;
        }
        for _ in 0..count {
            self.history.undo();
            self.sticks = self.earlier_sticks.pop();
        }
        true
    }

    /// Asks until the heaps change. Returns a farewell if the human leaves instead.
    fn human_turn(&mut self, input: &mut Lines<impl BufRead>) -> io::Result<Option<&'static str>> {
        let takes = self.moves.takes_in(self.history.state().position());
        let advice = format!("{} You may take {takes}.", self.how_to_move());
        loop {
            match self.computer {
                Some(_) => write!(self.out, "Your move: ")?,
                None => {
                    write!(self.out, "Your move, {}: ", self.name(self.history.state().turn()))?
                }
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
                Some(Request::Why) => self.why(),
                Some(Request::Undo) if self.undo() => return Ok(None),
                Some(Request::Undo) => "There is no move to undo.".into(),
                Some(Request::Unreadable(why)) => format!("{why} {advice}"),
                Some(Request::Move(typed)) => match self.try_move(typed) {
                    Ok(()) => return Ok(None),
                    Err(why) => format!("{why} {advice}"),
                },
            };
            writeln!(self.out, "{reply}")?;
        }
    }

    fn try_move(&mut self, typed: TypedMove) -> Result<(), String> {
        let at = self.history.state().position();
        let (mv, end) = match typed {
            TypedMove::Sticks { first, last } => {
                let sticks = self.sticks.as_ref().ok_or("This game has no numbered sticks.")?;
                sticks.crossing(at, first, last)?
            }
            TypedMove::Numbers(numbers) => {
                (self.numbered_move(&numbers).ok_or("That is not a move.")?, End::Right)
            }
            TypedMove::Words { take, heap, split_off } => {
                let heap = heap.map(words::heap_index).or_else(|| only_heap_with_coins(at));
                let mv = Move::new(heap.ok_or("From which heap?")?, take);
                (split_off.map_or(mv, |part| mv.with_split(part)), End::Right)
            }
        };
        self.play(mv, end)
    }

    fn numbered_move(&self, numbers: &[u64]) -> Option<Move> {
        let take_from = |heap, take| Move::new(words::heap_index(heap), take);
        Some(match *numbers {
            [take] if self.history.state().position().heaps().len() == 1 => Move::new(0, take),
            [heap, take] if !self.has_one_heap_for_good() => take_from(heap, take),
            [heap, take, part] if self.moves.can_split() => take_from(heap, take).with_split(part),
            _ => return None,
        })
    }

    fn why(&mut self) -> String {
        match self.opponent.engine_mut().explain(self.history.state().position()) {
            Ok(why) => why.to_string(),
            Err(_) => "There is no explanation, as this is too large to solve.".into(),
        }
    }

    fn hint(&mut self) -> String {
        let is_hopeless = self.computer.is_some_and(|computer| computer.level == Level::Perfect);
        match self.think(Opponent::hint) {
            (mv, Some(Verdict::Win)) => format!("Hint: take {}.", self.describe(mv, "split")),
            (_, Some(_)) if is_hopeless => {
                "Hint: there is no good move here, and the computer does \
                                            not slip unless you start it with a lower --level."
                    .into()
            }
            (_, Some(_)) => {
                "Hint: there is no good move here. Play on, and wait for a slip.".into()
            }
            (mv, None) => format!(
                "This is too large to solve. As a guess, take {}.",
                self.describe(mv, "split")
            ),
        }
    }
}

fn only_heap_with_coins(at: &Position) -> Option<usize> {
    let mut with_coins = (0..at.heaps().len()).filter(|&heap| at.heaps()[heap] > 0);
    with_coins.next().filter(|_| with_coins.next().is_none())
}
