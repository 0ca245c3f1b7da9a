//! The types that stand in for the runtime's `Integer` and `Number`.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// The Rust type of an integer for which the schema gives no better one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum IntegerType {
    I32,
    I64,
    U32,
    U64,
}

/// The Rust type of a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NumberType {
    F64,
}

impl IntegerType {
    pub(crate) const ALL: [Self; 4] = [Self::I64, Self::U64, Self::I32, Self::U32];
}

impl fmt::Display for IntegerType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for IntegerType {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|known| known.to_string() == name);
        found.ok_or_else(|| "expected i64, u64, i32 or u32".into())
    }
}

impl FromStr for NumberType {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name == "f64" { Ok(Self::F64) } else { Err("expected f64".into()) }
    }
}

impl TryFrom<String> for IntegerType {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl TryFrom<String> for NumberType {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
