//! Writing a [`Json`] view as JSON or YAML text.

mod faults;
pub(crate) mod file;
mod output;
mod serializer;
pub(crate) mod yaml;

pub(crate) use faults::{first_fault, is_flawless};
pub(crate) use output::Output;
pub use serializer::pretty;
pub(crate) use serializer::{Plain, is_json, to_value};

use crate::limits::MAX_DEPTH;
use crate::view::{AsJson, Json, Visit};

/// Compact JSON text, with `null` for whatever has no JSON form.
pub fn compact(json: Json<'_>) -> String {
    Writer::write(json, Visit::Plain).0
}

/// Compact JSON text, unless the value has a flaw or nests too deeply.
#[inline]
pub(crate) fn flawless(value: &impl AsJson) -> Option<String> {
    let (text, is_whole) = Writer::write(Visit::Strict.view(value), Visit::Strict);
    is_whole.then_some(text)
}

struct Writer {
    output: Output,
    visit: Visit,
    depth: usize,
    is_whole: bool,
}

impl Writer {
    fn write(json: Json<'_>, visit: Visit) -> (String, bool) {
        let mut writer = Self { output: Output::new(), visit, depth: 0, is_whole: true };
        writer.entry(json);
        writer.output.close("");
        (writer.output.finish(), writer.is_whole)
    }

    /// A value and a comma. Most are strings, which take no call.
    #[inline(always)]
    fn entry(&mut self, json: Json<'_>) {
        match json {
            Json::String(text) => self.output.string_before(text, b','),
            Json::Bool(true) => self.output.push("true,"),
            Json::Bool(false) => self.output.push("false,"),
            _ => self.other_entry(&json),
        }
    }

    #[inline(never)]
    fn other_entry(&mut self, json: &Json<'_>) {
        self.depth += 1;
        match *json {
            Json::Null => self.output.push("null,"),
            Json::Number(number) => {
                self.output.number(number);
                self.output.push(",");
            }
            Json::Array(_) if self.depth <= MAX_DEPTH => {
                self.output.push("[");
                json.visit_items(self.visit, |item| self.entry(item));
                self.output.close("],");
            }
            Json::Object(_) if self.depth <= MAX_DEPTH => {
                self.output.push("{");
                json.visit_members(self.visit, |key, value| {
                    self.output.string_before(key, b':');
                    self.entry(value);
                });
                self.output.close("},");
            }
            Json::Foreign(_) | Json::String(_) | Json::Bool(_) => {
                self.depth -= 1;
                let Some(text) = json.unheld_digits() else {
                    return json.resolved(|plain| self.entry(plain));
                };
                self.is_whole &= is_flawless(*json, self.depth);
                self.output.push(&text);
                return self.output.push(",");
            }
            Json::Unwritable(_) | Json::Array(_) | Json::Object(_) => {
                self.is_whole = false;
                self.output.push("null,");
            }
        }
        self.depth -= 1;
    }
}
