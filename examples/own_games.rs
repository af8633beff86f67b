//! Two games that no `Rules` describe, solved through the `Game` trait.

use nim_core::{Convention, Game, Memo, SolveError};

/// Take any number from one of two piles, or the same number from both. The last coin wins.
struct Wythoff;

impl Game for Wythoff {
    type Position = (u32, u32);
    type Move = (u32, u32);

    fn options(&self, (a, b): (u32, u32)) -> impl Iterator<Item = ((u32, u32), (u32, u32))> {
        let takes = (1..=a.max(b)).flat_map(|take| [(take, 0), (0, take), (take, take)]);
        takes.filter_map(move |(x, y)| Some(((x, y), (a.checked_sub(x)?, b.checked_sub(y)?))))
    }

    /// The order of the piles does not matter.
    fn canonical(&self, (a, b): (u32, u32)) -> (u32, u32) {
        (a.min(b), a.max(b))
    }
}

/// Take at most half the pile, but at least one. The last coin loses.
struct AtMostHalf;

impl Game for AtMostHalf {
    type Position = u32;
    type Move = u32;

    fn options(&self, pile: u32) -> impl Iterator<Item = (u32, u32)> {
        (1..=(pile / 2).max(1).min(pile)).map(move |take| (take, pile - take))
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }
}

fn lost<G: Game>(
    game: G,
    among: impl Iterator<Item = G::Position>,
) -> Result<Vec<G::Position>, SolveError>
where
    G::Position: Eq + std::hash::Hash,
{
    let (mut memo, mut lost) = (Memo::new(game), Vec::new());
    for at in among {
        if memo.is_bad_position(&at)? {
            lost.push(at);
        }
    }
    Ok(lost)
}

fn main() -> Result<(), SolveError> {
    let pairs = (0..=10).flat_map(|b| (0..=b).map(move |a| (a, b)));
    println!("Lost in Wythoff's game: {:?}", lost(Wythoff, pairs)?);
    println!("Lost when taking at most half: {:?}", lost(AtMostHalf, 0..=100)?);

    // In normal play, games side by side are lost exactly when their nim-values xor to 0.
    let mut memo = Memo::new(Wythoff);
    let sum = memo.nim_value(&(4, 6))? ^ memo.nim_value(&(2, 7))?;
    println!("Wythoff's (4, 6) beside (2, 7) has the nim-value {sum}.");
    Ok(())
}
