//! A folder of schemas in, a crate out.

mod earlier;
#[cfg(feature = "interrupts")]
mod interrupts;
mod layout;
mod manifest;
mod package;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use typetight_runtime::__private::printable;
use typetight_schema::load::Disk;
use typetight_schema::{Error, Problem, with_room};

use crate::enforcement::Enforcement;
use crate::input::Input;
use crate::output::{self, Change, ChangeKind};
use crate::pipeline::{Lowered, Run};
use crate::settings::{Settings, crate_methods, settings_methods};

/// A folder of schemas with a `typetight.toml`.
///
/// This is a whole xtask:
///
/// ```no_run
/// typetight_build::Project::new("schemas/typetight.toml").generate()?.write()?;
/// # Ok::<(), typetight_build::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Project {
    config: PathBuf,
    settings: Settings,
}

/// The files of a generated crate, in memory.
#[derive(Debug, Clone)]
pub struct GeneratedCrate {
    config: PathBuf,
    folder: PathBuf,
    files: BTreeMap<PathBuf, String>,
    roots: Vec<RootType>,
    inputs: Vec<PathBuf>,
    warnings: Vec<Problem>,
    advice: Option<Problem>,
    /// The text of `typetight.lock`.
    lock: String,
    enforcement: Enforcement,
}

/// A schema file, and the type for its documents.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootType {
    /// The schema file.
    pub schema: PathBuf,
    /// The module of the generated crate.
    pub module: String,
    /// The type in that module.
    pub name: String,
}

impl Project {
    /// The project with this configuration file. The schemas are in its folder, and below.
    pub fn new(config: impl Into<PathBuf>) -> Self {
        let config = config.into();
        Self { settings: Settings::new().config(&config), config }
    }

    settings_methods!();
    crate_methods!();

    /// Reads the schemas and generates the crate. It writes nothing.
    pub fn generate(&self) -> Result<GeneratedCrate, Error> {
        with_room(|| {
            let schemas = self.config.parent().unwrap_or(Path::new(""));
            let old_code = earlier::code_to_adopt(&self.config, &self.settings)?;
            let run = Run {
                files: &Disk,
                input: Input::Folder(schemas),
                old_code: old_code.as_ref(),
                chain: 0,
            };
            let lowered = run.lower(&self.settings)?;
            let Lowered { settings, model, program, .. } = &lowered;
            if model.roots.is_empty() {
                let problem =
                    Problem::new(self.config.as_path(), "there is no schema beside this file");
                return Err(problem
                    .with_remedy("add a file that ends in .json, .yaml or .yml")
                    .into());
            }

            let roots = model.roots.iter().zip(&program.root_names).filter_map(|(root, name)| {
                Some(RootType {
                    schema: model[root.document].path.clone(),
                    module: program.module_names[root.document.0].clone(),
                    name: name.clone()?,
                })
            });
            Ok(GeneratedCrate {
                config: self.config.clone(),
                folder: settings.crate_folder(schemas),
                files: package::files(&lowered, lowered.emit()?, &self.config)?,
                roots: roots.collect(),
                inputs: lowered.inputs.clone(),
                enforcement: Enforcement::of(model, program),
                lock: lowered.lock.text(),
                advice: lowered.advice(),
                warnings: lowered.model.warnings,
            })
        })
    }

    fn own_settings(&mut self) -> &mut Settings {
        &mut self.settings
    }
}

impl GeneratedCrate {
    /// The folder that the crate belongs in.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The type for each schema file.
    pub fn roots(&self) -> &[RootType] {
        &self.roots
    }

    /// Every file that was read, for `cargo::rerun-if-changed`.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Likely slips in the schemas, such as a misspelled keyword.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Which few types to replace, if the setting `only` has left hundreds.
    pub fn advice(&self) -> Option<&Problem> {
        self.advice.as_ref()
    }

    /// What enforces each constraint.
    pub fn enforcement(&self) -> &Enforcement {
        &self.enforcement
    }

    /// The files on disk that are not as they should be, the lock among them. It writes nothing.
    pub fn check(&self) -> Result<Vec<Change>, Error> {
        let _lock = output::lock(&self.config);
        let mut changes = output::changes(&self.folder, &self.files)?;
        changes.extend(self.change_of_lock()?);
        Ok(changes)
    }

    fn change_of_lock(&self) -> Result<Option<Change>, Problem> {
        Change::to(self.config.with_extension("lock"), &self.lock)
    }

    /// Brings the files on disk up to date, all or none, and returns what that changed.
    ///
    /// It leaves unchanged files alone, and deletes only files that it wrote itself. A second
    /// run waits for the first.
    pub fn write(&self) -> Result<Vec<Change>, Error> {
        let _lock = output::lock(&self.config);
        output::remove_staged(&self.folder);
        output::remove_staged(self.config.parent().unwrap_or(Path::new("")));
        let mut changes = output::changes(&self.folder, &self.files)?;
        output::check_ownership(&self.folder, &changes)?;
        changes.extend(self.change_of_lock()?);
        output::apply(&changes).map(|()| changes)
    }

    /// [`write`](Self::write), where Ctrl-C takes effect only afterwards. It installs signal
    /// handlers, so it is for a program's own `main`.
    #[cfg(feature = "interrupts")]
    pub fn write_uninterrupted(&self) -> Result<Vec<Change>, Error> {
        interrupts::deferred(|| self.write())
    }

    /// What to tell the user of some changes. If they were only checked for, `remedy` is the
    /// command that makes them.
    pub fn summary(&self, changes: &[Change], remedy: Option<&str>) -> String {
        let shown = |path: &Path| printable(&path.display().to_string());
        let line = |change: &Change| match (remedy, change.kind()) {
            (Some(_), _) => change.to_string(),
            (None, ChangeKind::Leftover) => format!("removed {}", shown(change.path())),
            (None, _) => format!("wrote {}", shown(change.path())),
        };
        if changes.is_empty() {
            return format!("{} is up to date", shown(&self.folder));
        }
        let error = remedy.map(|command| {
            format!("\nerror: the generated code does not match the schemas; run `{command}`")
        });
        Vec::from_iter(changes.iter().map(line).chain(error)).join("\n")
    }
}
