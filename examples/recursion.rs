//! The mutual recursion of the textbook game and its memoized twin, with the tree of their calls.

#[path = "common/exit.rs"]
mod exit;

use clap::Parser;
use nim_core::{Move, Position, Rules, find_good_move};
use std::{
    collections::{HashMap, HashSet},
    error::Error,
    fmt::Debug,
    io::{self, Write},
    process::ExitCode,
};

/// A good move leaves a bad position.
fn good_move(coins: u64, calls: &mut Calls) -> Option<u64> {
    calls.record("good_move", coins, |calls| {
        (1..=coins.min(3)).find(|take| is_bad(coins - take, calls))
    })
}

/// A bad position has no good move. With no coins left, the other player has taken the last.
fn is_bad(coins: u64, calls: &mut Calls) -> bool {
    calls.record("is_bad", coins, |calls| coins > 0 && good_move(coins, calls).is_none())
}

fn good_move_memoized(coins: u64, memo: &mut HashMap<u64, bool>, calls: &mut Calls) -> Option<u64> {
    calls.record("good_move", coins, |calls| {
        (1..=coins.min(3)).find(|take| is_bad_memoized(coins - take, memo, calls))
    })
}

fn is_bad_memoized(coins: u64, memo: &mut HashMap<u64, bool>, calls: &mut Calls) -> bool {
    calls.record("is_bad", coins, |calls| {
        if let Some(&known) = memo.get(&coins) {
            return known;
        }
        let is_bad = coins > 0 && good_move_memoized(coins, memo, calls).is_none();
        memo.insert(coins, is_bad);
        is_bad
    })
}

/// A tree is drawn so many moves deep. That is the whole textbook game, and with the memo it fits
/// on two screens.
const MOVES_DRAWN: usize = 13;

#[derive(Default)]
struct Calls {
    count: u64,
    /// The calls in the order in which they begin, or `None` if they are only counted.
    tree: Option<Vec<Call>>,
    depth: usize,
}

struct Call {
    function: &'static str,
    coins: u64,
    depth: usize,
    result: String,
}

impl Calls {
    fn new(keeps_tree: bool) -> Self {
        Self { tree: keeps_tree.then(Vec::new), ..Self::default() }
    }

    /// Runs the `body` of a call, and notes its result.
    fn record<T: Debug>(
        &mut self,
        function: &'static str,
        coins: u64,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let place = self.count as usize;
        if let Some(tree) = &mut self.tree {
            tree.push(Call { function, coins, depth: self.depth, result: String::new() });
        }
        self.count += 1;
        self.depth += 1;
        let result = body(self);
        self.depth -= 1;
        if let Some(tree) = &mut self.tree {
            tree[place].result = format!("{result:?}");
        }
        result
    }

    fn draw(&self, has_memo: bool, out: &mut impl Write) -> io::Result<()> {
        // Each move makes one call of each function.
        let deepest = 2 * MOVES_DRAWN - 1;
        // The memo answers a call that was met before, and so spares all the calls below it.
        // `repeat` is the depth of the repeated call that the present one lies in, if any.
        let (mut met, mut repeat) = (HashSet::new(), None);
        for &Call { function, coins, depth, ref result } in self.tree.iter().flatten() {
            repeat = repeat.filter(|&outer| outer < depth);
            let note = if repeat.is_some() {
                " (a memo would spare this)"
            } else if !met.insert((function, coins)) {
                repeat = Some(depth);
                if has_memo { " (memoized)" } else { " (repeated)" }
            } else if depth == deepest && coins > 0 {
                " ..."
            } else {
                ""
            };
            if depth <= deepest {
                let indent = "| ".repeat(depth);
                writeln!(out, "{indent}{function}({coins}) = {result}{note}")?;
            }
        }
        Ok(())
    }
}

/// Watch two functions call each other to solve the textbook game: take 1 to 3 coins, and the last
/// coin loses.
#[derive(Parser)]
#[command(name = "recursion")]
struct Flags {
    /// The coins at the start: at most 30, as the calls without the memo grow exponentially
    #[arg(default_value_t = 6, value_parser = clap::value_parser!(u64).range(..=30))]
    coins: u64,
    /// Draw the calls without the memo, for up to 13 coins
    #[arg(long)]
    full: bool,
}

fn run(Flags { coins, full }: Flags) -> Result<(), Box<dyn Error>> {
    if full && coins > MOVES_DRAWN as u64 {
        return Err(format!("--full draws up to {MOVES_DRAWN} coins; give fewer").into());
    }
    let (mut plain, mut memoized) = (Calls::new(full), Calls::new(!full));
    let take = good_move(coins, &mut plain);
    let memoized_take = good_move_memoized(coins, &mut HashMap::new(), &mut memoized);
    let expected = find_good_move(&Rules::take_up_to(3)?.misere(), &Position::single(coins))?;
    if [take, memoized_take] != [expected.map(Move::take); 2] {
        return Err("the answers differ from those of nim-core".into());
    }

    let mut out = io::stdout().lock();
    writeln!(out, "Each line is a call and its result, with the calls that it makes below it.\n")?;
    if full { &plain } else { &memoized }.draw(!full, &mut out)?;
    let verdict = match take {
        Some(take) => format!("won: take {take}"),
        None if coins == 0 => "won, as the game is over".into(),
        None => "bad: no move is good".into(),
    };
    writeln!(out, "\n{coins} is {verdict}. nim-core agrees.")?;
    let (without, with) = (plain.count, memoized.count);
    Ok(writeln!(out, "Calls: {without} without the memo (see --full), {with} with it.")?)
}

fn main() -> ExitCode {
    exit::status(run(Flags::parse()))
}
