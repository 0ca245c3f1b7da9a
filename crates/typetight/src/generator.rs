//! One schema in, one Rust module out.

use std::path::{Path, PathBuf};

use typetight_runtime::__private::{printable, quoted};

use crate::emit::{self, MARKER};
use crate::enforcement::Enforcement;
use crate::load::Disk;
use crate::model::Model;
use crate::names::{RESERVED_TYPES, is_type_name};
use crate::settings::{Chosen, Settings};
use crate::{Error, Options, Problem, lower, output, stack};

/// Generates a module for the schema at `path`, with default options.
///
/// This is a whole build script:
///
/// ```no_run
/// fn main() -> Result<(), typetight::Error> {
///     typetight::generate("order.schema.json")?.write_to_out_dir("order.rs")
/// }
/// ```
///
/// The crate then says `include!(concat!(env!("OUT_DIR"), "/order.rs"));` in a module.
pub fn generate(path: impl Into<PathBuf>) -> Result<Generated, Error> {
    Generator::new(path).generate()
}

/// [`generate`] with options.
///
/// ```no_run
/// use typetight::{Formats, Generator, Options};
///
/// let options = Options::new().formats(Formats::Annotate);
/// let module = Generator::new("order.yaml").root("Order").options(options).generate()?;
/// println!("{}", module.code());
/// # Ok::<(), typetight::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Generator {
    path: PathBuf,
    root: Option<String>,
    runtime: String,
    options: Options,
}

/// A generated module. It works under `mod` and under `include!`.
#[derive(Debug, Clone)]
pub struct Generated {
    code: String,
    root: String,
    features: Vec<&'static str>,
    inputs: Vec<PathBuf>,
    warnings: Vec<Problem>,
    enforcement: Enforcement,
}

impl Generator {
    /// A generator for the JSON or YAML schema at `path`, and all that it refers to.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            root: None,
            runtime: "typetight_runtime".into(),
            options: Options::default(),
        }
    }

    /// The name of the type for the whole schema. By default it comes from the file's name.
    #[must_use]
    pub fn root(self, name: impl Into<String>) -> Self {
        Self { root: Some(name.into()), ..self }
    }

    /// The path by which the module reaches the runtime, if that crate is renamed or re-exported.
    #[must_use]
    pub fn runtime_path(self, path: impl Into<String>) -> Self {
        Self { runtime: path.into(), ..self }
    }

    /// How the schemas are read.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Reads the schemas and generates the module. It writes nothing.
    pub fn generate(&self) -> Result<Generated, Error> {
        stack::with_room(|| self.run())
    }

    fn run(&self) -> Result<Generated, Error> {
        let path = self.path.as_path();
        let runtime = syn::parse_str(&self.runtime).map_err(|_| {
            Problem::new(path, format!("{} is not a Rust path", quoted(&self.runtime)))
        })?;
        let model = Model::load(
            &Disk,
            path.parent().unwrap_or(path),
            std::slice::from_ref(&self.path),
            &self.options,
        )?;
        let mut settings = Settings { single_module: true, ..Settings::default() };
        if let Some(name) = &self.root {
            if !is_type_name(name) {
                let remedy =
                    format!("use a name such as MyType, other than {}", RESERVED_TYPES.join(", "));
                return Err(Problem::new(
                    path,
                    format!("{} cannot name the root type", quoted(name)),
                )
                .with_remedy(remedy)
                .into());
            }
            settings.type_names.insert(
                (model.roots[0].document, String::new()),
                Chosen { name: name.clone(), place: path.into() },
            );
        }
        let (program, problems) = lower::lower(&model, &settings);
        Error::check(problems)?;
        let module = emit::emit(&model, &program, &settings, &runtime)?.remove(0);

        let features: Vec<&str> = module.features.into_iter().collect();
        let needs = if features.is_empty() {
            String::new()
        } else {
            format!(", with the features {}", features.join(", "))
        };
        let tables: String = module
            .tables
            .lines()
            .skip(1)
            .map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") })
            .collect();
        let code = format!(
            "// {MARKER} from {}. Do not edit: run `typetight generate` again.\n\
             // It needs the crate typetight-runtime{needs}.\n\
             {}\n#[allow(dead_code, clippy::approx_constant, clippy::invisible_characters)]\nmod schema {{\n{tables}}}\n",
            printable(&model[module.document].name),
            module.types,
        );
        let root = program.root_names[0].clone();
        let enforcement = Enforcement::of(&model, &program);
        Ok(Generated {
            code,
            root,
            features,
            inputs: model.inputs(),
            warnings: model.warnings,
            enforcement,
        })
    }
}

impl Generated {
    /// The Rust source.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The name of the type for the whole schema.
    pub fn root(&self) -> &str {
        &self.root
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

    /// What enforces each constraint.
    pub fn enforcement(&self) -> &Enforcement {
        &self.enforcement
    }

    /// Writes the module, whole or not at all, unless the file already holds it.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if self.inputs.iter().any(|input| output::is_same_file(input, path)) {
            return Err(Problem::new(path, "the output would overwrite a schema")
                .with_remedy("write to a file that ends in .rs")
                .into());
        }
        output::write_file(path, &self.code)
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
            println!("cargo::warning={}: {}", warning.place(), warning.message());
        }
        self.write(Path::new(&folder).join(name))
    }
}
