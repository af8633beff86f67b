//! The serde forms of rules, positions and moves: each is its notation, as a string.
//!
//! So there is one format to keep stable, it is read by the code that checks typed text, and no
//! heap is rounded by a JSON reader that holds numbers in 53 bits.

use crate::{error::ParseError, moves::Move, position::Position, rules::Rules};

use core::{fmt, marker::PhantomData, str::FromStr};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Reads a `T` from a string in the notation.
struct Notation<T> {
    expected: &'static str,
    value: PhantomData<T>,
}

impl<T: FromStr<Err = ParseError>> de::Visitor<'_> for Notation<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! stored_as_notation {
    ($type:ty, $expected:literal) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // Some formats read a `str` into a small buffer, and refuse one that does not fit.
                // Long rules and positions must load, so we ask for a `String`.
                deserializer
                    .deserialize_string(Notation { expected: $expected, value: PhantomData })
            }
        }
    };
}

stored_as_notation!(Rules, "rules as a string, such as \"take:1-3/misere\"");
stored_as_notation!(Position, "heaps as a string, such as \"3,4,5\"");
stored_as_notation!(Move, "a move as a string, such as \"0:3\"");
