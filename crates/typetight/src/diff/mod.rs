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
mod blame;
mod comparer;
mod documents;
mod git;
mod judge;
mod messages;
mod operations;
mod render;
mod report;
mod unproved;
mod upgrade;
mod writers;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use typetight_build::__private::compare::{Touched, touched_rules};
use typetight_build::__private::{FILE_NAME, Input, Lowered, reading};
use typetight_schema::load::{Disk, Document, Files, Standard};
use typetight_schema::model::{Model, Root};
use typetight_schema::{Cluster, Reading, with_room};

use self::comparer::Comparer;
use self::operations::Covered;
use crate::{Draft, Error, Formats, Problem, Settings};

pub use report::{ApiChange, ApiChangeKind, Break, Bump, Report, RuleReview, SchemaDiff, Verdict};
#[cfg(feature = "cli")]
pub(crate) use {git::top_level, render::annotation};

/// Two versions of a folder of schemas. Each is read with its own `typetight.toml`, if it has one.
#[derive(Debug, Clone)]
pub struct Comparison {
    old: Old,
    new: PathBuf,
    /// The name of the configuration file in each folder, if it must be there in the new one.
    config: Option<PathBuf>,
    settings: Settings,
}

#[derive(Debug, Clone)]
enum Old {
    Folder(PathBuf),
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
        }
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

    /// Reads both versions and compares them. The search has a fixed budget, so results repeat.
    pub fn run(&self) -> Result<Report, Error> {
        with_room(|| {
            let new = self.side(&Disk, &self.new, self.settings.clone());
            // The old version may be from before `migrate`.
            let of_old = self.settings.clone().of_any_edition();
            let old = match &self.old {
                Old::Folder(folder) => self.side(&Disk, folder, of_old),
                Old::Revision(name) => git::Revision::open(name, &self.new)
                    .map_err(Error::from)
                    .and_then(|old| self.side(&old, &old.folder, of_old)),
            };
            match (old, new) {
                (Ok(old), Ok(new))
                    if old.types.model.roots.is_empty() && new.types.model.roots.is_empty() =>
                {
                    let problem = Problem::new(self.new.as_path(), "neither version has a schema");
                    Err(problem
                        .with_remedy("name folders with files that end in .json, .yaml or .yml")
                        .into())
                }
                (Ok(old), Ok(new)) => {
                    Ok(Report { repository: git::top_level(&self.new), ..compare(old, new) })
                }
                (Err(old), Err(new)) => Err(old.and(new)),
                (Err(error), _) | (_, Err(error)) => Err(error),
            }
        })
    }

    /// Settings that no longer match the schemas are no error here: that is often the change.
    fn side(
        &self,
        files: &dyn Files,
        folder: &Path,
        mut settings: Settings,
    ) -> Result<Side, Error> {
        let config = folder.join(self.config.as_deref().unwrap_or(Path::new(FILE_NAME)));
        let is_configured = files.is_file(&config) || (self.config.is_some() && folder == self.new);
        if is_configured {
            settings = Settings::new().config(config).settings(settings);
        }
        let types = Lowered::new(files, Input::Folder(folder), &settings)?;
        let model = &types.model;
        let is_api = |root: &Root| {
            matches!(
                model[root.document].collection,
                Some(Standard::OpenApi30 | Standard::OpenApi31)
            )
        };
        let operations = model.roots.iter().any(is_api).then(|| {
            let options =
                Reading { has_operations: true, only: Vec::new(), ..reading(&types.settings) };
            Input::Folder(folder).load(files, &types.settings, options)
        });
        let resources = model.roots.iter().any(|root| model.is_in_crd(root.node)).then(|| {
            let options = Reading { cluster: Cluster::Upgrade, ..reading(&types.settings) };
            Input::Folder(folder).load(files, &types.settings, options)
        });
        Ok(Side { operations: operations.transpose()?, resources: resources.transpose()?, types })
    }
}

/// One version.
struct Side {
    types: Lowered,
    /// The same files with their operations, if any has some.
    operations: Option<Model>,
    /// The same files as a cluster has them, if any is a CRD.
    resources: Option<Model>,
}

fn compare(old: Side, new: Side) -> Report {
    let pairs = pair(&old.types.model, &new.types.model);
    let resources = old.resources.zip(new.resources);
    let by_operation = old.operations.zip(new.operations).and_then(|(before, after)| {
        let roots = Vec::from_iter(pairs.iter().map(|pair| [pair.0, before.roots.len() + pair.1]));
        let comparer = Comparer::new((before, &old.types.settings), (after, &new.types.settings))?;
        Some(operations::compare(comparer, &roots))
    });
    let (mut covered, old, new) = (by_operation.unwrap_or_default(), old.types, new.types);
    let unpaired = |model: &Model, paired: Vec<usize>| {
        let roots = model.roots.iter().enumerate().filter(|(index, _)| !paired.contains(index));
        roots.map(|(_, root)| model[root.document].stem().to_owned()).collect()
    };
    let mut removed: Vec<String> = unpaired(&old.model, pairs.iter().map(|pair| pair.0).collect());
    let mut added: Vec<String> = unpaired(&new.model, pairs.iter().map(|pair| pair.1).collect());
    for &(before, after) in &pairs {
        removed.extend(missing((&old.model, before), (&new.model, after), &covered));
        added.extend(missing((&new.model, after), (&old.model, before), &covered));
    }
    let api = api::changes(&old, &new, &pairs);
    let review = |Touched { rule, reason, place, difference }| RuleReview {
        rule,
        reason,
        place,
        difference,
    };
    let rules = touched_rules(&old, &new, &pairs).into_iter().map(review).collect();
    let bump = api.iter().map(|change| change.bump).max().unwrap_or(Bump::None);
    let (before, after) = resources.unwrap_or((old.model, new.model));
    let comparer = Comparer::new((before, &old.settings), (after, &new.settings));
    let others = comparer.map(|own| documents::compare(own, &pairs, &covered)).unwrap_or_default();
    added.append(&mut covered.added);
    Report {
        schemas: [covered.schemas, others].concat(),
        not_compared: covered.not_compared,
        added,
        removed,
        api,
        bump,
        rules,
        repository: None,
    }
}

/// The names of the schemas in a collection that its other version lacks.
fn missing(
    (model, root): (&Model, usize),
    (other, counterpart): (&Model, usize),
    covered: &Covered,
) -> Vec<String> {
    let kept: HashSet<&str> = other.roots[counterpart]
        .definitions
        .iter()
        .map(|&node| documents::key(other, node))
        .collect();
    let root = &model.roots[root];
    let lacking = root
        .definitions
        .iter()
        .filter(|&&node| !root.is_one_schema(model) && !kept.contains(documents::key(model, node)));
    lacking
        .filter(|&&node| !covered.has(model, node))
        .map(|&node| documents::name(model, node))
        .collect()
}

/// The indices of the roots that are versions of one another: by `$id`, or else by file name.
fn pair(old: &Model, new: &Model) -> Vec<(usize, usize)> {
    type Identity = for<'d> fn(&'d Document) -> (Option<&'d str>, Option<&'d str>);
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
