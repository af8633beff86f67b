//! Octal codes, to and from sets of takes.

use super::takes::Takes;
use crate::error::RulesError;
use alloc::vec::Vec;

/// The most digits after the point. It keeps the work on any one heap small.
const MAX_DIGITS: usize = 4_096;

/// The takes that may leave no heap, one heap and two heaps: bits 1, 2 and 4 of the digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OctalCode(pub(super) [Takes; 3]);

impl OctalCode {
    pub(super) fn parse(code: &str) -> Result<Self, RulesError> {
        let (whole, fraction) =
            code.trim().split_once(['.', '·', ',']).ok_or(RulesError::BadOctalStart)?;
        let mut digits = match whole {
            "" | "0" => Vec::from([0]),
            "4" => Vec::from([4]),
            _ => return Err(RulesError::BadOctalStart),
        };
        if fraction.is_empty() {
            return Err(RulesError::NoOctalDigits);
        }
        for (found, place) in fraction.trim_end_matches('0').chars().zip(1..) {
            digits.push(found.to_digit(8).ok_or(RulesError::BadOctalDigit { found, place })?);
        }
        if digits.len() - 1 > MAX_DIGITS {
            let digits = digits.len() - 1;
            return Err(RulesError::TooManyOctalDigits { digits, limit: MAX_DIGITS });
        }
        Ok(Self([1, 2, 4].map(|bit| {
            let allowed = digits.iter().zip(0..).filter(|&(digit, _)| digit & bit != 0);
            Takes::merged(allowed.map(|(_, take)| (take, take)).collect())
        })))
    }

    /// The digit that says what may follow `take`. Take 0 has the digit before the point.
    pub(crate) fn digit(&self, take: u64) -> u8 {
        let bits = self.0.iter().zip([1, 2, 4]);
        bits.filter(|(takes, _)| takes.contains(take)).map(|(_, bit)| bit).sum()
    }
}
