//! Writing what any serde deserializer yields as JSON text.
//!
//! Each type then has one decoder, which behaves the same behind `#[serde(flatten)]`, in tagged
//! enums and in other formats.

use std::fmt::{self, Write};

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::expectation::{Expectation, Expected, Token};
use super::family::{Family, is_csv, is_toml};
use super::plain_text::interpret;
use crate::error::Violation;
use crate::limits::MAX_DEPTH;
use crate::read::{Reader, Refused};
use crate::schema::Types;
use crate::text::{printable, push_token, with_seconds};
use crate::value::Number;
use crate::value::numeric::finite;
use crate::write::{Output, is_json};

/// With `arbitrary_precision`, serde_json passes a number as a map with this one key.
const NUMBER_TOKEN: &[u8] = b"\"$serde_json::private::Number\"";
/// The `toml` crate passes a date or a time in the same way.
const DATETIME_TOKEN: &[u8] = b"\"$__toml_private_datetime\"";

pub(super) fn transcribe<'de, D: Deserializer<'de>>(
    deserializer: D,
    expected: Expected,
    is_number_or_boolean: bool,
) -> Result<String, D::Error> {
    let family = Family::of(&deserializer);
    let may_be_key = is_json::<D::Error>() && is_number_or_boolean && !numbers_come_as_maps();
    let mut transcript = Transcript {
        text: Output::new(),
        family,
        may_be_key,
        expected,
        path: Vec::new(),
        depth: 0,
    };
    Part { transcript: &mut transcript, is_key: false }.deserialize(deserializer)?;
    Ok(transcript.text.finish())
}

/// Whether some crate in the build has switched on serde_json's `arbitrary_precision`.
fn numbers_come_as_maps() -> bool {
    "1e999".parse::<serde_json::Number>().is_ok()
}

struct Transcript {
    text: Output,
    family: Family,
    /// As the key of a JSON map, a number or a boolean is in quotes, and must be asked for.
    may_be_key: bool,
    expected: Expected,
    /// It is not kept for a format that says what each value is.
    path: Vec<Token>,
    depth: usize,
}

/// One value or key.
struct Part<'t> {
    transcript: &'t mut Transcript,
    is_key: bool,
}

impl Transcript {
    fn open<E: de::Error>(&mut self, bracket: &str) -> Result<(), E> {
        // One level more than the limit, where a map may turn out to be a number.
        if self.depth > MAX_DEPTH {
            return Err(E::custom(Violation::too_deep(String::new())));
        }
        self.depth += 1;
        self.text.push(bracket);
        Ok(())
    }

    fn close(&mut self, bracket: &str) {
        self.depth -= 1;
        self.text.close(bracket);
    }

    #[inline]
    fn within<R>(
        &mut self,
        token: impl FnOnce(&[u8]) -> Token,
        read: impl FnOnce(Part<'_>) -> R,
    ) -> R {
        if self.family != Family::Exact {
            self.path.push(token(self.text.as_bytes()));
        }
        let result = read(Part { transcript: self, is_key: false });
        self.path.pop();
        result
    }
}

impl<'de> DeserializeSeed<'de> for Part<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.transcript.family {
            // The keys of a router's path parameters answer to no other request.
            Family::Text(_) | Family::Unknown if self.is_key => {
                deserializer.deserialize_identifier(self)
            }
            _ if self.is_key => deserializer.deserialize_any(self),
            // Asking for a type would only refuse `1.0` as an integer, and end at the first fault where
            // we can list them all.
            Family::Exact if !self.transcript.may_be_key => deserializer.deserialize_any(self),
            Family::Exact => self.ask_for_key(deserializer),
            Family::Typed => self.ask_typed(deserializer),
            Family::Text(_) => self.ask_for_text(deserializer),
            Family::Unknown => self.ask_for_option(deserializer),
        }
    }
}

impl Part<'_> {
    fn expectation(&self) -> Expectation {
        self.transcript.expected.at(&self.transcript.path)
    }

    fn ask_for_key<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.transcript.may_be_key = false;
        if self.expectation().types.without(Types::NULL) == Types::BOOLEAN {
            return deserializer.deserialize_bool(self);
        }
        // serde_json gives any number as it is for this request.
        deserializer.deserialize_f64(self)
    }

    /// It would convert a number that it is asked for, and RON spells an `Option` in its own way.
    fn ask_typed<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.expectation().types {
            Types::STRING if is_toml::<D::Error>() => deserializer.deserialize_any(self),
            Types::STRING | Types::BOOLEAN | Types::ARRAY | Types::OBJECT => {
                self.ask_as_derived(deserializer)
            }
            _ => deserializer.deserialize_any(self),
        }
    }

    /// Asked for a number it would round one, and CSV guesses a type if it is asked for any.
    fn ask_for_text<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let types = self.expectation().types.without(Types::NULL);
        let is_cell = is_csv::<D::Error>() && self.transcript.depth > 0;
        match types {
            Types::ARRAY => deserializer.deserialize_seq(self),
            _ if is_cell || !types.overlaps(Types::ARRAY.or(Types::OBJECT)) => {
                deserializer.deserialize_string(self)
            }
            Types::OBJECT => deserializer.deserialize_map(self),
            _ if types.contains(Types::OBJECT) && is_csv::<D::Error>() => {
                deserializer.deserialize_map(self)
            }
            _ => deserializer.deserialize_any(self),
        }
    }

    fn ask_for_option<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let types = self.expectation().types;
        if types.contains(Types::NULL) && types != Types::ALL {
            deserializer.deserialize_option(self)
        } else {
            self.ask_as_derived(deserializer)
        }
    }

    fn ask_as_derived<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let expectation = self.expectation();
        match expectation.types.without(Types::NULL) {
            Types::BOOLEAN => deserializer.deserialize_bool(self),
            Types::NUMBER | Types::FRACTION => deserializer.deserialize_f64(self),
            Types::INTEGER if expectation.may_be_negative => deserializer.deserialize_i64(self),
            Types::INTEGER => deserializer.deserialize_u64(self),
            Types::STRING => deserializer.deserialize_string(self),
            Types::ARRAY => deserializer.deserialize_seq(self),
            Types::OBJECT => deserializer.deserialize_map(self),
            _ => deserializer.deserialize_any(self),
        }
    }

    /// Whether the format may have rounded the number on its way to this `f64`: from a fraction to an
    /// integer, or from one integer to another.
    fn may_be_rounded(&self, value: f64) -> bool {
        let Transcript { family, expected, path, depth, .. } = &*self.transcript;
        let knows_place = *family != Family::Exact || *depth == 0;
        Number::may_be_rounded(value)
            && (*family == Family::Unknown
                || (knows_place && !expected.at(path).types.contains(Types::FRACTION)))
    }

    fn display<E: de::Error>(self, value: impl fmt::Display) -> Result<(), E> {
        write!(self.transcript.text, "{value}").map_err(E::custom)
    }
}

