//! The one way from settings to Rust. Every entry point only says what to read, and where the
//! result goes.

use std::path::{Path, PathBuf};

use typetight_runtime::__private::on_large_stack;

use crate::choices::{self, Choices};
use crate::emit::{self, Module};
use crate::imports::Imports;
use crate::ir::Program;
use crate::load::{Disk, Files, WithMemory, absolute, schema_files};
use crate::lower::Additions;
use crate::model::Model;
use crate::{Edition, Error, Problem, Settings, lower, slips};

/// The schemas to generate from.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// One schema. It shares a module with all that it refers to.
    Schema(&'a Path),
    /// Every schema in a folder and below it, each with a module of its own.
    Folder(&'a Path),
}

/// The schemas, and the types that stand for them.
pub struct Lowered {
    /// With the configuration file read in.
    pub settings: Settings,
    pub model: Model,
    pub choices: Choices,
    pub program: Program,
    /// What keeps the types from being emitted, such as a setting that matches nothing.
    problems: Vec<Problem>,
}

/// The schemas as their types read them.
pub struct Prepared {
    pub settings: Settings,
    pub model: Model,
    additions: Additions,
}

impl Prepared {
    pub fn into_model(mut self) -> Model {
        self.model.warnings = Problem::folded(self.model.warnings);
        self.model
    }

    pub fn new(files: &dyn Files, input: Input<'_>, settings: &Settings) -> Result<Self, Error> {
        let mut settings = settings.with_file(files)?;
        let mut model = input.load(&WithMemory { files, texts: &settings.documents }, &settings)?;
        let is_new_input = !model.roots.is_empty()
            && model.roots.iter().all(|root| model[root.document].collection.is_some());
        settings.edition =
            settings.edition.or(settings.default_edition).or(is_new_input.then_some(Edition::V2));
        let additions = lower::prepare(&mut model, &settings);
        Ok(Self { settings, model, additions })
    }
}

impl Lowered {
    pub fn new(files: &dyn Files, input: Input<'_>, settings: &Settings) -> Result<Self, Error> {
        Self::imported(files, input, settings, 0)
    }

    /// `chain` is how many imports have led here.
    pub(crate) fn imported(
        files: &dyn Files,
        input: Input<'_>,
        settings: &Settings,
        chain: usize,
    ) -> Result<Self, Error> {
        let Prepared { settings, mut model, additions } = Prepared::new(files, input, settings)?;
        let files = &WithMemory { files, texts: &settings.documents };
        let (mut choices, unresolved) = choices::resolve(files, input, &settings, &model);
        choices.imports = Imports::find(files, &settings, &model, chain)?;
        let (program, problems) = lower::lower(&model, &choices, &additions);
        let mut slips = slips::find(&model, &program);
        slips.extend(choices::misspelled(&settings, &model, input.path()));
        model.warnings = Problem::folded([std::mem::take(&mut model.warnings), slips].concat());
        Ok(Self { settings, model, choices, program, problems: [unresolved, problems].concat() })
    }

    pub(crate) fn emit(&self) -> Result<Vec<Module>, Error> {
        Error::check(self.problems.clone())?;
        let modules = emit::emit(&self.model, &self.program, &self.choices)?;
        self.model.check_features()?;
        Ok(modules)
    }

    /// Every file that was read.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let memory = WithMemory { files: &Disk, texts: &self.settings.documents };
        let own = self.model.inputs().into_iter().filter(|path| memory.text(path).is_none());
        own.chain(self.settings.file.clone()).chain(self.choices.imports.inputs()).collect()
    }
}

impl<'a> Input<'a> {
    pub fn load(self, files: &dyn Files, settings: &Settings) -> Result<Model, Error> {
        let paths = match self {
            Self::Schema(path) => vec![path.into()],
            Self::Folder(folder) => {
                let output = absolute(&settings.crate_folder(folder));
                let mut paths = schema_files(files, folder)?;
                // A generated crate within the folder may have a `target` full of JSON.
                paths.retain(|path| {
                    absolute(folder).starts_with(&output) || !absolute(path).starts_with(&output)
                });
                paths
            }
        };
        Model::load(files, self.base(settings), &paths, &settings.reading())
    }

    /// The folder that settings and generated code name the schemas from.
    pub(crate) fn base(self, settings: &'a Settings) -> &'a Path {
        match self {
            Self::Folder(folder) => folder,
            Self::Schema(path) => (settings.file.as_deref().and_then(Path::parent))
                .filter(|folder| absolute(path).starts_with(absolute(folder)))
                .unwrap_or(path.parent().unwrap_or(path)),
        }
    }

    pub(crate) fn path(self) -> &'a Path {
        let (Self::Schema(path) | Self::Folder(path)) = self;
        path
    }
}

/// Runs `work` on a stack that is deep enough for any input within the documented limits.
pub fn with_room<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    on_large_stack(work).expect("the system can start one more thread")
}
