//! Whether the search or the quotient works next. Which will be quicker cannot be told in advance.

use crate::{position::Position, rules::Rules};

/// With splits, a search seldom ends if it has more coins than this, or a heap further above the
/// quotient's bound.
const FEW_COINS: u64 = 1_000;
const NEAR_BOUND: u64 = 100;
/// The quotient works so many times as long as a search whose prospect is poor.
const POOR_SHARE: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Search,
    Quotient,
}

/// What one question has spent on each method, in ticks. `None` once that method cannot answer it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent {
    pub(super) search: Option<u64>,
    pub(super) quotient: Option<u64>,
}

/// The method that is behind its share, when the quotient covers the heaps below `bound`.
pub(super) fn next_turn(rules: &Rules, at: &Position, bound: u64, spent: Spent) -> Option<Turn> {
    let (Some(search), Some(quotient)) = (spent.search, spent.quotient) else {
        return spent.search.map(|_| Turn::Search).or(spent.quotient.map(|_| Turn::Quotient));
    };
    let coins = at.heaps().iter().fold(0, |sum, &size| size.saturating_add(sum));
    let is_promising =
        !rules.splits_heaps() || coins <= FEW_COINS && at.largest_heap() <= bound + NEAR_BOUND;
    let share = if is_promising { 1 } else { POOR_SHARE };
    Some(if search.saturating_mul(share) <= quotient { Turn::Search } else { Turn::Quotient })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The part of 1,000 equal turns that the search gets.
    fn share_of_search(game: &str, heaps: &str, bound: u64) -> f64 {
        let (rules, at) = (game.parse().unwrap(), heaps.parse().unwrap());
        let (mut search, mut quotient) = (0, 0);
        for _ in 0..1_000 {
            match next_turn(
                &rules,
                &at,
                bound,
                Spent { search: Some(search), quotient: Some(quotient) },
            ) {
                Some(Turn::Search) => search += 1,
                _ => quotient += 1,
            }
        }
        search as f64 / 1_000.0
    }

    #[test]
    fn a_promising_search_gets_half_the_work() {
        for (game, heaps, bound) in
            [("0.07", "60,3", 30), ("0.07", "600", 590), ("0.3102", "1e6", 9)]
        {
            assert!((share_of_search(game, heaps, bound) - 0.5).abs() < 0.01, "{game} at {heaps}");
        }
    }

    #[test]
    fn a_poor_search_gets_little_but_never_starves() {
        for (heaps, bound) in [("600", 30), ("600,600", 590)] {
            assert!((0.01..0.2).contains(&share_of_search("0.07", heaps, bound)), "{heaps}");
        }
    }

    #[test]
    fn a_method_that_cannot_answer_gets_no_turn() {
        let (rules, at) = ("0.07".parse().unwrap(), Position::single(60));
        let turn = |search, quotient| next_turn(&rules, &at, 30, Spent { search, quotient });
        assert_eq!(turn(None, Some(u64::MAX)), Some(Turn::Quotient));
        assert_eq!(turn(Some(u64::MAX), None), Some(Turn::Search));
        assert_eq!(turn(None, None), None);
    }
}
