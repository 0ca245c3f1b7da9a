use std::path::PathBuf;

use super::codegen::find_config;
use super::{Outcome, ReadingFlags, print};
use crate::Error;
use crate::diff::{Bump, Comparison, Report, Verdict};

#[derive(clap::Args)]
pub struct Diff {
    /// The old schema, or the folder with the old schemas
    #[arg(required_unless_present = "against", requires = "new")]
    old: Option<PathBuf>,
    /// The new schema, or the folder with the new schemas
    new: Option<PathBuf>,
    /// Compare the project's schemas with this commit, branch or tag instead
    #[arg(long, value_name = "REV", conflicts_with = "old")]
    against: Option<String>,
    /// The project's configuration [default: schemas/typetight.toml, here or in a parent folder]
    #[arg(long, value_name = "FILE", conflicts_with = "old")]
    config: Option<PathBuf>,
    /// Take each side to write only the keys that its version declares, so that a new optional
    /// property is no break
    #[arg(long)]
    declared_only: bool,
    /// The breaks that have been accepted [default: accepted-breaks.toml beside the new schemas]
    #[arg(long, value_name = "FILE")]
    accept: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// How to print the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// What else makes the exit status 1, besides an edit that breaks backward or is undecided
    #[arg(long, value_enum, value_delimiter = ',', value_name = "FINDING")]
    fail_on: Vec<Finding>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// A comment for a pull request
    Markdown,
    /// For programs
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Finding {
    /// The new schema refuses a document that the old one accepted, or may; always on
    Backward,
    /// The old schema refuses a document that the new one accepts, or may
    Forward,
    /// The Rust API needs a major version bump
    Api,
    /// A verdict could not be decided, in either direction
    Unknown,
}

impl Diff {
    /// `config` applies without `--config`.
    pub fn run(self, config: Option<PathBuf>) -> Result<Outcome, Error> {
        let mut comparison = match self.old.zip(self.new) {
            Some((old, new)) if old.is_dir() || new.is_dir() => Comparison::folders(old, new),
            Some((old, new)) => Comparison::files(old, new),
            None => {
                let config = self.config.or(config).map_or_else(find_config, Ok)?;
                Comparison::project_against(self.against.unwrap_or_default(), config)
            }
        };
        if let Some(file) = self.accept {
            comparison = comparison.accept(file);
        }
        let report =
            comparison.settings(self.reading.settings()).declared_only(self.declared_only).run()?;
        print(&match self.format {
            Format::Text => format!("{report}\n"),
            Format::Markdown => report.to_markdown(),
            Format::Json => format!("{:#}\n", report.to_json()),
            Format::Github => report.to_github(),
        })?;
        let fails = !report.passes() || self.fail_on.iter().any(|finding| finding.is_in(&report));
        Ok(if fails { Outcome::Finding } else { Outcome::Clean })
    }
}

impl Finding {
    fn is_in(self, report: &Report) -> bool {
        let (accepted, open): (Vec<_>, Vec<_>) =
            report.edits.iter().partition(|edit| edit.accepted.is_some());
        match self {
            Self::Backward => !report.passes(),
            Self::Forward => open.iter().any(|edit| edit.forward != Verdict::Compatible),
            Self::Api => report.api.iter().any(|change| {
                change.bump == Bump::Major && !accepted.iter().any(|edit| edit.api.contains(change))
            }),
            Self::Unknown => {
                open.iter().any(|edit| matches!(edit.forward, Verdict::Unknown { .. }))
            }
        }
    }
}
