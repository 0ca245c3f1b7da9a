//! The one way from settings to Rust. Every entry point only says what to read, and where the
//! result goes.

use std::path::{Path, PathBuf};

use typetight_schema::load::{Disk, Files, WithMemory};
use typetight_schema::model::{Model, keep_only};
use typetight_schema::{Error, Problem, Reading};

use crate::adopt::{self, OldCode};
use crate::choices::{self, Choices};
use crate::emit::{self, Module};
use crate::imports::{Imported, Imports};
use crate::input::{Input, reading};
use crate::ir::Program;
use crate::last_generated::last_generated;
use crate::lock::{Keys, Lock};
use crate::name::{self, Named};
use crate::outline::Outline;
use crate::settings::Settings;
use crate::shapes::{self, Additions};
use crate::{cuts, plan, share, slips, words};

/// How many crates may import from one another in a row.
const MAX_IMPORT_CHAIN: usize = 8;

/// The schemas, and the types that stand for them.
pub struct Lowered {
    /// With the configuration file read in.
    pub settings: Settings,
    /// With the subschemas that were added for the types.
    pub model: Model,
    pub(crate) choices: Choices,
    pub(crate) program: Program,
    /// The lock that was read, if there is one.
    pub(crate) old_lock: Option<Lock>,
    /// The names that were given.
    pub(crate) lock: Lock,
    /// Every file that was read.
    pub(crate) inputs: Vec<PathBuf>,
    /// What keeps the types from being emitted, such as a setting that matches nothing.
    pub(crate) problems: Vec<Problem>,
}

/// What a run reads.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub files: &'a dyn Files,
    pub input: Input<'a>,
    /// Code whose names are taken over, in the place of those of a lock.
    pub old_code: Option<&'a OldCode>,
    /// How many imports have led here.
    pub chain: usize,
}

impl Lowered {
    /// Reads the schemas, and chooses their types.
    pub fn new(files: &dyn Files, input: Input<'_>, settings: &Settings) -> Result<Self, Error> {
        Run { files, input, old_code: None, chain: 0 }.lower(settings)
    }

    /// For a single module: its names, with those that `old` has for other modules.
    pub(crate) fn lock_of_module(&self, old: &Lock) -> Lock {
        let mut lock = self.lock.clone();
        lock.keep_other_modules(old, &self.model[self.model.roots[0].document].name);
        lock
    }

    /// How to get fewer types, where the setting `only` has left many.
    pub(crate) fn advice(&self) -> Option<Problem> {
        if self.settings.only.is_empty() {
            return None;
        }
        cuts::advice(&self.program, &self.model)
    }

    pub(crate) fn emit(&self) -> Result<Vec<Module>, Error> {
        Error::check(self.problems.clone())?;
        let modules = emit::emit(&self.model, &self.program, &self.choices)?;
        self.model.check_features()?;
        Ok(modules)
    }
}

