//! The independent judge, and the documents that it is asked about.

use std::collections::HashMap;
use std::path::Path;

use jsonschema::{Retrieve, Uri, Validator};
use serde_json::Value;
use typetight::{Sampler, Settings};
use typetight_runtime::__private::source::{File, read_text};
use typetight_runtime::__private::{AsJson, equal};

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
/// There are none if the sampler finds no valid one.
pub fn corpus(schema: &Path, mutants: usize, per_document: usize) -> Vec<Value> {
    let mut sampler =
        Sampler::new(schema, &Settings::new(), 2026).unwrap_or_else(|error| panic!("{error}"));
    let mut documents = Vec::new();
    for _ in 0..mutants.div_ceil(per_document) {
        let Some(valid) = sampler.valid() else { continue };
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
        Ok(output) => {
            (!comes_back(subject, &input, &output)).then(|| format!("changed to {output}"))
        }
        Err(error) if is_valid => Some(format!("wrongly refused: {error}")),
        Err(_) => (subject.disagrees)(text).then(|| "refused without an explanation".into()),
    });
    fault.map(|fault| format!("{}: {text}\n  {fault}", subject.schema.display()))
}

/// Whether the output is the input. A whole float such as `1.0` may come back as `1` only where the
/// schema could ask for an integer or a constant.
fn comes_back(subject: &Subject, input: &Value, output: &Value) -> bool {
    if input == output {
        return true;
    }
    let schema = read_json(&subject.schema);
    same(input, output, &schema, vec![&schema])
}

/// `applied` are the subschemas of `root` that may apply to the value.
pub fn same(input: &Value, output: &Value, root: &Value, applied: Vec<&Value>) -> bool {
    let applied = in_place(root, applied);
    let below = |keywords: &[&str], pick: &dyn Fn(&str, &Value) -> Vec<Value>| -> Vec<Value> {
        let each = |schema: &&Value| {
            keywords.iter().flat_map(|name| pick(name, &schema[name])).collect::<Vec<_>>()
        };
        applied.iter().flat_map(each).collect()
    };
    let part = |before: &Value, after: &Value, applied: Vec<Value>| {
        before == after || same(before, after, root, applied.iter().collect())
    };
    let listing = applied.iter().any(|schema| schema.get("const").or(schema.get("enum")).is_some());
    match (input, output) {
        _ if input == output => true,
        _ if listing => equal(input.as_json(), output.as_json()),
        (Value::Array(before), Value::Array(after)) => {
            let schemas = |index: usize| {
                below(
                    &["prefixItems", "items", "additionalItems", "unevaluatedItems"],
                    &|_, own| vec![own.get(index).unwrap_or(own).clone()],
                )
            };
            before.len() == after.len()
                && (0..before.len())
                    .all(|index| part(&before[index], &after[index], schemas(index)))
        }
        (Value::Object(before), Value::Object(after)) => {
            let schemas = |key: &str| {
                below(
                    &[
                        "properties",
                        "patternProperties",
                        "additionalProperties",
                        "unevaluatedProperties",
                    ],
                    &|name, own| match name {
                        "properties" => vec![own[key].clone()],
                        "patternProperties" => subschemas_of(own).cloned().collect(),
                        _ => vec![own.clone()],
                    },
                )
            };
            before.len() == after.len()
                && before.iter().all(|(key, own)| {
                    after.get(key).is_some_and(|other| part(own, other, schemas(key)))
                })
        }
        _ => {
            let names_integer = |schema: &&Value| schema["type"].to_string().contains("integer");
            input.is_f64() && input.as_f64() == output.as_f64() && applied.iter().any(names_integer)
        }
    }
}

/// The subschemas, and all that they may apply to the same value.
fn in_place<'a>(root: &'a Value, mut applied: Vec<&'a Value>) -> Vec<&'a Value> {
    let mut next = 0;
    while let Some(&schema) = applied.get(next) {
        let target = schema["$ref"].as_str().and_then(|own| root.pointer(own.strip_prefix('#')?));
        let lists = ["allOf", "anyOf", "oneOf", "dependentSchemas", "dependencies"]
            .into_iter()
            .flat_map(|name| subschemas_of(&schema[name]));
        let single = ["not", "if", "then", "else"].into_iter().filter_map(|name| schema.get(name));
        for inner in target.into_iter().chain(lists).chain(single) {
            if !applied.iter().any(|known| std::ptr::eq(*known, inner)) {
                applied.push(inner);
            }
        }
        next += 1;
    }
    applied
}

fn subschemas_of(holder: &Value) -> impl Iterator<Item = &Value> {
    holder
        .as_array()
        .into_iter()
        .flatten()
        .chain(holder.as_object().into_iter().flat_map(|map| map.values()))
}
