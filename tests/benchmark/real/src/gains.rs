//! The most that each fast path gains: the time without it, as a multiple of the time with it.
//! `FAST_PATHS` may name those to measure.

use benchmark::Failure;
use benchmark::timing::{Pass, pass, race};
use typetight_runtime::__private::FastPath;
use typetight_runtime::__private::source::Tree;
use typetight_runtime::Document;
use typetight_runtime::rules::AsJson;

use crate::Workload;
use crate::sample::{Sample, turns};

const JOBS: [&str; 5] = ["`from_json`", "`from_str`", "`to_json`", "`to_string`", "`validate`"];

/// What else is wanted of a type here.
pub struct Insight {
    /// The value that is read, with its variants.
    shown: fn(&str) -> String,
    /// The verdict of the table, as `validate` reaches it.
    is_valid: fn(&str) -> bool,
}

impl Insight {
    pub fn of<T: Document + std::fmt::Debug>() -> Self {
        let is_valid = |text: &str| {
            Tree::from_json(text)
                .is_ok_and(|tree| T::SCHEMA.get().verdict(tree.as_json(), None) == Some(true))
        };
        Self { shown: |text| format!("{:?}", T::from_json(text)), is_valid }
    }
}

pub fn report(workloads: &[Workload]) -> Result<(), Failure> {
    println!("| fast path | {} |\n|{}", JOBS.join(" | "), " --- |".repeat(1 + JOBS.len()));
    let wanted = std::env::var("FAST_PATHS").ok();
    let generated = FastPath::GENERATED.into_iter().zip(1..);
    for (path, version) in generated.chain(FastPath::OF_RUNTIME.map(|path| (path, 0))) {
        if wanted.as_ref().is_some_and(|names| !names.contains(&format!("{path:?}"))) {
            continue;
        }
        let gains = workloads.iter().map(|own| Ok((measure(own, path, version)?, own.name)));
        let gains = gains.collect::<Result<Vec<_>, Failure>>()?;
        let most = |job: usize| {
            let best = gains.iter().max_by(|left, right| left.0[job].total_cmp(&right.0[job]));
            best.map(|(gains, name)| format!("{:.2} ({name})", gains[job])).unwrap_or_default()
        };
        println!("| `{path:?}` | {} |", Vec::from_iter((0..JOBS.len()).map(most)).join(" | "));
    }
    Ok(())
}

fn measure(
    workload: &Workload,
    path: FastPath,
    version: usize,
) -> Result<[f64; JOBS.len()], Failure> {
    let [with, without] = [0, version].map(|version| &workload.versions[version][..]);
    let shown = |sample: &Sample| (sample.insight.shown)(sample.text);
    for (own, other) in with.iter().zip(without) {
        if shown(own) != FastPath::without(&[path], || shown(other)) {
            return Err(format!("{}: {path:?} changes {}", workload.name, own.text).into());
        }
    }
    let turns = turns(with);
    Ok(std::array::from_fn(|job| {
        let run = move |sample: &Sample| match sample.jobs.get(job) {
            Some(job) => job(),
            None => (sample.insight.is_valid)(sample.text),
        };
        let switched = pass(&turns, |&at| run(&without[at]));
        let switched: Pass<'_> = Box::new(move || FastPath::without(&[path], &switched));
        let [with, without] = race([pass(&turns, |&at| run(&with[at])), switched]);
        without / with
    }))
}
