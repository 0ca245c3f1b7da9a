//! Feeding a [`Json`] view to any serde serializer.

use serde::ser::{Error as _, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::value::{Number, Repr};
use crate::view::Json;

pub fn pretty(json: Json<'_>) -> String {
    serde_json::to_string_pretty(&Plain(json)).expect("a validated value can be written")
}

pub(crate) fn to_value(json: Json<'_>) -> Value {
    serde_json::to_value(Plain(json)).expect("a validated value can be written")
}

/// Whether this is the error of serde_json.
pub(crate) fn is_json<E>() -> bool {
    std::any::type_name::<E>() == std::any::type_name::<serde_json::Error>()
}

pub(crate) struct Plain<'a>(pub Json<'a>);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut written = Ok(());
        // Counting takes a pass of its own, and only binary formats need the count up front.
        let count = (!serializer.is_human_readable()).then(|| self.0.count());
        match self.0 {
            Json::Null => serializer.serialize_unit(),
            Json::Bool(value) => serializer.serialize_bool(value),
            Json::Number(number) => number.serialize(serializer),
            Json::String(text) => serializer.serialize_str(text),
            Json::Array(_) => {
                let mut items = serializer.serialize_seq(count)?;
                self.0.for_each_item(|item| {
                    if written.is_ok() {
                        written = items.serialize_element(&Plain(item));
                    }
                });
                written.and_then(|()| items.end())
            }
            Json::Object(_) => {
                let mut members = serializer.serialize_map(count)?;
                self.0.for_each_member(|key, value| {
                    if written.is_ok() {
                        written = members.serialize_entry(key, &Plain(value));
                    }
                });
                written.and_then(|()| members.end())
            }
            Json::Foreign(_) => match self.0.unheld_digits() {
                Some(text) if is_json::<S::Error>() => {
                    RawValue::from_string(text).map_err(S::Error::custom)?.serialize(serializer)
                }
                Some(_) => {
                    Err(S::Error::custom("a number has more digits than this format would keep"))
                }
                None => self.0.resolved(|plain| Plain(plain).serialize(serializer)),
            },
            Json::Unwritable(reason) => Err(S::Error::custom(reason)),
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Repr::Unsigned(value) => serializer.serialize_u64(value),
            Repr::Negative(value) => serializer.serialize_i64(value),
            Repr::Float(value) | Repr::NearWhole(value) => serializer.serialize_f64(value),
        }
    }
}
