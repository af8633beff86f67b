//! Timing contenders against each other on a noisy machine.

use super::table;
use std::{fmt::Debug, hint::black_box, time::Instant};

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

/// The shortest time of each contender, in seconds. They take turns, so that a slow spell of the
/// machine hits them all, and must all give the same answer.
pub fn best_times<T: PartialEq + Debug, const N: usize>(
    rounds: usize,
    contenders: [&dyn Fn() -> T; N],
) -> [f64; N] {
    let (mut times, mut first_answer) = ([f64::MAX; N], None);
    for _ in 0..rounds {
        for (solve, time) in contenders.iter().zip(&mut times) {
            let (answer, seconds) = timed(solve);
            *time = time.min(seconds);
            match &first_answer {
                Some(first) => assert_eq!(&answer, first, "the contenders disagree"),
                None => first_answer = Some(answer),
            }
        }
    }
    times
}

/// Prints a row with our time, a rival's time and their ratio. Returns the ratio, which is above 1
/// if we are the faster.
pub fn race<T: PartialEq + Debug>(
    work: &str,
    rounds: usize,
    ours: impl Fn() -> T,
    rival: impl Fn() -> T,
) -> f64 {
    let [ours, rival] = best_times(rounds, [&ours, &rival]);
    table::row(&[work, &table::time(ours), &table::time(rival), &table::figure(rival / ours)]);
    rival / ours
}
