//! Holding a Rust type to its schema, from a test.

mod trial;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use typetight_runtime::__generated::RootVisitor;
use typetight_runtime::Document;
use typetight_schema::load::{Disk, Files, schema_files};
use typetight_schema::model::{Model, NodeId};

use self::trial::{Reader, Trial};
use crate::judge::Judge;
use crate::{Cases, Error, Problem, Settings, validate};

pub use trial::Coverage;

/// Runs the [`Cases`] of a schema, and files of your own, against a type.
///
/// The type must give each document the verdict that the `jsonschema` crate gives, and write each
/// valid one back as the same value. Otherwise the check panics, with the document, the rule and
/// both verdicts.
///
/// ```no_run
/// # fn test<Plan: typetight_runtime::Document + serde::Serialize + serde::de::DeserializeOwned>() {
/// typetight::RoundTrip::new("schemas/plan.json")
///     .valid("tests/plans/valid")
///     .invalid("tests/plans/invalid")
///     .check::<Plan>();
/// # }
/// ```
#[derive(Debug, Clone)]
pub struct RoundTrip {
    schema: PathBuf,
    at: Option<String>,
    settings: Settings,
    /// Each with whether its files are valid.
    folders: Vec<(PathBuf, bool)>,
}

/// A schema as its types read it.
struct Schema {
    model: Model,
    judge: Judge,
    fills_defaults: bool,
}

/// Checks each type of a generated crate. See [`RoundTrip::check_crate`].
pub struct CrateCheck {
    folder: PathBuf,
    schemas: HashMap<String, Schema>,
    coverage: Coverage,
}

impl RoundTrip {
    /// For the schema in this file, with the `typetight.toml` beside or above it.
    pub fn new(schema: impl Into<PathBuf>) -> Self {
        Self { schema: schema.into(), at: None, settings: Settings::new(), folders: Vec::new() }
    }

    /// The definition that the type stands for, by its name or its JSON Pointer. A generated type
    /// knows its own.
    #[must_use]
    pub fn at(self, definition: impl Into<String>) -> Self {
        Self { at: Some(definition.into()), ..self }
    }

    /// The settings that the type was generated with, if no file has them.
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Adds the JSON and YAML files in a folder, which the type must read and write back.
    #[must_use]
    pub fn valid(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push((folder.into(), true));
        self
    }

    /// Adds those in a folder that the type must refuse, by its schema or by rules of your own.
    #[must_use]
    pub fn invalid(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push((folder.into(), false));
        self
    }

    /// Checks a generated or a `Refined` type, through its own methods and through serde. Rules of
    /// your own may refuse a case that the schema accepts, but no file of a valid folder.
    #[track_caller]
    pub fn check<T: Document + Serialize + DeserializeOwned>(&self) -> Coverage {
        conclude(self.run(Reader::of_document::<T>(), T::schema_pointer()))
    }

    /// Checks any serde type, such as one that was written by hand.
    #[track_caller]
    pub fn check_serde<T: Serialize + DeserializeOwned>(&self) -> Coverage {
        conclude(self.run(Reader::of_serde::<T>(), ""))
    }

    /// Checks the type of each schema in a generated crate, those that are added later too.
    /// `visit_roots` is the function of that name in the crate.
    #[track_caller]
    pub fn check_crate(schemas: impl Into<PathBuf>, visit_roots: fn(&mut CrateCheck)) -> Coverage {
        let mut check = CrateCheck {
            folder: schemas.into(),
            schemas: HashMap::new(),
            coverage: Coverage::default(),
        };
        visit_roots(&mut check);
        conclude(Ok(check.coverage))
    }

    fn run(&self, reader: Reader, pointer: &str) -> Result<Coverage, Error> {
        let mut schema = Schema::read(&self.schema, &self.settings)?;
        let node = schema.find(self.at.as_deref().unwrap_or(pointer))?;
        let mut trial = schema.try_cases(node, reader)?;
        for (folder, is_valid) in &self.folders {
            let files = schema_files(&Disk, folder)?;
            if files.is_empty() {
                return Err(
                    Problem::new(folder.as_path(), "this folder has no JSON or YAML file").into()
                );
            }
            for path in files {
                let document = Disk.read(&path).map(|file| file.tree.to_value());
                match document {
                    Ok(document) => trial.try_file(
                        &path,
                        &document,
                        *is_valid,
                        schema.judge.accepts(node, &document),
                    ),
                    // What is no document at all is invalid for any type.
                    Err(problem) if *is_valid || problem.io_kind().is_some() => {
                        return Err(problem.into());
                    }
                    Err(_) => {}
                }
            }
        }
        Ok(trial.finish())
    }
}

impl Schema {
    fn read(path: &Path, settings: &Settings) -> Result<Self, Error> {
        let (model, settings) = validate::read_with_settings(path, settings)?;
        Ok(Self {
            judge: Judge::of(&model, &settings),
            model,
            fills_defaults: settings.shortens_documents(),
        })
    }

    fn find(&self, at: &str) -> Result<NodeId, Problem> {
        let model = &self.model;
        let root = &model.roots[0];
        let is_there =
            |node: &NodeId| model[*node].document == root.document && model[*node].pointer == at;
        let by_name =
            || model.entries().find(|&node| model.spellings(node).iter().any(|name| name == at));
        let found = model.entries().chain(model.used_nodes()).find(is_there).or_else(by_name);
        found.filter(|&node| node != root.node || root.has_type).ok_or_else(|| {
            Problem::new(
                model[root.document].path.as_path(),
                format!("this file has no schema at #{at}"),
            )
            .with_remedy("give the file that declares the type, or name a definition with `at`")
        })
    }

    fn try_cases(&mut self, node: NodeId, reader: Reader) -> Result<Trial, Problem> {
        let cases = Cases::of(&mut self.model, node, &mut self.judge)?;
        // The type of a nullable definition holds only its other values.
        let holds_null = node == self.model.roots[0].node || !reader.is_generated;
        let mut trial = Trial::new(reader, self.model.address(node), self.fills_defaults);
        for case in cases.cases.iter().filter(|case| holds_null || !case.data.is_null()) {
            trial.try_case(case);
        }
        Ok(trial)
    }
}

impl RootVisitor for CrateCheck {
    fn visit<T: Document + Serialize + DeserializeOwned>(&mut self) {
        let coverage = self.check(
            &T::SCHEMA.get().file().name,
            T::schema_pointer(),
            Reader::of_document::<T>(),
        );
        self.coverage.add(coverage.unwrap_or_else(|error| panic!("{error}")));
    }
}

impl CrateCheck {
    fn check(&mut self, file: &str, pointer: &str, reader: Reader) -> Result<Coverage, Error> {
        let schema = match self.schemas.entry(file.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                slot.insert(Schema::read(&self.folder.join(file), &Settings::new())?)
            }
        };
        let node = schema.find(pointer)?;
        let coverage = schema.try_cases(node, reader)?.finish();
        schema.judge.forget_validators();
        Ok(coverage)
    }
}

#[track_caller]
fn conclude(result: Result<Coverage, Error>) -> Coverage {
    match result {
        Ok(coverage) if coverage.has_passed() => {
            println!("{coverage}");
            coverage
        }
        Ok(coverage) => panic!("{coverage}"),
        Err(error) => panic!("{error}"),
    }
}
