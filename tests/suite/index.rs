//! An index changes where a `Memo` keeps what it knows, and no answer.

use crate::common::{
    games::{Indexed, Knight, Rectangle, Tokens, TwoPiles, any_tokens},
    maze::{Maze, Token, any_maze},
    resumed, seeded, steps,
};
use nim_core::{Convention, Game, Memo, Player, SolveError, check_game};
use proptest::{collection::vec, prelude::*};
use std::hash::Hash;

/// One type for all indexes, so that each game is compiled once.
type Index<'a, P> = &'a dyn Fn(&P) -> Option<usize>;

/// Ways to give out indexes for the numbers from 0 up.
const SPREADS: [fn(usize) -> Option<usize>; 7] = [
    Some,
    |number| (number % 3 != 1).then_some(number),
    |number| Some(number * 37),
    |number| number.checked_mul(1_000_003),
    |number| Some(usize::MAX - number),
    |number| 5_000_usize.checked_sub(number),
    |number| Some(if number % 2 == 0 { number } else { usize::MAX - number }),
];

fn ask<G: Game<Position: Eq + Hash, Move: std::fmt::Debug>>(
    memo: &mut Memo<G>,
    question: u8,
    at: &G::Position,
) -> Result<String, SolveError> {
    Ok(match question {
        0 | 1 => format!("{:?}", memo.verdict(at)?),
        2 | 3 => memo.nim_value(at)?.to_string(),
        4 => format!("{:?}", memo.choose_move(at)?),
        5 => memo.remoteness(at)?.to_string(),
        _ => memo.misere_nim_value(at)?.to_string(),
    })
}

/// Asks a memo with the `index`, in slices, and one with none. If the game is scored, either may
/// refuse what only the other has happened to prove.
fn check<G: Game<Position: Eq + Hash, Move: std::fmt::Debug>>(
    game: &G,
    index: Index<'_, G::Position>,
    slice: u64,
    questions: impl IntoIterator<Item = (u8, G::Position)>,
) -> usize {
    let none: Index<'_, G::Position> = &|_| None;
    let mut indexed = Memo::new(Indexed(game, index)).with_limits(steps(slice));
    let (mut twin, mut answered) = (Memo::new(Indexed(game, none)), 0);
    for (question, at) in questions {
        let (answer, _) = resumed(|| match ask(&mut indexed, question, &at) {
            Err(SolveError::Tie | SolveError::Scored) if !matches!(question, 0 | 1 | 4) => Ok(None),
            answer => answer.map(Some),
        });
        if let (Some(answer), Ok(expected)) = (answer, ask(&mut twin, question, &at)) {
            assert_eq!(answer, expected, "question {question}");
            answered += 1;
        }
    }
    answered
}

fn any_slice() -> impl Strategy<Value = u64> {
    prop_oneof![Just(0), 1..100_u64, Just(u64::MAX), Just(u64::MAX)]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn games_in_parts_equal_their_twins(
        mut tokens in any_tokens(9, 4),
        is_misere: bool,
        spread in prop::sample::select(&SPREADS[..]),
        slice in any_slice(),
        mut questions in vec((0..7_u8, vec(0..9_u8, 0..3)), 1..30),
        is_rising: bool,
    ) {
        tokens.convention = if is_misere { Convention::Misere } else { Convention::Normal };
        if is_rising {
            questions.sort_by_key(|(_, at)| at.iter().map(|node| node + 1).sum::<u8>());
        }
        let index = |at: &Vec<u8>| {
            let number = || at.iter().fold(0, |number, &node| 10 * number + usize::from(node) + 1);
            // An index may be anything where the position is no key.
            if at.is_sorted() { (at.len() < 4).then(number).and_then(spread) } else { Some(1) }
        };
        let asked = questions.len();
        prop_assert_eq!(check::<Tokens>(&tokens, &index, slice, questions), asked);
    }

    #[test]
    fn scored_games_equal_their_twins(
        maze in any_maze(90, false),
        spread in prop::sample::select(&SPREADS[..]),
        slice in any_slice(),
        mut questions in vec((0..7_u8, 0..90_usize), 1..120),
        is_rising: bool,
    ) {
        if is_rising {
            questions.sort_by_key(|&(_, node)| node);
        }
        // The two players share an index, as they share a key.
        let index = |&(node, _): &Token| spread(node);
        let verdicts = questions.iter().filter(|&&(question, _)| question < 2).count();
        let player = |node| if maze.has_turns && node % 2 == 0 { Player::Second } else { Player::First };
        let questions = questions.into_iter().map(|(question, node)| (question, (node, player(node))));
        prop_assert!(check::<Maze>(&maze, &index, slice, questions) >= verdicts);
    }
}

