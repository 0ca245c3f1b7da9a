//! Writing a [`Json`] view as JSON or YAML text.

mod faults;
pub(crate) mod file;
mod serializer;
pub(crate) mod yaml;

use std::fmt::Write;

pub(crate) use faults::{first_fault, is_flawless};
pub use serializer::pretty;
pub(crate) use serializer::{Plain, to_value};

use crate::limits::MAX_DEPTH;
use crate::text::scan::{is_plain, plain_run};
use crate::value::{Number, Repr};
use crate::view::{AsJson, Json, Visit};

/// Compact JSON text, with `null` for whatever has no JSON form.
pub fn compact(json: Json<'_>) -> String {
    Writer::write(json, Visit::Plain).text
}

/// Compact JSON text, unless the value has a flaw or nests too deeply.
#[inline]
pub(crate) fn flawless(value: &impl AsJson) -> Option<String> {
    let writer = Writer::write(Visit::Strict.view(value), Visit::Strict);
    writer.is_whole.then_some(writer.text)
}

struct Writer {
    text: String,
    visit: Visit,
    is_whole: bool,
}

impl Writer {
    fn write(json: Json<'_>, visit: Visit) -> Self {
        let mut writer = Self { text: String::with_capacity(1000), visit, is_whole: true };
        writer.push(json, 0);
        writer
    }

    fn push(&mut self, json: Json<'_>, depth: usize) {
        match json {
            Json::Null => self.text.push_str("null"),
            Json::Bool(value) => self.text.push_str(if value { "true" } else { "false" }),
            Json::Number(number) => push_number(&mut self.text, number),
            Json::String(value) => push_string(&mut self.text, value),
            Json::Array(_) if depth < MAX_DEPTH => {
                self.text.push('[');
                json.visit_items(self.visit, |item| {
                    self.push(item, depth + 1);
                    self.text.push(',');
                });
                close(&mut self.text, ']');
            }
            Json::Object(_) if depth < MAX_DEPTH => {
                self.text.push('{');
                json.visit_members(self.visit, |key, value| {
                    push_string(&mut self.text, key);
                    self.text.push(':');
                    self.push(value, depth + 1);
                    self.text.push(',');
                });
                close(&mut self.text, '}');
            }
            Json::Foreign(_) => json.resolved(|plain| self.push(plain, depth)),
            Json::Unwritable(_) | Json::Array(_) | Json::Object(_) => {
                self.is_whole = false;
                self.text.push_str("null");
            }
        }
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
        Repr::Float(value) if Number::needs_all_digits(value) => _ = write!(text, "{value:.0}"),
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
