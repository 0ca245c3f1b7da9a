//! Setting up a folder of schemas.

use std::path::{Path, PathBuf};

use typetight_build::__private::{FILE_NAME, write_file};
use typetight_schema::load::{Disk, absolute, normalize, schema_files};
use typetight_schema::words::snake;

use crate::{Error, Problem};

const EXAMPLE: &str = r#"{
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "description": "An example. Replace this file with your own schemas.",
  "type": "object",
  "properties": {
    "name": { "type": "string", "minLength": 1 },
    "age": { "type": "integer", "minimum": 0 }
  },
  "required": ["name"],
  "additionalProperties": false
}
"#;

/// Where a generated crate gets `typetight-runtime` from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Runtime {
    /// The registry, at the generator's version or a compatible later one.
    #[default]
    Registry,
    /// A git repository, by its URL.
    Git(String),
    /// The folder of the crate.
    Path(PathBuf),
}

/// The name of the generated crate, after the folder of the project.
pub(crate) fn crate_name(root: &Path) -> String {
    project_name(root).map_or_else(|| "generated".into(), |name| name + "-types")
}

pub(crate) fn project_name(root: &Path) -> Option<String> {
    let name = snake(&absolute(root).file_name()?.to_string_lossy()).replace('_', "-");
    name.starts_with(char::is_alphabetic).then_some(name)
}

/// Writes `schemas/typetight.toml` under `root`, and an example if there is no schema yet.
///
/// It returns the path of the configuration, for [`Project::new`](crate::Project::new).
pub fn init(root: impl AsRef<Path>, runtime: &Runtime) -> Result<PathBuf, Error> {
    let root = root.as_ref();
    let folder = normalize(&root.join("schemas"));
    let path = folder.join(FILE_NAME);
    if path.exists() {
        return Err(Problem::new(path.as_path(), "this folder is already set up")
            .with_remedy("run `typetight codegen`")
            .into());
    }
    let text = |text: &str| toml::Value::from(text).to_string();
    let source = match runtime {
        Runtime::Registry => format!("version = {}", text(env!("CARGO_PKG_VERSION"))),
        Runtime::Git(url) => format!("git = {}", text(url)),
        Runtime::Path(folder) if folder.join("Cargo.toml").is_file() => {
            format!("path = {}", text(&absolute(folder).to_string_lossy()))
        }
        Runtime::Path(folder) => {
            return Err(Problem::new(folder.as_path(), "there is no crate here")
                .with_remedy("name the folder of typetight-runtime")
                .into());
        }
    };
    let name = crate_name(root);
    if !folder.is_dir() || schema_files(&Disk, &folder)?.is_empty() {
        write_file(&folder.join("person.schema.json"), EXAMPLE)?;
    }
    let config = format!(
        r#"# Every JSON and YAML file in this folder is a schema. `typetight codegen` turns them into a crate,
# and keeps the names of its types in typetight.lock. Commit both.

# The draft of schemas without "$schema": 4, 6, 7, 2019-09 or 2020-12.
draft = "2020-12"
# Whether strings must have their "format": assert or annotate.
formats = "assert"

[crate]
name = "{name}"
# Relative to this file.
path = "../generated"
# The dependency on typetight-runtime, as in Cargo.toml. A path is relative to the generated crate.
runtime = {{ {source} }}

# Names for types, by JSON Pointer. A name also keeps a type apart from identical ones.
# [schemas."person.schema.json".names]
# "/properties/name" = "Name"
"#
    );
    write_file(&path, &config).map(|()| path)
}
