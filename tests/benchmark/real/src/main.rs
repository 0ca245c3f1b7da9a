//! Reading and writing real documents: `real [NAME]...`. `build/main.rs` says how to add workloads.

#[cfg(feature = "gains")]
mod gains;
#[cfg(not(feature = "gains"))]
mod peers;
mod sample;

#[cfg(feature = "gains")]
use gains::report;
#[cfg(not(feature = "gains"))]
use peers::report;
use sample::Sample;

struct Workload {
    name: &'static str,
    #[cfg_attr(feature = "gains", expect(dead_code))]
    schema: &'static str,
    /// The documents with their usual types, and then with those that lack one fast path.
    versions: Vec<Vec<Sample>>,
}

include!(concat!(env!("OUT_DIR"), "/workloads.rs"));

fn main() -> std::process::ExitCode {
    benchmark::main(|names| {
        let mut workloads = workloads();
        workloads
            .retain(|own| names.is_empty() || names.iter().any(|name| own.name.contains(name)));
        report(&workloads)
    })
}
