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
        let (listed, repeating) = split_off_repeat(fraction)?;
        for (found, place) in listed.trim_end_matches(repeating).chars().zip(1..) {
            digits.push(found.to_digit(8).ok_or(RulesError::BadOctalDigit { found, place })?);
        }
        let place = listed.chars().count() + 1;
        let tail =
            repeating.to_digit(8).ok_or(RulesError::BadOctalDigit { found: repeating, place })?;
        if digits.len() - 1 > MAX_DIGITS {
            let digits = digits.len() - 1;
            return Err(RulesError::TooManyOctalDigits { digits, limit: MAX_DIGITS });
        }
        Ok(Self([1, 2, 4].map(|bit| {
            let allowed = digits.iter().zip(0..).filter(|&(digit, _)| digit & bit != 0);
            let endless = (tail & bit != 0).then_some((digits.len() as u64, u64::MAX));
            Takes::merged(allowed.map(|(_, take)| (take, take)).chain(endless).collect())
        })))
    }

    /// The digit that says what may follow `take`. Take 0 has the digit before the point.
    pub(crate) fn digit(&self, take: u64) -> u8 {
        let bits = self.0.iter().zip([1, 2, 4]);
        bits.filter(|(takes, _)| takes.contains(take)).map(|(_, bit)| bit).sum()
    }
}

/// The digits that are listed after the point, and the one that repeats for ever, which is 0 in a
/// code that ends.
fn split_off_repeat(fraction: &str) -> Result<(&str, char), RulesError> {
    let Some(start) = fraction.find(['[', '(', '…']).into_iter().chain(fraction.find("..")).min()
    else {
        return Ok((fraction, '0'));
    };
    let (listed, mark) = (fraction[..start].trim_end(), &fraction[start..]);
    let inside = |open, close| mark.strip_prefix(open)?.strip_suffix(close).map(str::trim);
    if let Some(block) = inside('[', ']').or_else(|| inside('(', ')')) {
        let digit = block.chars().next().ok_or(RulesError::UnclearRepeat)?;
        let is_one_digit = block.chars().all(|other| other == digit);
        return if is_one_digit { Ok((listed, digit)) } else { Err(RulesError::RepeatingBlock) };
    }
    let is_ellipsis = mark != ".." && mark.chars().all(|dot| matches!(dot, '.' | '…'));
    let is_thrice =
        |&digit: &char| listed.chars().rev().take_while(|&other| other == digit).count() >= 3;
    let digit = listed.chars().next_back().filter(|digit| is_ellipsis && is_thrice(digit));
    let digit = digit.ok_or(RulesError::UnclearRepeat)?;
    Ok((listed.trim_end_matches(digit), digit))
}
