//! JSON text as it is being written.

use std::fmt::{self, Write};

use crate::text::scan::{SHORT, copy_plain, plain_run};
use crate::value::{Number, Repr};

/// Allocators serve blocks of up to this size quickest, and most documents fit.
const FIRST_BLOCK: usize = 1000;
/// Room has to be filled before it can be used, so it is made a part at a time.
const FIRST_ROOM: usize = 256;
const MOST_ROOM: usize = 4000;

/// The bytes past `length` are room. A string can then be put there with one check for all its
/// parts, where a `String` checks for each.
pub(crate) struct Output {
    bytes: Vec<u8>,
    length: usize,
}

impl Output {
    #[inline]
    pub fn new() -> Self {
        let mut bytes = Vec::with_capacity(FIRST_BLOCK);
        bytes.extend_from_slice(&[0; FIRST_ROOM]);
        Self { bytes, length: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline]
    pub fn finish(mut self) -> String {
        self.bytes.truncate(self.length);
        String::from_utf8(self.bytes).expect("text is cut only at ASCII characters")
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Takes back what was written from an offset on.
    pub fn take_from(&mut self, start: usize) -> String {
        let taken = String::from_utf8_lossy(&self.as_bytes()[start..]).into_owned();
        self.length = start;
        taken
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    #[inline(always)]
    fn push_bytes(&mut self, bytes: &[u8]) {
        let end = self.length + bytes.len();
        let Some(room) = self.bytes.get_mut(self.length..end) else { return self.grow_with(bytes) };
        room.copy_from_slice(bytes);
        self.length = end;
    }

    #[cold]
    fn grow_with(&mut self, bytes: &[u8]) {
        self.bytes.truncate(self.length);
        self.bytes.extend_from_slice(bytes);
        self.length = self.bytes.len();
        self.bytes.resize(self.bytes.capacity().min(self.length + MOST_ROOM), 0);
    }

    /// Takes back the comma that ends whatever was written after an offset. It need not read the
    /// last byte as [`Self::close`] does, which makes `to_json` up to a tenth quicker.
    #[inline(always)]
    pub fn drop_comma_after(&mut self, start: usize) {
        self.length = start.max(self.length - 1);
    }

    /// Ends a container whose entries were each followed by a comma.
    #[inline(always)]
    pub fn close(&mut self, bracket: &str) {
        if self.as_bytes().last() == Some(&b',') {
            self.length -= 1;
        }
        self.push(bracket);
    }

    #[inline]
    pub fn number(&mut self, number: Number) {
        match number.0 {
            Repr::Unsigned(value) => self.push(itoa::Buffer::new().format(value)),
            Repr::Negative(value) => self.push(itoa::Buffer::new().format(value)),
            Repr::Float(value) if Number::needs_all_digits(value) => _ = write!(self, "{value:.0}"),
            Repr::Float(value) | Repr::NearWhole(value) => {
                self.push(zmij::Buffer::new().format_finite(value))
            }
        }
    }

    pub fn string(&mut self, value: &str) {
        self.string_before(value, b',');
        self.length -= 1;
    }

    /// A string, and the comma or colon that follows it.
    #[inline(always)]
    pub fn string_before(&mut self, value: &str, next: u8) {
        if !self.try_short_string(value, next) {
            self.any_string(value, next);
        }
    }

    /// The same without a call, if the string is short and needs no escape, and there is room.
    #[inline(always)]
    pub fn try_short_string(&mut self, value: &str, next: u8) -> bool {
        const MARKS: usize = "\"\",".len();
        let room = self.bytes.get_mut(self.length..).and_then(<[u8]>::first_chunk_mut);
        let Some::<&mut [u8; SHORT + MARKS]>(room) = room else { return false };
        let length = value.len() + MARKS;
        let Some([opening, content @ .., closing, last]) = room.get_mut(..length) else {
            return false;
        };
        if !copy_plain(value.as_bytes(), content) {
            return false;
        }
        [*opening, *closing, *last] = [b'"', b'"', next];
        self.length += length;
        true
    }

    #[inline(never)]
    fn any_string(&mut self, mut value: &str, next: u8) {
        self.push("\"");
        loop {
            let (plain, rest) = value.split_at(plain_run(value.as_bytes(), 0));
            self.push(plain);
            match rest.as_bytes().first() {
                None => break,
                Some(b'"') => self.push("\\\""),
                Some(b'\\') => self.push("\\\\"),
                Some(b'\n') => self.push("\\n"),
                Some(b'\r') => self.push("\\r"),
                Some(b'\t') => self.push("\\t"),
                Some(0x08) => self.push("\\b"),
                Some(0x0c) => self.push("\\f"),
                Some(control) => _ = write!(self, "\\u{control:04x}"),
            }
            value = &rest[1..];
        }
        self.push_bytes(&[b'"', next]);
    }
}

impl Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}
