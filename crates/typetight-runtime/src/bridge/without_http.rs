//! What stands in for `http` without its feature, so that no parameter travels misspelled.

use serde::{Deserializer, Serializer, de, ser};

use crate::schema::SchemaRef;
use crate::view::Json;
use crate::wire::Wire;

const NEED: &str = "these parameters need the feature `http` of typetight-runtime";

pub fn serialize<S: Serializer>(_: Wire, _: Json<'_>, _: S) -> Result<S::Ok, S::Error> {
    Err(ser::Error::custom(NEED))
}

pub fn json_text<'de, D: Deserializer<'de>>(
    _: Wire,
    _: SchemaRef,
    _: D,
) -> Result<String, D::Error> {
    Err(de::Error::custom(NEED))
}
