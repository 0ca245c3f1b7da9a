//! The types under test, and the means of judging them. The tests themselves are in `suite/`.

mod digits;
pub mod fuzz;
pub mod idioms;
mod judge;
pub mod random;

use std::fmt::Debug;
use std::path::PathBuf;

use agent_schemas::{Document, ErrorKind, ProviderDescriptor};
pub use digits::Digits;
pub use judge::{corpus, fault, read_json, same, validator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use typetight_runtime::rules::AsJson;

/// What the build script generated from `cases/`, `shapes/` and random schemas.
#[allow(missing_docs)]
pub mod modules {
    include!(concat!(env!("OUT_DIR"), "/modules.rs"));
}

/// The Rust code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/client.md")]
#[doc = include_str!("../../docs/documents.md")]
#[doc = include_str!("../../docs/keywords.md")]
#[doc = include_str!("../../docs/rules.md")]
#[doc = include_str!("../../docs/your-own-schemas.md")]
struct Manual;

/// A type and its schema.
#[derive(Clone)]
pub struct Subject {
    /// The schema file.
    pub schema: PathBuf,
    /// Reads a document in every way there is, and writes it back in every way.
    pub round_trips: fn(&str) -> Vec<Result<Value, String>>,
    /// The value that a document is read as, with its variants.
    pub shown: fn(&str) -> Option<String>,
    /// Whether the type refuses a document that its table accepts.
    pub disagrees: fn(&str) -> bool,
    /// The verdict of its table, which the evaluator runs.
    pub table_accepts: fn(&Value) -> Option<bool>,
    /// The schema that the type gives to schemars.
    pub json_schema: fn() -> Value,
}

impl Subject {
    fn of<T: Document + Debug + Serialize + DeserializeOwned + schemars::JsonSchema>(
        schema: &str,
    ) -> Self {
        let json_schema =
            || schemars::SchemaGenerator::default().into_root_schema_for::<T>().to_value();
        let disagrees = |text: &str| {
            T::from_json(text).is_err_and(|error| error.kind() == ErrorKind::Disagreement)
        };
        Self {
            schema: schema.into(),
            round_trips: round_trips::<T>,
            shown: |text| T::from_json(text).ok().map(|value| format!("{value:?}")),
            disagrees,
            table_accepts: |value| T::SCHEMA.get().verdict(value.as_json(), None),
            json_schema,
        }
    }
}

fn round_trips<T: Document + Serialize + DeserializeOwned>(
    text: &str,
) -> Vec<Result<Value, String>> {
    let written = |json: Result<String, String>| {
        json.and_then(|json| serde_json::from_str(&json).map_err(|error| error.to_string()))
    };
    // A value that was accepted and then fails to be written must not pass for a refusal.
    let accepted =
        |json| written(json).unwrap_or_else(|error| Value::from(format!("not written: {error}")));
    vec![
        T::from_json(text)
            .map(|value| accepted(value.to_json().map_err(|error| error.to_string())))
            .map_err(|error| error.to_string()),
        serde_json::from_str::<T>(text)
            .map(|value| accepted(serde_json::to_string(&value).map_err(|error| error.to_string())))
            .map_err(|error| error.to_string()),
    ]
}

/// A subject for every schema in `schemas/`, and one for each hand-written type.
pub fn subjects() -> Vec<Subject> {
    let mut subjects = include!(concat!(env!("OUT_DIR"), "/generated.rs"));
    subjects.push(Subject::of::<ProviderDescriptor>("../schemas/provider-descriptor.schema.json"));
    subjects
}

/// The file, the index and the subject of each group in `cases/reported` and `cases/shapes`.
pub fn fixtures() -> Vec<(&'static str, usize, Subject)> {
    include!(concat!(env!("OUT_DIR"), "/fixtures.rs"))
}

/// Subjects for seeded random schemas.
pub fn random_subjects() -> Vec<Subject> {
    include!(concat!(env!("OUT_DIR"), "/random.rs"))
}

/// Subjects, each with one of the same schema that was generated without fast paths.
pub fn twins() -> Vec<(Subject, Subject)> {
    include!(concat!(env!("OUT_DIR"), "/twins.rs"))
}
