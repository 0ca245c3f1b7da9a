//! From any text to an ASCII identifier. Other identifiers draw lints, and two different ones can
//! be the same to the compiler.

use heck::{ToSnakeCase, ToUpperCamelCase};
use serde_json::Value;

/// The most characters of a text that go into a name.
const LONGEST: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Pascal,
    Snake,
}

impl Case {
    pub fn identifier(self, text: &str) -> String {
        let name = self.words(text);
        match self {
            Self::Snake if name.starts_with(|first: char| first.is_ascii_digit()) => {
                format!("n{name}")
            }
            _ if name.starts_with(|first: char| first.is_ascii_digit()) => format!("N{name}"),
            Self::Pascal if name == "Self" => "SelfValue".into(),
            _ if is_identifier(&name) => name,
            _ => format!("{name}_"),
        }
    }

    /// The text in this case. It is not empty, but may start with a digit or be a keyword.
    fn words(self, text: &str) -> String {
        let cut: String = text.chars().take(LONGEST).collect();
        let mut ascii = deunicode::deunicode_with_tofu(&cut, " ").replace('\'', "");
        let is_signed = ascii
            .strip_prefix(['-', '+'])
            .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
        if is_signed {
            ascii.replace_range(..1, if ascii.starts_with('-') { "minus " } else { "plus " });
        } else if !ascii.contains(|character: char| character.is_ascii_alphanumeric()) {
            ascii = spelled_out(&cut);
        }
        let snake = ascii.to_snake_case();
        match self {
            Self::Snake => snake,
            // An underscore keeps "1.5" apart from "15".
            Self::Pascal => snake.split('_').fold(String::new(), |mut name, word| {
                let is_digit = |character: char| character.is_ascii_digit();
                name.extend(
                    (name.ends_with(is_digit) && word.starts_with(is_digit)).then_some('_'),
                );
                name + &word.to_upper_camel_case()
            }),
        }
    }

    pub(super) fn with_suffix(self, name: &str, suffix: &str) -> String {
        match self {
            Self::Pascal => format!("{name}X{suffix}"),
            Self::Snake => format!("{}_{suffix}", name.trim_end_matches('_')),
        }
    }
}

/// A part of a type's name, to be appended to another.
pub fn pascal(text: &str) -> String {
    Case::Pascal.words(text)
}

/// A part of a method's name, to be appended to another.
pub fn snake(text: &str) -> String {
    Case::Snake.words(text)
}

/// Whether the text can name something in every edition.
pub fn is_identifier(text: &str) -> bool {
    text != "gen"
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && syn::parse_str::<syn::Ident>(text).is_ok()
}

pub fn is_path(text: &str) -> bool {
    syn::parse::Parser::parse_str(syn::Path::parse_mod_style, text).is_ok()
}

/// The text with a word in place of each symbol.
pub(super) fn spelled_out(text: &str) -> String {
    const SYMBOLS: &str = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    const WORDS: &str = "space bang quote hash dollar percent and apostrophe open close star plus \
                         comma dash dot slash colon semicolon less equals greater question at \
                         open_bracket backslash close_bracket caret underscore backtick \
                         open_brace pipe close_brace tilde";
    let word = |character: char| match SYMBOLS
        .find(character)
        .and_then(|index| WORDS.split(' ').nth(index))
    {
        Some(word) => format!(" {word} "),
        None if character.is_ascii_alphanumeric() => character.to_string(),
        None => format!(" u{:x} ", u32::from(character)),
    };
    if text.is_empty() { "empty".into() } else { text.chars().take(LONGEST).map(word).collect() }
}

/// Text from which a name for the value can be made.
pub fn value_words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "empty array".into(),
        Value::Object(members) if members.is_empty() => "empty object".into(),
        Value::Array(_) => format!("array {}", crate::model::canonical(value)),
        Value::Object(_) => format!("object {}", crate::model::canonical(value)),
        _ => crate::model::canonical(value),
    }
}
