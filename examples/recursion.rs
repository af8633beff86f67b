//! The mutual recursion of the textbook game and its memoized twin, with the tree of their calls.
//!
//! Run it as `recursion [COINS]`.

use nim_core::{Move, Position, Rules, find_good_move};
use std::{
    collections::{HashMap, HashSet},
    env,
    error::Error,
    io::{self, BufWriter, Write},
};

/// A good move leaves a bad position.
fn good_move(coins: u64, calls: &mut Calls) -> Option<u64> {
    (1..=coins.min(3)).find(|take| is_bad(coins - take, calls))
}

/// A bad position has no good move. With no coins left, the other player has taken the last.
fn is_bad(coins: u64, calls: &mut Calls) -> bool {
    calls.record(coins, |calls| coins > 0 && good_move(coins, calls).is_none())
}

fn good_move_memoized(coins: u64, memo: &mut HashMap<u64, bool>, calls: &mut Calls) -> Option<u64> {
    (1..=coins.min(3)).find(|take| is_bad_memoized(coins - take, memo, calls))
}

fn is_bad_memoized(coins: u64, memo: &mut HashMap<u64, bool>, calls: &mut Calls) -> bool {
    calls.record(coins, |calls| {
        if let Some(&known) = memo.get(&coins) {
            return known;
        }
        let is_bad = coins > 0 && good_move_memoized(coins, memo, calls).is_none();
        memo.insert(coins, is_bad);
        is_bad
    })
}

/// The calls that ask whether a position is bad, in the order in which they begin.
#[derive(Default)]
struct Calls {
    all: Vec<Call>,
    depth: usize,
}

struct Call {
    coins: u64,
    depth: usize,
    is_bad: bool,
}

impl Calls {
    fn record(&mut self, coins: u64, call: impl FnOnce(&mut Self) -> bool) -> bool {
        let place = self.all.len();
        self.all.push(Call { coins, depth: self.depth, is_bad: false });
        self.depth += 1;
        self.all[place].is_bad = call(self);
        self.depth -= 1;
        self.all[place].is_bad
    }

    fn print_tree(&self, out: &mut impl Write) -> io::Result<()> {
        // The depth of the repeated call that the present one lies in, if any.
        let (mut met, mut repeat) = (HashSet::new(), None);
        for &Call { coins, depth, is_bad } in &self.all {
            repeat = repeat.filter(|&outer| outer < depth);
            let note = if repeat.is_some() {
                "  (spared by the memo)"
            } else if !met.insert(coins) {
                repeat = Some(depth);
                "  (known to the memo)"
            } else {
                ""
            };
            writeln!(
                out,
                "{}{coins}{}{note}",
                "| ".repeat(depth),
                if is_bad { " bad" } else { "" }
            )?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let coins = env::args_os().nth(1).map_or(Some(6), |typed| typed.to_str()?.trim().parse().ok());
    let coins = coins.filter(|&coins| coins <= 30 && env::args_os().len() <= 2);
    let coins =
        coins.ok_or("give one number of coins from 0 to 30, as the calls grow exponentially")?;

    let (mut plain, mut memoized, mut memo) = (Calls::default(), Calls::default(), HashMap::new());
    let verdicts = [is_bad(coins, &mut plain), is_bad_memoized(coins, &mut memo, &mut memoized)];
    let takes = [
        good_move(coins, &mut Calls::default()),
        good_move_memoized(coins, &mut memo, &mut Calls::default()),
    ];
    let expected =
        find_good_move(&Rules::take_up_to(3)?.misere(), &Position::single(coins))?.map(Move::take);
    if takes != [expected; 2] || verdicts != [coins > 0 && expected.is_none(); 2] {
        return Err("the answers differ from those of nim-core".into());
    }

    let mut out = BufWriter::new(io::stdout().lock());
    if coins <= 13 {
        writeln!(out, "Each line is a call of is_bad, with the calls that it makes below it.\n")?;
        plain.print_tree(&mut out)?;
    } else {
        writeln!(out, "The tree of calls is printed for up to 13 coins.")?;
    }
    match expected {
        Some(take) => writeln!(out, "\n{coins} is won: take {take}. nim-core agrees.")?,
        None if coins == 0 => writeln!(out, "\n0 is won, as the game is over. nim-core agrees.")?,
        None => writeln!(out, "\n{coins} is bad: no move is good. nim-core agrees.")?,
    }
    writeln!(
        out,
        "Calls of is_bad: {} without the memo, {} with it.",
        plain.all.len(),
        memoized.all.len()
    )?;
    Ok(out.flush()?)
}
