//! The commands that `cargo xtask` hands on.

mod components;
mod conformance;
mod mutation;
mod plain_typify;
mod responses;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use typetight::cli::{self, Outcome};

/// A message for the user.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The development commands of this repository
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = cli::EXIT_STATUS)]
enum Task {
    /// Generate generated/ from schemas/, or check that it is up to date
    Codegen(cli::Codegen),
    /// Generate, compile and run test cases in the format of the official suite
    Conformance(conformance::Conformance),
    /// Check each component of an OpenAPI description against the jsonschema crate
    Components(components::Components),
    /// Measure by mutation how many assertions the cases of `example --cases` show
    Mutation(mutation::Mutation),
    /// Count how much `Tolerant` reads of the example responses in an OpenAPI description
    Responses(responses::Responses),
    /// Tell what the changes to schemas/ since a git revision break
    Diff(cli::Diff),
    /// Check documents against a schema
    Validate(cli::Validate),
    /// Print a valid document to start from
    Example(cli::Example),
    /// Keep the names of code that an earlier release generated
    Migrate(cli::Migrate),
    /// Print what plain typify generates for a schema, for comparison
    PlainTypify {
        /// The schema, in JSON
        schema: PathBuf,
    },
}

fn main() -> ExitCode {
    let config = root().join("schemas/typetight.toml");
    let own = |result: Result<Outcome, Failure>| {
        cli::exit(result.map_err(|failure| format!("error: {failure}")))
    };
    match Task::parse() {
        Task::Codegen(codegen) => cli::exit(codegen.run(Some(config), "cargo xtask codegen")),
        Task::Conformance(conformance) => own(conformance.run()),
        Task::Components(components) => own(components.run()),
        Task::Mutation(mutation) => own(mutation.run()),
        Task::Responses(responses) => own(responses.run()),
        Task::Diff(diff) => cli::exit(diff.run(Some(config))),
        Task::Validate(validate) => cli::exit(validate.run()),
        Task::Example(example) => cli::exit(example.run()),
        Task::Migrate(migrate) => cli::exit(migrate.run(Some(config), "cargo xtask codegen")),
        Task::PlainTypify { schema } => own(plain_typify::print(&schema)),
    }
}

/// The root of the repository, as `cargo xtask` gives it.
fn root() -> PathBuf {
    std::env::var_os("XTASK_ROOT").unwrap_or_default().into()
}

/// Names the file in an error from the file system.
fn at<T>(path: &Path, result: std::io::Result<T>) -> Result<T, Failure> {
    result.map_err(|cause| format!("{}: {cause}", path.display()).into())
}
