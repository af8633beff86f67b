//! What is legal, and what `GameState` does with a move.

use crate::common::{any_position, any_rules, octal_code, position, rules, seeded};
use nim_core::{
    Convention, GameState, Leaving, Move, MoveError, Player, Position, Rules, RulesError,
};
use proptest::prelude::*;
use std::iter;

fn refusal(game: &str, heaps: &str, mv: &str) -> MoveError {
    let mut game = GameState::new(rules(game), position(heaps));
    let before = game.clone();
    let error = game.play(mv.parse().unwrap()).unwrap_err();
    assert_eq!(game, before);
    error
}

#[test]
fn the_default_is_the_textbook_game() {
    let game = GameState::default();
    assert_eq!(game.rules(), &Rules::take_up_to(3).unwrap().misere());
    assert_eq!(
        (game.position().heaps(), game.turn(), game.winner()),
        (&[13][..], Player::First, None)
    );
    assert!(game.legal_moves().eq([1, 2, 3].map(|take| Move::new(0, take))));
}

#[test]
fn three_of_two_coins_cannot_be_taken() {
    assert_eq!(refusal("take:1-3", "2", "0:3"), MoveError::NotEnoughCoins { take: 3, size: 2 });
}

#[test]
fn the_turn_alternates() {
    let mut game = GameState::default().with_turn(Player::Second);
    for expected in [Player::First, Player::Second, Player::First] {
        game.play(Move::new(0, 1)).unwrap();
        assert_eq!(game.turn(), expected);
    }
}

#[test]
fn an_illegal_move_does_not_pass_the_turn() {
    let mut game = GameState::default();
    assert!(game.play(Move::new(0, 4)).is_err());
    assert_eq!(game, GameState::default());
}

#[test]
fn each_refusal_has_its_own_error() {
    use MoveError::*;
    assert_eq!(refusal("take:2-3", "1,0", "5:0"), GameOver);
    assert_eq!(refusal("nim", "1,2", "2:1"), NoSuchHeap { heap: 2, last: 1 });
    assert_eq!(refusal("nim", "1,0", "1:1"), EmptyHeap { heap: 1 });
    assert_eq!(refusal("0.77", "5", "0:0/2"), TakesNothing);
    assert_eq!(
        refusal("take:1-3", "9", "0:4"),
        ForbiddenTake { take: 4, size: 9, nearest: Some(3) }
    );
    let bad_split = BadSplit { take: 1, rest: 4, split_off: Some(2), may_split: false };
    assert_eq!(refusal("nim", "5", "0:1/2"), bad_split);
}

#[test]
fn refusals_say_what_to_do() {
    for (game, heaps, mv, advice) in [
        ("take:2-3", "1,5", "0:1", "that heap has no move, so choose another"),
        ("take:1,5", "9", "0:4", "the nearest legal take is 5"),
        ("nim", "5", "0:1/2", "leaves 4, which may not be split; move without a split"),
        ("0.4", "5", "0:1", "leaves 4, which must be split; split off 1 to 3"),
        ("0.77", "5", "0:1/0", "splitting 0 off 4 does not leave two heaps; split off 1 to 3"),
        ("0.77", "5", "0:1/4", "splitting 4 off 4 does not leave two heaps; split off 1 to 3"),
        ("grundy", "6", "0:0/3", "must differ in size; split off any part but 3"),
    ] {
        let message = refusal(game, heaps, mv).to_string();
        assert!(message.ends_with(advice), "{message}");
    }
}

#[test]
fn the_winner_follows_the_convention_even_with_coins_left() {
    for (game, winner) in [("take:2-3", Player::First), ("take:2-3/misere", Player::Second)] {
        let mut game = GameState::new(rules(game), Position::single(4));
        game.play(Move::new(0, 3)).unwrap();
        assert_eq!((game.is_over(), game.winner()), (true, Some(winner)));
    }
}

