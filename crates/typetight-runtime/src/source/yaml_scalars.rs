//! What an unquoted scalar means under the core schema of YAML 1.2.

use std::borrow::Cow;

use super::Content;
use crate::value::Number;

/// The meaning of a plain scalar, or `None` for a number that JSON cannot hold.
pub(crate) fn resolve(text: Cow<'_, str>) -> Option<Content<'_>> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let in_radix = |prefix: &str, radix: u32| {
        let digits = text.strip_prefix(prefix).filter(|digits| {
            !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix))
        });
        digits.map(|digits| {
            u64::from_str_radix(digits, radix).ok().map(|value| Content::Number(value.into()))
        })
    };
    match text.as_ref() {
        "" | "~" | "null" | "Null" | "NULL" => Some(Content::Null),
        "true" | "True" | "TRUE" => Some(Content::Bool(true)),
        "false" | "False" | "FALSE" => Some(Content::Bool(false)),
        ".nan" | ".NaN" | ".NAN" => None,
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF") => None,
        _ => match in_radix("0x", 16)
            .or_else(|| in_radix("0o", 8))
            .or_else(|| decimal(&text, unsigned))
        {
            Some(number) => number,
            None => Some(Content::String(text)),
        },
    }
}

/// `None` if the text is no decimal number, and `Some(None)` if it is too large.
fn decimal(text: &str, unsigned: &str) -> Option<Option<Content<'static>>> {
    // Rust's float grammar is YAML's, apart from words such as "inf".
    let float: f64 = unsigned
        .starts_with(|first: char| first.is_ascii_digit() || first == '.')
        .then(|| text.parse().ok())??;
    Some(match unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
        true => Number::from_digits(text).map(Content::of_number),
        false => Number::from_f64(float).map(Content::Number),
    })
}
