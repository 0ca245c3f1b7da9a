//! Writing compact JSON text.

use super::{Output, is_flawless};
use crate::limits::MAX_DEPTH;
use crate::view::{Array, AsJson, Items, Json, Members, Object, Receiver, Visit, hand_over};

/// Compact JSON text, with `null` for whatever has no JSON form.
pub fn compact(json: Json<'_>) -> String {
    let mut writer = Writer::new(Visit::Plain);
    hand_over(&mut writer, (), json);
    writer.finish()
}

/// Compact JSON text, unless the value has a flaw or nests too deeply.
#[inline]
pub(crate) fn flawless(value: &impl AsJson) -> Option<String> {
    flawless_view(Visit::Strict.view(value))
}

fn flawless_view(json: Json<'_>) -> Option<String> {
    let mut writer = Writer::new(Visit::Strict);
    hand_over(&mut writer, (), json);
    writer.is_whole.then(|| writer.finish())
}

/// It puts a comma after each value, and takes back the last of an array or an object.
struct Writer {
    output: Output,
    visit: Visit,
    depth: usize,
    is_whole: bool,
}

/// What stands before a value.
trait Label: Copy {
    fn key(&self) -> Option<&str>;
}

impl Label for () {
    fn key(&self) -> Option<&str> {
        None
    }
}

impl Label for &str {
    fn key(&self) -> Option<&str> {
        Some(self)
    }
}

/// Each method takes the usual key without a call, and leaves any other to `any`.
impl<'a, L: Label> Receiver<'a, L> for Writer {
    #[inline(never)]
    fn any(&mut self, label: L, value: Json<'a>) {
        if let Some(key) = label.key() {
            self.output.string_before(key, b':');
        }
        self.value(&value);
    }

    fn boolean(&mut self, label: L, value: bool) {
        if !self.try_label(label) {
            return self.any(label, Json::Bool(value));
        }
        if value { self.output.push("true,") } else { self.output.push("false,") }
    }

    fn string(&mut self, label: L, text: &'a str) {
        if !self.try_label(label) {
            return self.any(label, Json::String(text));
        }
        self.output.string_before(text, b',');
    }

    fn array(&mut self, label: L, array: &'a dyn Array) {
        if self.depth >= MAX_DEPTH || !self.try_label(label) {
            return self.any(label, Json::Array(array));
        }
        self.container(["[", "],"], |writer| array.items(&mut Items::new(writer.visit, writer)));
    }

    fn object(&mut self, label: L, object: &'a dyn Object) {
        if self.depth >= MAX_DEPTH || !self.try_label(label) {
            return self.any(label, Json::Object(object));
        }
        self.container(["{", "},"], |writer| {
            object.members(&mut Members::new(writer.visit, writer));
        });
    }
}

impl Writer {
    #[inline]
    fn new(visit: Visit) -> Self {
        Self { output: Output::new(), visit, depth: 0, is_whole: true }
    }

    #[inline]
    fn finish(mut self) -> String {
        self.output.drop_comma_after(0);
        self.output.finish()
    }

    #[inline(always)]
    fn try_label(&mut self, label: impl Label) -> bool {
        label.key().is_none_or(|key| self.output.try_short_string(key, b':'))
    }

    #[inline(always)]
    fn container(&mut self, [opening, closing]: [&str; 2], content: impl FnOnce(&mut Self)) {
        self.output.push(opening);
        let start = self.output.len();
        self.depth += 1;
        content(self);
        self.depth -= 1;
        self.output.drop_comma_after(start);
        self.output.push(closing);
    }

    #[inline]
    fn value(&mut self, json: &Json<'_>) {
        match *json {
            Json::Null => self.output.push("null,"),
            Json::Number(number) => {
                self.output.number(number);
                self.output.push(",");
            }
            Json::Array(_) | Json::Object(_) if self.depth >= MAX_DEPTH => self.gap(),
            Json::Unwritable(_) => self.gap(),
            Json::Foreign(_) => self.foreign(*json),
            Json::Bool(_) | Json::String(_) | Json::Array(_) | Json::Object(_) => {
                hand_over(self, (), *json);
            }
        }
    }

    #[cold]
    fn gap(&mut self) {
        self.is_whole = false;
        self.output.push("null,");
    }

    #[inline(never)]
    fn foreign(&mut self, json: Json<'_>) {
        let Some(text) = json.unheld_digits() else {
            return json.resolved(|plain| self.value(&plain));
        };
        self.is_whole &= is_flawless(json, self.depth);
        self.output.push(&text);
        self.output.push(",");
    }
}
