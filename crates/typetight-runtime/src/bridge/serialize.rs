//! `Serialize` for documents and for the runtime's own types.

use serde::ser::Error as _;
use serde::{Serialize, Serializer};

use super::family::is_csv;
use super::http;
use super::raw::{give_text, takes_text};
use super::rows::serialize_row;
use crate::document::Document;
use crate::fast_paths::FastPath;
use crate::source::Tree;
use crate::tolerant::{Slips, Tolerable, Tolerant};
use crate::value::{Integer, Loose, Never, Number};
use crate::view::{AsJson, Json};
use crate::write::Plain;

pub fn serialize<T: Document, S: Serializer>(
    document: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if takes_text::<S>() && FastPath::RawText.is_on() {
        return give_text(&document.to_json().map_err(S::Error::custom)?, serializer);
    }
    document.validate().map_err(S::Error::custom)?;
    let json = document.as_json();
    if const { T::WIRE.is_some() }
        && let Some(wire) = T::WIRE.filter(|wire| wire.is_carried_by::<S>())
    {
        return http::serialize(wire, json, serializer);
    }
    if is_csv::<S::Error>() && matches!(json, Json::Object(_)) {
        return serialize_row(T::SCHEMA, json, serializer);
    }
    Plain(json).serialize(serializer)
}

impl<T: Tolerable> Serialize for Tolerant<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_with_slips(&self.value, &self.slips, serializer)
    }
}

pub fn serialize_with_slips<T: Tolerable, S: Serializer>(
    value: &T,
    slips: &Slips,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let text = slips.write(value).map_err(S::Error::custom)?;
    if takes_text::<S>() {
        return give_text(&text, serializer);
    }
    let tree = Tree::from_json(&text).map_err(S::Error::custom)?;
    tree.check_integers().map_err(S::Error::custom)?;
    Plain(tree.as_json()).serialize(serializer)
}

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Number::from(*self).serialize(serializer)
    }
}

impl Serialize for Never {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Plain(self.as_json()).serialize(serializer)
    }
}

impl<T: Serialize> Serialize for Loose<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Typed(value) => value.serialize(serializer),
            Self::Other(value) => value.serialize(serializer),
        }
    }
}
