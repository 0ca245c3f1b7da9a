//! A borrowed view of any value as JSON. Writing, comparing and checking all work on this view,
//! so a typed value is never copied into a `Value` for them.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::{Integer, Loose, Maybe, Never, Number};

/// A value that can be seen as JSON.
pub trait AsJson {
    /// The view of this value.
    fn as_json(&self) -> Json<'_>;
}

/// A borrowed JSON value.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Json<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(Number),
    /// A string.
    String(&'a str),
    /// An array.
    Array(&'a dyn Array),
    /// An object.
    Object(&'a dyn Object),
    /// A user's own type, which has to be serialized to be seen.
    #[doc(hidden)]
    Foreign(&'a dyn Foreign),
    /// A Rust value with no JSON form, and the reason.
    #[doc(hidden)]
    Unwritable(&'static str),
}

/// The items of a JSON array.
pub trait Array {
    /// Adds each item to `items`, in order.
    fn items<'a>(&'a self, items: &mut Items<'a, '_>);
}

/// The members of a JSON object.
pub trait Object {
    /// Adds each member to `members`, in the order in which they are written.
    fn members<'a>(&'a self, members: &mut Members<'a, '_>);
}

pub trait Foreign {
    fn to_value(&self) -> serde_json::Result<Value>;
}

/// Receives the items of an [`Array`].
pub struct Items<'a, 'f> {
    receive: &'f mut dyn FnMut(Json<'a>),
    ended: bool,
}

/// Receives the members of an [`Object`].
pub struct Members<'a, 'f>(&'f mut dyn FnMut(&'a str, Json<'a>));

/// The six kinds of JSON value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

/// A JSON value in a `static`.
#[derive(Debug, Clone, Copy)]
pub enum Constant {
    Null,
    Bool(bool),
    Number(Number),
    String(&'static str),
    Array(&'static [Constant]),
    Object(&'static [(&'static str, Constant)]),
}

impl<'a> Json<'a> {
    /// The text, if this is a string.
    pub fn as_str(self) -> Option<&'a str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The member with this key, if this is an object that has one.
    pub fn get(self, key: &str) -> Option<Json<'a>> {
        let mut found = None;
        self.for_each_member(|name, value| {
            if name == key {
                found = Some(value);
            }
        });
        found
    }

    /// A few words for an error message, such as `"abc"`, `3` or `an empty array`.
    pub fn describe(self) -> String {
        crate::text::describe(self)
    }

    pub(crate) fn for_each_member(self, mut receive: impl FnMut(&'a str, Json<'a>)) {
        if let Self::Object(object) = self {
            object.members(&mut Members(&mut receive));
        }
    }

    pub(crate) fn for_each_item(self, mut receive: impl FnMut(Json<'a>)) {
        if let Self::Array(array) = self {
            array.items(&mut Items { receive: &mut receive, ended: false });
        }
    }

    pub(crate) fn items(self) -> Vec<Json<'a>> {
        let mut items = Vec::new();
        self.for_each_item(|item| items.push(item));
        items
    }

    pub(crate) fn members(self) -> Vec<(&'a str, Json<'a>)> {
        let mut members = Vec::new();
        self.for_each_member(|key, value| members.push((key, value)));
        members
    }

    /// The number of items or members.
    pub(crate) fn count(self) -> usize {
        let mut count = 0;
        self.for_each_item(|_| count += 1);
        self.for_each_member(|_, _| count += 1);
        count
    }

    /// Calls `inspect` with a view that is not `Foreign`.
    pub(crate) fn resolved<R>(self, inspect: impl FnOnce(Json<'_>) -> R) -> R {
        match self {
            Self::Foreign(foreign) => match foreign.to_value() {
                Ok(value) => inspect(value.as_json()),
                Err(_) => inspect(Json::Unwritable("the value failed to serialize")),
            },
            plain => inspect(plain),
        }
    }
}

impl<'a> Members<'a, '_> {
    /// Adds a member that is always there.
    #[inline]
    pub fn required(&mut self, key: &'a str, value: &'a impl AsJson) {
        (self.0)(key, value.as_json());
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

    /// Adds every entry of a map.
    pub fn all(&mut self, entries: &'a BTreeMap<String, impl AsJson>) {
        for (key, value) in entries {
            self.required(key, value);
        }
    }

    /// Adds a member from its view.
    #[inline]
    pub fn json(&mut self, key: &'a str, value: Json<'a>) {
        (self.0)(key, value);
    }

    #[doc(hidden)]
    pub fn foreign(&mut self, key: &'a str, value: Option<&'a impl Serialize>) {
        if let Some(value) = value {
            self.json(key, Json::Foreign(value));
        }
    }

    #[doc(hidden)]
    pub fn maybe_foreign(&mut self, key: &'a str, value: &'a Maybe<impl Serialize>) {
        match value {
            Maybe::Null => self.json(key, Json::Null),
            _ => self.foreign(key, value.value()),
        }
    }

    #[doc(hidden)]
    pub fn all_foreign(&mut self, entries: &'a BTreeMap<String, impl Serialize>) {
        for (key, value) in entries {
            self.json(key, Json::Foreign(value));
        }
    }
}

impl<'a> Items<'a, '_> {
    #[inline]
    pub fn required(&mut self, item: &'a impl AsJson) {
        self.json(item.as_json());
    }

    /// An absent item ends the array.
    pub fn optional(&mut self, item: &'a Option<impl AsJson>) {
        match item {
            Some(item) => self.required(item),
            None => self.ended = true,
        }
    }

    pub fn all(&mut self, items: &'a [impl AsJson]) {
        items.iter().for_each(|item| self.required(item));
    }

    #[inline]
    fn json(&mut self, item: Json<'a>) {
        let gap = Json::Unwritable("an item cannot follow an absent one");
        (self.receive)(if self.ended { gap } else { item });
    }
}

impl<T: Serialize> Foreign for T {
    fn to_value(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }
}

macro_rules! views {
    ($(impl$(<$parameter:ident>)? for $type:ty: |$value:pat_param| $view:expr;)*) => {$(
        impl$(<$parameter: AsJson>)? AsJson for $type {
            #[inline]
            fn as_json(&self) -> Json<'_> {
                let $value = self;
                $view
            }
        }
    )*};
}

