//! Peak heap use of both generators. Counting allocations would distort the timings.

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() -> std::process::ExitCode {
    benchmark::main(|_| {
        let schema = generation::write_schema(generation::DEFINITIONS)?;
        generation::ours(&schema)?;
        let [ours, plain] = [generation::ours, generation::plain]
            .map(|generate| benchmark::peak(&HEAP, || generate(&schema)) / 1e6);
        println!(
            "generating from {:.2} MB: {ours:.0} MB, and plain typify {plain:.0} MB",
            schema.metadata()?.len() as f64 / 1e6
        );
        Ok(())
    })
}
