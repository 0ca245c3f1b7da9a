//! The commands, which the `typetight` binary and an xtask share.

mod codegen;
mod diff;
mod example;
mod generate;
mod init;
mod migrate;
mod subschema;
mod validate;

use std::io::Write;
use std::process::ExitCode;

pub use codegen::Codegen;
pub use diff::Diff;
pub use example::Example;
pub use generate::{ModuleFlags, ReadingFlags};
pub use migrate::Migrate;
pub use validate::Validate;

use crate::{Error, Problem};

/// Exact, lossless Rust types from JSON Schemas
#[derive(clap::Parser)]
#[command(name = "typetight", version, after_help = EXIT_STATUS)]
pub enum Command {
    /// Set up a folder of schemas, a configuration and a generated crate
    Init(init::Init),
    /// Generate a crate from a folder of schemas, or check that it is up to date
    Codegen(Codegen),
    /// Generate one module from one schema
    Generate(generate::Generate),
    /// Tell which documents and which Rust code a change of schemas breaks
    Diff(Diff),
    /// Check documents against a schema, with nothing compiled
    Validate(Validate),
    /// Print a valid document to start from
    Example(Example),
    /// Keep the names of code that an earlier release generated, in typetight.lock
    Migrate(Migrate),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// For programs
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub const EXIT_STATUS: &str = "Exit status: 0 for success, 1 for a finding (drift, a breaking \
                               change, an invalid document), 2 for input that cannot be used.";

/// How a command that ran to its end came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Clean,
    Finding,
}

impl Command {
    pub fn run(self) -> Result<Outcome, Error> {
        match self {
            Self::Init(init) => init.run(),
            Self::Codegen(codegen) => codegen.run(None, "typetight codegen"),
            Self::Generate(generate) => generate.run(),
            Self::Diff(diff) => diff.run(None),
            Self::Validate(validate) => validate.run(),
            Self::Example(example) => example.run(),
            Self::Migrate(migrate) => migrate.run(None, "typetight codegen"),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut <Self as clap::CommandFactory>::command(),
                    "typetight",
                    &mut script,
                );
                print(&String::from_utf8_lossy(&script)).map(|()| Outcome::Clean)
            }
        }
    }
}

/// Prints an error, and gives the exit status.
pub fn exit(result: Result<Outcome, impl std::fmt::Display>) -> ExitCode {
    match result {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Finding) => ExitCode::from(1),
        Err(error) => {
            note(error);
            ExitCode::from(2)
        }
    }
}

/// Writes to standard output. A reader that has gone away, such as `head`, is no error.
fn print(text: &str) -> Result<(), Error> {
    is_read(text).map(drop)
}

/// Prints, and tells whether anyone still reads.
fn is_read(text: &str) -> Result<bool, Error> {
    match std::io::stdout().write_all(text.as_bytes()).and_then(|()| std::io::stdout().flush()) {
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Problem::io("standard output".as_ref(), "write", &cause).into())
        }
        written => Ok(written.is_ok()),
    }
}

/// Writes a line to standard error, where a failure has nowhere left to be reported.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

fn warn(warnings: &[Problem]) {
    const SHOWN: usize = 10;
    warnings.iter().take(SHOWN).for_each(|warning| note(format_args!("warning: {warning}\n")));
    if warnings.len() > SHOWN {
        note(format_args!("warning: only the first {SHOWN} warnings are shown\n"));
    }
}
