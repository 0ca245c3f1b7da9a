//! What each fast path gains: the time without it, as a multiple of the time with it.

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
    println!("| fast path | in | geometric mean | most | on |\n|{}", " --- |".repeat(5));
    let generated = FastPath::GENERATED.into_iter().zip(1..);
    for (path, version) in generated.chain(FastPath::OF_RUNTIME.map(|path| (path, 0))) {
        let gains = workloads.iter().map(|workload| measure(workload, path, version));
        let gains = gains.collect::<Result<Vec<_>, Failure>>()?;
        let each = gains.iter().zip(workloads).flat_map(|(gains, workload)| {
            gains.iter().zip(0..).map(|(&gain, job)| (gain, job, workload.name))
        });
        let (most, job, name) =
            each.max_by(|left, right| left.0.total_cmp(&right.0)).ok_or("no such workload")?;
        let mean = (gains.iter().map(|own| own[job].ln()).sum::<f64>() / gains.len() as f64).exp();
        println!("| `{path:?}` | {} | {mean:.2} | {most:.2} | {name} |", JOBS[job]);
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
