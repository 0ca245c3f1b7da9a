//! JSON text as it is being written.

use std::fmt::{self, Write};

use crate::text::scan::{copy_plain, plain_run};
use crate::value::{Number, Repr};

/// Allocators serve blocks of up to this size quickest, and most documents fit.
const FIRST_ROOM: usize = 1000;

/// The bytes past `length` are room. A string can then be put there with one check for all its
/// parts, where a `String` checks for each.
pub(crate) struct Output {
    bytes: Vec<u8>,
    length: usize,
}

impl Output {
    pub fn new() -> Self {
        // Filled with zeros, it would be allocated in a slower way.
        Self { bytes: vec![b' '; FIRST_ROOM], length: 0 }
    }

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
    fn room(&mut self, wanted: usize) -> &mut [u8] {
        let end = self.length + wanted;
        if end > self.bytes.len() {
            self.grow(end);
        }
        &mut self.bytes[self.length..end]
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        self.bytes.resize(end + 4 * FIRST_ROOM, b' ');
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.room(text.len()).copy_from_slice(text.as_bytes());
        self.length += text.len();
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
        let length = value.len() + "\"\",".len();
        if let [opening, content @ .., closing, last] = self.room(length)
            && copy_plain(value.as_bytes(), content)
        {
            [*opening, *closing, *last] = [b'"', b'"', next];
            self.length += length;
        } else {
            self.escaped(value, next);
        }
    }

    #[inline(never)]
    fn escaped(&mut self, mut value: &str, next: u8) {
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
        self.room(2).copy_from_slice(&[b'"', next]);
        self.length += 2;
    }
}

impl Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}
