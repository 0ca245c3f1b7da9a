//! Settings about types from elsewhere.

use std::str::FromStr;

use indexmap::IndexMap;
use serde::Deserialize;
use typetight_runtime::__private::quoted;
use typetight_schema::{StandIns, TypeHint};

use super::Text;
use crate::identifiers::is_path;

/// The map that generated types hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum MapType {
    /// Sorted by key.
    #[default]
    BTreeMap,
    /// Types that hold one lack `Ord` and `Hash`. It is written sorted by key.
    HashMap,
    /// In the order of the document. Types that hold one lack `Ord` and `Hash`.
    IndexMap,
}

/// What becomes of an `x-rust-type` whose crate is not listed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum UnknownCrates {
    /// The type is generated.
    #[default]
    Generate,
    /// The crate's type is used.
    Allow,
    /// It is an error.
    Deny,
}

const OBJECT_META: &str = "::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta";

/// The user's types for formats, and the crates that `x-rust-type` may name.
pub(crate) struct ForeignTypes {
    pub(super) formats: IndexMap<String, Text>,
    /// `VERSION` or `ORIGINAL@VERSION`, by the name that the user's code has for the crate.
    pub(super) crates: IndexMap<String, Text>,
    pub(super) unknown: UnknownCrates,
}

impl StandIns for ForeignTypes {
    fn for_format(&self, format: &str) -> Option<String> {
        let for_kube = (format == typetight_schema::load::METADATA_FORMAT).then_some(OBJECT_META);
        self.formats.get(format).map(|path| &*path.value).or(for_kube).map(str::to_owned)
    }

    fn for_hint(&self, hint: &TypeHint<'_>) -> Result<Option<String>, (String, String)> {
        let name = hint.package;
        let mut listed =
            self.crates.iter().map(|(own, spec)| (own, Self::name_and_version(own, &spec.value)));
        let fits = |version: &str| {
            let requirement = hint.version.and_then(|text| semver::VersionReq::parse(text).ok());
            version == "*"
                || requirement
                    .zip(version.parse().ok())
                    .is_some_and(|(requirement, version)| requirement.matches(&version))
        };
        let own = match (listed.find(|(_, (original, _))| *original == name), self.unknown) {
            (Some((own, (_, version))), _) if fits(version) => own,
            (None, UnknownCrates::Allow) => name,
            (None, UnknownCrates::Deny) => {
                let message = format!("the crate {} is not among the allowed ones", quoted(name));
                return Err((message, "list it under `crates`".into()));
            }
            _ => return Ok(None),
        };
        let path = (hint.path.and_then(|path| path.split_once("::")))
            .filter(|(first, _)| *first == name.replace('-', "_"))
            .map(|(_, rest)| format!("::{}::{rest}", own.replace('-', "_")));
        path.filter(|path| is_path(path)).map(Some).ok_or_else(|| {
            let message = "invalid schema: expected a \"path\" that starts with its crate";
            (message.into(), format!("write one such as \"{}::Type\"", name.replace('-', "_")))
        })
    }
}

impl ForeignTypes {
    /// The name is the one that schemas have for the crate.
    pub(crate) fn name_and_version<'a>(own: &'a str, spec: &'a str) -> (&'a str, &'a str) {
        spec.split_once('@').unwrap_or((own, spec))
    }

    pub(crate) fn is_spec(spec: &str) -> bool {
        let (_, version) = Self::name_and_version("", spec);
        matches!(version, "*" | "!") || semver::Version::parse(version).is_ok()
    }
}

impl MapType {
    /// The feature of the runtime that has it.
    pub(crate) fn feature(self) -> Option<&'static str> {
        (self == Self::IndexMap).then_some("indexmap")
    }

    pub(crate) fn path(self) -> &'static str {
        match self {
            Self::BTreeMap => "std::collections::BTreeMap",
            Self::HashMap => "std::collections::HashMap",
            Self::IndexMap => "rt::IndexMap",
        }
    }
}

/// A whole path will do too, as typify takes one.
impl FromStr for MapType {
    type Err = String;

    fn from_str(path: &str) -> Result<Self, String> {
        match path.rsplit("::").next().map(str::trim) {
            Some("BTreeMap") => Ok(Self::BTreeMap),
            Some("HashMap") => Ok(Self::HashMap),
            Some("IndexMap") => Ok(Self::IndexMap),
            _ => Err("expected BTreeMap, HashMap or IndexMap".into()),
        }
    }
}

impl FromStr for UnknownCrates {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "generate" => Ok(Self::Generate),
            "allow" => Ok(Self::Allow),
            "deny" => Ok(Self::Deny),
            _ => Err("expected generate, allow or deny".into()),
        }
    }
}

impl TryFrom<String> for MapType {
    type Error = String;

    fn try_from(path: String) -> Result<Self, String> {
        path.parse()
    }
}
