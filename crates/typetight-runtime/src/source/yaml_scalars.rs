//! What an unquoted scalar means: under the core schema of YAML 1.2, and to Kubernetes.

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

/// The same as the Go library of Kubernetes has it, which mostly follows YAML 1.1.
pub(super) fn resolve_as_kubernetes(text: Cow<'_, str>) -> Option<Content<'_>> {
    match text.as_ref() {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => return Some(Content::Bool(true)),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => {
            return Some(Content::Bool(false));
        }
        _ => {}
    }
    if !text.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit()) {
        return resolve(text);
    }
    let plain = text.replace('_', "");
    let number = go_integer(&plain).or_else(|| {
        let float = Number::from_f64(plain.parse().ok()?)?;
        // On its way to the server a whole float is written without its point.
        Some(float.as_integer().map_or(float, Number::from))
    });
    Some(number.map_or(Content::String(text), Content::Number))
}

/// A key is resolved too, and then spelled as JSON: `on` is `"true"`.
pub(super) fn key_in_kubernetes(key: Cow<'_, str>) -> Cow<'_, str> {
    match resolve_as_kubernetes(Cow::Borrowed(&key)) {
        Some(Content::Bool(flag)) => flag.to_string().into(),
        Some(Content::Number(number)) => number.to_string().into(),
        _ => key,
    }
}

/// An integer with a sign and a prefix, where a leading zero means octal.
fn go_integer(text: &str) -> Option<Number> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).to_ascii_lowercase();
    let prefixes = [("0x", 16), ("0o", 8), ("0b", 2), ("0", 8), ("", 10)];
    let (digits, radix) = prefixes
        .iter()
        .find_map(|&(prefix, radix)| Some((unsigned.strip_prefix(prefix)?, radix)))?;
    if !digits.starts_with(char::is_alphanumeric) {
        return None;
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    if text.starts_with('-') {
        0i64.checked_sub_unsigned(magnitude).map(Number::from)
    } else {
        Some(magnitude.into())
    }
}

/// `None` if the text is no decimal number, and `Some(None)` if it is too large.
fn decimal(text: &str, unsigned: &str) -> Option<Option<Content<'static>>> {
    // Rust's float grammar is YAML's, apart from words such as "inf".
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        || text.parse::<f64>().is_err()
    {
        return None;
    }
    if unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Number::from_digits(text).map(Content::of_number));
    }
    Some(Number::from_decimal(text).map(Content::Number))
}
