//! What users have stored must open in every later release. `data/stored.tsv` is the record.

use crate::common::rows;
use nim_core::{Move, Position, Rules};

const STORED: &str = include_str!("../data/stored.tsv");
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
        Rules::octal("0.6111...").unwrap(),
        Rules::octal("4.333...").unwrap().misere(),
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
pub mod serde_forms {
    use super::*;
    use nim_core::{Convention, Game, GameState, History, Level, Limits, Player};
    use serde::{Deserialize, Serialize, de::DeserializeOwned};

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
    fn histories_are_as_stored() {
        let mut textbook = History::new(GameState::default());
        let unplayed = textbook.clone();
        [3, 1].into_iter().for_each(|take| textbook.play(Move::new(0, take)).unwrap());
        let start = GameState::new(Rules::octal("0.77").unwrap(), Position::new([3, u64::MAX]));
        let mut kayles = History::new(start.with_turn(Player::Second));
        kayles.play(Move::new(1, 2).with_split(PAST_53_BITS)).unwrap();
        check("history", vec![unplayed, textbook, kayles]);
    }

    #[test]
    fn settings_are_as_stored() {
        check("convention", vec![Convention::Normal, Convention::Misere]);
        check("level", vec![Level::Easy, Level::Medium, Level::Hard, Level::Perfect]);
        assert_every_format_keeps(Level::Hard);
        let limits = vec![
            Limits::unlimited().with_steps(100_000).with_memory(1 << 30),
            Limits::unlimited(),
            Limits::unlimited().with_steps(PAST_53_BITS).with_memory(0),
        ];
        limits.iter().copied().for_each(assert_every_format_keeps);
        assert_every_format_keeps(Convention::Misere);
        check("limits", limits);
    }

    #[test]
    fn settings_load_as_people_write_them() {
        for name in ["Misere", "MISERE", "misère", "Misère"] {
            assert_eq!(serde_json::from_value(name.into()).ok(), Some(Convention::Misere));
        }
        for name in ["hard", "Hard", "HARD"] {
            assert_eq!(serde_json::from_value(name.into()).ok(), Some(Level::Hard));
        }
        assert!(serde_json::from_value::<Level>("expert".into()).is_err());
        let load = |text: &str| serde_json::from_str::<Limits>(text);
        let default = Limits::default();
        for (text, limits) in [
            ("{}", default),
            (r#"{"steps": 1e6}"#, default.with_steps(1_000_000)),
            (r#"{"memory": "2^20"}"#, default.with_memory(1 << 20)),
            (r#"{"memory": "Unlimited", "steps": 18446744073709552000}"#, Limits::unlimited()),
        ] {
            assert_eq!(load(text).unwrap(), limits);
        }
        for value in ["-1", "-1.0", "0.5", "null", r#""""#, r#""1 GiB""#, r#""1,000""#] {
            let error = load(&format!(r#"{{"memory": {value}}}"#)).unwrap_err().to_string();
            assert!(error.contains(r#"steps or bytes, or "unlimited""#), "{error}");
        }
        assert!(load(r#"{"step": 5}"#).unwrap_err().to_string().contains("unknown field"));
    }

    pub fn assert_every_format_keeps<T: Serialize + DeserializeOwned + PartialEq>(value: T) {
        let mut cbor = Vec::new();
        ciborium::into_writer(&value, &mut cbor).unwrap();
        assert!(ciborium::from_reader::<T, _>(&cbor[..]).unwrap() == value);
        assert!(
            postcard::from_bytes::<T>(&postcard::to_allocvec(&value).unwrap()).unwrap() == value
        );
        assert!(
            serde_json::from_reader::<_, T>(&serde_json::to_vec(&value).unwrap()[..]).unwrap()
                == value
        );
    }

    #[test]
    fn long_values_load() {
        let many_takes = Rules::subtraction((1..5_000).map(|root| root * root)).unwrap();
        let long_code = Rules::octal(&format!("0.{}", "7".repeat(4_096))).unwrap();
        for (rules, heaps) in [(many_takes, 2_049), (long_code.misere(), 100_000)] {
            assert_every_format_keeps(
                GameState::new(rules, Position::new(1..=heaps)).with_turn(Player::Second),
            );
        }
    }

    #[test]
    fn a_turn_loads_in_capitals_too() {
        let saved = r#"{"rules":"TAKE:1-3/MISERE","position":"13","turn":"FIRST"}"#;
        assert_eq!(serde_json::from_str::<GameState>(saved).unwrap(), GameState::default());
        assert_eq!(serde_json::from_str::<Player>(r#""Second""#).unwrap(), Player::Second);
        assert!(postcard::from_bytes::<Player>(&[2]).is_err());
    }

    #[derive(Clone, PartialEq, Serialize, Deserialize)]
    pub struct TakeUpTo(pub u8);

    impl Game for TakeUpTo {
        type Position = u8;
        type Move = u8;

        fn options(&self, from: u8) -> impl Iterator<Item = (u8, u8)> {
            (1..=self.0.min(from)).map(move |take| (take, from - take))
        }
    }

    #[test]
    fn a_game_of_your_own_is_stored_with_its_position() {
        let game = GameState::of(TakeUpTo(3), 13);
        assert_eq!(
            serde_json::to_string(&game).unwrap(),
            r#"{"rules":3,"position":13,"turn":"first"}"#
        );
        assert_every_format_keeps(game);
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
