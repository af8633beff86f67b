//! The serde forms that are not derived.
//!
//! Rules, positions and moves are each their notation, as a string. So there is one format to keep
//! stable, it is read by the code that checks typed text, and no heap is rounded by a JSON reader
//! that holds numbers in 53 bits.
//!
//! A limit is a number. No limit is `"unlimited"` in a text format and `u64::MAX` in a binary one,
//! whatever the width of a `usize`. Text formats get numbers past 53 bits as strings.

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

const UNLIMITED: &str = "unlimited";

pub(crate) mod steps {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(&limit: &u64, to: S) -> Result<S::Ok, S::Error> {
        match limit {
            _ if !to.is_human_readable() || limit < 1 << 53 => to.serialize_u64(limit),
            u64::MAX => to.serialize_str(UNLIMITED),
            _ => to.collect_str(&limit),
        }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(Limit)
        } else {
            from.deserialize_u64(Limit)
        }
    }
}

pub(crate) mod memory {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(&bytes: &usize, to: S) -> Result<S::Ok, S::Error> {
        steps::serialize(&if bytes == usize::MAX { u64::MAX } else { bytes as u64 }, to)
    }

    /// More bytes than this target can address are no limit.
    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
        steps::deserialize(from).map(|bytes| bytes.try_into().unwrap_or(usize::MAX))
    }
}

/// Reads a limit as a person or another program may have written it.
struct Limit;

impl de::Visitor<'_> for Limit {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number of steps or bytes, or {UNLIMITED:?}")
    }

    fn visit_u64<E: de::Error>(self, limit: u64) -> Result<u64, E> {
        Ok(limit)
    }

    fn visit_i64<E: de::Error>(self, limit: i64) -> Result<u64, E> {
        limit.try_into().map_err(|_| E::invalid_value(de::Unexpected::Signed(limit), &self))
    }

    /// To JSON and TOML, `1e9` is a float. The cast turns one that is too large into no limit.
    fn visit_f64<E: de::Error>(self, limit: f64) -> Result<u64, E> {
        let is_whole = limit == f64::INFINITY || limit >= 0.0 && limit % 1.0 == 0.0;
        let refusal = || E::invalid_value(de::Unexpected::Float(limit), &self);
        is_whole.then_some(limit as u64).ok_or_else(refusal)
    }

    /// A number in a string is read like a heap, so it may be `2^30` or `1_000_000`.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<u64, E> {
        if text.trim().eq_ignore_ascii_case(UNLIMITED) {
            return Ok(u64::MAX);
        }
        let number = text.parse().ok().as_ref().and_then(Position::as_single);
        number.ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
