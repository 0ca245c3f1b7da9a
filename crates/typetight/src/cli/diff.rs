use std::path::{Path, PathBuf};

use super::{Outcome, Reading, print};
use crate::Error;
use crate::diff::{Bump, Comparison, Report, Verdict};

#[derive(clap::Args)]
pub struct Folders {
    /// The folder with the old schemas
    old_dir: PathBuf,
    /// The folder with the new schemas
    new_dir: PathBuf,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    reporting: Reporting,
}

#[derive(clap::Args)]
pub struct Against {
    /// The commit, branch or tag with the old schemas
    #[arg(long, value_name = "REV")]
    against: String,
    #[command(flatten)]
    reporting: Reporting,
}

#[derive(clap::Args)]
struct Reporting {
    /// How to print the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// What else makes the exit status 1, besides a backward break and a removed schema
    #[arg(long, value_enum, value_delimiter = ',', value_name = "FINDING")]
    fail_on: Vec<Finding>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// For programs
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Finding {
    /// The new schema refuses a document that the old one accepted; always on
    Backward,
    /// The old schema refuses a document that the new one accepts
    Forward,
    /// The Rust API needs a major version bump
    Api,
    /// A verdict could not be decided
    Unknown,
}

impl Folders {
    pub fn run(self) -> Result<Outcome, Error> {
        let Reading { formats, draft, map } = self.reading;
        let comparison = draft
            .into_iter()
            .fold(Comparison::folders(self.old_dir, self.new_dir), Comparison::draft);
        let comparison = formats.into_iter().fold(comparison, Comparison::formats);
        self.reporting.run(
            &map.into_iter()
                .fold(comparison, |comparison, (prefix, folder)| comparison.map(prefix, folder)),
        )
    }
}

impl Against {
    pub fn run(self, folder: &Path) -> Result<Outcome, Error> {
        self.reporting.run(&Comparison::against(self.against, folder))
    }
}

impl Reporting {
    fn run(&self, comparison: &Comparison) -> Result<Outcome, Error> {
        let report = comparison.run()?;
        print(&match self.format {
            Format::Text => format!("{report}\n"),
            Format::Json => format!("{:#}\n", report.to_json()),
            Format::Github => report.to_github(),
        })?;
        let fails = !report.removed.is_empty()
            || self
                .fail_on
                .iter()
                .chain([&Finding::Backward])
                .any(|finding| finding.is_in(&report));
        Ok(if fails { Outcome::Finding } else { Outcome::Clean })
    }
}

impl Finding {
    fn is_in(self, report: &Report) -> bool {
        let mut schemas = report.schemas.iter();
        match self {
            Self::Backward => {
                schemas.any(|schema| matches!(schema.backward, Verdict::Breaking { .. }))
            }
            Self::Forward => {
                schemas.any(|schema| matches!(schema.forward, Verdict::Breaking { .. }))
            }
            Self::Api => report.bump == Bump::Major,
            Self::Unknown => schemas
                .flat_map(|schema| [&schema.backward, &schema.forward])
                .any(|verdict| matches!(verdict, Verdict::Unknown { .. })),
        }
    }
}
