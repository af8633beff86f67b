//! Text in and out.

use crate::common::{any_rules, position, rows, rules, seeded};
use nim_core::{Move, ParseError, Player, Position, Rules};
use proptest::{collection::vec, prelude::*};
use std::{
    fmt::{Debug, Display},
    str::FromStr,
};

fn assert_read_as<T: FromStr<Err = ParseError> + Display>(printed: &str, spellings: &[&str]) {
    for text in spellings.iter().chain([&printed]) {
        assert_eq!(
            text.parse::<T>().map(|value| value.to_string()).as_deref(),
            Ok(printed),
            "{text:?}"
        );
    }
}

fn assert_refused<T: FromStr<Err = ParseError> + Debug>(cases: &[(&str, usize, &str)]) {
    for &(text, column, cause) in cases {
        let message = text.parse::<T>().expect_err(text).to_string();
        let place = message.split("character ").nth(1).unwrap();
        let place: String = place.chars().take_while(char::is_ascii_digit).collect();
        assert!(place == column.to_string() && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn rules_as_people_write_them() {
    let read_as = assert_read_as::<Rules>;
    read_as("nim", &["NIM", " Nim / normal ", "\u{FEFF}nim\r\n", "ｎｉｍ"]);
    read_as("nim/misere", &["nim/misère", "NIM/MISÈRE", "nim / mise\u{300}re"]);
    read_as("take:1-3", &["take:1..=3", "Take : 1 - 3", "take:3,2,1", "0.333", "take:1–3"]);
    read_as("take:1,3-4", &["take:{1, 3, 4}", "take: 1 3 4", "take:{ 4; 3; 1 }"]);
    read_as("take:2,5-7/misere", &["take:{2, 5..=7}/misere"]);
    read_as("take:1,100", &["take:1,1e2"]);
    read_as("0.77", &[".77", "·77", "0·77", "0,77", "0.770", "kayles", "０．７７"]);
    read_as("0.07", &["dawsons-kayles", "Dawson’s Kayles"]);
    read_as("0.137/misere", &["dawsons-chess/misere", "0.137 /misere"]);
    read_as("4.07", &["4,070"]);
    read_as("4.0", &["4.000"]);
    read_as("0.0", &["0.00"]);
    read_as("grundy", &["Grundy's game"]);
}

#[test]
fn rules_as_papers_write_them() {
    let read_as = assert_read_as::<Rules>;
    read_as(
        "take:1,3-4",
        &["s(1,3,4)", "S ( { 1 ; 3 ; 4 } )", "S{1,3,4}", "s={1,3,4}", "S = 1, 3, 4"],
    );
    read_as(
        "take:1,3-4",
        &[
            "SUBTRACTION([1, 3, 4])",
            "subtraction set {1,3,4}",
            "Subtraction game S = {1,3-4}",
            "SUB(1,3,4)",
        ],
    );
    read_as(
        "take:8-18446744073709551615",
        &["take:8..", "take: 8 ..", "{8...}", "S(8…)", "take:2^3.."],
    );
    read_as(
        "take:1-3/misere",
        &[
            "misère take:1-3",
            "take:1-3 misere",
            "MISERE {1,2,3}",
            "S(1,2,3), misère play",
            "take:1-3 (misere)",
        ],
    );
    read_as(
        "nim/misere",
        &[
            "misere-nim",
            "Misère Nim/misere",
            "nim misère",
            "nim_misere",
            "misere: nim",
            "take:1../misere",
        ],
    );
    read_as("nim", &["normal nim", "nim normal play", "Nim game", "n i m", "take:1.. normal"]);
    read_as(
        "0.77/misere",
        &["misere .77", "0.77 misere", "0.77 (misère)", "0.77, misere", "KAYLES  MISÈRE"],
    );
    read_as("grundy/misere", &["grundy’s misere", "Misère Grundy's Game"]);
    read_as("4.[3]", &["LASKER'S NIM", "lasker-nim", "4.333...", "4.3(3)"]);
    read_as(
        "0.[7]",
        &["0.(7)", "0. [ 7 ]", "0.777 …", ".777...", "0.7[77]", "0,(7)", "０．［７］"],
    );
    read_as("0.[7]/misere", &["0.777.../misere", "0.[7] misere", "0.(7)(misere)"]);
    read_as("0.70[1]", &["0.70111…"]);
    read_as("4.[4]", &["4.444..."]);
    read_as("0.0", &["0.[0]", "0.000..."]);
    assert_refused::<Rules>(&[
        ("0.3F", 4, "'F', in place 2"),
        ("0.3ｆ", 4, "'ｆ'"),
        ("0.3[F]", 5, "hexadecimal game as a `HeapGame`"),
        ("0.1(37)", 4, "`HeapGame`"),
        ("0.77...", 5, "which digit repeats"),
        ("0.[7", 3, "which digit repeats"),
        ("0.[]", 3, "which digit repeats"),
        ("TREBLECROSS misere", 1, "two more coins"),
        ("normal nim misere", 12, "only one"),
        ("nimble", 1, "unknown name"),
        ("misere", 7, "expected `nim`"),
        ("{1, 2, ..., 9}", 8, "dots"),
        ("S(1,2]", 6, "`)`"),
        ("take:[1,3]", 6, "whole number"),
    ]);
}

#[test]
fn sets_by_the_takes_that_they_forbid() {
    let read_as = assert_read_as::<Rules>;
    read_as(
        "take:1,4-6,8-18446744073709551615",
        &[
            "All-but {7, 3, 2}",
            "allbut(2,3,7)",
            "all but: 2-3, 7",
            "all except [2, 3, 7]",
            "take: all but {2, 3, 7}",
            "S = ℕ ∖ {2, 3, 7}",
            "N\\{2,3,7}",
            "N - {2, 3, 7}",
        ],
    );
    read_as("take:2-18446744073709551615/misere", &["misère all but 1", "all but {1}, misere"]);
    read_as("take:1-3", &["all but {4..}"]);
    read_as("nim", &["all but {}", "n-i-m"]);
    assert_refused::<Rules>(&[
        ("all but {1..}", 1, "no take"),
        ("all but {0, 2}", 10, "take of 0"),
        ("all but", 8, "whole number"),
        ("all but [2, 7]", 9, "ends of a range"),
    ]);
}

#[test]
fn square_brackets_hold_a_set_unless_it_could_be_an_interval() {
    let read_as = assert_read_as::<Rules>;
    read_as("take:2-3,5", &["[2,3,5]", "take:[2, 3, 5]", "[ 2 3 5 ]", "[2-3, 5]"]);
    read_as("take:1-2/misere", &["[1, 2] misere"]);
    read_as("take:1,3", &["S[1, 3]", "Subtraction([1, 3])"]);
    assert_refused::<Rules>(&[("[1, 3]", 1, "ends of a range"), ("[2, 3, 5", 9, "`]`")]);
}

#[test]
fn spellings_from_public_texts() {
    for row @ [kind, typed, printed] in rows(include_str!("../data/spellings.tsv")) {
        for text in
            [typed.to_owned(), typed.to_uppercase(), format!(" \t{} \r\n", typed.to_lowercase())]
        {
            let read = match kind {
                "rules" => text.parse::<Rules>().map(|rules| rules.to_string()),
                _ => text.parse::<Position>().map(|at| at.to_string()),
            };
            match printed.strip_prefix("refused: ") {
                Some(word) => assert!(read.unwrap_err().to_string().contains(word), "{row:?}"),
                None => assert_eq!(read.as_deref(), Ok(printed), "{row:?}"),
            }
        }
    }
}

#[test]
fn players_as_people_write_them() {
    assert_read_as::<Player>("first", &["FIRST", " First\n"]);
    assert_read_as::<Player>("second", &["Second"]);
    assert_refused::<Player>(&[
        ("third", 1, "`first` or `second`"),
        ("firstly", 6, "nothing after"),
    ]);
}

#[test]
fn rules_that_are_refused() {
    assert_refused::<Rules>(&[
        ("", 1, "expected `nim`"),
        ("0.8", 3, "not an octal digit"),
        (" 0.78", 5, "not an octal digit"),
        ("1.7", 1, "`0.` or `4.`"),
        ("0.", 3, "needs a digit"),
        ("0.7 7", 5, "unexpected '7'"),
        ("4", 1, "4.0 or 0.4"),
        ("dawson", 1, "which"),
        ("chess", 1, "unknown name"),
        ("take:0", 6, "take of 0"),
        ("take:0,1", 6, "take of 0"),
        ("take:1,5-2", 8, "smaller take first"),
        ("take:1..3", 6, "hold its end"),
        ("take:1,000", 7, "one number or two"),
        ("take:1.5", 7, "unexpected '.'"),
        ("take:", 6, "whole number"),
        ("take:{1", 8, "`}`"),
        ("take 3", 6, "`:`"),
        ("take:18446744073709551616", 6, "too large"),
        ("nim/", 5, "`misere` or `normal`"),
        ("nim/miser", 5, "unknown name"),
        ("nim/misere/normal", 11, "nothing after"),
    ]);
}

#[test]
fn positions_as_people_write_them() {
    let read_as = assert_read_as::<Position>;
    read_as(
        "3,4,5",
        &["3 4 5", "3; 4; 5", "[3, 4, 5]", "３，４，５", "3、4、5", "3\t4\u{A0}5\r\n", "3,4 5"],
    );
    read_as("1000000", &["1_000_000", "1e6", "1E+6", "10e5", "01000000"]);
    read_as(
        "1000000000000000000",
        &["1e18", "10 ^ { 18 }", "10^(18)", "10**18", "10¹⁸", "( 1_000^6 )"],
    );
    read_as("13,0", &["13.0, 0.0", "13.00,0", "1.3e+01 0.0e+00", "1.300000000000000000E1;0.000e0"]);
    read_as("1,0,1", &["1^99999999999 0^70 5^0"]);
    read_as("18446744073709551615,0", &["18446744073709551615 0e99"]);
    read_as("1,100,250", &["1, 100, 250", "1 100 250"]);
    assert_eq!(position("1,100").heaps(), [1, 100]);
}

#[test]
fn positions_that_are_refused() {
    assert_refused::<Position>(&[
        ("", 1, "whole number"),
        ("-1", 1, "0 or more"),
        ("1.5", 2, "whole numbers"),
        ("13.01", 3, "whole numbers"),
        ("13.", 3, "whole numbers"),
        ("1.35e1", 2, "whole numbers"),
        ("1.0e-1", 2, "whole numbers"),
        ("1.000", 2, "thousands"),
        ("1.23457E+11", 2, "rounded"),
        ("1.0e99999999999999999999", 2, "rounded"),
        ("1.8446744073709551616e19", 1, "too large"),
        ("1,000", 2, "one number or two"),
        ("7 1 000", 4, "one number or two"),
        ("1\u{202F}500", 2, "one number or two"),
        ("1,500, 2,500", 2, "one number or two"),
        ("1,5; 2,5", 2, "one number or two"),
        ("18446744073709551616", 1, "too large"),
        ("3 2e19", 3, "too large"),
        ("1e99999999999999999999", 1, "too large"),
        ("3,,4", 3, "whole number"),
        ("3,4,", 5, "whole number"),
        ("1_", 3, "whole number"),
        ("[3, 4", 6, "`]`"),
        ("2^", 3, "whole number"),
        ("2^3^2", 4, "unexpected '^'"),
        ("2^21-1", 5, "unexpected '-'"),
        ("3^41", 1, "too large"),
        ("2x", 2, "unexpected 'x'"),
    ]);
}

#[test]
fn moves_as_people_write_them() {
    assert_read_as::<Move>("0:3", &[" 0 : 3 ", "０：３"]);
    assert_read_as::<Move>("0:2/4", &["0 : 2 / 4"]);
    assert_refused::<Move>(&[
        ("3", 2, "`:`"),
        ("0:", 3, "whole number"),
        ("0:1/2/3", 6, "nothing more"),
    ]);
}

#[test]
fn printing_honours_a_width_and_never_cuts() {
    let printed = format!("{:>5}|{:<5}|{:.1}", Move::new(0, 3), position("1,2"), rules("nim"));
    assert_eq!(printed, "  0:3|1,2  |nim");
}

fn assert_round_trip<T: FromStr<Err = ParseError> + Display + Debug + PartialEq>(value: T) {
    assert_eq!(value.to_string().parse(), Ok(value));
}

fn any_number() -> impl Strategy<Value = u64> {
    prop_oneof![1..2_000_u64, 1..=u64::MAX]
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn what_is_printed_parses_back(rules in any_rules(), numbers in vec(any_number(), 2..6)) {
        assert_round_trip(rules);
        assert_round_trip(Rules::subtraction(numbers.clone()).unwrap());
        assert_round_trip(Move::new(numbers.len(), numbers[0]).with_split(numbers[1]));
        assert_round_trip(Position::new(numbers.iter().map(|number| number - 1)));
    }

    #[test]
    fn any_text_is_refused_or_read_as_something_printable(
        text in "(misere )?(take:|0\\.|\\[|S\\(|\\{)?[-0-9,;:/.=e_ {}()^…\\[\\]è·]{0,8}",
    ) {
        text.parse().map(assert_round_trip::<Rules>).ok();
        text.parse().map(assert_round_trip::<Position>).ok();
        text.parse().map(assert_round_trip::<Move>).ok();
    }
}
