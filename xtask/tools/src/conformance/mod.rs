//! Generating, compiling and running cases in the format of the JSON Schema Test Suite.

mod batches;
pub mod cases;
mod score;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

pub use batches::{CHECK, Workshop, run};
pub use cases::{Group, Test};
use indicatif::{ProgressBar, ProgressStyle};
pub use score::{Fate, Scores, report};
use typetight::cli::{ModuleFlags, Outcome};
use typetight::{Enforcement, Generator, Validator};

use crate::{Failure, at};

#[derive(clap::Args)]
#[command(
    after_help = "A folder stands for the JSON files in it and below it, apart from those in `optional` and `remotes`. \
    Without flags, the draft comes from a folder name such as `draft7`, a nearby `remotes` folder stands for \
    http://localhost:1234/, and formats are annotations for SchemaStore and for the official tests outside `optional/format`."
)]
pub struct Conformance {
    /// Files or folders of cases
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: ModuleFlags,
    /// Take only every Nth file of each folder
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    /// Measure plain typify instead
    #[arg(long)]
    plain_typify: bool,
    /// Measure `typetight validate` instead, which compiles nothing
    #[arg(long, conflicts_with = "plain_typify")]
    validator: bool,
}

/// The code for one group's schema.
struct Module {
    code: String,
    enforcement: Option<Enforcement>,
}

impl Conformance {
    pub fn run(self) -> Result<Outcome, Failure> {
        let suites: Vec<Vec<Group>> = self
            .paths
            .iter()
            .map(|path| cases::load(path, self.every.get()))
            .collect::<Result<_, _>>()?;
        if self.validator {
            return self.validate(&suites);
        }
        let groups: Vec<&Group> = suites.iter().flatten().collect();
        let workshop = Workshop::new(&crate::root(), self.plain_typify)?;

        let numbered: Vec<(usize, &Group)> = groups.iter().copied().enumerate().collect();
        let modules = in_parallel("generating", &numbered, |(number, group)| {
            self.generate(group, &workshop.schema_path(*number))
        });
        let modules: Vec<Result<Module, String>> = modules.into_iter().collect::<Result<_, _>>()?;
        let programs = workshop.compile(
            &modules
                .iter()
                .map(|module| Some(module.as_ref().ok()?.code.as_str()))
                .collect::<Vec<_>>(),
        )?;
        let fates = in_parallel("running", &numbered, |&(number, group)| {
            match (&modules[number], &programs[number]) {
                (Err(reason), _) => Ok(Fate::Refused(reason.clone())),
                (_, Err(reason)) => Ok(Fate::DoesNotCompile(reason.clone())),
                (_, Ok(program)) => batches::run(program, number, group.documents())
                    .map(|answers| Fate::judge(group, &answers)),
            }
        });

        let mut results = fates.into_iter().zip(modules);
        let mut is_as_expected = true;
        for (path, suite) in self.paths.iter().zip(&suites) {
            let mut scores = Scores::default();
            for (group, (fate, module)) in suite.iter().zip(&mut results) {
                let fate = fate?;
                is_as_expected &= self.plain_typify || score::report(group, &fate);
                scores.add(group, &fate, module.ok().and_then(|module| module.enforcement));
            }
            println!("\n{}\n{scores}", path.display());
        }
        Ok(if is_as_expected { Outcome::Clean } else { Outcome::Finding })
    }

    fn validate(&self, suites: &[Vec<Group>]) -> Result<Outcome, Failure> {
        let mut is_as_expected = true;
        for (path, suite) in self.paths.iter().zip(suites) {
            let fates = in_parallel("validating", suite, |group| {
                let settings = group
                    .settings
                    .clone()
                    .settings(self.reading.settings())
                    .document("schema.json", &group.schema);
                match Validator::new("schema.json", "", &settings) {
                    Ok(validator) => Fate::judge(
                        group,
                        &Vec::from_iter(group.tests.iter().map(|test| {
                            validator
                                .check_json(&test.data)
                                .map(|()| Ok(test.data.clone()))
                                .map_err(|error| error.to_string())
                        })),
                    ),
                    Err(error) => Fate::Refused(error.problems()[0].message().into()),
                }
            });
            let mut scores = Scores::default();
            for (group, fate) in suite.iter().zip(&fates) {
                is_as_expected &= score::report(group, fate);
                scores.add(group, fate, None);
            }
            println!("\n{}\n{scores}", path.display());
        }
        Ok(if is_as_expected { Outcome::Clean } else { Outcome::Finding })
    }

    /// The module, or why the generator refuses the schema.
    fn generate(&self, group: &Group, path: &Path) -> Result<Result<Module, String>, Failure> {
        batches::write(path, &group.schema)?;
        if self.plain_typify {
            let output = at(
                path,
                Command::new(std::env::current_exe()?)
                    .arg("plain-typify")
                    .arg(path)
                    .env("RUST_BACKTRACE", "0")
                    .output(),
            )?;
            let module =
                Module { code: String::from_utf8_lossy(&output.stdout).into(), enforcement: None };
            return Ok(if output.status.success() {
                Ok(module)
            } else {
                Err(String::from_utf8_lossy(&output.stderr).into())
            });
        }
        let generated = Generator::new(path)
            .root("Root")
            .settings(group.settings.clone())
            .settings(self.reading.settings())
            .generate();
        let module = generated.map(|generated| Module {
            code: generated.code().into(),
            enforcement: Some(generated.enforcement().clone()),
        });
        Ok(module.map_err(|error| error.problems()[0].message().into()))
    }
}

fn progress(stage: &'static str, length: usize) -> ProgressBar {
    let bar = ProgressBar::new(length as u64).with_message(stage);
    if bar.is_hidden() {
        eprintln!("{stage} {length}");
    }
    bar.with_style(
        ProgressStyle::with_template("{msg:>10} [{bar:40}] {pos}/{len} {elapsed}")
            .unwrap_or(ProgressStyle::default_bar()),
    )
}

fn in_parallel<T: Sync, R: Send>(
    stage: &'static str,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let bar = progress(stage, items.len());
    let queue = Mutex::new(items.iter().enumerate());
    let worker = || {
        let jobs = std::iter::from_fn(|| queue.lock().ok()?.next());
        jobs.map(|(index, item)| (index, work(item))).inspect(|_| bar.inc(1)).collect::<Vec<_>>()
    };
    let mut results: Vec<(usize, R)> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..std::thread::available_parallelism().map_or(1, usize::from))
            .map(|_| scope.spawn(worker))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    });
    bar.finish_and_clear();
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
