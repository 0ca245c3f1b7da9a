//! What a type does with one document after another.

use std::any::type_name;
use std::fmt;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use typetight_runtime::__private::{AsJson, equal, printable};
use typetight_runtime::{Document, ErrorKind};

use crate::Case;

/// The most failures that are shown.
const MAX_SHOWN: usize = 20;

/// What a round-trip check has shown. `Display` gives it in words.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Coverage {
    /// How many documents were tried.
    pub documents: usize,
    /// How many assertions of the schema have a case.
    pub assertions: usize,
    /// How many of those the type was shown to enforce.
    pub enforced: usize,
    /// How many cases the schema accepts, and rules of your own refuse.
    pub refused_by_rules: usize,
    failures: Vec<String>,
}

/// A type under test.
pub(super) struct Reader {
    name: &'static str,
    pub is_generated: bool,
    /// Each way to read a document and to write it back.
    ways: Vec<fn(&str) -> Outcome>,
}

enum Outcome {
    Written(Value),
    /// It was read, and then could not be written.
    Unwritten(String),
    Refused {
        message: String,
        is_by_rules: bool,
    },
}

pub(super) struct Trial {
    reader: Reader,
    /// The address of its subschema.
    schema: String,
    /// Whether the type may leave out a value that equals its default.
    fills_defaults: bool,
    coverage: Coverage,
}

impl Reader {
    pub fn of_serde<T: Serialize + DeserializeOwned>() -> Self {
        Self { name: type_name::<T>(), is_generated: false, ways: vec![through_serde::<T>] }
    }

    pub fn of_document<T: Document + Serialize + DeserializeOwned>() -> Self {
        Self {
            name: type_name::<T>(),
            is_generated: true,
            ways: vec![through_document::<T>, through_serde::<T>],
        }
    }
}

fn through_document<T: Document>(text: &str) -> Outcome {
    match T::from_json(text) {
        Ok(value) => written(value.to_json()),
        Err(error) => {
            // No keyword of a schema stands behind the violation of a rule of one's own.
            let mut violations = error.violations().iter();
            let is_by_rules = error.kind() == ErrorKind::Invalid
                && violations.all(|violation| violation.schema_file().is_empty());
            Outcome::Refused { message: error.to_string(), is_by_rules }
        }
    }
}

fn through_serde<T: Serialize + DeserializeOwned>(text: &str) -> Outcome {
    match serde_json::from_str::<T>(text) {
        Ok(value) => written(serde_json::to_string(&value)),
        Err(error) => Outcome::Refused { message: error.to_string(), is_by_rules: false },
    }
}

fn written(text: Result<String, impl fmt::Display>) -> Outcome {
    let value = text
        .map_err(|error| error.to_string())
        .and_then(|text| serde_json::from_str(&text).map_err(|error| error.to_string()));
    value.map_or_else(Outcome::Unwritten, Outcome::Written)
}

impl Trial {
    pub fn new(reader: Reader, schema: String, fills_defaults: bool) -> Self {
        Self { reader, schema, fills_defaults, coverage: Coverage::default() }
    }

    pub fn try_case(&mut self, case: &Case) {
        self.coverage.documents += 1;
        if case.is_valid
            && matches!(
                self.reader.ways[0](&case.data.to_string()),
                Outcome::Refused { is_by_rules: true, .. }
            )
        {
            self.coverage.refused_by_rules += 1;
            return;
        }
        self.coverage.assertions += case.assertions.len();
        match self.fault(&case.data, case.is_valid) {
            None => self.coverage.enforced += case.assertions.len(),
            Some(fault) => {
                let rules =
                    case.assertions.iter().take(1).map(|place| format!("rule:      {place}"));
                self.fail(
                    &case.description,
                    &case.data,
                    rules.collect(),
                    Some(case.is_valid),
                    &fault,
                );
            }
        }
    }

    /// `by_schema` is the verdict of the `jsonschema` crate.
    pub fn try_file(
        &mut self,
        path: &Path,
        document: &Value,
        is_valid: bool,
        by_schema: Option<bool>,
    ) {
        self.coverage.documents += 1;
        let mut fault = self.fault(document, is_valid);
        if is_valid && by_schema == Some(false) {
            fault.get_or_insert_with(|| "accepts it".into());
        }
        if let Some(fault) = fault {
            let expected = format!("expected:  {}", if is_valid { "valid" } else { "invalid" });
            self.fail(
                &format!("is {}", path.display()),
                document,
                vec![expected],
                by_schema,
                &fault,
            );
        }
    }

    pub fn finish(self) -> Coverage {
        self.coverage
    }

    /// What the type does wrong with a document, if anything.
    fn fault(&self, document: &Value, is_valid: bool) -> Option<String> {
        let text = document.to_string();
        self.reader.ways.iter().find_map(|way| match way(&text) {
            Outcome::Refused { message, .. } => is_valid.then(|| format!("refuses it: {message}")),
            _ if !is_valid => Some("accepts it".into()),
            Outcome::Unwritten(message) => {
                Some(format!("accepts it, and cannot write it: {message}"))
            }
            Outcome::Written(value) if equal(value.as_json(), document.as_json()) => None,
            Outcome::Written(value) => {
                let is_settled =
                    || matches!(way(&value.to_string()), Outcome::Written(again) if again == value);
                let is_excused =
                    self.fills_defaults && is_part_of(&value, document) && is_settled();
                (!is_excused).then(|| format!("accepts it, and writes {value}"))
            }
        })
    }

    fn fail(
        &mut self,
        what: &str,
        document: &Value,
        mut lines: Vec<String>,
        by_schema: Option<bool>,
        fault: &str,
    ) {
        lines.insert(0, format!("document:  {document}"));
        lines.push(format!(
            "schema:    {} it",
            if by_schema == Some(true) { "accepts" } else { "refuses" }
        ));
        lines.push(format!("type:      {fault}"));
        let heading = printable(&format!(
            "{} and {} differ on a document that {what}",
            self.reader.name, self.schema
        ));
        self.coverage
            .failures
            .push(lines.iter().fold(heading, |text, line| text + "\n  " + &printable(line)));
    }
}

/// Whether the one value is the other, with some members left out.
fn is_part_of(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(whole)) => part
            .iter()
            .all(|(key, member)| whole.get(key).is_some_and(|other| is_part_of(member, other))),
        (Value::Array(part), Value::Array(whole)) => {
            part.len() == whole.len()
                && part.iter().zip(whole).all(|(item, other)| is_part_of(item, other))
        }
        _ => equal(part.as_json(), whole.as_json()),
    }
}

impl Coverage {
    pub(super) fn has_passed(&self) -> bool {
        self.failures.is_empty() && self.documents > 0
    }

    pub(super) fn add(
        &mut self,
        Self { documents, assertions, enforced, refused_by_rules, failures }: Self,
    ) {
        self.documents += documents;
        self.assertions += assertions;
        self.enforced += enforced;
        self.refused_by_rules += refused_by_rules;
        self.failures.extend(failures);
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { documents, assertions, enforced, refused_by_rules, failures } = self;
        if *documents == 0 {
            return formatter.write_str("no document was tried, since there is no type or no case");
        }
        for failure in failures.iter().take(MAX_SHOWN) {
            write!(formatter, "{failure}\n\n")?;
        }
        write!(
            formatter,
            "{} of {documents} documents failed. {enforced} of {assertions} assertions were shown to be enforced.",
            failures.len()
        )?;
        if *refused_by_rules > 0 {
            write!(
                formatter,
                " Rules of your own refuse {refused_by_rules} that the schema accepts."
            )?;
        }
        Ok(())
    }
}
