//! `Memo` with parts and couples against the search without them, and against the definitions.

use crate::common::{
    check_in_turns,
    games::{Chomp, Cram, Tokens, Whole, any_tokens, board},
    plain::{heap_values, value_by_hash_map},
    position, resumed, rules, seeded, solver, steps,
};
use nim_core::{Convention, Game, Memo, Position, SolveError};
use proptest::{collection::vec, prelude::*};
use std::{collections::HashMap, fmt::Debug, hash::Hash, iter};

/// The answer to one of the questions, as text.
fn ask<G: Game<Position: Eq + Hash, Move: Debug>>(
    memo: &mut Memo<G>,
    question: u8,
    at: &G::Position,
) -> Result<String, SolveError> {
    Ok(match question {
        0 => format!("{:?}", memo.is_bad_position(at)?),
        1 => format!("{:?}", memo.nim_value(at)?),
        2 => format!("{:?}", memo.find_good_move(at)?),
        3 => format!("{:?}", memo.good_moves(at)?.collect::<Vec<_>>()),
        4 => format!("{:?}", memo.choose_move(at)?),
        5 => format!("{:?}", memo.best_move(at)?),
        6 => format!("{:?}", memo.misere_nim_value(at)?),
        value => format!("{:?}", memo.move_to_value(at, u64::from(value - 7))?),
    })
}

/// The remoteness and whether the position is bad, word for word.
fn remoteness(game: &Tokens, at: &[u8], known: &mut HashMap<Vec<u8>, (u64, bool)>) -> (u64, bool) {
    if let Some(&answer) = known.get(at) {
        return answer;
    }
    let options: Vec<_> =
        game.options(at.to_vec()).map(|(_, next)| remoteness(game, &next, known)).collect();
    let answer = match (options.iter().filter(|option| option.1).min(), options.iter().max()) {
        (Some(quickest), _) => (quickest.0 + 1, false),
        (None, Some(slowest)) => (slowest.0 + 1, true),
        (None, None) => (0, game.convention == Convention::Normal),
    };
    known.insert(at.to_vec(), answer);
    answer
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn parts_change_no_answer(
        game in any_tokens(10, 5),
        questions in vec((0..13_u8, vec(0..10_u8, 0..=3)), 1..8),
        slice in prop_oneof![0..40_u64, Just(u64::MAX)],
    ) {
        let (mut whole, mut by_parts) =
            (Memo::new(Whole(&game)), Memo::new(&game).with_limits(steps(slice)));
        for (question, at) in questions {
            let (answer, _) = resumed(|| ask(&mut by_parts, question, &at));
            prop_assert_eq!(Ok(answer), ask(&mut whole, question, &at));
        }
    }

    /// Larger graphs than a search of whole positions could take, with values past the couples'
    /// reach.
    #[test]
    fn couples_equal_the_plain_mex(
        game in prop_oneof![any_tokens(120, 8), any_tokens(60, 300)],
        asked in vec((0..60_u8, 0..20_u8), 9),
    ) {
        let values = heap_values(game.edges.len() as u64 - 1, |node| {
            let edges = game.edges[node as usize].iter();
            edges.map(|left| Vec::from_iter(left.iter().copied().map(u64::from)))
        });
        let game = Tokens { convention: Convention::Normal, ..game };
        let mut memo = Memo::new(&game);
        for (back, other) in asked {
            let node = game.edges.len() as u8 - 1 - back;
            let xor = u64::from(values[usize::from(node)] ^ values[usize::from(other)]);
            prop_assert_eq!(memo.is_bad_position(&vec![node, other]), Ok(xor == 0));
            if back % 2 == 0 {
                prop_assert_eq!(memo.nim_value(&vec![other, node]), Ok(xor));
            }
        }
    }

    #[test]
    fn questions_may_take_turns(
        game in any_tokens(10, 5),
        questions in vec((0..13_u8, vec(0..10_u8, 0..=3)), 2..5),
        slice in 0..20_u64,
    ) {
        let (mut whole, mut memo) =
            (Memo::new(Whole(&game)), Memo::new(&game).with_limits(steps(slice)));
        check_in_turns(
            questions,
            |(question, at)| ask(&mut memo, *question, at),
            |(question, at)| ask(&mut whole, *question, at),
        );
    }

    #[test]
    fn remoteness_is_as_defined(game in any_tokens(8, 4), at in vec(0..8_u8, 0..=3)) {
        let (mut memo, mut known) = (Memo::new(&game), HashMap::new());
        let (expected, is_bad) = remoteness(&game, &at, &mut known);
        let best = game.options(at.clone()).find(|(_, next)| known[next].0 + 1 == expected);
        prop_assert_eq!(memo.best_move(&at), Ok(best.map(|(mv, _)| mv)));
        prop_assert_eq!(
            (memo.remoteness(&at), memo.is_bad_position(&at)),
            (Ok(expected), Ok(is_bad))
        );
    }
}

