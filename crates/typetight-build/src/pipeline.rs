//! The one way from settings to Rust. Every entry point only says what to read, and where the
//! result goes.

use std::path::{Path, PathBuf};

use typetight_schema::load::{Disk, Files, WithMemory};
use typetight_schema::model::{Model, keep_only};
use typetight_schema::{Error, Problem, Reading};

use crate::choices::{self, Choices};
use crate::edition::recipe;
use crate::emit::{self, Module};
use crate::imports::{Imported, Imports};
use crate::input::{Input, reading};
use crate::ir::Program;
use crate::last_generated::last_generated;
use crate::settings::Settings;
use crate::{lower, plan, slips};

/// How many crates may import from one another in a row.
const MAX_IMPORT_CHAIN: usize = 8;

/// The schemas, and the types that stand for them.
pub struct Lowered {
    /// With the configuration file read in.
    pub settings: Settings,
    /// With the subschemas that the edition adds for its types.
    pub model: Model,
    pub(crate) choices: Choices,
    pub(crate) program: Program,
    /// Every file that was read.
    pub(crate) inputs: Vec<PathBuf>,
    /// What keeps the types from being emitted, such as a setting that matches nothing.
    problems: Vec<Problem>,
}

impl Lowered {
    /// Reads the schemas, and chooses their types.
    pub fn new(files: &dyn Files, input: Input<'_>, settings: &Settings) -> Result<Self, Error> {
        Self::in_chain(files, input, settings, 0)
    }

    /// `chain` is how many imports have led here.
    fn in_chain(
        files: &dyn Files,
        input: Input<'_>,
        settings: &Settings,
        chain: usize,
    ) -> Result<Self, Error> {
        let (mut model, read) = input.read(files, settings)?;
        let recipe = recipe(read.edition.unwrap_or_default());
        // A fault in what `only` leaves out stops nothing, so then the part has to do.
        let whole = (recipe.names_by_whole_file && !read.only.is_empty())
            .then(|| input.load(files, &read, Reading { only: Vec::new(), ..reading(&read) }).ok())
            .flatten();
        let (settings, mut wanted) = (read, Vec::new());
        if let Some(mut whole) = whole {
            whole.warnings = model.warnings;
            model = whole;
            wanted.clone_from(&settings.only);
        }
        let (mut model, additions) = recipe.add_to(model);

        let files = &WithMemory { files, texts: &settings.documents };
        let base = input.base(&settings);
        let surroundings = choices::Surroundings {
            path: input.path(),
            is_single_module: matches!(input, Input::Schema(_)),
            has_file: &|name| files.is_file(&base.join(name)),
            earlier_rules: &|document| last_generated(files, base, &settings, &model, document),
        };
        let (choices, unresolved) = choices::resolve(&surroundings, &settings, &model);
        let (imports, imported_files) = import(files, &settings, &model, chain)?;

        let (mut program, problems) = lower::lower(&model, recipe, &additions, &choices, &imports);
        if !wanted.is_empty() {
            keep_only(&mut model, &wanted);
            program.keep_entries(&model);
        }
        plan::complete(&mut program, &model, recipe.boxes);

        let warnings = [
            std::mem::take(&mut model.warnings),
            slips::find(&model, &program),
            choices::misspelled(&settings, &model, input.path()),
        ];
        model.warnings = Problem::folded(warnings.concat());
        let memory = WithMemory { files: &Disk, texts: &settings.documents };
        let on_disk = model.inputs().into_iter().filter(|path| memory.text(path).is_none());
        let inputs = on_disk.chain(settings.file.clone()).chain(imported_files).collect();
        let problems =
            [unresolved, model.unknown_places("plain", &settings.plain), problems].concat();
        Ok(Self { settings, model, choices, program, inputs, problems })
    }

    pub(crate) fn emit(&self) -> Result<Vec<Module>, Error> {
        Error::check(self.problems.clone())?;
        let modules = emit::emit(&self.model, &self.program, &self.choices)?;
        self.model.check_features()?;
        Ok(modules)
    }
}

/// Works out the names in other crates and modules by the same pipeline. Returns their files too.
fn import(
    files: &dyn Files,
    settings: &Settings,
    model: &Model,
    chain: usize,
) -> Result<(Imports, Vec<PathBuf>), Error> {
    let mut sources = Vec::new();
    let mut inputs = Vec::new();
    for (source, path) in &settings.imports {
        if chain == MAX_IMPORT_CHAIN {
            let place = settings.place(path, source);
            let problem = Problem::new(place, "imports lead back to where they started");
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
        let Lowered { model, program, inputs: read, .. } =
            Lowered::in_chain(files, input, &settings, chain + 1)?;
        sources.push(Imported { model, program, path: path.value.clone(), is_crate });
        inputs.extend(read);
    }
    Ok((Imports::new(model, sources), inputs))
}
