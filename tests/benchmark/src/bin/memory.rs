//! Peak heap use: `memory FILE.jsonl...`. It is a program of its own, because counting
//! allocations would distort the timings.

use agent_schemas::Document;
use benchmark::corpus::{Corpus, bytes};
use benchmark::subjects::{Measurement, Subject, measure};
use benchmark::{Failure, peak};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() -> std::process::ExitCode {
    benchmark::main(|files| match files {
        [] => Err("usage: memory FILE.jsonl...".into()),
        files => files.iter().try_for_each(|file| measure(file, &mut Memory)),
    })
}

struct Memory;

impl Measurement for Memory {
    fn run<S: Subject>(&mut self, corpus: &Corpus) -> Result<(), Failure> {
        let (small, large) = corpus.grown::<S::Ours>();
        for documents in [if small.is_empty() { &corpus.documents } else { &small }, &large]
            .into_iter()
            .filter(|documents| !documents.is_empty())
        {
            let count = documents.len() as f64;
            let ours: f64 =
                documents.iter().map(|text| peak(&HEAP, || S::Ours::from_json(text))).sum();
            let value: f64 = documents
                .iter()
                .map(|text| peak(&HEAP, || serde_json::from_str::<serde_json::Value>(text)))
                .sum();
            println!(
                "{} of {:.0} bytes: {:.0} bytes, and as a Value {:.0}",
                S::NAME,
                bytes(documents) / count,
                ours / count,
                value / count
            );
        }
        Ok(())
    }
}
