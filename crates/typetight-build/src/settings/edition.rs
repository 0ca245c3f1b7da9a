use std::str::FromStr;

use serde::Deserialize;

/// The version of the format of the settings. There is one, so nothing needs to name it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// Today's format.
    #[default]
    V3,
}

/// The edition that a configuration file names, which `migrate` must be able to read.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "toml::Spanned<toml::Value>")]
pub(crate) struct StoredEdition {
    pub number: u8,
    /// In the file, unless a method has set it.
    pub offset: Option<usize>,
}

impl StoredEdition {
    pub const CURRENT: u8 = 3;

    pub const REMEDY: &str =
        "run `typetight migrate`, which keeps the names of your generated code";

    pub fn is_outdated(self) -> bool {
        self.number < Self::CURRENT
    }

    pub fn complaint(self) -> String {
        format!("edition {} is no longer generated", self.number)
    }

    fn parse(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(number @ 1..=Self::CURRENT) => Ok(Self { number, offset: None }),
            _ => Err("expected 3, which is the only edition".into()),
        }
    }
}

impl From<Edition> for StoredEdition {
    fn from(Edition::V3: Edition) -> Self {
        Self { number: Self::CURRENT, offset: None }
    }
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let stored = StoredEdition::parse(text)?;
        if stored.is_outdated() {
            return Err(format!("{}: {}", stored.complaint(), StoredEdition::REMEDY));
        }
        Ok(Self::V3)
    }
}

/// Cargo quotes its editions, so people will quote these too.
impl TryFrom<toml::Spanned<toml::Value>> for StoredEdition {
    type Error = String;

    fn try_from(spanned: toml::Spanned<toml::Value>) -> Result<Self, String> {
        let value = spanned.get_ref();
        let stored = Self::parse(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))?;
        Ok(Self { offset: Some(spanned.span().start), ..stored })
    }
}
