//! Misère play by canonical forms, against the search of whole positions and the definitions.

use crate::common::{
    check_in_turns,
    games::{Cram, Notakto, TacTix, Tokens, Whole, any_tokens, board},
    position, resumed, rules, seeded, steps,
};
use nim_core::{Convention, Game, Limits, Memo, Position, SolveError};
use proptest::{collection::vec, prelude::*};
use std::{collections::HashMap, fmt::Debug, hash::Hash};

/// The answer to one of the seven misère questions, as text.
fn ask<G: Game<Position: Eq + Hash, Move: Debug>>(
    memo: &mut Memo<G>,
    question: u8,
    at: &G::Position,
) -> Result<String, SolveError> {
    Ok(match question {
        0 => format!("{:?}", memo.is_bad_position(at)?),
        1 => format!("{:?}", memo.misere_nim_value(at)?),
        2 => format!("{:?}", memo.find_good_move(at)?),
        3 => format!("{:?}", memo.good_moves(at)?.collect::<Vec<_>>()),
        4 => format!("{:?}", memo.choose_move(at)?),
        5 => format!("{:?}", memo.remoteness(at)?),
        _ => format!("{:?}", memo.best_move(at)?),
    })
}

/// Graphs with few edges, where every part gets a form, and with so many that most are large.
fn any_misere_tokens() -> impl Strategy<Value = Tokens> {
    let tokens = prop_oneof![any_tokens(9, 4), any_tokens(9, 24)];
    tokens.prop_map(|game| Tokens { convention: Convention::Misere, ..game })
}

fn any_sum() -> impl Strategy<Value = Vec<u8>> {
    vec(0..9_u8, 0..=3)
}

/// The misère nim-value, word for word.
fn misere_value(game: &Tokens, at: Vec<u8>, known: &mut HashMap<Vec<u8>, u64>) -> u64 {
    let at = game.canonical(at);
    if let Some(&value) = known.get(&at) {
        return value;
    }
    let options = game.options(at.clone());
    let values: Vec<u64> = options.map(|(_, next)| misere_value(game, next, known)).collect();
    let value = if values.is_empty() { 1 } else { (0..).find(|it| !values.contains(it)).unwrap() };
    known.insert(at, value);
    value
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn forms_change_no_answer_in_any_order_or_in_slices(
        game in any_misere_tokens(),
        questions in vec((0..7_u8, any_sum()), 1..6),
        slice in prop_oneof![0..40_u64, Just(u64::MAX)],
    ) {
        let (mut whole, mut by_forms) =
            (Memo::new(Whole(&game)), Memo::new(&game).with_limits(steps(slice)));
        check_in_turns(
            questions,
            |(question, at)| ask(&mut by_forms, *question, at),
            |(question, at)| ask(&mut whole, *question, at),
        );
    }

    #[test]
    fn the_misere_nim_value_is_as_defined(game in any_tokens(9, 18), at in any_sum()) {
        let expected = Ok(misere_value(&game, at.clone(), &mut HashMap::new()));
        prop_assert_eq!(&Memo::new(&game).misere_nim_value(&at), &expected);
        prop_assert_eq!(&Memo::new(Whole(&game)).misere_nim_value(&at), &expected);
    }

    #[test]
    fn a_known_verdict_is_true_and_covers_what_was_asked(
        game in any_tokens(9, 18),
        misere: bool,
        sums in vec(any_sum(), 1..6),
        slice in 0..200_u64,
    ) {
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        let game = Tokens { convention, ..game };
        let (mut whole, mut memo) =
            (Memo::new(Whole(&game)), Memo::new(&game).with_limits(steps(slice)));
        for (count, at) in sums.iter().enumerate() {
            resumed(|| {
                for other in &sums {
                    let truth = whole.is_bad_position(other).unwrap();
                    assert_ne!(memo.known_verdict(other), Some(!truth));
                }
                memo.is_bad_position(at)
            });
            prop_assert!(sums[..=count].iter().all(|asked| memo.known_verdict(asked).is_some()));
        }
    }
}

/// Checks the verdict and the value by forms against those of whole positions.
fn check_board<G: Game<Position = u64>>(game: &G, at: u64, limits: Limits) {
    let (mut whole, mut by_forms) = (Memo::new(Whole(game)), Memo::new(game).with_limits(limits));
    let value = whole.misere_nim_value(&at).unwrap();
    assert_eq!(resumed(|| by_forms.is_bad_position(&at)).0, value == 0);
    assert_eq!(resumed(|| by_forms.misere_nim_value(&at)).0, value);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Boards have enough options for previews to have rivals, and keep meeting parts that are put
    /// off. Slices interrupt both, and a low memory limit cuts both short.
    #[test]
    fn previews_and_parts_put_off_change_no_answer(
        missing in vec(0..32_u32, 1..5),
        slice in prop_oneof![0..2_000_u64, Just(u64::MAX)],
        memory in prop_oneof![Just(4 << 20), Just(1 << 30)],
    ) {
        let left = missing.iter().fold(u64::MAX, |cells, cell| cells & !(1 << cell));
        let limits = steps(slice).with_memory(memory);
        check_board(&Cram::MISERE, board(4, 5) & left, limits);
        check_board(&TacTix, board(3, 5) & left, limits);
    }
}

