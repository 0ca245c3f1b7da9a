//! The trait that every generated type implements.

mod built;
mod collections;
#[warn(missing_docs)]
mod edit;
mod lenient;
mod reading;

use std::borrow::Borrow;
use std::io;
use std::path::Path;

pub use built::{
    count, exactly_one, filled, flaw_of_foreign, flaw_of_rest, has_any, has_tag, holds,
    nullable_or_default, or_default, read_back, refuses, scalar_text, unmet_condition, validate,
    write_entry, write_foreign, write_foreign_item, write_map,
};
pub use collections::Guarded;
pub use edit::Edit;
use reading::read_text_as;
pub(crate) use reading::read_unlocated;
pub use reading::{
    OnLargeStack, checked, parsed, read_on_large_stack, recheck, refusal, violations_of,
};
use serde_json::Value;

use crate::error::{Error, Violation};
use crate::read::Decode;
use crate::schema::{SchemaRef, Sources};
use crate::source::{self, File, Framing};
use crate::view::{AsJson, Json, Visit};
use crate::wire::Wire;
use crate::write;

/// A type that accepts exactly the documents that its schema accepts, and gives them back whole.
///
/// Every generated type implements it, the parts of a document too. Only generated code and this
/// crate may implement it: its hidden supertraits change between releases.
#[warn(missing_docs)]
pub trait Document: Described + Decode + AsJson {
    /// Reads JSON text.
    #[inline]
    fn from_json(text: &str) -> Result<Self, Error> {
        reading::read_json(source::without_bom(text))
    }

    /// Reads JSON in UTF-8, UTF-16 or UTF-32.
    fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_json(&source::decode_text(bytes)?.text)
    }

    /// Reads a [`Value`], owned or borrowed.
    fn from_value(value: impl Borrow<Value>) -> Result<Self, Error> {
        let json = value.borrow().as_json();
        write::first_fault(json, Visit::Plain)?;
        read_unlocated(&write::compact(json))
    }

    /// Reads one YAML 1.2 document.
    #[cfg(feature = "yaml")]
    fn from_yaml(text: &str) -> Result<Self, Error> {
        reading::read_yaml(source::without_bom(text))
    }

    /// Reads a file: as YAML if its name ends in `.yaml` or `.yml`, and otherwise as JSON.
    ///
    /// YAML needs the feature `yaml`.
    fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        read_text_as(&source::read_text(path)?, File::is_yaml(path))
            .map_err(|error| error.with_path(path))
    }

    /// Reads one JSON document, to the end of the reader.
    fn from_reader(reader: impl io::Read) -> Result<Self, Error> {
        Self::from_json(&source::read_all(reader)?)
    }

    /// Reads a document from each line that is not blank, one at a time. It goes on after a bad
    /// one, whose error counts lines from the start of the stream.
    fn from_json_lines(reader: impl io::Read) -> impl Iterator<Item = Result<Self, Error>> {
        reading::stream(reader, Framing::JsonLines)
    }

    /// The same for the documents of a YAML stream.
    #[cfg(feature = "yaml")]
    fn from_yaml_stream(reader: impl io::Read) -> impl Iterator<Item = Result<Self, Error>> {
        reading::stream(reader, Framing::Yaml)
    }

    /// Reads JSON text that a newer producer may have written. Each property that a closed object
    /// does not know is left out and returned as a warning. Anything else is refused as usual.
    fn from_json_lenient(text: &str) -> Result<(Self, Vec<Violation>), Error> {
        lenient::read(source::without_bom(text))
    }

    /// Reads a file as [`from_path`](Self::from_path) does, to change the value and then
    /// [save](Edit::save) only what differs.
    fn edit(path: impl AsRef<Path>) -> Result<Edit<Self>, Error> {
        Edit::open(path.as_ref())
    }

    /// Checks the rules that a value built or changed in Rust could break, such as a condition
    /// between two public fields. Everything that writes the value does this first.
    fn validate(&self) -> Result<(), Error> {
        built::validate(self)
    }

    /// Writes compact JSON.
    fn to_json(&self) -> Result<String, Error> {
        built::to_json(self)
    }

    /// Writes indented JSON.
    fn to_json_pretty(&self) -> Result<String, Error> {
        self.validate().map(|()| write::pretty(self.as_json()))
    }

    /// Converts to a [`Value`].
    fn to_value(&self) -> Result<Value, Error> {
        self.validate().map(|()| write::to_value(self.as_json()))
    }

    /// Writes block-style YAML.
    #[cfg(feature = "yaml")]
    fn to_yaml(&self) -> Result<String, Error> {
        self.validate().map(|()| write::yaml::write(self.as_json()))
    }

    /// Writes compact JSON and a line break, so that several calls make JSON Lines. An invalid
    /// value writes nothing.
    fn to_writer(&self, mut writer: impl io::Write) -> Result<(), Error> {
        writer
            .write_all((self.to_json()? + "\n").as_bytes())
            .map_err(|cause| Error::io("write", &cause))
    }

    /// Writes a file, all or nothing: as YAML if its name ends in `.yaml` or `.yml`, and otherwise
    /// as indented JSON.
    fn to_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.validate().map_err(|error| error.with_path(path))?;
        let json = self.as_json();
        let text =
            if File::is_yaml(path) { write::yaml::write(json) } else { write::pretty(json) + "\n" };
        write::file::replace(path, text.as_bytes())
    }

    /// The `$id` of the schema file that declares this type.
    fn schema_uri() -> Option<&'static str> {
        Self::SCHEMA.get().file().id.as_deref()
    }

    /// The text of that file, as JSON. What the setting `only` left out is not in it.
    fn schema_text() -> &'static str {
        Self::SOURCES.text(&Self::SCHEMA.get().file().name)
    }

    /// The JSON Pointer of this type's subschema in that file. It is empty for a whole document.
    fn schema_pointer() -> &'static str {
        Self::SCHEMA.get().pointer()
    }
}

/// Is shown each type of a generated crate that stands for a schema, by its `visit_roots`.
pub trait RootVisitor {
    fn visit<T: Document + serde::Serialize + serde::de::DeserializeOwned>(&mut self);
}

/// What ties a type to its schema.
pub trait Described: Sized {
    const SCHEMA: SchemaRef;
    const SOURCES: &'static Sources;
    const GUARANTEE: Guarantee;
    const IS_NUMBER_OR_BOOLEAN: bool = false;
    /// Whether it stands for other places beside that of its subschema.
    const IS_SHARED: bool = false;
    /// For parameters and forms.
    const WIRE: Option<Wire> = None;
    /// For a type that is known to be `Send`.
    const ON_LARGE_STACK: Option<OnLargeStack<Self>> = None;

    fn explain(json: Json<'_>) -> Vec<Violation> {
        Self::SCHEMA.get().violations(json, &[])
    }

    /// The violations of rules of the user's own.
    fn broken_rules(&self) -> Vec<Violation> {
        Vec::new()
    }
}

/// What is known of the values of a type before they are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Guarantee {
    /// None can break the schema.
    AlwaysValid,
    /// Each part that breaks it has a [flaw](AsJson::flaw).
    FlawsShow,
}
