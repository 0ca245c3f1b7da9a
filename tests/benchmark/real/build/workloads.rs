//! Schemas and their valid documents, from the folders that they come in.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use typetight_runtime::__private::source::Tree;

pub type Failure = Box<dyn std::error::Error>;

/// The SchemaStore schemas that are measured, one on each line.
const CHOSEN: &str = include_str!("../schemastore.txt");

pub struct Workload {
    pub name: String,
    pub schema: Value,
    /// Each document, and the JSON Pointer of its subschema.
    pub documents: Vec<(String, Value)>,
}

/// The path is a checkout of SchemaStore, a folder with `schema.json` and
/// `examples/DEFINITION/*.json`, a file of test cases, or a folder with one for each SchemaStore
/// schema.
pub fn at(path: &Path) -> Result<Vec<Workload>, Failure> {
    let chosen = CHOSEN.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    if path.join("src/test").is_dir() {
        chosen.map(|name| from_schemastore(path, name)).collect()
    } else if path.join("examples").is_dir() {
        Ok(vec![with_examples(path)?])
    } else if path.is_dir() {
        chosen.map(|name| with_cases(&path.join(format!("{name}.json")))).collect()
    } else {
        Ok(vec![with_cases(path)?])
    }
}

fn from_schemastore(checkout: &Path, name: &str) -> Result<Workload, Failure> {
    let mut documents = Vec::new();
    for file in entries(&checkout.join("src/test").join(name))? {
        documents.push((String::new(), read(&file)?));
    }
    let schema = read(&checkout.join(format!("src/schemas/json/{name}.json")))?;
    Ok(Workload { name: name.into(), schema, documents })
}

/// The valid documents that people wrote, without the mutants of them.
fn with_cases(file: &Path) -> Result<Workload, Failure> {
    let group = read(file)?[0].take();
    let is_real = |test: &&Value| {
        test["valid"] == true
            && !test["description"].as_str().unwrap_or_default().starts_with("mutant")
    };
    let tests = group["tests"].as_array().into_iter().flatten().filter(is_real);
    Ok(Workload {
        name: name_of(file),
        schema: group["schema"].clone(),
        documents: tests.map(|test| (String::new(), test["data"].clone())).collect(),
    })
}

fn with_examples(folder: &Path) -> Result<Workload, Failure> {
    let mut documents = Vec::new();
    for definition in entries(&folder.join("examples"))? {
        for file in entries(&definition)? {
            documents.push((format!("/$defs/{}", name_of(&definition)), read(&file)?));
        }
    }
    Ok(Workload { name: name_of(folder), schema: read(&folder.join("schema.json"))?, documents })
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// JSON, YAML or TOML.
fn read(path: &Path) -> Result<Value, Failure> {
    let text = fs::read_to_string(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
    let value: Result<Value, Failure> = match path.extension().and_then(|own| own.to_str()) {
        Some("toml") => toml::from_str(&text).map_err(Failure::from),
        Some("yaml" | "yml") => {
            Tree::from_yaml(&text).map(|tree| tree.to_value()).map_err(Failure::from)
        }
        _ => serde_json::from_str(&text).map_err(Failure::from),
    };
    value.map_err(|cause| format!("{}: {cause}", path.display()).into())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries = fs::read_dir(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, Failure>>()?;
    paths.sort();
    Ok(paths)
}
