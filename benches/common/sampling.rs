//! The settings of the benchmarks that criterion samples.

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};
use std::time::Duration;

/// A group whose runs may take seconds each.
pub fn slow_group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    group
}
