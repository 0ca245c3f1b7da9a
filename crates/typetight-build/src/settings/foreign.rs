//! Settings about types from elsewhere.

use std::str::FromStr;

use indexmap::IndexMap;
use serde::Deserialize;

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

/// The crates that `x-rust-type` may name.
#[derive(Debug, Clone, Default)]
pub struct Crates {
    /// `VERSION` or `ORIGINAL@VERSION`, by the name that the user's code has for the crate.
    pub(super) listed: IndexMap<String, String>,
    pub(super) unknown: UnknownCrates,
}

pub(crate) enum CrateUse {
    Generate,
    Deny,
    /// With the crate's name in the user's code.
    As(String),
}

impl Crates {
    pub(crate) fn use_of(&self, name: &str, requirement: Option<&str>) -> CrateUse {
        let mut listed =
            self.listed.iter().map(|(own, spec)| (own, Self::name_and_version(own, spec)));
        let fits = |version: &str| {
            let requirement = requirement.and_then(|text| semver::VersionReq::parse(text).ok());
            version == "*"
                || requirement
                    .zip(version.parse().ok())
                    .is_some_and(|(requirement, version)| requirement.matches(&version))
        };
        match (listed.find(|(_, (original, _))| *original == name), self.unknown) {
            (Some((own, (_, version))), _) if fits(version) => CrateUse::As(own.replace('-', "_")),
            (None, UnknownCrates::Allow) => CrateUse::As(name.replace('-', "_")),
            (None, UnknownCrates::Deny) => CrateUse::Deny,
            _ => CrateUse::Generate,
        }
    }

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