type Pair = (u32, u32);

fn square(side: u32) -> impl Iterator<Item = Pair> + Clone {
    (0..side).flat_map(move |a| (0..side).map(move |b| (a, b)))
}

#[test]
fn whole_tables_are_the_same_from_either_end() {
    fn check_table(game: impl Game<Position = Pair, Move = ()>, question: u8) {
        let rising = Vec::from_iter(square(24).map(|at| (question, at)));
        let falling = Vec::from_iter(rising.iter().rev().copied());
        for (spread, questions) in SPREADS.into_iter().zip([&rising, &falling].into_iter().cycle())
        {
            let index = |&(a, b): &Pair| spread((a * 24 + b) as usize);
            assert_eq!(check(&game, &index, u64::MAX, questions.clone()), questions.len());
        }
    }
    check_table(TwoPiles, 0);
    check_table(TwoPiles, 2);
    check_table(Rectangle, 0);
}

/// Misère Nim on two heaps, with a key that keeps only the nim-value.
struct Cancelling;

impl Game for Cancelling {
    type Position = Pair;
    type Move = ();

    fn options(&self, (a, b): Pair) -> impl Iterator<Item = ((), Pair)> {
        (0..a).map(move |a| ((), (a, b))).chain((0..b).map(move |b| ((), (a, b))))
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn canonical(&self, (a, b): Pair) -> Pair {
        (0, a ^ b)
    }
}

#[test]
fn an_index_need_only_tell_keys_apart() {
    let index: Index<'_, Pair> = &|&(_, b)| Some(b as usize);
    assert!(check_game(&Indexed(&Cancelling, index), &(7, 7)).is_ok());
    let questions = (0..7).flat_map(|question| square(8).map(move |at| (question, at)));
    assert_eq!(check(&Cancelling, index, u64::MAX, questions), 7 * 64);
}

/// Wythoff's game in misère play, with a key that sorts the piles.
struct Sorted;

impl Game for Sorted {
    type Position = Pair;
    type Move = ();

    fn options(&self, at: Pair) -> impl Iterator<Item = ((), Pair)> {
        TwoPiles.options(at)
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn canonical(&self, (a, b): Pair) -> Pair {
        (a.max(b), a.min(b))
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}

#[test]
fn the_index_of_a_position_that_is_no_key_is_never_read() {
    for stray in 0..16 {
        // Some keys have no index, and all other positions have that of one key.
        let index = |&(a, b): &Pair| match a < b {
            true => Some(stray),
            false => (a < 4).then_some((4 * a + b) as usize),
        };
        assert!(check_game(&Indexed(&Sorted, &index as Index<'_, Pair>), &(6, 6)).is_ok());
        for question in 0..7 {
            let questions = square(4).chain(square(7)).map(|at| (question, at));
            assert_eq!(check(&Sorted, &index, u64::MAX, questions), 16 + 49);
        }
    }
}

#[test]
fn two_keys_with_one_index_are_named() {
    let too_narrow: Index<'_, Pair> = &|&(a, b)| Some((a * 5 + b) as usize);
    let slip = check_game(&Indexed(Knight(6), too_narrow), &(5, 5)).unwrap_err().to_string();
    assert!(slip.starts_with("`index` gives 5 to both (1, 0) and (0, 5); "), "{slip}");
}

#[test]
#[ignore = "slow: run with --release"]
fn a_large_table_is_filled_in_one_default_call() {
    let index: Index<'_, Pair> = &|&(a, b)| Some((a * 701 + b) as usize);
    let mut memo = Memo::new(Indexed(&TwoPiles, index));
    assert!(memo.nim_value(&(700, 700)).is_ok());
    // The lost positions are the pairs of n times the golden ratio and its square, rounded down.
    assert_eq!(memo.nim_value(&(432, 699)), Ok(0));
}
