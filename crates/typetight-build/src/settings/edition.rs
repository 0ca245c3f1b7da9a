use std::str::FromStr;

use serde::Deserialize;

/// Which names and shapes are generated. Those of an edition never change.
///
/// From edition 2 on, [integer formats](crate::Settings::integer_formats) are asserted by default.
/// Edition 3 also follows the [conventions of API descriptions](crate::Settings::api_conventions).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "toml::Value")]
#[non_exhaustive]
pub enum Edition {
    /// A type for each place in the schema, named by its path.
    #[default]
    V1,
    /// Shapes that a person would write. Identical subschemas share a type, named after one of them.
    V2,
    /// The types that a person would write, each named after its own place or after what it is.
    V3,
}

impl Edition {
    pub(crate) const NOTE: &str =
        "this is edition 1; `edition = 3` or `--edition 3` gives better names and shapes";
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "1" => Ok(Self::V1),
            "2" => Ok(Self::V2),
            "3" => Ok(Self::V3),
            _ => Err("expected the edition 1, 2 or 3".into()),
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
