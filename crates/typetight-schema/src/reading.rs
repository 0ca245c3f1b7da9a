//! The options that change what a schema accepts, or where its files are found.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;

#[derive(Clone, Default)]
pub struct Reading {
    /// The draft of schemas without `$schema`.
    pub draft: Draft,
    pub formats: Formats,
    /// Whether an integer must fit the size that its `format` names.
    pub integer_formats: Formats,
    /// Whether an API description means what its tools take it to. See `model/conventions.rs`.
    pub api_conventions: bool,
    pub cluster: Cluster,
    /// Whether `properties` without a `type` describe an object, in any schema.
    pub assume_objects: bool,
    /// Where string enums and tagged unions take values that they do not list.
    pub open_enums: Places,
    /// Which way the documents travel. `None` leaves that to where their schema stands.
    pub direction: Option<Direction>,
    /// Whether [`Root::operations`](crate::model::Root::operations) are wanted.
    pub has_operations: bool,
    /// Schema files, each with its patch.
    pub patches: Vec<(PathBuf, PathBuf)>,
    /// The folder for each prefix of a URI.
    pub maps: Vec<(String, PathBuf)>,
    /// The names of the definitions that are wanted. If there are none, all are.
    pub only: Vec<String>,
    /// The JSON Pointer or the name of the one subschema that is wanted.
    pub entry: Option<String>,
    pub stand_ins: Option<Arc<dyn StandIns>>,
}

/// How much of what a Kubernetes API server does is written into a CRD's schemas.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Cluster {
    /// A resource has its `apiVersion`, `kind` and `metadata`, nothing with a default is required, and
    /// formats are the server's.
    #[default]
    Types,
    /// Also, `metadata` is required, and has a format by which another type can stand for it.
    Kube,
    /// Also, `metadata` has a name, and its names are well formed.
    Admission,
    /// Also, what the server would prune is refused. `metadata` may be absent.
    Upgrade,
}

/// Which way a document travels between a client and an API.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// It needs its required `writeOnly` properties.
    Request,
    /// It needs its required `readOnly` properties.
    Response,
}

impl Direction {
    #[doc(hidden)]
    pub fn noun(self) -> &'static str {
        if self == Self::Request { "Request" } else { "Response" }
    }
}

impl FromStr for Direction {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "request" => Ok(Self::Request),
            "response" => Ok(Self::Response),
            _ => Err("expected request or response".into()),
        }
    }
}

/// Where a setting applies: `true` for everywhere, or a list of places.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "Spelled")]
pub struct Places {
    pub is_everywhere: bool,
    /// Each is `FILE#POINTER` or a bare pointer, and includes all that it holds or refers to.
    pub addresses: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false or a list of JSON Pointers")]
enum Spelled {
    Everywhere(bool),
    At(Vec<String>),
}

impl From<Spelled> for Places {
    fn from(spelled: Spelled) -> Self {
        match spelled {
            Spelled::Everywhere(is_everywhere) => Self { is_everywhere, addresses: Vec::new() },
            Spelled::At(addresses) => Self { is_everywhere: false, addresses },
        }
    }
}

impl Places {
    pub fn applies_anywhere(&self) -> bool {
        self.is_everywhere || !self.addresses.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        self.is_everywhere |= other.is_everywhere;
        self.addresses.extend(other.addresses);
    }
}

/// Which subschemas the user has types for. Their paths mean nothing to the model.
pub trait StandIns: Send + Sync {
    fn for_format(&self, format: &str) -> Option<String>;
    /// An error is a message and its remedy.
    fn for_hint(&self, hint: &TypeHint<'_>) -> Result<Option<String>, (String, String)>;
}

/// What an `x-rust-type` says.
pub struct TypeHint<'a> {
    pub package: &'a str,
    pub version: Option<&'a str>,
    pub path: Option<&'a str>,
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
