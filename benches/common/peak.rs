//! Peak memory, counted by the allocator. A block that moves counts twice while it does.

use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

pub fn megabytes<T>(work: impl FnOnce() -> T) -> f64 {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    std::hint::black_box(work());
    (ALLOCATOR.peak_usage() - before) as f64 / 1e6
}
