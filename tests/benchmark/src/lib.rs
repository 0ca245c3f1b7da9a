//! What the benchmark's programs share.

pub mod corpus;
pub mod subjects;
pub mod timing;

pub type Failure = Box<dyn std::error::Error>;

/// Runs `work` on the arguments, and prints an error as a sentence.
pub fn main(work: fn(&[String]) -> Result<(), Failure>) -> std::process::ExitCode {
    match work(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => 0.into(),
        Err(error) => {
            eprintln!("error: {error}");
            2.into()
        }
    }
}

/// The most bytes that `work` holds at once. `heap` must be the global allocator.
pub fn peak<R>(heap: &peak_alloc::PeakAlloc, work: impl FnOnce() -> R) -> f64 {
    heap.reset_peak_usage();
    let before = heap.current_usage();
    drop(std::hint::black_box(work()));
    (heap.peak_usage() - before) as f64
}
