//! `Deserialize` for documents and for the runtime's own types.

use std::borrow::Cow;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::expectation::Expected;
use super::family::{Family, reads_json_value};
use super::http;
use super::raw::json_text;
use super::transcribe::transcribe;
use crate::document::{Document, read_unlocated};
use crate::fast_paths::FastPath;
use crate::read::{Decode, Reader, Refused};
use crate::schema::Types;
use crate::tolerant::{Slips, Tolerable, Tolerant};
use crate::value::{Integer, Loose, Never, Number};
use crate::write::is_json;

pub fn deserialize<'de, T: Document, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let text = if const { T::WIRE.is_some() }
        && let Some(wire) = T::WIRE.filter(|wire| wire.is_carried_by::<D>())
    {
        http::json_text(wire, T::SCHEMA, deserializer)?.into()
    } else {
        as_text(deserializer, Expected::Schema(T::SCHEMA), T::IS_NUMBER_OR_BOOLEAN)?
    };
    read_unlocated(&text).map_err(D::Error::custom)
}

impl<'de, T: Tolerable> Deserialize<'de> for Tolerant<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Asked for the schema's type, a format would end at the first slip.
        let expected = match (T::EXPECTED, Family::of(&deserializer)) {
            (Some(schema), Family::Text(_) | Family::Unknown) => Expected::Schema(schema),
            _ => Expected::Types(Types::ALL),
        };
        let text = as_text(deserializer, expected, T::IS_SCALAR)?;
        T::tolerate(&text, false).map_err(D::Error::custom)
    }
}

pub fn deserialize_with_slips<'de, T: Tolerable, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<(T, Slips), D::Error> {
    Tolerant::deserialize(deserializer).map(|read| (read.value, read.slips))
}

#[inline]
fn as_text<'de, D: Deserializer<'de>>(
    deserializer: D,
    expected: Expected,
    is_number_or_boolean: bool,
) -> Result<Cow<'de, str>, D::Error> {
    // The text of a map's key has quotes, so a number that may be one is asked for as a number.
    let may_be_key = is_number_or_boolean && !reads_json_value::<D>();
    if is_json::<D::Error>() && !may_be_key && FastPath::RawText.is_on() {
        json_text(deserializer, expected)
    } else {
        transcribe(deserializer, expected, is_number_or_boolean).map(Cow::Owned)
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
