//! Timing contenders against each other on a noisy machine.

use std::{fmt::Debug, hint::black_box, time::Instant};

/// A name, and a way to the answer.
pub type Contender<'a, T> = (&'a str, &'a dyn Fn() -> T);

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

/// The shortest time of each contender, in seconds. They take turns, so that a slow spell of the
/// machine hits them all, and must all give the same answer.
pub fn race<T: PartialEq + Debug>(
    work: &str,
    rounds: usize,
    contenders: &[Contender<'_, T>],
) -> Vec<f64> {
    let (mut times, mut first_answer) = (vec![f64::MAX; contenders.len()], None);
    for _ in 0..rounds {
        for ((name, solve), time) in contenders.iter().zip(&mut times) {
            let (answer, seconds) = timed(solve);
            *time = time.min(seconds);
            match &first_answer {
                Some(first) => assert_eq!(&answer, first, "{work}: {name}"),
                None => first_answer = Some(answer),
            }
        }
    }
    print!("{work}: {} {:.2} ms", contenders[0].0, times[0] * 1e3);
    for ((name, _), time) in contenders.iter().zip(&times).skip(1) {
        print!("; {name} {:.2} ms, {:.2}x", time * 1e3, time / times[0]);
    }
    println!();
    times
}

/// How many times as long as the first contender the best of the others takes.
pub fn lead(times: &[f64]) -> f64 {
    times[1..].iter().fold(f64::MAX, |best, &time| best.min(time)) / times[0]
}

/// Prints the geometric mean and the range of `ratios`, if there are any.
pub fn print_summary(ratios: &[f64]) {
    let [least, most] = [f64::min, f64::max].map(|pick| ratios.iter().copied().reduce(pick));
    if let (Some(least), Some(most)) = (least, most) {
        let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
        println!("Geometric mean: {:.2}x, from {least:.2}x to {most:.2}x\n", mean.exp());
    }
}
