//! Parameters in the serde formats that HTTP clients and servers use.

mod parameters;
mod reading;
mod writing;

use std::fmt;

pub use parameters::Parameters;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serializer, ser};

use super::family::{Empty, Family};
use crate::schema::SchemaRef;
use crate::view::Json;
use crate::wire::{Location, Wire};

pub fn serialize<S: Serializer>(
    wire: Wire,
    object: Json<'_>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(wire.pairs(object).map_err(ser::Error::custom)?)
}

/// The JSON text that the pairs of the format stand for.
pub fn json_text<'de, D: Deserializer<'de>>(
    wire: Wire,
    schema: SchemaRef,
    deserializer: D,
) -> Result<String, D::Error> {
    let empty = match Family::of(&deserializer) {
        Family::Text(empty) => empty,
        _ => Empty::Text,
    };
    // As a map, one format would gather the values of a key, and as a list a router would drop keys.
    let pairs = match wire.location {
        Location::Path => deserializer.deserialize_map(Pairs)?,
        _ => deserializer.deserialize_seq(Pairs)?,
    };
    wire.json_text(schema, pairs, empty).map_err(de::Error::custom)
}

struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Vec<(String, String)>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("parameters")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| pairs.next_element().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect()
    }
}
