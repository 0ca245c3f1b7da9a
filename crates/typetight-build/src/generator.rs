//! One schema in, one Rust module out.

use std::path::{Path, PathBuf};

use typetight_runtime::__private::printable;
use typetight_schema::load::Disk;
use typetight_schema::{Error, Problem, with_room};

use crate::emit::{MARKER, Module, Piece};
use crate::enforcement::Enforcement;
use crate::input::Input;
use crate::output;
use crate::pipeline::Lowered;
use crate::settings::{Settings, settings_methods};

/// Generates a module for the schema at `path`, with default settings.
///
/// This is a whole build script:
///
/// ```no_run
/// fn main() -> Result<(), typetight_build::Error> {
///     typetight_build::generate("order.schema.json")?.write_to_out_dir("order.rs")
/// }
/// ```
///
/// The crate then says `include!(concat!(env!("OUT_DIR"), "/order.rs"));` in a module.
pub fn generate(path: impl Into<PathBuf>) -> Result<Generated, Error> {
    Generator::new(path).generate()
}

/// [`generate`] with [settings](Settings).
///
/// ```no_run
/// use typetight_build::{Formats, Generator};
///
/// let module = Generator::new("order.yaml")
///     .formats(Formats::Annotate)
///     .rename_type("/properties/buyer", "Customer")
///     .generate()?;
/// println!("{}", module.code());
/// # Ok::<(), typetight_build::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Generator {
    path: PathBuf,
    settings: Settings,
}

/// A generated module. It works under `mod` and under `include!`.
#[derive(Debug, Clone)]
pub struct Generated {
    code: String,
    root: String,
    definitions: Vec<(String, String)>,
    features: Vec<&'static str>,
    inputs: Vec<PathBuf>,
    warnings: Vec<Problem>,
    advice: Option<Problem>,
    /// The lock that was read, and its new text.
    lock: Option<(PathBuf, String)>,
    enforcement: Enforcement,
}

impl Generator {
    /// A generator for the JSON or YAML schema at `path`, and all that it refers to.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), settings: Settings::new() }
    }

    /// A generator for a schema in memory. See [`document`](Self::document), which also adds the
    /// schemas that it refers to.
    ///
    /// ```
    /// let schema = serde_json::json!({"type": "array", "items": {"$ref": "urn:shop:item"}});
    /// let module = typetight_build::Generator::from_memory("basket.json", &schema)
    ///     .document("urn:shop:item", r#"{"title": "Item", "enum": ["tea", "rice"]}"#)
    ///     .generate()?;
    /// assert!(module.code().contains("pub struct Basket(pub Vec<Item>);"));
    /// # Ok::<(), typetight_build::Error>(())
    /// ```
    pub fn from_memory(name: impl Into<String>, text: impl ToString) -> Self {
        let name = name.into();
        Self { path: name.clone().into(), settings: Settings::new().document(name, text) }
    }

    /// The name of the type for the whole schema. By default it comes from its title, or else from
    /// the file's name.
    #[must_use]
    pub fn root(self, name: impl Into<String>) -> Self {
        self.rename_type("", name)
    }

    settings_methods!();

    /// Reads the schemas and generates the module. It writes nothing.
    pub fn generate(&self) -> Result<Generated, Error> {
        with_room(|| {
            let input = Input::Schema(&self.path);
            let lowered = Lowered::new(&Disk, input, &self.settings)?;
            let module = lowered.emit()?.remove(0);
            Ok(Generated {
                code: source(&module, &lowered.model[module.document].name),
                root: lowered.program.root_names[0].clone().unwrap_or_default(),
                definitions: lowered
                    .program
                    .definition_names
                    .iter()
                    .map(|(node, name)| (lowered.model[*node].pointer.clone(), name.clone()))
                    .collect(),
                features: module.features.into_iter().collect(),
                inputs: lowered.inputs.clone(),
                enforcement: Enforcement::of(&lowered.model, &lowered.program),
                lock: input.lock_path(&lowered.settings).zip(updated_lock(&lowered)),
                advice: lowered.advice(),
                warnings: lowered.model.warnings,
            })
        })
    }

    fn own_settings(&mut self) -> &mut Settings {
        &mut self.settings
    }
}

/// The lock of a crate is left to `codegen`, and that of several modules keeps the others' lines.
fn updated_lock(lowered: &Lowered) -> Option<String> {
    let old = lowered.old_lock.as_ref().filter(|old| !old.is_for_crate())?;
    Some(lowered.lock_of_module(old).text())
}

/// The types, and their table as a module within.
fn source(module: &Module, schema: &str) -> String {
    let needs = match &Vec::from_iter(module.features.iter().copied())[..] {
        [] => String::new(),
        features => format!(", with the features {}", features.join(", ")),
    };
    let indented = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    let mut table: String = module.schema_items.lines().skip(1).map(indented).collect();
    table.extend(["\n    ", &module.table_item(), "\n    ", &module.sources]);
    format!(
        "// {MARKER} from {}. Do not edit: run `typetight generate` again.\n\
         // It needs the crate typetight-runtime{needs}.\n\
         {}{}\n#[allow(dead_code, clippy::invisible_characters)]\nmod schema {{\n{table}}}\n",
        printable(schema),
        module.import,
        Piece::joined(&module.types),
    )
}

impl Generated {
    /// The Rust source.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The name of the type for the whole schema. It is empty if that has only definitions.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// The name of the type for the definition or component at a JSON Pointer.
    pub fn type_at(&self, pointer: &str) -> Option<&str> {
        self.definitions.iter().find(|(known, _)| known == pointer).map(|(_, name)| name.as_str())
    }

    /// The features of `typetight-runtime` that the module needs.
    pub fn features(&self) -> &[&'static str] {
        &self.features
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

    /// Writes the module, whole or not at all, unless the file already holds it. It refuses to replace
    /// a file that was not generated.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if self.inputs.iter().any(|input| output::is_same_file(input, path)) {
            return Err(Problem::new(path, "the output would overwrite a schema")
                .with_remedy("write to a file that ends in .rs")
                .into());
        }
        output::check_module_ownership(path)?;
        output::write_file(path, &self.code)
    }

    /// Brings `typetight.lock` up to date with the module's names, if there is such a file.
    ///
    /// It is for a module that is checked in. A build script only reads the lock.
    pub fn update_lock(&self) -> Result<(), Error> {
        let Some((path, text)) = &self.lock else { return Ok(()) };
        output::write_file(path, text)
    }

    /// For build scripts: writes the module into `OUT_DIR`, and tells Cargo of inputs and warnings.
    pub fn write_to_out_dir(&self, name: impl AsRef<Path>) -> Result<(), Error> {
        let name = name.as_ref();
        let folder = std::env::var_os("OUT_DIR").ok_or_else(|| {
            Problem::new(name, "OUT_DIR is not set")
                .with_remedy("call `write` outside a build script")
        })?;
        for input in &self.inputs {
            println!("cargo::rerun-if-changed={}", printable(&input.display().to_string()));
        }
        for warning in &self.warnings {
            let remedy = warning.remedy().map(|remedy| format!("; {remedy}")).unwrap_or_default();
            println!("cargo::warning={}: {}{remedy}", warning.place(), warning.message());
        }
        // Another generator may have left a file of this name there.
        output::write_file(&Path::new(&folder).join(name), &self.code)
    }
}
