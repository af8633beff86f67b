//! What the test files share.

#![allow(dead_code, unused_imports, reason = "each test file uses a part")]

pub mod example;
pub mod games;
pub mod maze;
#[path = "../../benches/common/plain.rs"]
pub mod plain;

use nim_core::{Limits, Position, Rules, SolveError, Solver};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

/// The same cases in every run. A debug build is up to a hundred times as slow, so it tries only
/// the first sixteenth of them.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = if cfg!(debug_assertions) { cases.div_ceil(16) } else { cases };
    let rng_seed = RngSeed::Fixed(13);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

pub fn position(text: &str) -> Position {
    text.parse().unwrap()
}

pub fn solver(text: &str) -> Solver {
    Solver::new(rules(text))
}

pub fn steps(steps: u64) -> Limits {
    Limits::default().with_steps(steps)
}

/// Asks again for as long as the steps run out. Returns the answer and the number of calls.
pub fn resumed<T>(mut ask: impl FnMut() -> Result<T, SolveError>) -> (T, usize) {
    for calls in 1..=2_000_000 {
        match ask() {
            Err(SolveError::OutOfSteps { .. }) => {}
            answer => return (answer.unwrap(), calls),
        }
    }
    panic!("the calls make no progress");
}

/// Lets the `open` questions take turns until each has an answer, which must be the `expected` one.
pub fn check_in_turns<Question>(
    mut open: Vec<Question>,
    mut ask: impl FnMut(&Question) -> Result<String, SolveError>,
    mut expected: impl FnMut(&Question) -> Result<String, SolveError>,
) {
    resumed(|| {
        open.retain(|question| match ask(question) {
            Err(SolveError::OutOfSteps { .. }) => true,
            answer => {
                assert_eq!(answer, expected(question));
                false
            }
        });
        if open.is_empty() { Ok(()) } else { Err(SolveError::OutOfSteps { limit: 0 }) }
    });
}

/// The rows of a tab-separated table, without its header.
pub fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.map(|row| row.try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

pub fn octal_code(max_digits: usize) -> impl Strategy<Value = String> {
    let digits = vec(proptest::char::range('0', '7'), 1..=max_digits);
    (prop_oneof![3 => Just(0), 1 => Just(4)], digits)
        .prop_map(|(whole, digits)| format!("{whole}.{}", String::from_iter(digits)))
}

/// Rules of every family, in both conventions.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let moves = prop_oneof![
        1 => Just(Rules::nim()),
        1 => Just(Rules::grundys_game()),
        2 => (1..5_u64, 0..5_u64).prop_map(|(min, more)| Rules::take_range(min..=min + more).unwrap()),
        3 => vec(1..10_u64, 1..5).prop_map(|takes| Rules::subtraction(takes).unwrap()),
        2 => (octal_code(2), 1..8).prop_map(|(code, tail)| Rules::octal(&format!("{code}[{tail}]")).unwrap()),
        8 => octal_code(4).prop_map(|code| Rules::octal(&code).unwrap()),
    ];
    (moves, any::<bool>()).prop_map(|(rules, misere)| if misere { rules.misere() } else { rules })
}

pub fn any_position(most_heaps: usize, largest: u64) -> impl Strategy<Value = Position> {
    vec(0..=largest, 1..=most_heaps).prop_map(Position::new)
}
