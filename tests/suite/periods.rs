//! A period is proven or it is not claimed.

use crate::common::{plain::heap_values, solver, steps};
use nim_core::{Period, SolveError};

/// The nim-values of an octal game, straight from its digits.
fn plain_values(digits: &[usize], len: usize) -> Vec<u64> {
    let leavings = |heap: u64| {
        let takes = digits.iter().zip(0..=heap).filter(|&(&digit, _)| digit != 0);
        takes.flat_map(move |(digit, take)| {
            // The bits of a digit allow a move to leave no heap, one heap and two heaps.
            let rest = heap - take;
            let is_whole_allowed = digit & if rest == 0 { 1 } else { 2 } != 0;
            let last_part = if digit & 4 != 0 { rest / 2 } else { 0 };
            (u64::from(!is_whole_allowed)..last_part + 1).map(move |part| [rest - part, part])
        })
    };
    heap_values(len as u64 - 1, leavings).into_iter().map(u64::from).collect()
}

fn assert_shortest_and_earliest(period: Period, values: &[u64], code: &str) {
    let (start, length) = (period.start as usize, period.length as usize);
    let holds =
        |start: usize, length: usize| values[start..].starts_with(&values[start + length..]);
    assert!(holds(start, length), "{code}: {period:?} is false");
    assert!(start == 0 || !holds(start - 1, length), "{code}: {period:?} starts late");
    assert!(!(1..length).any(|shorter| holds(start, shorter)), "{code}: {period:?} is long");
}

#[test]
#[ignore = "slow: run with --release"]
fn no_code_of_three_digits_gets_a_false_period() {
    const LONG: usize = 2_000;
    let mut proven = 0;
    for number in (0..0o1000).chain(0o4000..0o5000_usize) {
        let digits = [9, 6, 3, 0].map(|shift| number >> shift & 7);
        let code = format!("{}.{:03o}", digits[0], number & 0o777);
        let mut claims = Vec::new();
        for budget in [1, 7, 40, 300] {
            let mut solver = solver(&code).with_limits(steps(budget));
            while solver.heaps_solved() < LONG as u64 / 4 {
                match solver.period() {
                    Ok(period) => {
                        claims.push((period.unwrap(), solver));
                        break;
                    }
                    Err(error) => assert_eq!(error, SolveError::OutOfSteps { limit: budget }),
                }
            }
        }
        if claims.is_empty() {
            continue;
        }
        let values = plain_values(&digits, LONG);
        proven += 1;
        for (period, mut solver) in claims {
            assert_shortest_and_earliest(period, &values, &code);
            assert!(
                (0..).zip(&values).all(|(heap, &value)| solver.nim_value(heap) == Ok(value)),
                "{code}"
            );
        }
    }
    assert!(proven > 300, "only {proven} periods were checked");
}

#[test]
#[ignore = "slow: run with --release"]
fn a_late_take_breaks_an_early_pattern() {
    // Each alternates until its last take fits. That falls on both sides of several stage ends.
    for take in (2..=260).step_by(2) {
        let period = solver(&format!("take:1,{take}")).period().unwrap().unwrap();
        assert_eq!((period.start, period.length), (0, take + 1));

        for digit in [1, 2, 4] {
            let mut digits = vec![0; take as usize + 1];
            (digits[1], digits[take as usize]) = (3, digit);
            let code = format!("0.3{}{digit}", "0".repeat(take as usize - 2));
            let mut solver = solver(&code).with_limits(steps(5_000));
            match solver.period() {
                Ok(period) => {
                    let period = period.unwrap();
                    let len = 3 * (period.start + period.length + take) as usize;
                    assert_shortest_and_earliest(period, &plain_values(&digits, len), &code);
                }
                // A code that never splits has a short period.
                Err(error) => {
                    assert_eq!((digit, error), (4, SolveError::OutOfSteps { limit: 5_000 }))
                }
            }
        }
    }
}

#[test]
fn games_with_no_period_to_state() {
    assert_eq!(solver("nim").period(), Ok(None));
    assert_eq!(solver("take:2-18446744073709551615").period(), Ok(None));
    assert_eq!(solver("take:2-18446744073709551614").period(), Err(SolveError::PeriodOutOfReach));
    for game in ["grundy", "0.[7]", "4.[7]", "0.6[1]"] {
        assert_eq!(solver(game).period(), Err(SolveError::PeriodOutOfReach), "{game}");
    }
}

#[test]
fn idle_takes_keep_the_period_of_the_others() {
    let powers_of_two = (0..64).map(|power| format!("2^{power}")).collect::<Vec<_>>().join(", ");
    for (takes, length) in [
        ("1,2,1e9", 3),
        (&powers_of_two, 3),
        ("1,3,4,1000000000000", 7),
        ("1e10,3e10", 20_000_000_000),
    ] {
        let mut solver = solver(&format!("take:{takes}"));
        assert_eq!(
            solver.period().unwrap().map(|period| (period.start, period.length)),
            Some((0, length))
        );
        assert!(solver.heaps_solved() < 100);
    }
}
