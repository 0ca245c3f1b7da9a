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

/// What makes a sample of one type, with the pointer of that type and the document.
type Listed = (fn(&'static str, &'static str) -> Sample, &'static str, &'static str);

include!(concat!(env!("OUT_DIR"), "/workloads.rs"));

fn main() -> std::process::ExitCode {
    benchmark::main(|names| {
        let samples = |listed: &&[Listed]| {
            listed.iter().map(|(sample, pointer, text)| sample(pointer, text)).collect()
        };
        let chosen = (WORKLOADS.iter())
            .filter(|own| names.is_empty() || names.iter().any(|name| own.0.contains(name)));
        report(&Vec::from_iter(chosen.map(|&(name, schema, versions)| Workload {
            name,
            schema,
            versions: versions.iter().map(samples).collect(),
        })))
    })
}
