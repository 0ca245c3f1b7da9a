//! Editions, and the passes that each consists of.

use std::str::FromStr;

use serde::Deserialize;

/// Which names and shapes are generated. Those of an edition never change.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "toml::Value")]
#[non_exhaustive]
pub enum Edition {
    /// A type for each place in the schema, named by its path.
    #[default]
    V1,
    /// The types that a person would write.
    V2,
}

/// One way in which an edition improves on the plain types. See `lower/passes`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    TypeNames,
    VariantNames,
    Cases,
    Forks,
    Tags,
    Keyed,
    Constants,
    OpenEnums,
    Nullable,
    Merge,
    Integers,
    MapKeys,
    Arrays,
    Rootless,
    /// Large parts are boxed, so that a value with few of them stays small.
    Boxes,
    /// Impls that would change what released code infers.
    Impls,
}

impl Edition {
    pub(crate) const NOTE: &str =
        "this is edition 1; `edition = 2` or `--edition 2` gives better names and shapes";

    pub(crate) fn runs(self, pass: Pass) -> bool {
        use Pass::*;
        let passes: &[Pass] = match self {
            Self::V1 => &[],
            Self::V2 => &[
                TypeNames,
                VariantNames,
                Cases,
                Forks,
                Tags,
                Keyed,
                Constants,
                OpenEnums,
                Nullable,
                Merge,
                Integers,
                MapKeys,
                Arrays,
                Rootless,
                Boxes,
                Impls,
            ],
        };
        passes.contains(&pass)
    }
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "1" => Ok(Self::V1),
            "2" => Ok(Self::V2),
            _ => Err("expected the edition 1 or 2".into()),
        }
    }
}

/// Cargo quotes its editions, so people will quote these too.
impl TryFrom<toml::Value> for Edition {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}
