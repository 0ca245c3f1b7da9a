use std::borrow::Borrow;
use std::path::Path;

use serde_json::Value;

use crate::json::{AsJson, Json};
use crate::read::{Decode, Reader, Refused};
use crate::schema::Schema;
use crate::source::{self, File, Tree};
use crate::{Error, Maybe, Violation, bridge, evaluate, write};

/// A type that accepts exactly the documents that its schema accepts, and gives them back whole.
///
/// Every generated type implements it, the parts of a document too.
#[warn(missing_docs)]
pub trait Document: Described + Decode + AsJson {
    /// Reads JSON text.
    #[inline]
    fn from_json(text: &str) -> Result<Self, Error> {
        let text = source::without_bom(text);
        let mut reader = Reader::new(text);
        reader.whole().map_err(|Refused| diagnose(text, reader, Self::explain, Locate::Yes))
    }

    /// Reads JSON in UTF-8, UTF-16 or UTF-32.
    fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_json(&source::decode_text(bytes)?)
    }

    /// Reads a [`Value`], owned or borrowed.
    fn from_value(value: impl Borrow<Value>) -> Result<Self, Error> {
        let json = value.borrow().as_json();
        write::check_writable(json)?;
        decode_unlocated(&write::compact(json))
    }

    /// Reads one YAML 1.2 document.
    #[cfg(feature = "yaml")]
    fn from_yaml(text: &str) -> Result<Self, Error> {
        decode_yaml(source::without_bom(text))
    }

    /// Reads a file: as YAML if its name ends in `.yaml` or `.yml`, and otherwise as JSON.
    ///
    /// YAML needs the feature `yaml`.
    fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = source::read_text(path)?;
        let document =
            if File::is_yaml(path) { decode_yaml(&text) } else { Self::from_json(&text) };
        document.map_err(|error| error.with_path(path))
    }

    /// Checks the rules that a value built or changed in Rust could break, such as a condition
    /// between two public fields. Everything that writes the value does this first.
    fn validate(&self) -> Result<(), Error> {
        if Self::ALWAYS_VALID {
            return Ok(());
        }
        write::check_writable(self.as_json())?;
        Error::check(Self::explain(self.as_json()))
    }

    /// Writes compact JSON.
    fn to_json(&self) -> Result<String, Error> {
        self.validate().map(|()| write::compact(self.as_json()))
    }

    /// Writes indented JSON.
    fn to_json_pretty(&self) -> Result<String, Error> {
        self.validate().map(|()| bridge::pretty(self.as_json()))
    }

    /// Converts to a [`Value`].
    fn to_value(&self) -> Result<Value, Error> {
        self.validate().map(|()| bridge::to_value(self.as_json()))
    }

    /// Writes block-style YAML.
    #[cfg(feature = "yaml")]
    fn to_yaml(&self) -> Result<String, Error> {
        self.validate().map(|()| source::yaml_writer::write(self.as_json()))
    }

    /// The `$id` of the schema file that declares this type.
    fn schema_uri() -> Option<&'static str> {
        Self::SCHEMA.source.id
    }

    /// The text of that file, as JSON.
    fn schema_text() -> &'static str {
        Self::SCHEMA.source.text
    }

    /// The JSON Pointer of this type's subschema in that file. It is empty for a whole document.
    fn schema_pointer() -> &'static str {
        Self::SCHEMA.pointer
    }
}

/// What ties a type to its schema.
pub trait Described {
    const SCHEMA: &'static Schema;
    /// Whether no value of the type can break the schema.
    const ALWAYS_VALID: bool;

    fn explain(json: Json<'_>) -> Vec<Violation> {
        evaluate::explain(Self::SCHEMA, json, &[])
    }
}

type Explain = fn(Json<'_>) -> Vec<Violation>;

#[derive(PartialEq)]
enum Locate {
    Yes,
    /// The text is our own rendering of the input, so places in it would mislead.
    No,
}

pub(crate) fn decode_unlocated<T: Document>(text: &str) -> Result<T, Error> {
    let mut reader = Reader::new(text);
    reader.whole().map_err(|Refused| diagnose(text, reader, T::explain, Locate::No))
}

fn decode_yaml<T: Document>(text: &str) -> Result<T, Error> {
    let tree = Tree::from_yaml(text)?;
    decode_unlocated(&write::compact(tree.as_json()))
        .map_err(|error| tree.locate(error, text, true))
}

/// The second pass: finds every reason why `reader` refused `text`.
#[cold]
fn diagnose(text: &str, reader: Reader<'_>, explain: Explain, locate: Locate) -> Error {
    let tree = match Tree::from_json(text) {
        Ok(tree) => tree,
        Err(mut error) => {
            if locate == Locate::No {
                error.violations_mut().iter_mut().for_each(|violation| violation.excerpt = None);
            }
            return error;
        }
    };
    let error =
        Error::check(explain(tree.as_json())).err().unwrap_or_else(|| match reader.departure {
            Some(departure) => Error::invalid(
                tree.pointer_at(departure.offset),
                departure.keyword,
                departure.message,
            ),
            None => disagreement(tree.pointer_at(reader.at)),
        });
    if locate == Locate::Yes { tree.locate(error, text, false) } else { error }
}

/// Why `T` refuses a value.
#[cold]
pub fn refusal<T: Described>(value: &(impl AsJson + ?Sized)) -> Error {
    Error::check(T::explain(value.as_json())).err().unwrap_or_else(|| disagreement(String::new()))
}

fn disagreement(pointer: String) -> Error {
    Error::invalid(
        pointer,
        "type",
        "the type refuses a value that its schema accepts; please report this as a bug",
    )
}

/// The value of a property, or else its `default`, which is JSON text.
pub fn or_default<T: Decode + Clone>(value: Option<&T>, default: &str) -> T {
    value
        .cloned()
        .unwrap_or_else(|| Reader::new(default).whole().expect("the generator checked the default"))
}

pub fn nullable_or_default<T: Decode + Clone + 'static>(
    value: &Maybe<T>,
    default: &str,
) -> Option<T> {
    value.clone().into_present().unwrap_or_else(|| or_default(None, default))
}
