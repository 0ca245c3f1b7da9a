mod inputs;
mod report;

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use inputs::Syntax;
use report::{Report, Tally};
use typetight_runtime::__private::source::{Record, in_utf8, open};
use typetight_runtime::{Error as Refusal, Violation};

use typetight_schema::model::ACCEPTS_ANYTHING;

use super::subschema::Subschema;
use super::{Format, Outcome, is_read, note, print, warn};
use crate::validate::references::{NO_SCHEMA, References, modeline, reference};
use crate::{Error, Problem, Settings, Validator};

/// How much text a worker gets at once. A few batches for each core are all that memory holds.
const BATCH_BYTES: usize = 128 << 10;

#[derive(clap::Args)]
pub struct Validate {
    #[command(flatten)]
    subschema: Subschema,
    /// Files of JSON, JSONC, JSON Lines, YAML or TOML, folders of them, or - for standard input
    #[arg(required_unless_present = "by_reference", value_name = "FILE|FOLDER|-")]
    documents: Vec<PathBuf>,
    /// Take no SCHEMA: each document names its own, by `$schema` or a modeline
    #[arg(long, conflicts_with = "patch")]
    by_reference: bool,
    /// For a CRD, whether to refuse the properties that the API server would prune, as kubectl does
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_value = "true", default_missing_value = "true", action = clap::ArgAction::Set, hide_possible_values = true)]
    strict_fields: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The syntax of the documents [default: by extension, or else by their first lines]
    #[arg(long, value_enum)]
    input: Option<Syntax>,
}

enum Schemas {
    One(Arc<Validator>),
    ByReference(Box<References>),
}

impl Schemas {
    /// In a YAML stream, a modeline at the top of the file speaks for all its documents. It
    /// is `None` for a document which says that it has no schema.
    fn of(
        &self,
        file: &Path,
        text: &str,
        earlier_lines: usize,
    ) -> Result<Option<Arc<Validator>>, Refusal> {
        let references = match self {
            Self::One(validator) => return Ok(Some(validator.clone())),
            Self::ByReference(references) => references,
        };
        let at_top = || {
            let reader = BufReader::new(open(file).and_then(in_utf8).ok()?);
            modeline(reader.lines().map_while(Result::ok).take(earlier_lines))
        };
        let unchecked = |message: String| Refusal::from(Violation::new("", "$schema", message));
        let named = reference(text).or_else(|| inputs::is_stored(file).then(at_top).flatten());
        let named = named.ok_or_else(|| {
            unchecked("the document names no schema, by \"$schema\" or a modeline".into())
        })?;
        if named == NO_SCHEMA {
            return Ok(None);
        }
        references.validator(file, named).map(Some).map_err(|error| {
            let problem = &error.problems()[0];
            let remedy = problem.remedy().map(|remedy| format!("; {remedy}")).unwrap_or_default();
            let is_own = problem.place().file.ends_with("$schema");
            let place = if is_own { String::new() } else { format!(", at {}", problem.place()) };
            unchecked(format!("{}{place}{remedy}", problem.message()))
        })
    }
}

/// A document on its way to a worker.
struct Job<'p> {
    file: &'p Path,
    index: usize,
    syntax: Syntax,
    record: Result<Record, Refusal>,
}

/// Collects jobs, and gives them to the workers in turn.
struct Batches<'q, 'p> {
    queues: &'q [SyncSender<Vec<Job<'p>>>],
    sent: usize,
    jobs: Vec<Job<'p>>,
    /// It stays over the limit once a worker has gone.
    bytes: usize,
}

impl<'p> Batches<'_, 'p> {
    fn add(&mut self, job: Job<'p>) -> Option<()> {
        self.bytes += size_of::<Job<'_>>() + job.record.as_ref().map_or(0, |own| own.text.len());
        self.jobs.push(job);
        if self.bytes < BATCH_BYTES { Some(()) } else { self.send() }
    }

    fn send(&mut self) -> Option<()> {
        let queue = &self.queues[self.sent % self.queues.len()];
        self.sent += 1;
        let outcome = queue.send(std::mem::take(&mut self.jobs)).ok();
        self.bytes = outcome.map_or(BATCH_BYTES, |()| 0);
        outcome
    }
}

impl Validate {
    pub fn run(self) -> Result<Outcome, Error> {
        let settings = self.subschema.settings();
        let schema = if self.by_reference { Path::new("") } else { self.subschema.place().0 };
        let schemas = if self.by_reference {
            Schemas::ByReference(References::new(settings, self.strict_fields).into())
        } else {
            Schemas::One(self.validator(&settings)?.into())
        };
        let first = self.by_reference.then(|| self.subschema.argument());
        let mut files = Vec::new();
        let mut problems = Vec::new();
        for path in first.iter().chain(&self.documents) {
            match inputs::files(path, schema) {
                Ok(found) if found.is_empty() => problems.push(
                    Problem::new(path.as_path(), "there is no document in this folder")
                        .with_remedy(
                            "name a folder with files that end in .json, .jsonl, .yaml or .toml",
                        ),
                ),
                Ok(found) => files.extend(found),
                Err(problem) => problems.push(problem),
            }
        }
        let tally = self.check(&schemas, &files)?;
        if let Schemas::ByReference(references) = &schemas {
            warn(&references.warnings());
        }
        // Standard output has nothing but lines for programs.
        if self.format == Format::Json {
            note(&tally)
        } else {
            print(&format!("{tally}\n"))?
        }
        problems.extend(
            tally
                .unread
                .iter()
                .map(|file| Problem::new(file.as_path(), "this file could not be checked")),
        );
        Error::check(problems)?;
        Ok(if tally.invalid == 0 { Outcome::Clean } else { Outcome::Finding })
    }

