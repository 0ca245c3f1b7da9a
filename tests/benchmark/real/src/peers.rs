//! Our speed as a multiple of a peer's.

use std::collections::HashMap;

use benchmark::Failure;
use benchmark::timing::{pass, race};
use corvus_json_schema::CompileOptions;
use serde_json::Value;

use crate::Workload;
use crate::sample::{Sample, is_read_as, is_written, turns};

const COLUMNS: [&str; 5] =
    ["`from_json`", "against Corvus", "`from_str`", "`to_json`", "`to_string`"];

type Ratios = [f64; COLUMNS.len()];

pub fn report(workloads: &[Workload]) -> Result<(), Failure> {
    println!("| schema | {} |\n|{}", COLUMNS.join(" | "), " --- |".repeat(1 + COLUMNS.len()));
    let row = |name: &str, ratios: Ratios| {
        println!("| {name} | {} |", ratios.map(|ratio| format!("{ratio:.2}")).join(" | "));
    };
    let mut all = Vec::new();
    for workload in workloads {
        let ratios = measure(workload)?;
        row(workload.name, ratios);
        all.push(ratios);
    }
    let column = |index: usize| all.iter().map(move |ratios| ratios[index]);
    let mean = |index| (column(index).map(f64::ln).sum::<f64>() / all.len() as f64).exp();
    row("**geometric mean**", std::array::from_fn(mean));
    row("**worst**", std::array::from_fn(|index| column(index).fold(f64::INFINITY, f64::min)));
    Ok(())
}

fn measure(Workload { name, schema, versions }: &Workload) -> Result<Ratios, Failure> {
    let schema: Value = serde_json::from_str(schema)?;
    let samples = &versions[0];
    let mut compiled = HashMap::new();
    let mut values: Vec<Value> = Vec::new();
    for Sample { pointer, text, jobs } in samples {
        if !compiled.contains_key(pointer) {
            let options = CompileOptions {
                assert_format: Some(false),
                entry_point: (!pointer.is_empty()).then(|| format!("#{pointer}")),
                ..CompileOptions::default()
            };
            compiled.insert(pointer, corvus_json_schema::compile_with(&schema, &options)?);
        }
        // A refusal may be quick, and would flatter a figure.
        if !(jobs.iter().all(|job| job()) && compiled[pointer].validate_json(text)?) {
            return Err(format!("{name}: a rival refuses {text}").into());
        }
        values.push(serde_json::from_str(text)?);
    }
    let validators = Vec::from_iter(samples.iter().map(|sample| &compiled[&sample.pointer]));
    let turns = turns(samples);
    let ours = |job: usize| pass(&turns, move |&at| samples[at].jobs[job]());
    let [from_json, from_str, to_json, to_string, reading, corvus, writing] = race([
        ours(0),
        ours(1),
        ours(2),
        ours(3),
        pass(&turns, |&at| is_read_as::<Value>(samples[at].text)),
        pass(&turns, |&at| validators[at].validate_json(samples[at].text)),
        pass(&turns, |&at| is_written(&values[at])),
    ]);
    let [from_json, corvus, from_str] =
        [reading / from_json, corvus / from_json, reading / from_str];
    Ok([from_json, corvus, from_str, writing / to_json, writing / to_string])
}
