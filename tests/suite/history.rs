//! `History`: undo, what it costs, and loading.

use crate::common::{any_position, any_rules, rules, seeded};
use nim_core::{Game, GameState, History, Move, MoveError, Player, Position};
use proptest::{collection::vec, prelude::*};
use std::{cell::Cell, iter, rc::Rc};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn it_equals_a_stack_of_states(
        rules in any_rules(),
        at in any_position(4, 60),
        turn in prop_oneof![Just(Player::First), Just(Player::Second)],
        choices in vec(prop::option::weighted(0.6, 0..4_usize), 0..200),
    ) {
        let start = GameState::new(rules, at).with_turn(turn);
        let (mut history, mut states) = (History::new(start.clone()), vec![start.clone()]);
        let mut moves = Vec::new();
        for choice in choices {
            let mut state = states[moves.len()].clone();
            let chosen = choice.and_then(|index| state.legal_moves().nth(index));
            if let Some(mv) = chosen {
                prop_assert_eq!(history.play(mv), state.play(mv));
                states.push(state);
                moves.push(mv);
            } else {
                prop_assert_eq!(history.undo(), moves.pop());
                states.truncate(moves.len() + 1);
            }
            prop_assert_eq!(history.state(), &states[moves.len()]);
            prop_assert_eq!((history.start(), history.moves()), (&start, &moves[..]));
        }
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut history = History::new(GameState::default());
    history.play(Move::new(0, 3)).unwrap();
    let before = history.clone();
    assert!(matches!(history.play(Move::new(0, 4)), Err(MoveError::ForbiddenTake { .. })));
    assert_eq!((&history, history.state()), (&before, before.state()));
    assert_eq!([history.undo(), history.undo()], [Some(Move::new(0, 3)), None]);
    assert_eq!(history.state(), &GameState::default());
}

#[test]
fn histories_are_equal_by_their_start_and_moves() {
    let after = |takes: &[u64]| {
        let mut history = History::new(GameState::default());
        takes.iter().for_each(|&take| history.play(Move::new(0, take)).unwrap());
        history
    };
    let mut undone = after(&[1, 2, 1, 1]);
    undone.undo();
    assert_eq!(undone, after(&[1, 2, 1]));
    assert_ne!(undone, after(&[2, 1, 1]));
    assert_ne!(after(&[]), History::new(GameState::default().with_turn(Player::Second)));
}

/// Counting upwards for ever. It counts the moves that are made, and its positions count their
/// copies, both those that were made and those that are alive.
#[derive(Clone, Default)]
struct Counted(Rc<Cell<usize>>);

struct Count(usize, Rc<Cell<usize>>);

impl Clone for Count {
    fn clone(&self) -> Self {
        self.1.set(self.1.get() + 1);
        Self(self.0, self.1.clone())
    }
}

impl Game for Counted {
    type Position = Count;
    type Move = ();

    fn options(&self, Count(count, copies): Count) -> impl Iterator<Item = ((), Count)> {
        iter::once(((), Count(count + 1, copies)))
    }

    fn referee_play(&self, at: &mut Count, (): ()) -> Result<(), MoveError> {
        self.0.set(self.0.get() + 1);
        at.0 += 1;
        Ok(())
    }
}

#[test]
fn undoing_costs_what_the_docs_say() {
    const BITS: usize = 14;
    const MOVES: usize = 1 << BITS;
    // Each is a round of so many moves and so many undos, from a power of two, where most
    // checkpoints change.
    for (undos, plays) in
        [(1, 0), (1, 1), (3, 3), (100, 100), (1, 2), (2, 1), (MOVES / 2, MOVES / 2)]
    {
        let (game, copies) = (Counted::default(), Rc::new(Cell::new(0)));
        let mut history = History::new(GameState::of(game.clone(), Count(0, copies.clone())));
        (0..=MOVES).for_each(|_| history.play(()).unwrap());
        assert_eq!((game.0.get(), copies.get()), (MOVES + 1, 1));
        for _ in 0..MOVES / undos {
            for _ in 0..undos {
                history.undo().unwrap();
                assert_eq!(history.state().position().0, history.moves().len());
                // The start, the present and this test hold one each.
                assert!(Rc::strong_count(&copies) <= 3 + BITS + 2);
            }
            (0..plays).for_each(|_| history.play(()).unwrap());
        }
        assert!(game.0.get() <= MOVES * BITS, "{} moves at {undos}, {plays}", game.0.get());
        assert!(copies.get() <= MOVES * 3, "{} copies at {undos}, {plays}", copies.get());
    }
}

/// Kayles in which each move splits a pin off the first row.
fn long_kayles(moves: usize) -> History {
    let mut history = History::new(GameState::new(rules("kayles"), Position::single(1_000_000)));
    (0..moves).for_each(|_| history.play(Move::new(0, 1).with_split(1)).unwrap());
    history
}

#[test]
fn a_position_that_grows_shrinks_again() {
    let mut history = long_kayles(100_000);
    (0..1_000).for_each(|_| assert!(history.undo().is_some()));
    assert!(history.state() == long_kayles(99_000).state());
}

#[cfg(feature = "serde")]
mod loading {
    use super::*;
    use crate::stored::serde_forms::{TakeUpTo, assert_every_format_keeps};

    const START: &str = r#""start":{"rules":"take:1-3/misere","position":"5","turn":"second"}"#;

    fn load(fields: &[&str]) -> Result<History, String> {
        serde_json::from_str(&format!("{{{}}}", fields.join(",")))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn fields_come_in_any_order_and_moves_can_be_undone() {
        let moves = r#""moves":["0:3","0:1"]"#;
        for fields in [[START, moves], [moves, START]] {
            let mut history = load(&fields).unwrap();
            assert_eq!(history.state().position().heaps(), [1]);
            assert_eq!(history.undo(), Some(Move::new(0, 1)));
            assert_eq!(history.state().position().heaps(), [2]);
            assert_eq!(history.state().turn(), Player::First);
        }
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        for (rest, cause) in [
            (r#""moves":["0:4"]"#, "move 1 of the saved game is illegal: the rules forbid"),
            (r#""moves":["0:3","0:2","0:1"]"#, "move 3 of the saved game is illegal: the game is"),
            (r#""moves":[],"state":1"#, "unknown field `state`"),
            (r#""moves":[3]"#, "a move as a string"),
        ] {
            let error = load(&[START, rest]).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
        assert!(load(&[START]).unwrap_err().contains("missing field `moves`"));
        assert!(postcard::from_bytes::<History>(b"\x03nim\x011\x00\x01\x030:1").is_ok());
        assert!(postcard::from_bytes::<History>(b"\x03nim\x011\x00\x01\x030:2").is_err());
    }

    #[test]
    fn long_games_and_games_of_your_own_load() {
        assert_every_format_keeps(long_kayles(100_000));
        let mut own = History::new(GameState::of(TakeUpTo(3), 13));
        own.play(2).unwrap();
        assert_eq!(
            serde_json::to_string(&own).unwrap(),
            r#"{"start":{"rules":3,"position":13,"turn":"first"},"moves":[2]}"#
        );
        assert_every_format_keeps(own);
    }
}