    /// A schema that checks nothing would pass every file, as when the arguments are swapped.
    fn validator(&self, settings: &Settings) -> Result<Validator, Error> {
        let (schema, at) = self.subschema.place();
        let validator = Validator::new(schema, at, settings)?;
        let idle =
            validator.warnings().iter().filter(|warning| warning.is_of_kind(ACCEPTS_ANYTHING));
        Error::check(idle.cloned().collect())?;
        warn(validator.warnings());
        Ok(if self.strict_fields { validator } else { validator.prune_unknown_fields() })
    }

    /// Batches go to the workers in turn and are collected in turn, which keeps their order.
    fn check(&self, schemas: &Schemas, files: &[PathBuf]) -> Result<Tally, Error> {
        let progress = progress(files);
        let report = &Report::new(self.format);
        let stream = files.iter().find(|file| !inputs::is_stored(file));
        std::thread::scope(|scope| {
            let worker = |_| {
                let (jobs, queue) = sync_channel::<Vec<Job<'_>>>(2);
                let (done, results) = sync_channel(2);
                scope.spawn(move || {
                    queue.iter().try_for_each(|batch| done.send(judge(schemas, report, batch)))
                });
                (jobs, results)
            };
            let (queues, results): (Vec<_>, Vec<_>) = (0..std::thread::available_parallelism()
                .map_or(1, usize::from))
                .map(worker)
                .unzip();
            let progress = &progress;
            scope.spawn(move || self.hand_out(files, &queues, progress));
            let mut tally = Tally::default();
            let mut has_reader = true;
            for (text, part) in results.iter().cycle().map_while(|results| results.recv().ok()) {
                tally.add(part);
                has_reader =
                    has_reader && (text.is_empty() || progress.suspend(|| is_read(&text))?);
                // Without a reader only the status is left to find out, which a stream may never
                // tell.
                if !has_reader && tally.invalid > 0 {
                    break;
                } else if let Some(stream) = stream.filter(|_| !has_reader) {
                    let message = "standard output was closed before all of this was checked";
                    return Err(Problem::new(stream.as_path(), message).into());
                }
            }
            Ok(tally)
        })
    }

    /// It stops early if nobody takes the results any more.
    fn hand_out<'p>(
        &self,
        files: &'p [PathBuf],
        queues: &[SyncSender<Vec<Job<'p>>>],
        progress: &ProgressBar,
    ) -> Option<()> {
        let batches = RefCell::new(Batches { queues, sent: 0, jobs: Vec::new(), bytes: 0 });
        // What has come of a stream is reported while it is still open.
        let before_waiting = || _ = batches.borrow_mut().send();
        for file in files {
            let (syntax, documents) =
                inputs::documents(file, self.input, progress, &before_waiting);
            for (index, record) in documents.enumerate() {
                batches.borrow_mut().add(Job { file, index, syntax, record })?;
            }
        }
        batches.borrow_mut().send()
    }
}

fn judge(schemas: &Schemas, report: &Report, batch: Vec<Job<'_>>) -> (String, Tally) {
    let mut text = String::new();
    let mut tally = Tally::default();
    for Job { file, index, syntax, record } in batch {
        let verdict = record.and_then(|Record { text, earlier_lines }| {
            let Some(validator) = schemas.of(file, &text, earlier_lines)? else {
                tally.without_schema += 1;
                return Ok(());
            };
            let verdict = match syntax {
                Syntax::Jsonc => validator.check_jsonc(&text),
                Syntax::Json | Syntax::Jsonl => validator.check_json(&text),
                Syntax::Yaml => validator.check_yaml(&text),
                Syntax::Toml => validator.check_toml(&text),
            };
            verdict.map_err(|error| error.after_lines(earlier_lines))
        });
        let error = verdict.err().map(|error| error.with_path(file));
        tally.count(file, error.as_ref());
        report.write(&mut text, file, index, error.as_ref());
    }
    (text, tally)
}

/// It shows only on a terminal.
fn progress(files: &[PathBuf]) -> ProgressBar {
    let sizes = files
        .iter()
        .map(|file| file.metadata().ok().filter(|own| own.is_file()).map(|own| own.len()));
    let (bar, template) = match sizes.sum::<Option<u64>>() {
        Some(total) => (ProgressBar::new(total), "[{bar:40}] {bytes} of {total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{bytes} in {elapsed}"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
