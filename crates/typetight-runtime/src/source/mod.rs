//! Documents as people write them: files, encodings, JSON and YAML, with the place of each value.

mod changes;
mod encoding;
#[warn(missing_docs)]
mod findings;
mod json;
mod records;
mod tree;
#[cfg(feature = "yaml")]
mod yaml;
#[cfg(feature = "yaml")]
mod yaml_scalars;

use std::io::Read;
use std::path::Path;

pub(crate) use changes::{Changes, SUPPLIED};
pub use encoding::{Decoded, decode_text, without_bom};
pub use records::{Framing, Record, Records, in_utf8};

pub use crate::view::{Content, Member, Tree};

use crate::error::{Error, ErrorKind, Violation};
use crate::limits::MAX_FILE_BYTES;
use crate::text::Span;

/// Where readers of JSON and YAML differ.
#[derive(Clone, Copy, Default)]
pub struct Grammar {
    /// Whether a key may stand twice if its value is the same, which is not ambiguous.
    pub takes_equal_repeats: bool,
    /// Whether scalars mean what Kubernetes takes them to: `off` is false, and `0644` is 420.
    pub is_yaml_1_1: bool,
}

impl Grammar {
    /// That of schema files.
    pub const SCHEMA: Self = Self { takes_equal_repeats: true, is_yaml_1_1: false };
}

/// A JSON or YAML schema file and its parsed content.
pub struct File {
    pub text: String,
    pub tree: Tree<'static>,
}

impl File {
    /// `path` decides between JSON and YAML.
    pub fn parse(path: &Path, text: String) -> Result<Self, Error> {
        let tree = if Self::is_yaml(path) {
            Tree::from_yaml_in(&text, Grammar::SCHEMA)
        } else {
            Tree::from_json_in(&text, Grammar::SCHEMA).map(|(tree, _)| tree)
        };
        let tree = tree.map_err(|error| error.with_path(path))?.into_owned();
        Ok(Self { text, tree })
    }

    pub fn is_yaml(path: &Path) -> bool {
        path.extension().is_some_and(|extension| {
            ["yaml", "yml"].iter().any(|yaml| extension.eq_ignore_ascii_case(yaml))
        })
    }
}

impl<'a> Tree<'a> {
    pub fn from_yaml(text: &'a str) -> Result<Self, Error> {
        Self::from_yaml_in(text, Grammar::default())
    }

    pub fn parse(text: &'a str, is_yaml: bool) -> Result<Self, Error> {
        if is_yaml { Self::from_yaml(text) } else { Self::from_json(text) }
    }
}

#[cfg(not(feature = "yaml"))]
impl Tree<'_> {
    pub fn from_yaml_in(_: &str, _: Grammar) -> Result<Self, Error> {
        let message = "this program cannot read YAML: it was built without the feature `yaml`";
        Err(Error::of(ErrorKind::Syntax, Violation::new("", "syntax", message)))
    }
}

/// The text of a file in UTF-8, UTF-16 or UTF-32, without its byte order mark.
pub fn read_text(path: &Path) -> Result<String, Error> {
    open(path).and_then(read_all).map_err(|error| error.with_path(path))
}

pub fn open(path: &Path) -> Result<std::fs::File, Error> {
    std::fs::File::open(path).map_err(|cause| Error::io("read the file", &cause))
}

pub fn read_all(reader: impl Read) -> Result<String, Error> {
    decode_text(&read_bytes(reader)?).map(|decoded| decoded.text.into_owned())
}

pub(crate) fn read_bytes(reader: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    // The length that the file system reports is no limit for a pipe or a device.
    reader
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::io("read the file", &cause))?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large("file")) } else { Ok(bytes) }
}

fn too_large(what: &str) -> Error {
    let message = format!("the {what} is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Error::of(ErrorKind::Limit, Violation::new("", "limit", message))
}

pub fn syntax_error(
    text: &str,
    offset: usize,
    message: impl Into<String>,
    help: Option<&str>,
) -> Error {
    let violation = Violation::new("", "syntax", message).with_help(help.map(str::to_owned));
    Error::located(ErrorKind::Syntax, violation, text, Span { start: offset, end: offset + 1 })
}

pub fn empty_input(text: &str) -> Error {
    syntax_error(text, 0, "expected a document, but the input is empty", None)
}