#[test]
fn a_value_past_the_numbers_that_couples_can_rule_out() {
    // Nim, in which each move also leaves an empty heap, so that couples are tried.
    let edges = (0..40).map(|size| (0..size).map(|left| vec![left, 0]).collect()).collect();
    let mut memo = Memo::new(Tokens { edges, convention: Convention::Normal });
    assert!((0..40).all(|size| memo.nim_value(&vec![size]) == Ok(size.into())));
}

#[test]
fn cram_and_chomp_have_their_known_values() {
    for (rows, columns, value) in [(4, 5, 2), (5, 5, 0)] {
        assert_eq!(Memo::new(Cram::NORMAL).nim_value(&board(rows, columns)), Ok(value));
    }
    let bar = Chomp::bar(5, 6);
    let expected = value_by_hash_map(&Chomp, bar, &mut HashMap::new());
    assert_eq!(Memo::new(Chomp).nim_value(&bar), Ok(expected.into()));
}

#[test]
fn rules_are_solved_heap_by_heap() {
    let (mut memo, at) = (Memo::new(rules("kayles")), position("500,301,77"));
    assert_eq!(memo.find_good_move(&at), solver("kayles").find_good_move(&at));
    assert!(memo.positions_known() <= 500);
    assert!(rules("take:2").parts(position("5,1,0,2")).eq([5, 2].map(Position::single)));
}

#[test]
fn equal_parts_cancel_unsolved() {
    let mut memo = Memo::new(rules("grundy"));
    assert_eq!(memo.nim_value(&position("1e18,5,1e18")), Ok(2));
    assert!(memo.positions_known() <= 5);
}

#[test]
fn a_cycle_through_parts_is_an_error() {
    let edges = vec![vec![], vec![vec![0, 2]], vec![vec![3, 0]], vec![vec![1]]];
    let game = Tokens { edges, convention: Convention::Normal };
    assert_eq!(Memo::new(game).nim_value(&vec![3]), Err(SolveError::Cycle));
}

/// Take 1 or 2. Its canonical form keeps the value, but not the length of the game.
struct Remainder;

impl Game for Remainder {
    type Position = u32;
    type Move = u32;

    fn options(&self, from: u32) -> impl Iterator<Item = (u32, u32)> {
        (1..=from.min(2)).map(move |take| (take, from - take))
    }

    fn canonical(&self, at: u32) -> u32 {
        at % 3
    }

    /// Endless for one position.
    fn parts(&self, at: u32) -> impl Iterator<Item = u32> {
        iter::repeat_n(at, if at == 99 { usize::MAX } else { 1 })
    }
}

#[test]
fn remoteness_does_not_rely_on_canonical_forms() {
    assert_eq!(Memo::new(Remainder).remoteness(&30), Ok(20));
}

#[test]
fn endless_parts_end_at_the_limits() {
    let mut memo = Memo::new(Remainder).with_limits(steps(1_000).with_memory(100_000));
    assert_eq!(memo.nim_value(&3), Ok(0));
    assert_eq!(memo.nim_value(&99), Err(SolveError::OutOfMemory { limit: 100_000 }));
}
