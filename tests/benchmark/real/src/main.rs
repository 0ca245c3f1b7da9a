//! Reading real documents: `real [NAME]...`. `build.rs` says how to add workloads.

use std::hint::black_box;

use benchmark::Failure;
use benchmark::timing::{pass, race};
use corvus_json_schema::CompileOptions;
use serde::de::DeserializeOwned;
use serde_json::Value;
use typetight_runtime::Document;

/// A pass over fewer bytes is too short to be timed.
const PASS_BYTES: usize = 100_000;

struct Workload {
    name: &'static str,
    schema: &'static str,
    samples: Vec<Sample>,
}

/// A document, and the ways to read it as its type.
struct Sample {
    pointer: &'static str,
    text: &'static str,
    directly: fn(&str) -> bool,
    through_serde: fn(&str) -> bool,
}

impl Sample {
    fn of<T: Document + DeserializeOwned>(pointer: &'static str, text: &'static str) -> Self {
        Self {
            pointer,
            text,
            directly: |text| black_box(&T::from_json(text)).is_ok(),
            through_serde: is_read_as::<T>,
        }
    }
}

fn is_read_as<T: DeserializeOwned>(text: &str) -> bool {
    black_box(&serde_json::from_str::<T>(text)).is_ok()
}

include!(concat!(env!("OUT_DIR"), "/workloads.rs"));

fn main() -> std::process::ExitCode {
    benchmark::main(|names| {
        let mut workloads = workloads();
        workloads
            .retain(|own| names.is_empty() || names.iter().any(|name| own.name.contains(name)));
        println!(
            "| schema | `from_json` against `Value` | against Corvus | serde against `Value` |"
        );
        println!("| --- | --- | --- | --- |");
        let row = |name: &str, [value, corvus, serde]: [f64; 3]| {
            println!("| {name} | {value:.2} | {corvus:.2} | {serde:.2} |");
        };
        let mut all = Vec::new();
        for workload in &workloads {
            let ratios = measure(workload)?;
            row(workload.name, ratios);
            all.push(ratios);
        }
        let column = |index: usize| all.iter().map(move |ratios| ratios[index]);
        let mean = |index| (column(index).map(f64::ln).sum::<f64>() / all.len() as f64).exp();
        row("**geometric mean**", [0, 1, 2].map(mean));
        row("**worst**", [0, 1, 2].map(|index| column(index).fold(f64::INFINITY, f64::min)));
        Ok(())
    })
}

fn measure(Workload { name, schema, samples }: &Workload) -> Result<[f64; 3], Failure> {
    let schema: Value = serde_json::from_str(schema)?;
    let mut validators = std::collections::HashMap::new();
    for Sample { pointer, text, directly, through_serde } in samples {
        if !validators.contains_key(pointer) {
            let options = CompileOptions {
                assert_format: Some(false),
                entry_point: (!pointer.is_empty()).then(|| format!("#{pointer}")),
                ..CompileOptions::default()
            };
            validators.insert(pointer, corvus_json_schema::compile_with(&schema, &options)?);
        }
        // A refusal may be quick, and would flatter a figure.
        if !(directly(text) && through_serde(text) && validators[pointer].validate_json(text)?) {
            return Err(format!("{name}: a rival refuses {text}").into());
        }
    }
    let bytes: usize = samples.iter().map(|sample| sample.text.len()).sum();
    let inputs = samples.iter().map(|sample| (sample, &validators[&sample.pointer]));
    let inputs: Vec<_> = inputs.cycle().take(samples.len() * PASS_BYTES.div_ceil(bytes)).collect();
    let [ours, serde, value, corvus] = race([
        pass(&inputs, |(sample, _)| (sample.directly)(sample.text)),
        pass(&inputs, |(sample, _)| (sample.through_serde)(sample.text)),
        pass(&inputs, |(sample, _)| is_read_as::<Value>(sample.text)),
        pass(&inputs, |(sample, validator)| validator.validate_json(sample.text)),
    ]);
    Ok([value / ours, corvus / ours, value / serde])
}
