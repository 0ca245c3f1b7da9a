//! How OpenAPI spells a value outside JSON: in a query, a form, a path or a header.

use serde_json::Value;

use super::Style;

/// The delimiter that a part of a value holds, so that a reader would split it there.
#[derive(Debug, PartialEq)]
pub struct Clash(pub char);

/// Makes a text safe where it travels, so that no character of it acts as a delimiter.
pub type Escape<'a> = &'a dyn Fn(&str) -> Result<String, Clash>;

impl Style {
    /// The keys and values of a query or a form, before percent-encoding. `null` has none.
    pub fn pairs(self, name: &str, value: &Value) -> Result<Vec<(String, String)>, Clash> {
        let pair = |key: &str, value: &Value| (key.to_owned(), plain(value));
        Ok(match (self, value) {
            (Self::Json, _) => vec![(name.into(), value.to_string())],
            (_, Value::Null) => Vec::new(),
            (Self::Exploded, Value::Array(items)) => {
                items.iter().map(|item| pair(name, item)).collect()
            }
            (Self::Exploded, Value::Object(members)) => {
                let mut pairs = Vec::new();
                for (key, member) in members {
                    if member.is_object() {
                        pairs.push(pair(key, member));
                    } else {
                        pairs.extend(self.pairs(key, member)?);
                    }
                }
                pairs
            }
            (Self::DeepObject, Value::Array(_) | Value::Object(_)) => {
                let mut pairs = Vec::new();
                for (key, child) in children(value) {
                    pairs.extend(self.pairs(&format!("{name}[{}]", without(&key, "[]")?), child)?);
                }
                pairs
            }
            (_, Value::Array(_) | Value::Object(_)) => {
                let delimiter = self.delimiter().to_string();
                vec![(name.into(), self.text(name, value, &|text| without(text, &delimiter))?)]
            }
            _ => vec![pair(name, value)],
        })
    }

    /// The value as one text, for a path or a header.
    pub fn text(self, name: &str, value: &Value, escape: Escape<'_>) -> Result<String, Clash> {
        if self == Self::Json {
            return escape(&value.to_string());
        }
        let mut parts = Vec::new();
        match value {
            Value::Object(members) => {
                let link = if self.explodes() { '=' } else { self.delimiter() };
                for (key, member) in members {
                    parts.push(format!("{}{link}{}", escape(key)?, escape(&plain(member))?));
                }
            }
            Value::Array(items) => {
                for item in items {
                    parts.push(escape(&plain(item))?);
                }
            }
            scalar => parts.push(escape(&plain(scalar))?),
        }
        let joined = parts.join(&self.delimiter().to_string());
        let named = |text: &str| {
            if text.is_empty() { format!(";{name}") } else { format!(";{name}={text}") }
        };
        Ok(match self {
            Self::Label { .. } => format!(".{joined}"),
            Self::Matrix { explodes: true } if value.is_object() => format!(";{joined}"),
            Self::Matrix { explodes: true } if !parts.is_empty() => {
                parts.iter().map(|part| named(part)).collect()
            }
            Self::Matrix { .. } => named(&joined),
            _ => joined,
        })
    }

    /// What stands between the items of a list in one text.
    pub fn delimiter(self) -> char {
        match self {
            Self::Delimited(delimiter) => delimiter,
            Self::Label { explodes: true } => '.',
            Self::Matrix { explodes: true } => ';',
            _ => ',',
        }
    }

    /// Whether the members of an object are written as `key=value`.
    pub fn explodes(self) -> bool {
        match self {
            Self::Simple { explodes } | Self::Label { explodes } | Self::Matrix { explodes } => {
                explodes
            }
            Self::Exploded | Self::DeepObject => true,
            Self::Delimited(_) | Self::Json => false,
        }
    }
}

/// A string without its quotes. What is nested deeper than a style can say is JSON text.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The members of an object, or the items of a list by their indices.
fn children(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Object(members) => members.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        _ => Vec::new(),
    }
}

/// The text, if it has none of the delimiters.
pub fn without(text: &str, delimiters: &str) -> Result<String, Clash> {
    match text.chars().find(|&character| delimiters.contains(character)) {
        Some(delimiter) => Err(Clash(delimiter)),
        None => Ok(text.to_owned()),
    }
}
