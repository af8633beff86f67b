//! What users have stored must open in every later release. `data/stored.tsv` is the record.

mod common;

use common::rows;
use nim_core::{Move, Position, Rules};

const STORED: &str = include_str!("data/stored.tsv");
const PAST_53_BITS: u64 = (1 << 53) + 1;

fn stored(kind: &str) -> Vec<[&'static str; 4]> {
    rows(STORED).into_iter().filter(|row| row[0] == kind).collect()
}

/// The values of the rows of each kind, made without the parser.
fn rules() -> Vec<Rules> {
    let takes = |takes: &[u64]| Rules::subtraction(takes.to_vec()).unwrap();
    vec![
        Rules::nim(),
        Rules::nim().misere(),
        takes(&[1, 2, 3]).misere(),
        takes(&[2, 5, 6, 7]),
        takes(&[1, PAST_53_BITS]),
        Rules::octal("0.77").unwrap(),
        Rules::octal("4.07").unwrap().misere(),
        Rules::grundys_game(),
    ]
}

fn positions() -> Vec<Position> {
    vec![Position::single(0), Position::new([3, 4, 5]), Position::new([PAST_53_BITS, u64::MAX])]
}

fn moves() -> Vec<Move> {
    vec![Move::new(0, 3), Move::new(1, 0).with_split(PAST_53_BITS)]
}

#[test]
fn the_notation_is_as_stored() {
    fn check<T: std::str::FromStr + ToString + PartialEq>(kind: &str, values: Vec<T>) {
        let texts: Vec<&str> = stored(kind).iter().map(|row| row[1]).collect();
        assert_eq!(values.iter().map(T::to_string).collect::<Vec<_>>(), texts);
        assert!(texts.iter().map(|text| text.parse().ok()).eq(values.into_iter().map(Some)));
    }
    check("rules", rules());
    check("position", positions());
    check("move", moves());
}

#[cfg(feature = "serde")]
mod serde_forms {
    use super::*;
    use nim_core::{GameState, Player};
    use serde::{Serialize, de::DeserializeOwned};

    fn check<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(
        kind: &str,
        values: Vec<T>,
    ) {
        assert_eq!(stored(kind).len(), values.len());
        for ([_, _, json, hex], value) in stored(kind).into_iter().zip(values) {
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();
            assert_eq!(serde_json::to_string(&value).unwrap(), json);
            assert_eq!(serde_json::from_reader::<_, T>(json.as_bytes()).unwrap(), value);
            assert_eq!(postcard::to_allocvec(&value).unwrap(), bytes);
            assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
        }
    }

    #[test]
    fn json_and_postcard_are_as_stored() {
        check("rules", rules());
        check("position", positions());
        check("move", moves());
        check("player", vec![Player::First, Player::Second]);
        let kayles = GameState::new(Rules::octal("0.77").unwrap(), Position::new([0, u64::MAX, 4]));
        check("game", vec![GameState::default(), kayles.with_turn(Player::Second)]);
    }

    #[test]
    fn what_the_constructors_refuse_does_not_load() {
        let good = serde_json::to_string(&GameState::default()).unwrap();
        for (from, to, cause) in [
            ("1-3", "0-3", "take of 0"),
            ("take:1-3", "0.78", "not an octal digit"),
            ("\"13\"", "\"\"", "whole number"),
            ("\"13\"", "13", "heaps as a string"),
            ("first", "third", "unknown variant"),
            ("turn", "winner", "unknown field"),
        ] {
            let error = serde_json::from_str::<GameState>(&good.replace(from, to)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
        assert!(postcard::from_bytes::<Rules>(b"\x06take:0").is_err());
    }
}
