//! How an array or an object hands over its parts.

use std::collections::BTreeMap;

use super::{AsJson, Collection, Json, MapKey, Receiver, hand_over};
use crate::value::Maybe;

/// What is wanted of the parts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visit {
    Plain,
    /// A part with a [flaw](AsJson::flaw) is seen as `Unwritable`.
    Strict,
    /// Only the members that have fields of their own.
    Declared,
}

/// Receives the items of an [`Array`](super::Array).
pub struct Items<'a, 'f> {
    receiver: &'f mut dyn Receiver<'a, ()>,
    pub(crate) visit: Visit,
    has_ended: bool,
}

/// Receives the members of an [`Object`](super::Object).
pub struct Members<'a, 'f> {
    receiver: &'f mut dyn Receiver<'a, &'a str>,
    pub(crate) visit: Visit,
}

impl Visit {
    #[inline]
    pub fn view(self, value: &(impl AsJson + ?Sized)) -> Json<'_> {
        if let Self::Strict = self
            && let Some(flaw) = value.flaw()
        {
            return Json::Unwritable(flaw);
        }
        value.as_json()
    }
}

impl<'a, 'f> Members<'a, 'f> {
    pub(crate) fn new(visit: Visit, receiver: &'f mut dyn Receiver<'a, &'a str>) -> Self {
        Self { receiver, visit }
    }

    /// Adds a member that is always there.
    #[inline]
    pub fn required(&mut self, key: &'a str, value: &'a impl AsJson) {
        self.json(key, self.visit.view(value));
    }

    /// Adds a member, unless it is `None`.
    #[inline]
    pub fn optional(&mut self, key: &'a str, value: &'a Option<impl AsJson>) {
        if let Some(value) = value {
            self.required(key, value);
        }
    }

    /// Adds a member, unless it is absent.
    #[inline]
    pub fn maybe(&mut self, key: &'a str, value: &'a Maybe<impl AsJson>) {
        match value {
            Maybe::Absent => {}
            Maybe::Null => self.json(key, Json::Null),
            Maybe::Value(value) => self.required(key, value),
        }
    }

    /// Adds a member, unless it equals its default.
    #[inline]
    pub fn filled<T: AsJson + PartialEq>(&mut self, key: &'a str, value: &'a T, default: T) {
        if *value != default {
            self.required(key, value);
        }
    }

    /// Adds a list or a map, unless it is empty.
    #[inline]
    pub fn collection(&mut self, key: &'a str, value: &'a (impl AsJson + Collection)) {
        if !value.is_empty() {
            self.required(key, value);
        }
    }

    /// The same, for one that the schema does not let be empty.
    #[inline]
    pub fn non_empty(&mut self, key: &'a str, value: &'a (impl AsJson + Collection)) {
        self.collection(key, value);
    }

    /// Adds every entry of a map.
    pub fn all(&mut self, entries: &'a BTreeMap<String, impl AsJson>) {
        self.entries(entries);
    }

    /// Adds a tag, and then the members of an object that must not have one of its own.
    pub fn tagged(&mut self, key: &'a str, text: &'a str, content: &'a impl AsJson) {
        let content = content.as_json();
        let is_doubled = self.visit == Visit::Strict && content.get(key).is_some();
        let doubled = Json::Unwritable("the variant sets this property, so its content must not");
        self.json(key, if is_doubled { doubled } else { Json::String(text) });
        if let Json::Object(content) = content {
            content.members(self);
        }
    }

    /// Adds a member from its view.
    #[inline]
    pub fn json(&mut self, key: &'a str, value: Json<'a>) {
        hand_over(self.receiver, key, value);
    }

    pub(crate) fn entries<K: MapKey + 'a, V: AsJson + 'a>(
        &mut self,
        entries: impl IntoIterator<Item = (&'a K, &'a V)>,
    ) {
        if self.visit != Visit::Declared {
            entries.into_iter().for_each(|(key, value)| self.required(key.as_key(), value));
        }
    }
}

impl<'a, 'f> Items<'a, 'f> {
    pub(crate) fn new(visit: Visit, receiver: &'f mut dyn Receiver<'a, ()>) -> Self {
        Self { receiver, visit, has_ended: false }
    }

    #[inline]
    pub fn required(&mut self, item: &'a impl AsJson) {
        self.json(Some(self.visit.view(item)));
    }

    pub fn optional(&mut self, item: &'a Option<impl AsJson>) {
        self.json(item.as_ref().map(|item| self.visit.view(item)));
    }

    /// An absent item ends the array.
    #[inline]
    pub(crate) fn json(&mut self, item: Option<Json<'a>>) {
        match item {
            Some(_) if self.has_ended => {
                self.receiver.any((), Json::Unwritable("an item cannot follow an absent one"))
            }
            Some(item) => hand_over(self.receiver, (), item),
            None => self.has_ended = true,
        }
    }

    pub fn all(&mut self, items: &'a [impl AsJson]) {
        items.iter().for_each(|item| self.required(item));
    }
}
