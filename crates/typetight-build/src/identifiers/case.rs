//! From any text to a Rust identifier.

use serde_json::Value;
use typetight_schema::model::canonical;
use typetight_schema::words::{pascal, proper_name, snake};

/// Type names that generated code uses for their usual meaning.
pub const RESERVED_TYPES: [&str; 14] = [
    "Self", "String", "Option", "Vec", "Box", "Result", "Some", "None", "Ok", "Err", "From",
    "Into", "Default", "TryFrom",
];

/// Whether a user may give a type this name.
pub fn is_type_name(name: &str) -> bool {
    Case::Pascal.fits(name) && !RESERVED_TYPES.contains(&name)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Pascal,
    Snake,
    Constant,
}

impl Case {
    pub fn identifier(self, text: &str) -> String {
        if self == Self::Pascal {
            return proper_name(text);
        }
        if self == Self::Constant {
            return Self::Snake.identifier(text).trim_end_matches('_').to_ascii_uppercase();
        }
        match snake(text) {
            name if name.starts_with(|first: char| first.is_ascii_digit()) => format!("n{name}"),
            name if is_identifier(&name) => name,
            keyword => format!("{keyword}_"),
        }
    }

    pub(super) fn with_suffix(self, name: &str, suffix: &str) -> String {
        match self {
            Self::Pascal => format!("{name}{}", pascal(suffix)),
            Self::Snake => format!("{}_{}", name.trim_end_matches('_'), snake(suffix)),
            Self::Constant => format!("{name}_{}", snake(suffix).to_ascii_uppercase()),
        }
    }

    /// Whether a name is an identifier that starts as one in this case does.
    pub fn fits(self, name: &str) -> bool {
        let starts =
            if self == Self::Snake { char::is_ascii_lowercase } else { char::is_ascii_uppercase };
        name.starts_with(|first| starts(&first)) && is_identifier(name)
    }
}

/// Whether the text can name something in every edition of Rust.
pub fn is_identifier(text: &str) -> bool {
    text != "gen"
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && syn::parse_str::<syn::Ident>(text).is_ok()
}

pub fn is_path(text: &str) -> bool {
    syn::parse::Parser::parse_str(syn::Path::parse_mod_style, text).is_ok()
}

/// Text from which a name for the value can be made.
pub fn value_words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "empty array".into(),
        Value::Object(members) if members.is_empty() => "empty object".into(),
        Value::Array(_) => format!("array {}", canonical(value)),
        Value::Object(_) => format!("object {}", canonical(value)),
        _ => canonical(value),
    }
}
