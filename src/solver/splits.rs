//! Finding a split with a given outcome, in a heap of any size.

use super::period::Period;
use crate::{
    budget::{Meter, Work},
    rules::Rules,
};

/// The first split-off, from `from` on, that splits `rest` coins into two parts that `wins`.
///
/// `wins` must not care about the order of the parts, and must respect `period`. Then this tries
/// at most about `2 · start + length` splits.
pub(super) fn first_winning_split(
    rules: &Rules,
    rest: u64,
    from: u64,
    period: Option<Period>,
    meter: &mut Meter,
    wins: impl Fn(u64, u64) -> bool,
) -> Option<u64> {
    // The second half mirrors the first, so it cannot hold the first win of all.
    let last = if from == 1 { rest / 2 } else { rest - 1 };
    let mut part = from;
    while part <= last {
        meter.spend(Work::Test, 1);
        if wins(part, rest - part) && rules.is_split(rest, part) {
            return Some(part);
        }
        part += 1;
        if let Some(Period { start, length }) = period {
            // While both parts are past the start, the outcomes repeat. So if one whole round
            // has no win, the next can only come when the other part drops below the start.
            let start = start.max(1);
            if part.checked_sub(from.max(start)) == Some(length) {
                part = part.max(rest.saturating_sub(start - 1));
            }
        }
    }
    None
}