#[test]
fn many_small_parts_are_added_up_in_steps_that_grow_with_their_number() {
    for heaps in [300, 3_000] {
        let mut memo = Memo::new(rules("nim/misere")).with_limits(steps(500 * heaps));
        let at = Position::new((0..heaps).map(|heap| 1 + heap % 2));
        assert_eq!(memo.is_bad_position(&at), Ok(true));
    }
}

#[test]
fn a_misere_nim_value_past_those_that_are_tried_one_by_one() {
    // Misère Nim is played as normal Nim is, as long as some heap has two coins.
    let mut memo = Memo::new(rules("nim"));
    assert_eq!(memo.misere_nim_value(&position("17,2")), Ok(19));
    assert_eq!(memo.misere_nim_value(&position("1,1,1")), Ok(0));
}

#[test]
fn forms_of_long_games_are_made_in_slices_too() {
    for (game, heaps) in [("take:1/misere", "30000,30001"), ("take:2,5,7/misere", "150,151")] {
        let (game, at) = (rules(game), position(heaps));
        let mut sliced = Memo::new(&game).with_limits(steps(1_000));
        let (verdict, calls) = resumed(|| sliced.is_bad_position(&at));
        assert_eq!(Ok(verdict), nim_core::Solver::new(game.clone()).is_bad_position(&at));
        assert!(calls > 1, "{game}");
    }
}

/// The published strategy: the first player wins on an odd number of empty boards.
#[test]
fn notakto_is_lost_on_an_even_number_of_boards() {
    let mut memo = Memo::new(Notakto::new(3));
    for boards in 1..=12 {
        assert_eq!(memo.is_bad_position(&Notakto::empty_boards(boards)), Ok(boards % 2 == 0));
    }
}

/// Misère Nim with shortcuts that hold in normal play only: its parts are the binary digits of the
/// heaps. It does not claim to keep its game tree.
struct BinaryNim;

impl Game for BinaryNim {
    type Position = Position;
    type Move = ();

    fn options(&self, from: Position) -> impl Iterator<Item = ((), Position)> {
        let options: Vec<_> = rules("nim").options(from).map(|(_, next)| ((), next)).collect();
        options.into_iter()
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn parts(&self, at: Position) -> impl Iterator<Item = Position> {
        let xor = at.heaps().iter().fold(0, |xor, size| xor ^ size);
        (0..8).map(move |digit| Position::single(xor & 1 << digit)).filter(|it| it.heaps() != [0])
    }
}

#[test]
fn parts_that_hold_in_normal_play_only_are_not_used() {
    let (mut memo, mut nim) = (Memo::new(BinaryNim), Memo::new(rules("nim/misere")));
    for at in ["2,2", "1,1", "3,3,1", "3", "1,2,3"].map(position) {
        assert_eq!(memo.nim_value(&at), nim.nim_value(&at));
        assert_eq!(memo.is_bad_position(&at), nim.is_bad_position(&at));
        assert_eq!(memo.misere_nim_value(&at), nim.misere_nim_value(&at));
        assert_eq!(memo.remoteness(&at), nim.remoteness(&at));
    }
}

/// Misère Nim whose key drops each pair of equal heaps, which holds in normal play only.
struct Unpaired;

impl Game for Unpaired {
    type Position = Vec<u64>;
    type Move = ();

    fn options(&self, from: Vec<u64>) -> impl Iterator<Item = ((), Vec<u64>)> {
        let options = Vec::from_iter(rules("nim").options(Position::new(from)));
        options.into_iter().map(|(_, next)| ((), next.heaps().to_vec()))
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn canonical(&self, mut at: Vec<u64>) -> Vec<u64> {
        at.sort_unstable();
        at.chunk_by(u64::eq).filter(|equal| equal.len() % 2 == 1).map(|equal| equal[0]).collect()
    }
}

#[test]
fn a_key_that_holds_in_normal_play_only_is_not_used() {
    let (mut memo, mut nim) = (Memo::new(Unpaired), Memo::new(rules("nim/misere")));
    assert_eq!(memo.is_bad_position(&vec![]), Ok(false));
    assert_eq!(memo.known_verdict(&vec![2, 2]), None);
    assert_eq!(memo.is_bad_position(&vec![2, 2]), Ok(true));
    for at in ["1,1", "3,3,1", "3,3,2,2", "1,2,3"].map(position) {
        assert_eq!(memo.is_bad_position(&at.heaps().to_vec()), nim.is_bad_position(&at));
        assert_eq!(memo.nim_value(&at.heaps().to_vec()), nim.nim_value(&at));
    }
}
