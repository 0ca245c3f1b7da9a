//! A folder of schemas in, a crate out.

pub(crate) mod config;
mod init;
mod package;
pub(crate) mod resolve;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use config::Config;
pub use init::{Runtime, init};

use crate::enforcement::Enforcement;
use crate::load::{Disk, Files, absolute, schema_files};
use crate::model::Model;
use crate::output::{self, Change};
use crate::{Error, Options, Problem, emit, lower, stack};

/// A folder of schemas with a `typetight.toml`.
///
/// This is a whole xtask:
///
/// ```no_run
/// typetight::Project::new("schemas/typetight.toml").generate()?.write()?;
/// # Ok::<(), typetight::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Project {
    config: PathBuf,
}

/// The files of a generated crate, in memory.
#[derive(Debug, Clone)]
pub struct GeneratedCrate {
    folder: PathBuf,
    files: BTreeMap<PathBuf, String>,
    roots: Vec<RootType>,
    inputs: Vec<PathBuf>,
    warnings: Vec<Problem>,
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
        Self { config: config.into() }
    }

    /// Reads the schemas and generates the crate. It writes nothing.
    pub fn generate(&self) -> Result<GeneratedCrate, Error> {
        stack::with_room(|| {
            let config = Config::read(&Disk, &self.config)?;
            let model = load(&Disk, &config, &config.options())?;
            if model.roots.is_empty() {
                let problem =
                    Problem::new(config.path.as_path(), "there is no schema beside this file");
                return Err(problem
                    .with_remedy("add a file that ends in .json, .yaml or .yml")
                    .into());
            }
            let (settings, unresolved) = resolve::settings(&config, &model);
            let (program, problems) = lower::lower(&model, &settings);
            Error::check([unresolved, problems].concat())?;
            let modules =
                emit::emit(&model, &program, &settings, &syn::parse_quote!(typetight_runtime))?;

            let module_names = emit::module_names(&model);
            let roots = model.roots.iter().zip(&program.root_names).map(|(root, name)| RootType {
                schema: model[root.document].path.clone(),
                module: module_names[root.document.0].clone(),
                name: name.clone(),
            });
            Ok(GeneratedCrate {
                folder: config.output(),
                roots: roots.collect(),
                files: package::files(&config, &model, modules)?,
                inputs: model.inputs().into_iter().chain([self.config.clone()]).collect(),
                enforcement: Enforcement::of(&model, &program),
                warnings: model.warnings,
            })
        })
    }
}

/// The model of every schema in the configuration's folder.
pub(crate) fn load(files: &dyn Files, config: &Config, options: &Options) -> Result<Model, Error> {
    let folder = config.folder();
    let output = absolute(&config.output());
    let mut paths = schema_files(files, folder)?;
    // A generated crate within the folder may have a `target` full of JSON.
    paths.retain(|path| {
        absolute(folder).starts_with(&output) || !absolute(path).starts_with(&output)
    });
    Model::load(files, folder, &paths, options)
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

    /// What enforces each constraint.
    pub fn enforcement(&self) -> &Enforcement {
        &self.enforcement
    }

    /// The files on disk that are not as they should be. It writes nothing.
    pub fn check(&self) -> Result<Vec<Change>, Error> {
        output::changes(&self.folder, &self.files)
    }

    /// Brings the files on disk up to date, all or none, and returns what that changed.
    ///
    /// It leaves unchanged files alone, and deletes only files that it wrote itself.
    pub fn write(&self) -> Result<Vec<Change>, Error> {
        let changes = self.check()?;
        output::check_ownership(&self.folder, &changes)?;
        output::apply(&changes).map(|()| changes)
    }
}
