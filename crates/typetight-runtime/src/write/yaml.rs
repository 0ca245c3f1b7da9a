//! Writing block-style YAML that readers of both 1.1 and 1.2 take to mean the same.

use std::fmt::Write;

use crate::text::is_unprintable;
use crate::view::Json;

/// YAML limits a key on the same line as its value to 1,024 characters.
const LONGEST_IMPLICIT_KEY: usize = 1000;

pub fn write(json: Json<'_>) -> String {
    let mut text = String::new();
    push_node(&mut text, json, 0);
    text
}

/// Writes a value whose first line is already indented, and ends its last line.
fn push_node(text: &mut String, json: Json<'_>, indent: usize) {
    let margin = " ".repeat(indent);
    let mut margins = std::iter::once("").chain(std::iter::repeat(margin.as_str()));
    match json {
        Json::Foreign(_) => match json.unheld_digits() {
            // JSON is YAML too.
            Some(flow) => text.extend([flow.as_str(), "\n"]),
            None => json.resolved(|plain| push_node(text, plain, indent)),
        },
        Json::Array(_) if json.count() > 0 => json.for_each_item(|item| {
            text.extend(margins.next().into_iter().chain(["- "]));
            push_node(text, item, indent + 2);
        }),
        Json::Object(_) if json.count() > 0 => json.for_each_member(|key, value| {
            text.extend(margins.next());
            let key = string(key);
            let _ = match key.len() > LONGEST_IMPLICIT_KEY {
                true => write!(text, "? {key}\n{margin}:"),
                false => write!(text, "{key}:"),
            };
            let _ = match value.resolved(|value| value.count() > 0) {
                true => write!(text, "\n{margin}  "),
                false => write!(text, " "),
            };
            push_node(text, value, indent + 2);
        }),
        Json::String(value) => text.extend([string(value).as_str(), "\n"]),
        Json::Number(_) => text.extend([number(&super::compact(json)).as_str(), "\n"]),
        _ => text.extend([super::compact(json).as_str(), "\n"]),
    }
}

/// YAML 1.1 takes an exponent only after a point and with a sign.
fn number(spelling: &str) -> String {
    let Some((mantissa, exponent)) = spelling.split_once('e') else { return spelling.to_owned() };
    let point = if mantissa.contains('.') { "" } else { ".0" };
    format!(
        "{mantissa}{point}e{}{exponent}",
        if exponent.starts_with(['-', '+']) { "" } else { "+" }
    )
}

fn string(value: &str) -> String {
    const WORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let plain = (value.starts_with(|first: char| first.is_alphabetic() || first == '/')
        || is_version_or_quantity(value))
        && !value.ends_with([' ', ':'])
        && !value.contains(": ")
        && !value.contains(" #")
        && !value.contains(needs_escape)
        && !WORDS.iter().any(|word| value.eq_ignore_ascii_case(word));
    if plain { value.to_owned() } else { quoted(value) }
}

/// Such as `1.11.0` and `100Mi`, which begin with a digit and are text in every version of YAML.
fn is_version_or_quantity(value: &str) -> bool {
    let is_version = value.split('.').skip(1).filter(|part| !part.is_empty()).count() > 1;
    let unit = value.trim_start_matches(|own: char| own.is_ascii_digit() || own == '.');
    let is_quantity = !unit.is_empty() && unit.bytes().all(|byte| byte.is_ascii_alphabetic());
    value.starts_with(|first: char| first.is_ascii_digit())
        && value.chars().all(|own| own.is_ascii_alphanumeric() || matches!(own, '.' | '-' | '+'))
        && (is_version || (is_quantity && !value.starts_with("0x") && !value.starts_with("0X")))
}

pub fn needs_escape(character: char) -> bool {
    is_unprintable(character) || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Unlike in JSON, every control character must be escaped.
pub fn quoted(value: &str) -> String {
    let mut quoted = String::from('"');
    for character in value.chars() {
        let _ = match character {
            '"' | '\\' => write!(quoted, "\\{character}"),
            '\n' => write!(quoted, "\\n"),
            _ if needs_escape(character) => write!(quoted, "\\u{:04X}", u32::from(character)),
            _ => write!(quoted, "{character}"),
        };
    }
    quoted + "\""
}

#[cfg(all(test, feature = "yaml"))]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::source::Tree;
    use crate::view::AsJson;

    #[test]
    fn writes_block_style() {
        let value = json!({"a": [{"b": "no", "c": []}, [1, 1e30]], "d": {"e": "plain text"}});
        let expected =
            "a:\n  - b: \"no\"\n    c: []\n  - - 1\n    - 1.0e+30\nd:\n  e: plain text\n";
        assert_eq!(write(value.as_json()), expected);
    }

    #[test]
    fn only_what_some_reader_takes_for_a_number_or_a_date_is_quoted() {
        for plain in ["1.11.0", "192.0.2.1", "2.0.0-rc.1", "100m", "1.5Gi"] {
            assert_eq!(string(plain), plain);
        }
        for text in ["1.10", "1.", "1e3", "0xff", "0o17", "0b1", "1_000", "12:30", "2026-01-05"] {
            assert_eq!(string(text), quoted(text));
        }
    }

    #[test]
    fn any_string_reads_back_as_key_and_value() {
        let pieces = [
            "a", "a", "é", "1", " ", ":", "#", "-", "\n", "\t", "\"", "'", "\\", "<<", "~", "null",
            "\u{85}", "\u{a0}", "\0", "[", ",", "*", "😀",
        ];
        let mut random = fastrand::Rng::with_seed(2);
        let texts = (0..5_000).map(|_| {
            (0..random.usize(..5)).map(|_| pieces[random.usize(..pieces.len())]).collect()
        });
        for text in texts.chain(["k".repeat(2_000)]) {
            let text: String = text;
            let value = json!({&text: [&text, {&text: &text}]});
            let yaml = write(value.as_json());
            assert_eq!(Tree::from_yaml(&yaml).unwrap().to_value(), value, "{yaml}");
        }
    }
}
