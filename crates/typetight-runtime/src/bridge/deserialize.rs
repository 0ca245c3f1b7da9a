//! `Deserialize` for documents and for the runtime's own types.

use std::borrow::Cow;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::expectation::Expected;
use super::raw::json_text;
use super::transcribe::{is_json, tells_types, transcribe};
use crate::document::{Document, Tolerant, read_unlocated};
use crate::read::{Decode, Reader, Refused};
use crate::schema::Types;
use crate::value::{Integer, Loose, Never, Number, numeric};

pub fn deserialize<'de, T: Document, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let text = as_text::<T, D>(deserializer, Expected::Schema(T::SCHEMA))?;
    read_unlocated(&text).map_err(D::Error::custom)
}

impl<'de, T: Document> Deserialize<'de> for Tolerant<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Asked for the schema's type, a format would end at the first slip.
        let expected = match tells_types::<D>() {
            true => Expected::Types(Types::ALL),
            false => Expected::Schema(T::SCHEMA),
        };
        let text = as_text::<T, D>(deserializer, expected)?;
        Self::after(read_unlocated(&text), &text, false).map_err(D::Error::custom)
    }
}

#[inline]
fn as_text<'de, T: Document, D: Deserializer<'de>>(
    deserializer: D,
    expected: Expected,
) -> Result<Cow<'de, str>, D::Error> {
    match is_json::<D::Error>() && !T::IS_NUMBER_OR_BOOLEAN {
        true => json_text(deserializer, expected),
        false => transcribe(deserializer, expected, T::IS_NUMBER_OR_BOOLEAN).map(Cow::Owned),
    }
}

fn decode_plain<'de, T: Decode, D: Deserializer<'de>>(
    deserializer: D,
    types: Types,
    expected: &str,
) -> Result<T, D::Error> {
    Reader::new(&transcribe(deserializer, Expected::Types(types), types != Types::ALL)?)
        .whole()
        .map_err(|Refused| D::Error::custom(format!("expected {expected}")))
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        decode_plain(deserializer, Types::NUMBER, "a number")
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        decode_plain(deserializer, Types::INTEGER, "an integer that fits in 64 bits")
    }
}

impl<'de> Deserialize<'de> for numeric::Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Integer::deserialize(deserializer).map(Self::from)
    }
}

impl<'de> Deserialize<'de> for numeric::Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Number::deserialize(deserializer).map(Self::from)
    }
}

impl<'de> Deserialize<'de> for Never {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        decode_plain(deserializer, Types::ALL, "no value")
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Loose<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value: Value =
            decode_plain(deserializer, Types::ALL, "a value without duplicate keys")?;
        Ok(T::deserialize(&value).map_or(Self::Other(value), Self::Typed))
    }
}
