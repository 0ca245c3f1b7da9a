//! What a change of schemas breaks: documents in both directions, and the Rust API.
//!
//! ```no_run
//! use typetight::diff::{Comparison, Verdict};
//!
//! let report = Comparison::folders("old", "new").run()?;
//! for edit in &report.edits {
//!     if let Verdict::Breaking { example, .. } = &edit.backward {
//!         println!("{}: {}, which refuses {example}", edit.place, edit.summary);
//!     }
//! }
//! # Ok::<(), typetight::Error>(())
//! ```

mod accepted;
mod api;
mod blame;
mod claims;
mod comparer;
mod culprits;
mod differences;
mod documents;
mod edits;
mod exchange;
mod findings;
mod git;
mod operations;
mod render;
mod report;
mod unproved;
mod upgrade;
mod versions;

use std::path::{Path, PathBuf};

use typetight_build::__private::{FILE_NAME, Input, Lowered, reading};
use typetight_schema::load::{Disk, Files, normalize};
use typetight_schema::{Cluster, Reading, with_room};

use self::versions::Version;
use crate::{Draft, Error, Formats, Problem, Settings};

pub use report::{
    ApiChange, ApiChangeKind, Break, Bump, Edit, EditVerdict, Report, RuleReview, SchemaDiff,
    Verdict,
};
#[cfg(feature = "cli")]
pub(crate) use {git::top_level, render::annotation};

/// Two versions of a schema, or of a folder of them. Each is read with its own `typetight.toml`, if
/// it has one.
#[derive(Debug, Clone)]
pub struct Comparison {
    old: Old,
    new: PathBuf,
    /// The name of the configuration file in each folder, if it must be there in the new one.
    config: Option<PathBuf>,
    settings: Settings,
    is_declared_only: bool,
    acceptance_file: Option<PathBuf>,
}

#[derive(Debug, Clone)]
enum Old {
    Folder(PathBuf),
    File(PathBuf),
    Revision(String),
}

impl Comparison {
    /// Compares two folders.
    pub fn folders(old: impl Into<PathBuf>, new: impl Into<PathBuf>) -> Self {
        Self {
            old: Old::Folder(old.into()),
            new: new.into(),
            config: None,
            settings: Settings::new(),
            is_declared_only: false,
            acceptance_file: None,
        }
    }

    /// Compares two files, whatever they are called. Each has its own relative references.
    pub fn files(old: impl Into<PathBuf>, new: impl Into<PathBuf>) -> Self {
        Self { old: Old::File(old.into()), ..Self::folders("", new) }
    }

    /// Compares a folder with what it held at a git revision. The work tree is not touched.
    pub fn against(revision: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        Self { old: Old::Revision(revision.into()), ..Self::folders("", folder) }
    }

    /// [`against`](Self::against), for the folder of a configuration file with any name.
    pub fn project_against(revision: impl Into<String>, config: impl Into<PathBuf>) -> Self {
        let config = config.into();
        let folder = config.parent().unwrap_or(Path::new(""));
        Self { config: config.file_name().map(PathBuf::from), ..Self::against(revision, folder) }
    }