impl Run<'_> {
    pub fn lower(self, settings: &Settings) -> Result<Lowered, Error> {
        let Self { files, input, .. } = self;
        let (part, settings) = input.read(files, settings)?;
        let whole = self.load_whole(&settings, &part);
        let has_whole = whole.is_some();
        let (mut model, additions) = Additions::add_to(whole.unwrap_or(part));

        let mut inputs = self.files_on_disk(&settings, &model);
        let old_lock = self.read_lock(&settings, &mut inputs)?;
        let empty = Lock::default();
        let lock = old_lock.as_ref().unwrap_or(&empty);
        let (choices, unresolved) = self.resolve_choices(&settings, &model, lock);
        let imports = self.import(&settings, &model, &mut inputs)?;

        let outline = Outline::new(&model, &choices, additions.key_holders());
        let Named { mut program, lock, mut problems } =
            self.name_types(&outline, &additions, &imports, lock);
        if has_whole {
            problems.extend(keep_only(&mut model, &settings.only, true));
            program.keep_entries(&model);
        }
        cuts::empty_replaced_types(&mut program, &model);
        plan::complete(&mut program, &model, &choices);

        let warnings = [
            std::mem::take(&mut model.warnings),
            slips::find(&model, &program),
            choices::misspelled(&settings, &model, input.path()),
        ];
        model.warnings = Problem::folded(warnings.concat());
        let unknown = model.unknown_places("plain", &choices::plain::places_of(&settings.plain));
        let problems = [unresolved, unknown, problems].concat();
        Ok(Lowered { settings, model, choices, program, old_lock, lock, inputs, problems })
    }

    /// Shapes, sharing and names, in running order.
    fn name_types(
        self,
        outline: &Outline<'_>,
        additions: &Additions,
        imports: &Imports,
        lock: &Lock,
    ) -> Named {
        let draft = shapes::decide(outline, additions, imports);
        let wishes = words::wish(outline, &draft);
        let adopted = self.old_code.map(|code| adopt::lock(code, outline, &draft, &wishes));
        let lock = adopted.as_ref().unwrap_or(lock);
        let mut keys = Keys::new(outline, &draft, lock);
        let shared = share::share(outline, draft, &wishes, &keys, lock);
        name::name(outline, shared, &wishes, &mut keys, lock)
    }

    /// With the setting `only`, names are given as if all were wanted. A fault in what it leaves out
    /// stops nothing, so then the `part` has to do.
    fn load_whole(self, settings: &Settings, part: &Model) -> Option<Model> {
        if settings.only.is_empty() {
            return None;
        }
        let everything = Reading { only: Vec::new(), ..reading(settings) };
        let mut whole = self.input.load(self.files, settings, everything).ok()?;
        whole.warnings.clone_from(&part.warnings);
        Some(whole)
    }

    fn files_on_disk(self, settings: &Settings, model: &Model) -> Vec<PathBuf> {
        let memory = WithMemory { files: &Disk, texts: &settings.documents };
        let schemas = model.inputs().into_iter().filter(|path| memory.text(path).is_none());
        schemas.chain(settings.file.clone()).collect()
    }

    fn read_lock(
        self,
        settings: &Settings,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Option<Lock>, Error> {
        let Some(path) = self.input.lock_path(settings).filter(|path| self.files.is_file(path))
        else {
            return Ok(None);
        };
        let lock = Lock::parse(&path, &self.files.read_text(&path)?)?;
        inputs.push(path);
        Ok(Some(lock))
    }

    fn resolve_choices(
        self,
        settings: &Settings,
        model: &Model,
        lock: &Lock,
    ) -> (Choices, Vec<Problem>) {
        let files = &WithMemory { files: self.files, texts: &settings.documents };
        let base = self.input.base(settings);
        let surroundings = choices::Surroundings {
            path: self.input.path(),
            is_single_module: matches!(self.input, Input::Schema(_)),
            has_file: &|name| files.is_file(&base.join(name)),
            earlier_rules: &|document| last_generated(files, base, settings, model, lock, document),
        };
        choices::resolve(&surroundings, settings, model)
    }

    /// Works out the names in other crates and modules by the same pipeline, with their own locks.
    fn import(
        self,
        settings: &Settings,
        model: &Model,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Imports, Error> {
        let files = &WithMemory { files: self.files, texts: &settings.documents };
        let mut sources = Vec::new();
        for (source, path) in &settings.imports {
            if self.chain == MAX_IMPORT_CHAIN {
                let problem = Problem::new(
                    settings.place(path, source),
                    "imports lead back to where they started",
                );
                return Err(problem.with_remedy("remove one of them").into());
            }
            let is_crate = source.extension().is_some_and(|extension| extension == "toml");
            let (input, settings) = if is_crate {
                (
                    Input::Folder(source.parent().unwrap_or(Path::new(""))),
                    Settings::new().config(source),
                )
            } else {
                (Input::Schema(source), settings.for_import())
            };
            let other =
                Run { files, input, old_code: None, chain: self.chain + 1 }.lower(&settings)?;
            inputs.extend(other.inputs);
            sources.push(Imported {
                model: other.model,
                program: other.program,
                path: path.value.clone(),
                is_crate,
            });
        }
        Ok(Imports::new(model, sources))
    }
}
