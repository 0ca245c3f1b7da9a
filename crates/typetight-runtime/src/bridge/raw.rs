//! Taking a value from serde_json as the text that it is reading, which spares a transcript, and
//! giving it one as text.
//!
//! `RawValue` would do that, but fails behind `#[serde(flatten)]` and in untagged enums, and parses
//! what it is given. So this makes the same requests, and transcribes whatever answers in another
//! way.

use std::any::type_name;
use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserializer, Serializer};

use super::expectation::Expected;
use super::transcribe::transcribe;

/// Asked for a newtype of this name, serde_json gives a map with the name as its key and the text
/// as its value.
const RAW_TOKEN: &str = "$serde_json::private::RawValue";

pub(super) fn json_text<'de, D: Deserializer<'de>>(
    deserializer: D,
    expected: Expected,
) -> Result<Cow<'de, str>, D::Error> {
    deserializer.deserialize_newtype_struct(RAW_TOKEN, Answer(expected))
}

/// Whether this is serde_json's own serializer with its compact formatter, which its name leaves
/// out. Any other may lay the text out in its own way.
#[inline]
pub(super) fn takes_text<S>() -> bool {
    let start = type_name::<&mut serde_json::Serializer<()>>().strip_suffix("()>");
    let writer = start.and_then(|start| type_name::<S>().strip_prefix(start));
    writer.is_some_and(|writer| !writer.as_bytes().contains(&b',')) && *KNOWS_TOKEN
}

/// The token is private to serde_json. A release that renamed it would write it out as a key.
static KNOWS_TOKEN: LazyLock<bool> = LazyLock::new(|| {
    let mut written = Vec::new();
    give_text("[]", &mut serde_json::Serializer::new(&mut written)).is_ok() && written == b"[]"
});

pub(super) fn give_text<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let mut raw = serializer.serialize_struct(RAW_TOKEN, 1)?;
    raw.serialize_field(RAW_TOKEN, text)?;
    raw.end()
}

struct Answer(Expected);

impl Answer {
    fn transcribe<'de, D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> Result<Cow<'de, str>, D::Error> {
        transcribe(deserializer, self.0, false).map(Cow::Owned)
    }
}

macro_rules! transcribed {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Self::Value, E> {
            self.transcribe(value.into_deserializer())
        }
    )*};
}

impl<'de> Visitor<'de> for Answer {
    type Value = Cow<'de, str>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.at(&[]).types.describe())
    }

    transcribed!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok("null".into())
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.transcribe(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> Result<Self::Value, D::Error> {
        self.transcribe(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        self.transcribe(SeqAccessDeserializer::new(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        // A map in memory knows its size, and may have any key.
        if members.size_hint().is_some() {
            return self.transcribe(MapAccessDeserializer::new(members));
        }
        match members.next_key_seed(Text)? {
            Some(key) if key == RAW_TOKEN => members.next_value_seed(Text),
            Some(key) => {
                self.transcribe(MapAccessDeserializer::new(Resumed { key: Some(key), members }))
            }
            None => Ok("{}".into()),
        }
    }
}

/// A string, which is borrowed where it can be.
struct Text;

impl<'de> DeserializeSeed<'de> for Text {
    type Value = Cow<'de, str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Text {
    type Value = Cow<'de, str>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(text.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(text.to_owned().into())
    }

    fn visit_string<E: de::Error>(self, text: String) -> Result<Self::Value, E> {
        Ok(text.into())
    }
}

/// A map whose first key has been taken.
struct Resumed<'de, A> {
    key: Option<Cow<'de, str>>,
    members: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Resumed<'de, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        match self.key.take() {
            Some(key) => seed.deserialize(key.into_deserializer()).map(Some),
            None => self.members.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.members.next_value_seed(seed)
    }
}
