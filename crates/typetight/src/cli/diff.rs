use std::path::PathBuf;

use super::codegen::find_config;
use super::{Format, Outcome, ReadingFlags, print};
use crate::Error;
use crate::diff::{Bump, Comparison, Report, Verdict};

#[derive(clap::Args)]
pub struct Diff {
    /// The folder with the old schemas
    #[arg(required_unless_present = "against", requires = "new_dir")]
    old_dir: Option<PathBuf>,
    /// The folder with the new schemas
    new_dir: Option<PathBuf>,
    /// Compare the project's schemas with this commit, branch or tag instead
    #[arg(long, value_name = "REV", conflicts_with = "old_dir")]
    against: Option<String>,
    /// The project's configuration [default: schemas/typetight.toml, here or in a parent folder]
    #[arg(long, value_name = "FILE", conflicts_with = "old_dir")]
    config: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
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

impl Diff {
    /// `config` applies without `--config`.
    pub fn run(self, config: Option<PathBuf>) -> Result<Outcome, Error> {
        let comparison = match self.old_dir.zip(self.new_dir) {
            Some((old, new)) => Comparison::folders(old, new),
            None => {
                let config = self.config.or(config).map_or_else(find_config, Ok)?;
                Comparison::project_against(self.against.unwrap_or_default(), config)
            }
        };
        self.reporting.run(&comparison.settings(self.reading.settings()))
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
