use std::path::{Path, PathBuf};

use typetight_build::__private::FILE_NAME;
use typetight_runtime::__private::printable;

use super::{Outcome, note, print, warn};
use crate::{Error, Problem, Project};

#[derive(Default, clap::Args)]
pub struct Codegen {
    /// Write nothing, and exit with 1 if the generated crate is out of date
    #[arg(long)]
    check: bool,
    /// List what enforces each constraint that the types alone do not
    #[arg(long)]
    explain: bool,
    /// Generate only this definition or component, and what it reaches; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// The configuration file [default: schemas/typetight.toml, here or in a parent folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Codegen {
    /// `config` applies without `--config`, and `command` is how the user runs this.
    pub fn run(self, config: Option<PathBuf>, command: &str) -> Result<Outcome, Error> {
        let flag = self
            .config
            .as_ref()
            .map(|path| format!(" --config {}", shown(path)))
            .unwrap_or_default();
        let project = Project::new(self.config.or(config).map_or_else(find_config, Ok)?);
        let generated = self.only.into_iter().fold(project, Project::only).generate()?;
        warn(generated.warnings());
        if let Some(advice) = generated.advice() {
            note(format_args!("note: {advice}\n"));
        }
        if self.explain {
            print(&format!("{}\n", generated.enforcement()))?;
        }
        let changes = if self.check { generated.check() } else { generated.write_uninterrupted() }?;
        note(generated.summary(&changes, self.check.then_some(&format!("{command}{flag}"))));
        Ok(if self.check && !changes.is_empty() { Outcome::Finding } else { Outcome::Clean })
    }
}

pub(super) fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

pub(super) fn find_config() -> Result<PathBuf, Problem> {
    let levels = std::env::current_dir().map_or(1, |folder| folder.ancestors().count());
    let folders = (0..levels).map(|level| PathBuf::from("../".repeat(level)));
    let mut candidates =
        folders.flat_map(|folder| [folder.join(FILE_NAME), folder.join("schemas").join(FILE_NAME)]);
    candidates.find(|path| path.is_file()).ok_or_else(|| {
        Problem::new(
            Path::new("schemas").join(FILE_NAME).as_path(),
            "there is no configuration here or in a parent folder",
        )
        .with_remedy("run `typetight init`, or name one with --config")
    })
}
