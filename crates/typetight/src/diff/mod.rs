//! What a change of schemas breaks: documents in both directions, and the Rust API.
//!
//! ```no_run
//! use typetight::diff::{Comparison, Verdict};
//!
//! let report = Comparison::folders("old", "new").run()?;
//! for schema in &report.schemas {
//!     if let Verdict::Breaking { example, .. } = &schema.backward {
//!         println!("{} no longer accepts {example}", schema.name);
//!     }
//! }
//! # Ok::<(), typetight::Error>(())
//! ```

mod api;
mod documents;
mod git;
mod render;
mod report;
mod rules;

use std::path::{Path, PathBuf};

pub use report::{ApiChange, ApiChangeKind, Bump, Report, RuleReview, SchemaDiff, Verdict};

use crate::ir::Program;
use crate::load::{Disk, Files};
use crate::model::Model;
use crate::project::config::Config;
use crate::{Draft, Error, Formats, Options, Problem, lower, project, stack};

/// Two versions of a folder of schemas. Each is read with its own `typetight.toml`, if it has one.
#[derive(Debug, Clone)]
pub struct Comparison {
    old: Old,
    new: PathBuf,
    draft: Option<Draft>,
    formats: Option<Formats>,
    maps: Vec<(String, PathBuf)>,
}

#[derive(Debug, Clone)]
enum Old {
    Folder(PathBuf),
    Revision(String),
}

/// One version.
struct Side {
    model: Model,
    program: Program,
    options: Options,
}

impl Comparison {
    /// Compares two folders.
    pub fn folders(old: impl Into<PathBuf>, new: impl Into<PathBuf>) -> Self {
        Self {
            old: Old::Folder(old.into()),
            new: new.into(),
            draft: None,
            formats: None,
            maps: Vec::new(),
        }
    }

    /// Compares a folder with what it held at a git revision. The work tree is not touched.
    pub fn against(revision: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        Self { old: Old::Revision(revision.into()), ..Self::folders("", folder) }
    }

    /// [`Options::draft`] for both versions.
    #[must_use]
    pub fn draft(self, draft: Draft) -> Self {
        Self { draft: Some(draft), ..self }
    }

    /// [`Options::formats`] for both versions.
    #[must_use]
    pub fn formats(self, formats: Formats) -> Self {
        Self { formats: Some(formats), ..self }
    }

    /// [`Options::map`] for both versions.
    #[must_use]
    pub fn map(mut self, prefix: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        self.maps.push((prefix.into(), folder.into()));
        self
    }

    /// Reads both versions and compares them. The search has a fixed budget, so results repeat.
    pub fn run(&self) -> Result<Report, Error> {
        stack::with_room(|| {
            let new = self.side(&Disk, &self.new);
            let old = match &self.old {
                Old::Folder(folder) => self.side(&Disk, folder),
                Old::Revision(name) => git::Revision::open(name, &self.new)
                    .map_err(Error::from)
                    .and_then(|old| self.side(&old, &old.folder)),
            };
            match (old, new) {
                (Ok(old), Ok(new)) if old.model.roots.is_empty() && new.model.roots.is_empty() => {
                    let problem = Problem::new(self.new.as_path(), "neither version has a schema");
                    Err(problem
                        .with_remedy("name folders with files that end in .json, .yaml or .yml")
                        .into())
                }
                (Ok(old), Ok(new)) => Ok(compare(old, new)),
                (Err(old), Err(new)) => Err(old.and(new)),
                (Err(error), _) | (_, Err(error)) => Err(error),
            }
        })
    }

    /// Settings that no longer match the schemas are no error here: that is often the change.
    fn side(&self, files: &dyn Files, folder: &Path) -> Result<Side, Error> {
        let config = Config::find(files, folder)?;
        let mut options = config.options();
        options.draft = self.draft.unwrap_or(options.draft);
        options.formats = self.formats.unwrap_or(options.formats);
        options.maps.extend_from_slice(&self.maps);
        let model = project::load(files, &config, &options)?;
        let (program, _) = lower::lower(&model, &project::resolve::settings(&config, &model).0);
        Ok(Side { model, program, options })
    }
}

fn compare(old: Side, new: Side) -> Report {
    let pairs = pair(&old.model, &new.model);
    let unpaired = |model: &Model, paired: Vec<usize>| {
        let roots = model.roots.iter().enumerate().filter(|(index, _)| !paired.contains(index));
        roots.map(|(_, root)| model[root.document].stem().to_owned()).collect()
    };
    let removed = unpaired(&old.model, pairs.iter().map(|pair| pair.0).collect());
    let added = unpaired(&new.model, pairs.iter().map(|pair| pair.1).collect());
    let api = api::changes(&old, &new, &pairs);
    let rules = rules::to_review(&old, &new, &pairs);
    let bump = api.iter().map(|change| change.bump).max().unwrap_or(Bump::None);
    Report { schemas: documents::compare(old, new, &pairs), added, removed, api, bump, rules }
}

/// The indices of the roots that are versions of one another: by `$id`, or else by file name.
fn pair(old: &Model, new: &Model) -> Vec<(usize, usize)> {
    type Identity = for<'d> fn(&'d crate::load::Document) -> (Option<&'d str>, Option<&'d str>);
    let identities: [Identity; 4] = [
        |document| (document.id(), Some(&document.name)),
        |document| (document.id().map(|id| id.trim_end_matches('#')), None),
        |document| (Some(&document.name), None),
        |document| (Some(document.stem()), None),
    ];
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for identity in identities {
        for (before, root) in old.roots.iter().enumerate() {
            let wanted = identity(&old[root.document]);
            let is_free =
                |after: &usize| pairs.iter().all(|pair| pair.0 != before && pair.1 != *after);
            let found = (0..new.roots.len())
                .filter(|&after| {
                    wanted.0.is_some() && identity(&new[new.roots[after].document]) == wanted
                })
                .find(is_free);
            pairs.extend(found.map(|after| (before, after)));
        }
    }
    pairs.sort_by_key(|pair| pair.1);
    pairs
}
