//! Documents as people write them: files, encodings, JSON and YAML, with the place of each value.

mod encoding;
mod json;
mod tree;
#[cfg(feature = "yaml")]
mod yaml;
#[cfg(feature = "yaml")]
mod yaml_scalars;

use std::io::Read;
use std::path::Path;

pub use encoding::decode_text;
pub(crate) use encoding::without_bom;
pub use tree::{Content, Member, Tree};

use crate::error::{Error, ErrorKind, Violation};
use crate::limits::MAX_FILE_BYTES;
use crate::text::Span;

/// A JSON or YAML file and its parsed content.
pub struct File {
    pub text: String,
    pub tree: Tree<'static>,
}

impl File {
    /// `path` decides between JSON and YAML.
    pub fn parse(path: &Path, text: String) -> Result<Self, Error> {
        let tree =
            if Self::is_yaml(path) { Tree::from_yaml(&text) } else { Tree::from_json(&text) };
        let tree = tree.map_err(|error| error.with_path(path))?.into_owned();
        Ok(Self { text, tree })
    }

    pub fn is_yaml(path: &Path) -> bool {
        path.extension().is_some_and(|extension| {
            ["yaml", "yml"].iter().any(|yaml| extension.eq_ignore_ascii_case(yaml))
        })
    }
}

#[cfg(not(feature = "yaml"))]
impl Tree<'_> {
    pub fn from_yaml(_: &str) -> Result<Self, Error> {
        let message = "this program cannot read YAML: it was built without the feature `yaml`";
        Err(Error::of(ErrorKind::Syntax, Violation::new("", "syntax", message)))
    }
}

/// The text of a file in UTF-8, UTF-16 or UTF-32, without its byte order mark.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    // The length that the file system reports is no limit for a pipe or a device.
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    let text = match read {
        Err(cause) => Err(Error::of(
            ErrorKind::Io,
            Violation::new("", "io", format!("cannot read the file: {cause}")),
        )),
        Ok(length) if length as u64 > MAX_FILE_BYTES => {
            let message =
                format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            Err(Error::of(ErrorKind::Limit, Violation::new("", "limit", message)))
        }
        Ok(_) => decode_text(&bytes).map(|text| text.into_owned()),
    };
    text.map_err(|error| error.with_path(path))
}

fn syntax_error(
    text: &str,
    offset: usize,
    message: impl Into<String>,
    help: Option<&str>,
) -> Error {
    let violation = Violation::new("", "syntax", message).with_help(help.map(str::to_owned));
    Error::located(ErrorKind::Syntax, violation, text, Span { start: offset, end: offset + 1 })
}

fn empty_input(text: &str) -> Error {
    syntax_error(text, 0, "expected a document, but the input is empty", None)
}
