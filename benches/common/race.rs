//! Timing contenders against each other on a noisy machine.

use std::{fmt::Debug, hint::black_box, time::Instant};

/// A name, and a way to the answer.
pub type Contender<'a, T> = (&'a str, &'a dyn Fn() -> T);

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
            let start = Instant::now();
            let answer = black_box(solve());
            *time = time.min(start.elapsed().as_secs_f64());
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

pub fn print_geometric_mean(ratios: &[f64]) {
    let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    println!("Geometric mean: {:.2}x\n", mean.exp());
}
