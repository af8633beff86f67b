//! What the unit tests share.

use crate::rules::Rules;
use alloc::{format, string::String};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

/// The same cases in every run. A debug build is up to a hundred times as slow, so it tries only
/// the first sixteenth of them.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let cases = if cfg!(debug_assertions) { cases.div_ceil(16) } else { cases };
    let rng_seed = RngSeed::Fixed(13);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn octal_rules(max_digits: usize) -> impl Strategy<Value = Rules> {
    let digits = vec(proptest::char::range('0', '7'), 1..=max_digits);
    let tail = prop_oneof![4 => Just(0), 1 => 0..8];
    (prop_oneof![3 => Just(0), 1 => Just(4)], digits, tail).prop_map(|(whole, digits, tail)| {
        Rules::octal(&format!("{whole}.{}[{tail}]", String::from_iter(digits))).unwrap()
    })
}