#[test]
fn heap_indices_never_shift() {
    let mut game = GameState::new(rules("kayles"), position("2,9"));
    game.play(Move::new(0, 2)).unwrap();
    game.play(Move::new(1, 1).with_split(3)).unwrap();
    assert_eq!(game.position().heaps(), [0, 5, 3]);
    assert_eq!(Position::new([]), Position::single(0));
    assert!(position("1,9") < position("2") && position("2") < position("2,0"));
}

#[test]
#[ignore = "slow: run with --release"]
fn a_game_of_many_splits_is_refereed_in_place() {
    let mut game = GameState::new(rules("0.[7]"), Position::single(u64::MAX));
    for _ in 0..1_000_000 {
        assert!(!game.is_over() && game.legal_moves().nth(2).is_some());
        game.play(Move::new(0, 1 << 40).with_split(2)).unwrap();
    }
    assert_eq!(game.position().heaps().len(), 1_000_001);
}

#[test]
fn one_set_of_moves_is_one_value() {
    assert_eq!(Rules::subtraction([3, 1, 2, 2]), Rules::take_up_to(3));
    assert_eq!(Rules::octal("0.3330"), Rules::take_up_to(3));
    assert_eq!(Rules::take_up_to(u64::MAX), Ok(Rules::nim()));
    assert_eq!(rules("take:1-9,2-3,10,18446744073709551615,11-18446744073709551615"), Rules::nim());
    assert_eq!(Rules::nim().misere().misere().convention(), Convention::Misere);
}

#[test]
#[allow(clippy::reversed_empty_ranges, reason = "that is the mistake under test")]
fn bad_rules_are_refused() {
    use RulesError::*;
    let mut spent = 2..=2;
    spent.next();
    assert_eq!(Rules::take_up_to(0), Err(ZeroTake));
    assert_eq!(Rules::take_range(0..=3), Err(ZeroTake));
    assert_eq!(Rules::take_range(5..=2), Err(ReversedRange { min: 5, max: 2 }));
    assert_eq!(Rules::take_range(spent), Err(NoTakes));
    assert_eq!(Rules::subtraction([]), Err(NoTakes));
    assert_eq!(Rules::subtraction(iter::repeat(1)), Err(TooManyTakes { limit: 2_000_000 }));
    assert_eq!(Rules::subtraction(1..=2_000_000), Rules::take_up_to(2_000_000));
    assert_eq!(Rules::octal("77"), Err(BadOctalStart));
    assert_eq!(Rules::octal("0."), Err(NoOctalDigits));
    assert_eq!(Rules::octal("0.78"), Err(BadOctalDigit { found: '8', place: 2 }));
    let sevens = |digits| Rules::octal(&format!("0.{}00", "7".repeat(digits)));
    assert!(sevens(4_096).is_ok());
    assert_eq!(sevens(4_097), Err(TooManyOctalDigits { digits: 4_097, limit: 4_096 }));
}

#[test]
fn the_largest_heap_overflows_nothing() {
    let (max, huge) = (u64::MAX, Position::single(u64::MAX));
    let (only_max, kayles) = (Rules::subtraction([max]).unwrap(), rules("kayles"));
    assert!(only_max.legal_moves(&huge).eq([Move::new(0, max)]));
    assert_eq!(kayles.legal_moves(&huge).nth(1), Some(Move::new(0, 1).with_split(1)));
    assert!(kayles.apply(&huge, Move::new(0, 2).with_split(max)).is_err());
    assert_eq!(
        kayles.apply(&huge, Move::new(0, 2).with_split(max - 3)),
        Ok(Position::new([1, max - 3]))
    );
}

#[test]
fn takes_are_stated_at_any_size() {
    let takes = |game, leaving| Vec::from_iter(rules(game).takes(leaving));
    assert_eq!(takes("nim", Leaving::Nothing), [1..=u64::MAX]);
    assert_eq!(takes("nim", Leaving::TwoUnequalHeaps), []);
    assert_eq!(takes("take:2,1,1e18", Leaving::OneHeap), [1..=2, 10_u64.pow(18)..=10_u64.pow(18)]);
    assert_eq!(takes("4.61[5]", Leaving::Nothing), [2..=u64::MAX]);
    assert_eq!(takes("4.61[5]", Leaving::TwoEqualHeaps), [0..=1, 3..=u64::MAX]);
}

