//! The independent judge, and the documents that it is asked about.

use std::collections::HashMap;
use std::path::Path;

use jsonschema::{Retrieve, Uri, Validator};
use serde_json::Value;
use typetight::{Options, Sampler};
use typetight_runtime::__private::source::{File, read_text};

use crate::Subject;

/// The content of a JSON or YAML file.
pub fn read_json(path: impl AsRef<Path>) -> Value {
    let path = path.as_ref();
    read_text(path)
        .and_then(|text| File::parse(path, text))
        .unwrap_or_else(|error| panic!("{error}"))
        .tree
        .to_value()
}

/// A validator for `schema`, which may refer to the files in `schemas/` by `$id` or by name.
pub fn validator(schema: &Value) -> Validator {
    let options = jsonschema::options().should_validate_formats(true).with_retriever(Neighbours);
    options.build(schema).unwrap_or_else(|error| panic!("{error} in {schema}"))
}

struct Neighbours;

impl Retrieve for Neighbours {
    fn retrieve(
        &self,
        uri: &Uri<String>,
    ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        let schemas: HashMap<_, _> = crate::subjects()
            .into_iter()
            .map(|subject| (subject.schema.clone(), read_json(subject.schema)))
            .collect();
        let by_id = schemas.values().find(|schema| {
            [&schema["$id"], &schema["id"]]
                .iter()
                .any(|id| id.as_str().is_some_and(|id| id.trim_end_matches('#') == uri.as_str()))
        });
        let name = uri.path().as_str().rsplit('/').next().unwrap_or_default();
        Ok(by_id
            .or_else(|| Some(schemas.iter().find(|(path, _)| path.ends_with(name))?.1))
            .ok_or("no such schema")?
            .clone())
    }
}

/// Valid documents, each followed by `per_document` mutants of it, until there are `mutants`.
pub fn corpus(schema: &Path, mutants: usize, per_document: usize) -> Vec<Value> {
    let mut sampler =
        Sampler::new(schema, &Options::new(), 2026).unwrap_or_else(|error| panic!("{error}"));
    let mut documents = Vec::new();
    for _ in 0..mutants.div_ceil(per_document) {
        let valid = sampler.valid().unwrap_or_default();
        let near_misses: Vec<Value> = (0..per_document).map(|_| sampler.mutate(&valid)).collect();
        documents.extend([valid].into_iter().chain(near_misses));
    }
    documents
}

/// What the type does wrong with a document, if anything.
pub fn fault(subject: &Subject, text: &str, is_valid: bool) -> Option<String> {
    let input: Value = serde_json::from_str(text).unwrap_or_default();
    let fault = (subject.round_trips)(text).into_iter().find_map(|result| match result {
        Ok(_) if !is_valid => Some("wrongly accepted".into()),
        Ok(output) => (!same(&input, &output)).then(|| format!("changed to {output}")),
        Err(error) if is_valid => Some(format!("wrongly refused: {error}")),
        Err(error) => {
            error.contains("report this as a bug").then(|| "refused without an explanation".into())
        }
    });
    fault.map(|fault| format!("{}: {text}\n  {fault}", subject.schema.display()))
}

/// Equality, except that an integer written `1.0` may come back as `1`.
pub fn same(input: &Value, output: &Value) -> bool {
    match (input, output) {
        (Value::Array(before), Value::Array(after)) => {
            before.len() == after.len() && before.iter().zip(after).all(|pair| same(pair.0, pair.1))
        }
        (Value::Object(before), Value::Object(after)) => {
            before.keys().eq(after.keys())
                && before.values().zip(after.values()).all(|pair| same(pair.0, pair.1))
        }
        _ => input == output || (input.is_f64() && input.as_f64() == output.as_f64()),
    }
}
