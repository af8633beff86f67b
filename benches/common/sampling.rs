//! Sampling by criterion, for work that may take too little time to be timed by itself.

use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, measurement::WallTime};
use std::{
    hint::black_box,
    time::{Duration, Instant},
};

/// A group of benchmarks whose runs may take anything from nanoseconds to a second.
pub struct Sampler<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Sampler<'a> {
    pub fn new(criterion: &'a mut Criterion, name: &str) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(500));
        Self(group)
    }

    /// Has criterion sample `work` and report on it. Returns the seconds of one run in the fastest
    /// sample, or `None` if the command line leaves this benchmark out.
    pub fn best_time<T>(&mut self, id: BenchmarkId, mut work: impl FnMut() -> T) -> Option<f64> {
        let mut times = Vec::new();
        self.0.bench_function(id, |bencher| {
            bencher.iter_custom(|runs| {
                let start = Instant::now();
                for _ in 0..runs {
                    black_box(work());
                }
                let elapsed = start.elapsed();
                times.push(elapsed.as_secs_f64() / runs as f64);
                elapsed
            });
        });
        times.into_iter().reduce(f64::min)
    }
}