    /// Settings for both versions, which win over those of their configuration files.
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings: self.settings.settings(settings), ..self }
    }

    /// [`Settings::draft`] for both versions.
    #[must_use]
    pub fn draft(self, draft: Draft) -> Self {
        self.settings(Settings::new().draft(draft))
    }

    /// [`Settings::formats`] for both versions.
    #[must_use]
    pub fn formats(self, formats: Formats) -> Self {
        self.settings(Settings::new().formats(formats))
    }

    /// [`Settings::map`] for both versions.
    #[must_use]
    pub fn map(self, prefix: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        self.settings(Settings::new().map(prefix, folder))
    }

    /// Takes each side to write only the keys that its version declares, so that a new optional
    /// property of an open object is no break. API descriptions are always compared so.
    #[must_use]
    pub fn declared_only(self, is_declared_only: bool) -> Self {
        Self { is_declared_only, ..self }
    }

    /// The file of accepted breaks, in the place of `accepted-breaks.toml` beside the new schemas.
    #[must_use]
    pub fn accept(self, file: impl Into<PathBuf>) -> Self {
        Self { acceptance_file: Some(file.into()), ..self }
    }

    /// Reads both versions and compares them. The search has a fixed budget, so results repeat.
    pub fn run(&self) -> Result<Report, Error> {
        let (old, new) = std::thread::scope(|scope| {
            let old = scope.spawn(|| with_room(|| self.read_old(Settings::new())));
            let new = with_room(|| self.read(&Disk, &self.new, self.settings.clone()));
            (old.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), new)
        });
        let mut report = match (old, new) {
            (Ok(old), Ok(new)) => with_room(|| self.compare(old, new))?,
            (Err(old), Err(new)) => return Err(old.and(new)),
            (Err(error), _) | (_, Err(error)) => return Err(error),
        };
        report.repository = git::top_level(self.new_folder());
        self.apply_acceptances(&mut report)?;
        Ok(report)
    }

    fn new_folder(&self) -> &Path {
        match self.old {
            Old::File(_) => self.new.parent().unwrap_or(&self.new),
            Old::Folder(_) | Old::Revision(_) => &self.new,
        }
    }

    fn read_old(&self, settings: Settings) -> Result<Version, Error> {
        // The old version may be from before `migrate`.
        let settings = settings.settings(self.settings.clone()).of_any_edition();
        match &self.old {
            Old::Folder(path) | Old::File(path) => self.read(&Disk, path, settings),
            Old::Revision(name) => {
                let revision = git::Revision::open(name, &self.new)?;
                self.read(&revision, &revision.folder, settings)
            }
        }
    }

    /// Settings that no longer match the schemas are no error here: that is often the change.
    fn read(
        &self,
        files: &dyn Files,
        path: &Path,
        mut settings: Settings,
    ) -> Result<Version, Error> {
        let input =
            if let Old::File(_) = self.old { Input::Schema(path) } else { Input::Folder(path) };
        let config = path.join(self.config.as_deref().unwrap_or(Path::new(FILE_NAME)));
        if files.is_file(&config) || (self.config.is_some() && path == self.new) {
            settings = Settings::new().config(config).settings(settings);
        }
        let types = Lowered::new(files, input, &settings)?;
        let options = Reading {
            has_operations: true,
            cluster: Cluster::Upgrade,
            only: Vec::new(),
            ..reading(&types.settings)
        };
        Ok(Version { model: input.load(files, &types.settings, options)?, types })
    }

    fn compare(&self, mut old: Version, mut new: Version) -> Result<Report, Error> {
        if old.model.roots.is_empty() && new.model.roots.is_empty() {
            let problem = Problem::new(self.new.as_path(), "neither version has a schema");
            return Err(problem
                .with_remedy("name folders with files that end in .json, .yaml or .yml")
                .into());
        }
        if !matches!(self.old, Old::File(_)) {
            let pairs = versions::pair(&old.model, &new.model);
            return Ok(versions::compare(old, new, &pairs, self.is_declared_only));
        }
        // The names of the two files are no part of the change, though Rust takes names from them.
        if let Some(root) = new
            .types
            .root_name()
            .filter(|&name| old.types.root_name().is_some_and(|old| old != name))
        {
            old = self.read_old(Settings::new().rename_type("", root))?;
        }
        let module = typetight_schema::words::snake(new.model[new.model.roots[0].document].stem());
        old.types.name_module(&module);
        new.types.name_module(&module);
        Ok(versions::compare(old, new, &[(0, 0)], self.is_declared_only))
    }

    fn apply_acceptances(&self, report: &mut Report) -> Result<(), Problem> {
        let usual = || normalize(&self.new_folder().join(accepted::FILE_NAME));
        report.acceptance_file = self.acceptance_file.clone().unwrap_or_else(usual);
        if self.acceptance_file.is_none() && !report.acceptance_file.exists() {
            return Ok(());
        }
        let mut reasons = accepted::read(&report.acceptance_file)?;
        for edit in &mut report.edits {
            edit.accepted = reasons.get(&edit.id).cloned();
        }
        for edit in &report.edits {
            reasons.remove(&edit.id);
        }
        report.needless_acceptances = reasons.into_keys().collect();
        Ok(())
    }
}
