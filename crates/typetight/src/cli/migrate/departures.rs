//! Where the old types were not what their schema says, each place with a document that shows it.

use std::collections::HashSet;
use std::path::Path;

use serde_json::{Value, json};
use typetight_build::__private::{Migration, OldReading};
use typetight_runtime::__private::{printable, push_token};

use crate::{Cases, Error, Settings, Validator};
use typetight_runtime::Violation;

/// A line for each place.
pub fn find(
    migration: &Migration,
    schema: &Path,
    settings: &Settings,
) -> Result<Vec<String>, Error> {
    let mut report = Report::default();
    for (root, pointer) in migration.derived_roots() {
        let validator = Validator::new(schema, pointer, settings)?;
        let mut documents = Vec::from_iter(
            Cases::new(schema, pointer, settings)?.cases.into_iter().map(|case| case.data),
        );
        let mut seen = HashSet::new();
        let variations = Vec::from_iter(documents.iter().flat_map(|document| {
            let reading = migration
                .read_as_before(root, document)
                .filter(|_| validator.check_json(&document.to_string()).is_ok());
            reading.map(|reading| variations(document, &reading, &mut seen)).unwrap_or_default()
        }));
        documents.extend(variations);
        documents.sort_by_cached_key(|document| document.to_string().len());
        for document in &documents {
            let Some(reading) = migration.read_as_before(root, document) else { continue };
            match validator.check_json(&document.to_string()) {
                Ok(()) => report.add_changes(&reading, document),
                Err(refusal) => report.add_acceptance(&reading, refusal.violations(), document),
            }
        }
    }
    report.lines.sort();
    Ok(report.lines)
}

/// The document with the values that serde's derives blur, at each place that no other has varied.
fn variations(document: &Value, reading: &OldReading, seen: &mut HashSet<String>) -> Vec<Value> {
    let mut variations = Vec::new();
    for (pointer, reader) in &reading.readers {
        let Some(value) = document.pointer(pointer).filter(|_| seen.insert(reader.clone())) else {
            continue;
        };
        let mut vary = |pointer: &str, change: &dyn Fn(&mut Value)| {
            let mut varied = document.clone();
            varied.pointer_mut(pointer).into_iter().for_each(change);
            variations.push(varied);
        };
        vary(pointer, &|value| *value = Value::Null);
        let mut inner = pointer.clone();
        match value {
            Value::Array(_) => {
                vary(pointer, &|value| *value = json!([]));
                push_token(&mut inner, "0");
            }
            Value::Object(_) => vary(pointer, &|value| *value = json!({})),
            _ => continue,
        }
        vary(&inner, &|value| {
            if let Value::Object(members) = value {
                members.insert("unknown".into(), true.into());
            }
        });
    }
    variations
}

#[derive(Default)]
struct Report {
    /// Each declaration with what has been told of it.
    told: HashSet<(String, String)>,
    lines: Vec<String>,
}

impl Report {
    fn add_changes(&mut self, reading: &OldReading, document: &Value) {
        for change in &reading.changes {
            self.add(&change.declaration, change.what, change.what, document);
        }
    }

    fn add_acceptance(&mut self, reading: &OldReading, violations: &[Violation], document: &Value) {
        let is_within = |pointer: &str, outer: &str| {
            pointer.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let may_be_checked = |violation: &Violation| {
            reading.unknown.iter().any(|unknown| is_within(violation.pointer(), unknown))
        };
        let Some(violation) = violations.first().filter(|_| !violations.iter().any(may_be_checked))
        else {
            return;
        };
        let readers =
            reading.readers.iter().filter(|(pointer, _)| is_within(violation.pointer(), pointer));
        if let Some((_, declaration)) = readers.max_by_key(|(pointer, _)| pointer.len()) {
            let what = format!("took an invalid document ({})", violation.message());
            self.add(declaration, violation.schema_pointer(), &what, document);
        }
    }

    fn add(&mut self, declaration: &str, kind: &str, what: &str, document: &Value) {
        if self.told.insert((declaration.to_owned(), kind.to_owned())) {
            self.lines.push(printable(&format!("{declaration} {what}: {document}")));
        }
    }
}
