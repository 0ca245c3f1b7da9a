//! Telling serde formats apart. serde has no way to ask a format whether it tells a number from
//! text, so the name of its crate must. A format that is not known by name is treated as a derived
//! type would treat it, so a name that changes costs leniency and never a value.

use std::any::type_name;

use serde::Deserializer;

use crate::write::is_json;

/// The words in the names of crates whose formats tell a number from text.
const TYPED: [&str; 10] =
    ["json", "value", "sonic", "yaml", "yml", "norway", "saphyr", "toml", "ron", "hcl"];

/// The crates whose formats have only text, and whether an empty text leaves a value out.
const TEXT: [(&str, Empty); 3] = [
    ("serde_urlencoded::", Empty::Text),
    ("serde_html_form::", Empty::AbsentUnlessText),
    ("csv::", Empty::Absent),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Family {
    /// It says what each value is: serde_json, and any binary format.
    Exact,
    /// It tells a number from text, and would convert one to a type that it is asked for.
    Typed,
    /// It has only text, which the schema gives a type.
    Text(Empty),
    Unknown,
}

/// What an empty text means in an optional property.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Empty {
    Text,
    AbsentUnlessText,
    Absent,
}

impl Family {
    pub fn of<'de, D: Deserializer<'de>>(deserializer: &D) -> Self {
        if is_json::<D::Error>() || !deserializer.is_human_readable() {
            return Self::Exact;
        }
        Self::named(type_name::<D>(), type_name::<D::Error>())
    }

    /// A wrapper such as that of `serde_path_to_error` has the format's name within its own.
    fn named(deserializer: &str, error: &str) -> Self {
        let origin = error.split("::").next().unwrap_or_default();
        let is_typed = origin.split('_').any(|word| TYPED.contains(&word.trim_end_matches('5')));
        // A key is text in most of them, whatever it stands for.
        if is_typed && !deserializer.contains("Key") {
            return Self::Typed;
        }
        // Behind `flatten`, serde has read the values into a buffer, and has given them types.
        let is_buffered = deserializer.starts_with("serde::");
        match TEXT.iter().find(|(name, _)| deserializer.contains(name)) {
            Some(&(_, empty)) if !is_buffered => Self::Text(empty),
            _ => Self::Unknown,
        }
    }
}

/// Whether it is serde_json's own parser, which stands before a value and never before a key.
pub(super) fn reads_json_value<D>() -> bool {
    type_name::<D>().starts_with("&mut serde_json::de::Deserializer<")
}

/// Its dates and times come as maps, where a string is expected.
pub(super) fn is_toml<E>() -> bool {
    type_name::<E>().starts_with("toml")
}

pub(super) fn is_csv<E>() -> bool {
    type_name::<E>().starts_with("csv::")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_word_is_that_of_a_format() {
        for name in [
            "simd_json",
            "json5",
            "sonic_rs",
            "serde_yaml",
            "serde_yml",
            "serde_norway",
            "serde_saphyr",
            "toml_edit",
            "ron",
            "hcl",
            "serde_value",
        ] {
            let error = format!("{name}::Error");
            assert_eq!(Family::named(&format!("{name}::Deserializer"), &error), Family::Typed);
            assert_eq!(Family::named(&format!("{name}::KeyDeserializer"), &error), Family::Unknown);
        }
        assert_eq!(Family::named("envy::Deserializer", "envy::Error"), Family::Unknown);
    }

    #[test]
    fn a_format_of_text_is_known_within_a_wrapper() {
        let wrapped = "serde_path_to_error::Deserializer<serde_urlencoded::de::Deserializer>";
        assert_eq!(Family::named(wrapped, "serde::de::value::Error"), Family::Text(Empty::Text));
    }
}
