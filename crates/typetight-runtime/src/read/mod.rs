//! Decoding JSON text straight into typed values.
//!
//! Decoding only says yes or no, and stops at the first fault. A second pass explains a refusal,
//! so the happy path tracks no pointers and builds no messages.

mod containers;
mod decode;
mod keys;
mod lookahead;
mod records;
mod scalars;
mod unions;

pub use keys::Keys;
pub use lookahead::{Selected, Shortlist};
pub use records::{Filling, FromMembers, InPlace, KeyRoles, Role, decode_in_place, presence};

use crate::limits::{MAX_DEPTH, Stack};
use crate::text::scan::after_whitespace;
use crate::view::Kind;

/// A type that can be read from JSON text.
pub trait Decode: Sized {
    /// For a struct that can be read in place.
    #[doc(hidden)]
    const FILLING: Option<Filling<Self>> = None;

    /// Reads one value, and refuses it unless the type's schema accepts it.
    fn decode(reader: &mut Reader<'_>) -> Decoded<Self>;

    /// For a struct, what its keys alone tell a union.
    #[doc(hidden)]
    const KEY_ROLES: Option<KeyRoles> = None;
}

/// The result of decoding.
pub type Decoded<T> = Result<T, Refused>;

/// The text is not a value of the type. A second pass finds out why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Refused;

/// A position in JSON text.
pub struct Reader<'a> {
    text: &'a str,
    pub(crate) at: usize,
    depth: usize,
    stack: Stack,
    /// The last string that had escapes.
    unescaped: String,
    trials: unions::Trials,
    tag: Option<containers::Tag>,
    /// The ends of the values that may break their conditions, in order.
    pub(crate) excused: &'a [usize],
    /// Whether a value may break rules of the user's own.
    pub(crate) is_tolerant: bool,
    /// Why a value that its schema may well accept was refused.
    pub(crate) departure: Option<Box<Departure>>,
}

pub(crate) struct Departure {
    pub offset: usize,
    pub message: String,
    /// What a user's type said, which may quote the value.
    pub cause: Option<String>,
}

#[inline]
pub(crate) fn require(condition: bool) -> Decoded<()> {
    if condition { Ok(()) } else { Err(Refused) }
}

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            depth: 0,
            stack: Stack::current(),
            unescaped: String::new(),
            trials: unions::Trials::default(),
            tag: None,
            excused: &[],
            is_tolerant: false,
            departure: None,
        }
    }

    /// Reads a value of any type that can be decoded.
    #[inline]
    pub fn decode<T: Decode>(&mut self) -> Decoded<T> {
        T::decode(self)
    }

    /// Reads one value and demands that nothing follows it.
    #[inline]
    pub(crate) fn whole<T: Decode>(&mut self) -> Decoded<T> {
        let value = T::decode(self)?;
        require(self.at_end())?;
        Ok(value)
    }

    /// The kind of the next value, judged by its first character.
    #[doc(hidden)]
    #[inline]
    pub fn kind(&mut self) -> Decoded<Kind> {
        match self.peek() {
            b'"' => Ok(Kind::String),
            b'{' => Ok(Kind::Object),
            b'[' => Ok(Kind::Array),
            b'-' | b'0'..=b'9' => Ok(Kind::Number),
            b't' | b'f' => Ok(Kind::Boolean),
            b'n' => Ok(Kind::Null),
            _ => Err(Refused),
        }
    }

    #[inline]
    pub(crate) fn at_end(&mut self) -> bool {
        self.peek();
        self.at == self.text.len()
    }

    /// Skips whitespace and returns the next byte, or zero at the end.
    #[inline]
    pub(crate) fn peek(&mut self) -> u8 {
        match self.byte() {
            byte if byte > b' ' => byte,
            _ => {
                let (byte, at) = after_whitespace(self.text.as_bytes(), self.at);
                self.at = at;
                byte
            }
        }
    }

    /// Reads a word of ASCII letters.
    pub(crate) fn letters(&mut self) -> &'a str {
        self.peek();
        let start = self.at;
        while self.advance_if(self.byte().is_ascii_alphabetic()) {}
        &self.text[start..self.at]
    }

    #[inline]
    fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    /// Skips whitespace, and then `expected` if it is next.
    #[inline]
    pub(crate) fn eat(&mut self, expected: u8) -> bool {
        let found = self.byte() == expected || self.peek() == expected;
        self.advance_if(found)
    }

    /// Not `self.at += usize::from(found)`: rustc 1.95 miscompiles that in release builds, when
    /// the caller then branches on the result. It looks like rust-lang/rust#158206.
    #[inline]
    fn advance_if(&mut self, found: bool) -> bool {
        if found {
            self.at += 1;
        }
        found
    }

    #[inline]
    fn enter(&mut self, bracket: u8) -> Decoded<()> {
        require(self.eat(bracket) && self.depth < MAX_DEPTH && self.stack.has_room())?;
        self.depth += 1;
        Ok(())
    }

    #[cold]
    fn depart(&mut self, offset: usize, message: String, cause: Option<String>) -> Refused {
        self.departure = Some(Box::new(Departure { offset, message, cause }));
        Refused
    }
}
