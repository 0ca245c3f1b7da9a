//! Reading from any serde deserializer, by writing what it yields as JSON text and decoding that.
//!
//! There is then one decoder for each type, and it behaves the same behind `#[serde(flatten)]`,
//! in tagged enums and in other self-describing formats.

use std::fmt::{self, Write};

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Error as _, MapAccess, SeqAccess, Visitor,
};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::document::decode_unlocated;
use crate::read::{Decode, Reader, Refused};
use crate::write::{close, push_number, push_string};
use crate::{Document, Integer, Loose, MAX_DEPTH, Never, Number, Violation};

/// With `arbitrary_precision`, serde_json passes a number as a map with this one key.
const NUMBER_TOKEN: &str = "\"$serde_json::private::Number\"";

pub fn deserialize<'de, T: Document, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    decode_unlocated(&transcribe(deserializer)?).map_err(D::Error::custom)
}

fn transcribe<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let mut text = String::with_capacity(2048);
    Scribe::new(&mut text, 0).deserialize(deserializer)?;
    Ok(text)
}

/// Whether some crate in the build has switched on serde_json's `arbitrary_precision`.
fn numbers_come_as_maps() -> bool {
    "1e999".parse::<serde_json::Number>().is_ok()
}

struct Scribe<'t> {
    text: &'t mut String,
    depth: usize,
}

impl<'t> Scribe<'t> {
    fn new(text: &'t mut String, depth: usize) -> Self {
        Self { text, depth }
    }

    fn child(&mut self) -> Scribe<'_> {
        Scribe::new(self.text, self.depth + 1)
    }

    fn open<E: de::Error>(&mut self, bracket: char) -> Result<(), E> {
        // One level more than the limit, where a map may turn out to be a number.
        if self.depth > MAX_DEPTH {
            return Err(E::custom(Violation::too_deep(String::new())));
        }
        self.text.push(bracket);
        Ok(())
    }

    fn display<E: de::Error>(self, value: impl fmt::Display) -> Result<(), E> {
        write!(self.text, "{value}").map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Scribe<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! displayed {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<(), E> {
            self.display(value)
        }
    )*};
}

impl<'de> Visitor<'de> for Scribe<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    displayed!(visit_i64: i64, visit_i128: i128, visit_u128: u128);

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.text.push_str(if value { "true" } else { "false" });
        Ok(())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        push_number(self.text, value.into());
        Ok(())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        Number::try_from(value).map(|number| push_number(self.text, number)).map_err(E::custom)
    }

    #[inline]
    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        push_string(self.text, value);
        Ok(())
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.text.push_str("null");
        Ok(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.open('[')?;
        while items.next_element_seed(self.child())?.is_some() {
            self.text.push(',');
        }
        close(self.text, ']');
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<(), A::Error> {
        let start = self.text.len();
        self.open('{')?;
        let mut key_start = self.text.len();
        while members.next_key_seed(self.child())?.is_some() {
            if !self.text[key_start..].starts_with('"') {
                let key = self.text.split_off(key_start);
                push_string(self.text, &key);
            }
            if self.text[start + 1..] == *NUMBER_TOKEN && numbers_come_as_maps() {
                if members.next_value_seed(NumberOrMember { scribe: self.child(), start })? {
                    return Ok(());
                }
            } else {
                self.text.push(':');
                members.next_value_seed(self.child())?;
            }
            self.text.push(',');
            key_start = self.text.len();
        }
        close(self.text, '}');
        Ok(())
    }
}

/// The value under [`NUMBER_TOKEN`]. serde_json hands over the digits of a real number as an owned
/// string, and lends a string from the document, which tells a number from an object that mimics one.
struct NumberOrMember<'t> {
    scribe: Scribe<'t>,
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
        self.scribe.text.push(':');
        self.scribe.visit_str(value).map(|()| false)
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<bool, E> {
        let number: Number = Reader::new(digits)
            .whole()
            .map_err(|Refused| E::custom("expected a number that fits a 64-bit float"))?;
        self.scribe.text.truncate(self.start);
        self.scribe.display(number).map(|()| true)
    }
}

fn decode_plain<'de, T: Decode, D: Deserializer<'de>>(
    deserializer: D,
    expected: &str,
) -> Result<T, D::Error> {
    Reader::new(&transcribe(deserializer)?)
        .whole()
        .map_err(|Refused| D::Error::custom(format!("expected {expected}")))
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        decode_plain(deserializer, "a number")
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        decode_plain(deserializer, "an integer that fits in 64 bits")
    }
}

impl<'de> Deserialize<'de> for Never {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        decode_plain(deserializer, "no value")
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Loose<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value: Value = decode_plain(deserializer, "a value without duplicate keys")?;
        Ok(T::deserialize(&value).map_or(Self::Other(value), Self::Typed))
    }
}
