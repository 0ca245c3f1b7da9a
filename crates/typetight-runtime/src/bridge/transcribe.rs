//! Writing what any serde deserializer yields as JSON text.
//!
//! Each type then has one decoder, which behaves the same behind `#[serde(flatten)]`, in tagged
//! enums and in other formats.

use std::any::type_name;
use std::fmt::{self, Write};

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::expectation::{Expected, Token};
use crate::error::Violation;
use crate::limits::MAX_DEPTH;
use crate::read::{Reader, Refused};
use crate::schema::Types;
use crate::text::{printable, push_token, with_seconds};
use crate::value::Number;
use crate::value::numeric::finite;
use crate::write::Output;

/// With `arbitrary_precision`, serde_json passes a number as a map with this one key.
const NUMBER_TOKEN: &[u8] = b"\"$serde_json::private::Number\"";
/// The `toml` crate passes a date or a time in the same way.
const DATETIME_TOKEN: &[u8] = b"\"$__toml_private_datetime\"";

pub(super) fn transcribe<'de, D: Deserializer<'de>>(
    deserializer: D,
    expected: Expected,
    is_number_or_boolean: bool,
) -> Result<String, D::Error> {
    let asking = match is_json::<D::Error>() {
        true if is_number_or_boolean && !numbers_come_as_maps() => Asking::JsonKey,
        false if deserializer.is_human_readable() => Asking::Types,
        _ => Asking::Anything,
    };
    let mut transcript =
        Transcript { text: Output::new(), asking, expected, path: Vec::new(), depth: 0 };
    Part { transcript: &mut transcript, is_key: false }.deserialize(deserializer)?;
    Ok(transcript.text.finish())
}

/// Whether some crate in the build has switched on serde_json's `arbitrary_precision`.
fn numbers_come_as_maps() -> bool {
    "1e999".parse::<serde_json::Number>().is_ok()
}

#[derive(Clone, Copy, PartialEq)]
enum Asking {
    /// The format says what each value is. Asking for a type would only refuse `1.0` as an integer,
    /// and end at the first fault where we can list them all.
    Anything,
    /// As the key of a map, a number or a boolean is in quotes, and must be asked for.
    JsonKey,
    /// The format may have only text, as a query string does, so it is asked as a derived type
    /// would.
    Types,
}

struct Transcript {
    text: Output,
    asking: Asking,
    expected: Expected,
    /// It is kept only while asking for types.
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
        if self.asking == Asking::Types {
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
        // The keys of a router's path parameters answer to no other request.
        if self.is_key && self.transcript.asking == Asking::Types && !tells_types::<D>() {
            return deserializer.deserialize_identifier(self);
        }
        if self.is_key || self.transcript.asking == Asking::Anything {
            return deserializer.deserialize_any(self);
        }
        let expectation = self.transcript.expected.at(&self.transcript.path);
        // An empty cell is how CSV leaves a value out. Elsewhere `None` is a `null` that was
        // written.
        let may_be_empty =
            expectation.may_be_absent && is_csv::<D::Error>() && self.transcript.depth > 0;
        match self.transcript.asking == Asking::Types
            && (may_be_empty || expectation.types.contains(Types::NULL))
        {
            true if expectation.types != Types::ALL => deserializer.deserialize_option(self),
            _ => self.ask(deserializer),
        }
    }
}

pub(super) fn is_json<E>() -> bool {
    type_name::<E>() == type_name::<serde_json::Error>()
}

/// Whether the format tells a number from text, and would convert it to a type that is asked for.
/// serde has no way to ask a format that, so the name of its crate must tell.
pub(super) fn tells_types<'de, D: Deserializer<'de>>() -> bool {
    const FORMATS: [&str; 9] =
        ["json", "sonic", "yaml", "yml", "norway", "saphyr", "toml", "ron", "hcl"];
    let origin = type_name::<D::Error>().split("::").next().unwrap_or_default();
    let is_format = |word: &str| FORMATS.iter().any(|&own| own == word.trim_end_matches('5'));
    // A key is text in most of them, whatever it stands for.
    origin.split('_').any(is_format) && !type_name::<D>().contains("Key")
}

/// Its dates and times come as maps, where a string is expected.
fn is_toml<E>() -> bool {
    type_name::<E>().starts_with("toml")
}

fn is_csv<E>() -> bool {
    type_name::<E>().starts_with("csv::")
}

impl Part<'_> {
    fn ask<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let expectation = self.transcript.expected.at(&self.transcript.path);
        let asking = self.transcript.asking;
        if asking == Asking::JsonKey {
            self.transcript.asking = Asking::Anything;
        }
        match (asking, expectation.types.without(Types::NULL)) {
            (Asking::Anything, _) => deserializer.deserialize_any(self),
            (_, Types::BOOLEAN) => deserializer.deserialize_bool(self),
            // serde_json gives any number as it is for this request.
            (Asking::JsonKey, _) => deserializer.deserialize_f64(self),
            (_, Types::NUMBER | Types::FRACTION | Types::INTEGER) if tells_types::<D>() => {
                deserializer.deserialize_any(self)
            }
            (_, Types::STRING) if is_toml::<D::Error>() => deserializer.deserialize_any(self),
            (_, Types::NUMBER | Types::FRACTION) => deserializer.deserialize_f64(self),
            (_, Types::INTEGER) if expectation.may_be_negative => {
                deserializer.deserialize_i64(self)
            }
            (_, Types::INTEGER) => deserializer.deserialize_u64(self),
            (_, Types::STRING) => deserializer.deserialize_string(self),
            (_, Types::ARRAY) => deserializer.deserialize_seq(self),
            (_, Types::OBJECT) => deserializer.deserialize_map(self),
            _ => deserializer.deserialize_any(self),
        }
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
        self.transcript.text.number(number);
        Ok(())
    }

    #[inline]
    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.transcript.text.string(value);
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

    /// It writes nothing for a member that is left out.
    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        let Transcript { expected, path, .. } = &self.transcript;
        if is_csv::<E>() && !expected.at(path).types.contains(Types::NULL) {
            Ok(())
        } else {
            self.visit_unit()
        }
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.is_key { deserializer.deserialize_any(self) } else { self.ask(deserializer) }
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
            match transcript.text.as_bytes().ends_with(b":") {
                true => _ = transcript.text.take_from(key_start),
                false => transcript.text.push(","),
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
        let number: Number = Reader::new(digits).whole().map_err(|Refused| {
            E::custom("the number is too large for 64 bits to hold it exactly")
        })?;
        self.transcript.text.take_from(self.start);
        self.transcript.depth -= 1;
        self.transcript.text.number(number);
        Ok(true)
    }
}
