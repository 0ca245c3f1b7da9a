use std::path::PathBuf;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::Deserialize;

use super::Crates;

/// How schemas are read.
///
/// ```
/// use typetight_build::{Draft, Formats, Options};
///
/// let options = Options::new()
///     .draft(Draft::Draft7)
///     .formats(Formats::Annotate)
///     .map("https://example.com/schemas/", "vendor/example");
/// ```
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub(super) draft: Option<Draft>,
    pub(super) formats: Option<Formats>,
    pub(super) maps: Vec<(String, PathBuf)>,
}

/// [`Options`] with the defaults filled in.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub draft: Draft,
    pub formats: Formats,
    pub maps: Vec<(String, PathBuf)>,
    pub only: Vec<String>,
    pub entry: Option<String>,
    pub format_types: IndexMap<String, String>,
    pub crates: Crates,
}

/// A version of JSON Schema.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Draft {
    /// Draft 4.
    Draft4,
    /// Draft 6.
    Draft6,
    /// Draft 7.
    Draft7,
    /// 2019-09.
    Draft2019_09,
    /// 2020-12.
    #[default]
    Draft2020_12,
}

/// What `format` means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Formats {
    /// A string must have its format, if the schema's draft defines that format.
    #[default]
    Assert,
    /// Formats are documentation.
    Annotate,
}

impl Options {
    /// 2020-12, with formats asserted.
    pub fn new() -> Self {
        Self::default()
    }

    /// The draft of schemas that have no `$schema`.
    #[must_use]
    pub fn draft(self, draft: Draft) -> Self {
        Self { draft: Some(draft), ..self }
    }

    /// What `format` means.
    #[must_use]
    pub fn formats(self, formats: Formats) -> Self {
        Self { formats: Some(formats), ..self }
    }

    /// Looks for the schemas whose URIs start with `prefix` in `folder`.
    #[must_use]
    pub fn map(mut self, prefix: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        self.maps.push((prefix.into(), folder.into()));
        self
    }
}

impl Draft {
    const NAMED: [(&str, Self); 5] = [
        ("4", Self::Draft4),
        ("6", Self::Draft6),
        ("7", Self::Draft7),
        ("2019-09", Self::Draft2019_09),
        ("2020-12", Self::Draft2020_12),
    ];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

impl FromStr for Draft {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::NAMED.iter().find(|(known, _)| *known == name);
        found.map(|(_, draft)| *draft).ok_or_else(|| "expected 4, 6, 7, 2019-09 or 2020-12".into())
    }
}

impl FromStr for Formats {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "assert" => Ok(Self::Assert),
            "annotate" => Ok(Self::Annotate),
            _ => Err("expected assert or annotate".into()),
        }
    }
}

impl TryFrom<String> for Draft {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl TryFrom<String> for Formats {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