/// What `mv` leaves of its heap, or `None` if it does not fit that heap under any rules.
fn leaving(at: &Position, mv: Move) -> Option<Leaving> {
    let rest = at.heaps().get(mv.heap())?.checked_sub(mv.take())?;
    match mv.split_off() {
        None if rest == 0 => Some(Leaving::Nothing),
        None => Some(Leaving::OneHeap),
        Some(part) if part == 0 || part >= rest => None,
        Some(part) if 2 * part == rest => Some(Leaving::TwoEqualHeaps),
        Some(_) => Some(Leaving::TwoUnequalHeaps),
    }
}

/// Every move that could be asked for on small heaps, in order.
fn all_requests(at: &Position) -> impl Iterator<Item = Move> {
    let takes =
        (0..=at.heaps().len()).flat_map(|heap| (0..=11).map(move |take| Move::new(heap, take)));
    takes.flat_map(|mv| iter::once(mv).chain((0..=11).map(move |part| mv.with_split(part))))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn apply_accepts_exactly_the_legal_moves(rules in any_rules(), at in any_position(3, 10)) {
        let accepted: Vec<Move> =
            all_requests(&at).filter(|&mv| rules.apply(&at, mv).is_ok()).collect();
        prop_assert!(accepted.is_sorted());
        prop_assert_eq!(&accepted, &rules.legal_moves(&at).collect::<Vec<_>>());
        prop_assert_eq!(GameState::new(rules.clone(), at.clone()).is_over(), accepted.is_empty());
        prop_assert_eq!(rules.is_over(&at), accepted.is_empty());
        for mv in all_requests(&at) {
            let mut game = GameState::new(rules.clone(), at.clone());
            prop_assert_eq!(game.play(mv).map(|()| game.position().clone()), rules.apply(&at, mv));
            if let Err(MoveError::ForbiddenTake { take, nearest, .. }) = rules.apply(&at, mv) {
                let takes = accepted
                    .iter()
                    .filter(|legal| legal.heap() == mv.heap())
                    .map(|legal| legal.take());
                prop_assert_eq!(nearest, takes.min_by_key(|legal| legal.abs_diff(take)));
            }
        }
    }

    #[test]
    fn takes_state_what_the_referee_accepts(rules in any_rules(), at in any_position(2, 14)) {
        for mv in all_requests(&at) {
            let takes = Vec::from_iter(leaving(&at, mv).into_iter().flat_map(|it| rules.takes(it)));
            prop_assert!(takes.windows(2).all(|pair| pair[0].end() + 1 < *pair[1].start()));
            let is_stated = takes.iter().any(|range| range.contains(&mv.take()));
            prop_assert_eq!(is_stated, rules.apply(&at, mv).is_ok(), "{}", mv);
        }
    }

    #[test]
    fn octal_moves_are_those_of_the_digits(
        code in octal_code(8),
        tail in prop_oneof![Just(0), 0..8_u8],
        size in 0..=10_u64,
    ) {
        let (at, digits) = (Position::single(size), code.replace('.', ""));
        let allowed = all_requests(&at).filter(|mv| {
            let digit =
                digits.as_bytes().get(mv.take() as usize).map_or(tail, |digit| digit - b'0');
            match (mv.heap(), size.checked_sub(mv.take()), mv.split_off()) {
                (0, Some(0), None) => digit & 1 != 0,
                (0, Some(_), None) => digit & 2 != 0,
                (0, Some(rest), Some(part)) => digit & 4 != 0 && (1..rest).contains(&part),
                _ => false,
            }
        });
        let rules = Rules::octal(&format!("{code}[{tail}]")).unwrap();
        prop_assert!(rules.legal_moves(&at).eq(allowed));
    }
}
