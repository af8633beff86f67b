//! Wide, deep and narrow games, whose work must grow with their size and no faster.
//!
//! Each gets steps in proportion to its size, and is asked at two sizes.

use crate::common::{position, resumed, rules, steps};
use nim_core::{Game, HeapGame, Memo, Position};
use std::cell::Cell;

/// A game on numbers, from a function that collects the options. It counts how often it has
/// listed those of [`WIDE`].
struct Numbers<F> {
    options: F,
    listed: Cell<usize>,
}

impl<F: Fn(u64) -> Vec<u64>> Numbers<F> {
    fn new(options: F) -> Self {
        Self { options, listed: Cell::new(0) }
    }
}

impl<F: Fn(u64) -> Vec<u64>> Game for Numbers<F> {
    type Position = u64;
    type Move = ();

    fn options(&self, from: u64) -> impl Iterator<Item = ((), u64)> {
        self.listed.set(self.listed.get() + usize::from(from == WIDE));
        (self.options)(from).into_iter().map(|next| ((), next))
    }
}

/// A position above all that the lines below it reach.
const WIDE: u64 = 1 << 40;

#[test]
fn a_long_part_is_not_followed_to_its_end_if_one_move_settles_the_verdict() {
    let halving = HeapGame::new(|n| [[n / 2], [n - 1]]).misere();
    for at in ["1e7,5", "1e18,1"].map(position) {
        for slice in [1_000_000, 100] {
            let mut memo = Memo::new(halving).with_limits(steps(slice));
            let (is_bad, calls) = resumed(|| memo.is_bad_position(&at));
            assert!(!is_bad && calls as u64 * slice <= 1_000_000, "{at}: {calls} calls");
        }
    }
}

#[test]
fn long_parts_still_get_their_forms() {
    for coins in [3_000, 30_000] {
        let mut memo = Memo::new(rules("take:1-3/misere")).with_limits(steps(100 * coins));
        assert_eq!(memo.is_bad_position(&Position::new([coins, coins + 1])), Ok(true));
    }
}

#[test]
fn many_deep_parts_are_read_once() {
    for heaps in [100, 1_000] {
        let mut memo = Memo::new(rules("take:1")).with_limits(steps(heaps * 1_100 * 8));
        assert_eq!(memo.nim_value(&Position::new((1..=heaps).map(|heap| 1_100 * heap))), Ok(0));
    }
}

#[test]
fn a_wide_position_is_not_listed_again_for_each_deep_option() {
    // A line may lead to the wide position, so that it is not the one that is asked about.
    for (width, line) in [(400, 0), (400, 3_000)] {
        let game = Numbers::new(|n| match n {
            WIDE => (1..=width).map(|option| 1_100 * option).collect(),
            _ => Vec::from_iter(n.checked_sub(1)),
        });
        assert_eq!(Memo::new(&game).nim_value(&(WIDE + line)), Ok(1));
        // It may be listed again while that is cheap, which is for the first few dozen options.
        assert!(game.listed.get() <= 100, "listed {} times", game.listed.get());
    }
}

#[test]
fn a_list_beyond_the_allowance_of_live_calls_is_not_listed_again_for_each_option() {
    for width in [2_000, 20_000] {
        let game = Numbers::new(|n| if n == WIDE { (0..width).collect() } else { Vec::new() });
        let limits = steps(20 * width).with_memory(200 * width as usize);
        assert_eq!(Memo::new(&game).with_limits(limits).nim_value(&WIDE), Ok(1));
        assert_eq!(
            Memo::new(&game).with_limits(limits).good_moves(&WIDE).map(Iterator::count),
            Ok(width as usize)
        );
        assert!(game.listed.get() <= 5);
    }
}

#[test]
fn looking_ahead_in_vain_costs_a_constant_for_each_position() {
    // An odd position has 1,000 options. The first is bad, and all the others are known to be won.
    let options = |n: u64| {
        let count = if n > 1 && n % 2 == 1 { 1_000 } else { n.min(1) };
        (0..count).map(move |option| [if option == 0 { n - 1 } else { 1 }])
    };
    for length in [1_001, 10_001] {
        let mut memo = Memo::new(HeapGame::new(options)).with_limits(steps(30 * length));
        assert_eq!(memo.is_bad_position(&Position::single(1)), Ok(false));
        assert_eq!(memo.is_bad_position(&Position::single(length)), Ok(false));
    }
}

#[test]
fn equal_parts_are_listed_once_before_they_cancel() {
    /// So many single coins. It counts how often it lists options.
    struct Copies(Cell<usize>);

    impl Game for Copies {
        type Position = usize;
        type Move = ();

        fn options(&self, copies: usize) -> impl Iterator<Item = ((), usize)> {
            self.0.set(self.0.get() + 1);
            copies.checked_sub(1).map(|left| ((), left)).into_iter()
        }

        fn parts(&self, copies: usize) -> impl Iterator<Item = usize> {
            std::iter::repeat_n(1, copies)
        }
    }

    let game = Copies(Cell::new(0));
    assert_eq!(Memo::new(&game).is_bad_position(&1_000), Ok(true));
    assert_eq!(game.0.get(), 1);
}