views! {
    impl for (): |_| Json::Null;
    impl for bool: |value| Json::Bool(*value);
    impl for u64: |value| Json::Number(Number::from_u64(*value));
    impl for i64: |value| Json::Number(Number::from_i64(*value));
    impl for Integer: |value| Json::Number((*value).into());
    impl for Number: |value| Json::Number(*value);
    impl for str: |text| Json::String(text);
    impl for String: |text| Json::String(text);
    impl for Never: |_| Json::Unwritable("the schema accepts no value");
    impl<T> for Box<T>: |value| T::as_json(value);
    impl<T> for Option<T>: |value| value.as_ref().map_or(Json::Null, T::as_json);
    impl<T> for Vec<T>: |items| Json::Array(items);
    impl<T> for BTreeMap<String, T>: |entries| Json::Object(entries);
    impl<T> for Loose<T>: |loose| match loose {
        Loose::Typed(value) => value.as_json(),
        Loose::Other(value) => value.as_json(),
    };
    impl for Value: |value| match value {
        Value::Null => Json::Null,
        Value::Bool(value) => Json::Bool(*value),
        Value::Number(number) => Number::from_serde(number)
            .map_or(Json::Unwritable("the number is too large for a 64-bit float"), Json::Number),
        Value::String(text) => Json::String(text),
        Value::Array(items) => Json::Array(items),
        Value::Object(members) => Json::Object(members),
    };
    impl for Constant: |constant| match constant {
        Constant::Null => Json::Null,
        Constant::Bool(value) => Json::Bool(*value),
        Constant::Number(number) => Json::Number(*number),
        Constant::String(text) => Json::String(text),
        Constant::Array(items) => Json::Array(items),
        Constant::Object(members) => Json::Object(members),
    };
}

impl<T: AsJson> Array for Vec<T> {
    fn items<'a>(&'a self, items: &mut Items<'a, '_>) {
        items.all(self);
    }
}

impl Array for &[Constant] {
    fn items<'a>(&'a self, items: &mut Items<'a, '_>) {
        items.all(self);
    }
}

impl<T: AsJson> Object for BTreeMap<String, T> {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        members.all(self);
    }
}

impl Object for serde_json::Map<String, Value> {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        self.iter().for_each(|(key, value)| members.required(key, value));
    }
}

impl Object for &[(&str, Constant)] {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        self.iter().for_each(|(key, value)| members.required(key, value));
    }
}
