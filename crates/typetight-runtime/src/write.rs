//! Writing a [`Json`] view as JSON text.

use std::fmt::Write;

use crate::evaluate::Path;
use crate::json::Json;
use crate::number::Repr;
use crate::scan::{is_plain, plain_run};
use crate::{Error, ErrorKind, MAX_DEPTH, Number, Violation};

/// Compact JSON text. The value must have passed `check_writable`, or be of a type that always does.
pub fn compact(json: Json<'_>) -> String {
    let mut text = String::with_capacity(1000);
    push_json(&mut text, json);
    text
}

fn push_json(text: &mut String, json: Json<'_>) {
    match json {
        Json::Null | Json::Unwritable(_) => text.push_str("null"),
        Json::Bool(value) => text.push_str(if value { "true" } else { "false" }),
        Json::Number(number) => push_number(text, number),
        Json::String(value) => push_string(text, value),
        Json::Array(_) => {
            text.push('[');
            json.for_each_item(|item| {
                push_json(text, item);
                text.push(',');
            });
            close(text, ']');
        }
        Json::Object(_) => {
            text.push('{');
            json.for_each_member(|key, value| {
                push_string(text, key);
                text.push(':');
                push_json(text, value);
                text.push(',');
            });
            close(text, '}');
        }
        Json::Foreign(_) => json.resolved(|plain| push_json(text, plain)),
    }
}

/// Ends a container whose entries were each followed by a comma.
#[inline]
pub(crate) fn close(text: &mut String, bracket: char) {
    if text.ends_with(',') {
        text.pop();
    }
    text.push(bracket);
}

#[inline]
pub(crate) fn push_number(text: &mut String, number: Number) {
    match number.0 {
        Repr::Unsigned(value) => text.push_str(itoa::Buffer::new().format(value)),
        Repr::Negative(value) => text.push_str(itoa::Buffer::new().format(value)),
        Repr::Float(value) => text.push_str(zmij::Buffer::new().format_finite(value)),
    }
}

#[inline]
pub(crate) fn push_string(text: &mut String, value: &str) {
    text.push('"');
    if is_plain(value.as_bytes()) {
        text.push_str(value);
    } else {
        push_escaped(text, value);
    }
    text.push('"');
}

fn push_escaped(text: &mut String, mut value: &str) {
    loop {
        let (plain, rest) = value.split_at(plain_run(value.as_bytes(), 0));
        text.push_str(plain);
        let Some(&special) = rest.as_bytes().first() else { break };
        push_escape(text, special);
        value = &rest[1..];
    }
}

fn push_escape(text: &mut String, byte: u8) {
    match byte {
        b'"' => text.push_str("\\\""),
        b'\\' => text.push_str("\\\\"),
        b'\n' => text.push_str("\\n"),
        b'\r' => text.push_str("\\r"),
        b'\t' => text.push_str("\\t"),
        control => {
            let _ = write!(text, "\\u{control:04x}");
        }
    }
}

/// Refuses what Rust can hold but could not be read back: a key that stands twice, a gap in a
/// tuple, or nesting past the limit.
pub(crate) fn check_writable(json: Json<'_>) -> Result<(), Error> {
    check(json, &Path::Root, 0)
}

fn check(json: Json<'_>, path: &Path<'_>, depth: usize) -> Result<(), Error> {
    match json {
        Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_) => Ok(()),
        Json::Unwritable(reason) => Err(Error::invalid(path.pointer(), "type", reason)),
        Json::Foreign(_) => json.resolved(|plain| check(plain, path, depth)),
        Json::Array(_) | Json::Object(_) if depth == MAX_DEPTH => {
            Err(Error::of(ErrorKind::Limit, Violation::too_deep(path.pointer())))
        }
        Json::Array(_) => (json.items().into_iter().enumerate())
            .try_for_each(|(index, item)| check(item, &Path::Index(path, index), depth + 1)),
        Json::Object(_) => {
            let mut members = json.members();
            members.sort_unstable_by_key(|member| member.0);
            if let Some(pair) = members.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                let key = pair[0].0;
                return Err(Violation::duplicate_key(Path::Key(path, key).pointer(), key).into());
            }
            members
                .iter()
                .try_for_each(|&(key, value)| check(value, &Path::Key(path, key), depth + 1))
        }
    }
}
