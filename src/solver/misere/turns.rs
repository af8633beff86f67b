//! Which method works next. Which will be the quickest cannot be told in advance, so each gets a
//! share of the work, and the likely ones get the most.

use crate::{position::Position, rules::Rules};

/// A turn is at least so many ticks. A search must find its place again at the start of each, so
/// turns also grow with the work done so far. After changing this, check the misère rows of the
/// `questions` benchmark.
const SHORTEST_TURN: u64 = 100_000;
/// A turn is this fraction of what its method has spent, which bounds how far it can get ahead.
const TURNS_TO_DOUBLE: u64 = 16;

/// The pruned search seldom ends if heaps can split and there are more coins than this, or if a
/// heap is further than `NEAR_BOUND` above the quotient's bound.
const FEW_COINS: u64 = 1_000;
const NEAR_BOUND: u64 = 100;

/// The search by forms seldom ends with more coins than this.
const FEW_COINS_FOR_FORMS: u64 = 300;

/// A method whose prospects are poor gets one turn for so many of a likely one. It is never
/// starved, as the guess may be wrong.
const POOR_SHARE: u64 = 16;

/// A way to decide a position. When two are equally far behind, the earlier one goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    PrunedSearch,
    Quotient,
    Forms,
}

impl Method {
    pub(super) const ALL: [Self; 3] = [Self::PrunedSearch, Self::Quotient, Self::Forms];

    /// Whether this method is likely to decide `at`, when the quotient covers the heaps below
    /// `bound`.
    fn is_promising(self, rules: &Rules, at: &Position, bound: u64) -> bool {
        let coins = at.heaps().iter().fold(0, |sum, &size| size.saturating_add(sum));
        match self {
            Self::Quotient => true,
            Self::PrunedSearch => {
                !rules.splits_heaps()
                    || coins <= FEW_COINS && at.largest_heap() <= bound + NEAR_BOUND
            }
            Self::Forms => coins <= FEW_COINS_FOR_FORMS,
        }
    }
}

/// Where one question stands with each method.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turns {
    /// The ticks that it has spent, or `None` once the method is given up.
    spent: [Option<u64>; 3],
    /// Whether the method was given up for lack of memory that it had to share.
    is_crowded_out: [bool; 3],
}

impl Default for Turns {
    fn default() -> Self {
        Self { spent: [Some(0); 3], is_crowded_out: [false; 3] }
    }
}

impl Turns {
    /// The method that is furthest behind its share, when the quotient covers the heaps below
    /// `bound`. It is `None` if all are given up.
    pub(super) fn next(&self, rules: &Rules, at: &Position, bound: u64) -> Option<Method> {
        let weighted = Method::ALL.into_iter().filter_map(|method| {
            let weight = if method.is_promising(rules, at, bound) { 1 } else { POOR_SHARE };
            Some((method, self.spent[method as usize]?.saturating_mul(weight)))
        });
        weighted.min_by_key(|&(_, spent)| spent).map(|(method, _)| method)
    }

    /// The ticks of the next turn of `method`.
    pub(super) fn length(&self, method: Method) -> u64 {
        SHORTEST_TURN.max(self.spent[method as usize].unwrap_or(0) / TURNS_TO_DOUBLE)
    }

    pub(super) fn charge(&mut self, method: Method, ticks: u64) {
        let spent = &mut self.spent[method as usize];
        *spent = spent.map(|spent| spent.saturating_add(ticks));
    }

    /// Lets the quotient work alone at first, as if each search had spent `ticks` already.
    pub(super) fn hold_back_the_searches(&mut self, ticks: u64) {
        for method in [Method::PrunedSearch, Method::Forms] {
            let spent = &mut self.spent[method as usize];
            *spent = spent.map(|spent| spent.max(ticks));
        }
    }

    pub(super) fn give_up(&mut self, method: Method) {
        self.spent[method as usize] = None;
    }

    /// Gives up `method` for lack of memory. When the last one is given up, those that never had
    /// the memory to themselves start again, one after the other. So a question is refused only if
    /// each method fails with nothing beside it but the finished quotient.
    pub(super) fn crowd_out(&mut self, method: Method) {
        self.give_up(method);
        if self.spent.iter().any(Option::is_some) {
            self.is_crowded_out[method as usize] = true;
        } else if let Some(next) = self.is_crowded_out.iter().position(|&waits| waits) {
            (self.spent[next], self.is_crowded_out[next]) = (Some(0), false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The part of 1,000 equal turns that `method` gets.
    fn share(method: Method, game: &str, heaps: &str, bound: u64) -> f64 {
        let (rules, at) = (game.parse().unwrap(), heaps.parse().unwrap());
        let mut turns = Turns::default();
        let taken = (0..1_000).filter(|_| {
            let next = turns.next(&rules, &at, bound).unwrap();
            turns.charge(next, 1);
            next == method
        });
        taken.count() as f64 / 1_000.0
    }

    #[test]
    fn a_promising_search_gets_as_much_work_as_the_quotient() {
        for (method, game, heaps, bound) in [
            (Method::Forms, "0.07", "60,3", 30),
            (Method::PrunedSearch, "0.07", "600", 590),
            (Method::PrunedSearch, "0.3102", "1e6", 9),
        ] {
            let [search, quotient] =
                [method, Method::Quotient].map(|it| share(it, game, heaps, bound));
            assert!((search - quotient).abs() < 0.01, "{game} at {heaps}");
        }
    }

    #[test]
    fn a_poor_search_gets_little_but_never_starves() {
        for (heaps, bound) in [("600", 30), ("600,600", 590)] {
            for method in [Method::PrunedSearch, Method::Forms] {
                assert!((0.01..0.2).contains(&share(method, "0.07", heaps, bound)), "{heaps}");
            }
        }
    }

    #[test]
    fn a_method_that_is_given_up_gets_no_turn() {
        let (rules, at) = ("0.07".parse().unwrap(), Position::single(60));
        let mut turns = Turns::default();
        turns.charge(Method::Forms, u64::MAX);
        for method in Method::ALL {
            assert_eq!(turns.next(&rules, &at, 30), Some(method));
            turns.give_up(method);
        }
        assert_eq!(turns.next(&rules, &at, 30), None);
    }
}