macro_rules! displayed {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<(), E> {
            self.display(value)
        }
    )*};
}

impl<'de> Visitor<'de> for Part<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Transcript { expected, path, .. } = &self.transcript;
        let mut pointer = String::new();
        for token in path {
            match token {
                Token::Key(key) => push_token(&mut pointer, key),
                Token::Index(index) => push_token(&mut pointer, &index.to_string()),
            }
        }
        let place = if path.is_empty() { "" } else { " at " };
        write!(formatter, "{}{place}{}", expected.at(path).types.describe(), printable(&pointer))
    }

    displayed!(visit_i64: i64, visit_i128: i128, visit_u128: u128);

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.transcript.text.push(if value { "true" } else { "false" });
        Ok(())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.transcript.text.number(value.into());
        Ok(())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        let number = finite(value).map_err(E::custom)?;
        if self.may_be_rounded(value) {
            return Err(E::custom("the number has more digits than this format keeps"));
        }
        self.transcript.text.number(number);
        Ok(())
    }

    #[inline]
    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        let Transcript { text, family, expected, path, .. } = self.transcript;
        match *family {
            Family::Text(empty) if !self.is_key => interpret(value, empty, *expected, path, text),
            _ => text.string(value),
        }
        Ok(())
    }

    /// CSV gives its headers as bytes.
    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<(), E> {
        match std::str::from_utf8(bytes) {
            Ok(key) if self.is_key => self.visit_str(key),
            _ => Err(E::invalid_type(de::Unexpected::Bytes(bytes), &self)),
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.transcript.text.push("null");
        Ok(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.is_key || self.transcript.family != Family::Unknown {
            deserializer.deserialize_any(self)
        } else {
            self.ask_as_derived(deserializer)
        }
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let transcript = self.transcript;
        transcript.open("[")?;
        let mut index = 0;
        while transcript
            .within(|_| Token::Index(index), |item| items.next_element_seed(item))?
            .is_some()
        {
            transcript.text.push(",");
            index += 1;
        }
        transcript.close("]");
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let transcript = self.transcript;
        let start = transcript.text.as_bytes().len();
        transcript.open("{")?;
        let mut key_start = transcript.text.as_bytes().len();
        while members.next_key_seed(Part { transcript, is_key: true })?.is_some() {
            if transcript.text.as_bytes().get(key_start) != Some(&b'"') {
                let key = transcript.text.take_from(key_start);
                transcript.text.string(&key);
            }
            let first_key = &transcript.text.as_bytes()[start + 1..];
            if first_key == DATETIME_TOKEN && is_toml::<A::Error>() {
                transcript.text.take_from(start);
                transcript.depth -= 1;
                transcript.text.string(&with_seconds(&members.next_value::<String>()?));
                return Ok(());
            } else if first_key == NUMBER_TOKEN && numbers_come_as_maps() {
                if members.next_value_seed(NumberOrMember { transcript, start })? {
                    return Ok(());
                }
            } else {
                transcript.text.push(":");
                let key = |text: &[u8]| {
                    let key = String::from_utf8_lossy(&text[key_start..]);
                    Token::Key(Reader::new(&key).decode().unwrap_or_default())
                };
                transcript.within(key, |value| members.next_value_seed(value))?;
            }
            // Nothing was written for a member that is left out.
            if transcript.text.as_bytes().ends_with(b":") {
                transcript.text.take_from(key_start);
            } else {
                transcript.text.push(",");
            }
            key_start = transcript.text.as_bytes().len();
        }
        transcript.close("}");
        Ok(())
    }
}

/// The value under [`NUMBER_TOKEN`]. serde_json hands over the digits of a real number as an owned
/// string, and lends a string from the document, which tells a number from an object that mimics
/// one.
struct NumberOrMember<'t> {
    transcript: &'t mut Transcript,
    /// Where the map began in the text.
    start: usize,
}

impl<'de> DeserializeSeed<'de> for NumberOrMember<'_> {
    /// Whether it was a number.
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NumberOrMember<'_> {
    type Value = bool;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the digits of a number")
    }

    fn visit_borrowed_str<E: de::Error>(self, value: &'de str) -> Result<bool, E> {
        self.transcript.text.push(":");
        self.transcript.text.string(value);
        Ok(false)
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<bool, E> {
        Reader::new(digits).whole::<Number>().map_err(|Refused| {
            E::custom("the number is too large for 64 bits to hold it exactly")
        })?;
        self.transcript.text.take_from(self.start);
        self.transcript.depth -= 1;
        self.transcript.text.push(digits);
        Ok(true)
    }
}
