//! A borrowed view of any value as JSON. Writing, comparing and checking all work on this view,
//! so a typed value is never copied into a `Value` for them.

mod compare;
mod impls;
mod maps;
mod parts;
mod receiver;
mod tree;
mod walk;

pub use compare::{at_least, at_most, equal, unique};
pub(crate) use compare::{first_repeat, hash};
pub use impls::{Constant, Fixed};
pub use maps::{Collection, Map, MapKey};
pub(crate) use parts::Visit;
pub use parts::{Items, Members};
pub(crate) use receiver::{Receiver, hand_over};
use serde::Serialize;
use serde_json::Value;
pub use tree::{Content, Member, Tree};
pub use walk::Walk;

use crate::text::{counted, quoted};
use crate::value::Number;
use crate::value::numeric::has_unheld_digits;

/// A value that can be seen as JSON.
pub trait AsJson {
    /// The view of this value.
    fn as_json(&self) -> Json<'_>;

    /// Why this value would not be read back as it is. Its members and items answer for themselves.
    #[doc(hidden)]
    #[inline]
    fn flaw(&self) -> Option<&'static str> {
        None
    }

    /// Visits this value if its type is a generated one, and then its parts.
    #[doc(hidden)]
    #[inline]
    fn walk(&self, _: &mut Walk<'_>) {}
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

    /// The members of an object that was parsed from text, which are quicker to go through.
    // Each provided method is compiled for every generated struct, so there is only this one.
    #[doc(hidden)]
    fn parsed(&self) -> Option<&[Member<'_>]> {
        None
    }
}

pub trait Foreign {
    /// As text, which keeps all the digits of a decimal type.
    fn to_json(&self) -> serde_json::Result<String>;
}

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
        let Self::Object(object) = self else { return None };
        if let Some(members) = object.parsed() {
            let found = members.iter().find(|member| member.key == key);
            return found.map(|member| member.value.as_json());
        }
        let mut found = None;
        self.for_each_member(|name, value| {
            if name == key {
                found = Some(value);
            }
        });
        found
    }

    /// The string under this key, if there is one and it parses.
    pub fn parse<T: std::str::FromStr>(self, key: &str) -> Option<T> {
        self.get(key)?.as_str()?.parse().ok()
    }

    /// A few words for an error message, such as `"abc"`, `3` or `an empty array`.
    pub fn describe(self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Bool(value) => value.to_string(),
            Self::Number(number) => number.to_string(),
            Self::String(text) => quoted(text),
            Self::Array(_) if self.count() == 0 => "an empty array".into(),
            Self::Array(_) => format!("an array of {}", counted(self.count() as u64, "item")),
            Self::Object(_) if self.count() == 0 => "an empty object".into(),
            Self::Object(_) => {
                format!("an object with {}", counted(self.count() as u64, "property"))
            }
            Self::Foreign(_) => self.resolved(|plain| plain.describe()),
            Self::Unwritable(_) => "a value with no JSON form".into(),
        }
    }

    pub(crate) fn for_each_member(self, receive: impl FnMut(&'a str, Json<'a>)) {
        self.visit_members(Visit::Plain, receive);
    }

    pub(crate) fn for_each_item(self, receive: impl FnMut(Json<'a>)) {
        self.visit_items(Visit::Plain, receive);
    }

    pub(crate) fn visit_members(self, visit: Visit, mut receive: impl FnMut(&'a str, Json<'a>)) {
        if let Self::Object(object) = self {
            object.members(&mut Members::new(visit, &mut receive));
        }
    }

    pub(crate) fn visit_items(self, visit: Visit, mut receive: impl FnMut(Json<'a>)) {
        if let Self::Array(array) = self {
            array.items(&mut Items::new(visit, &mut |(), item| receive(item)));
        }
    }

    pub(crate) fn items(self) -> Vec<Json<'a>> {
        let mut items = Vec::new();
        self.for_each_item(|item| items.push(item));
        items
    }

    pub(crate) fn members(self) -> Vec<(&'a str, Json<'a>)> {
        let Self::Object(object) = self else { return Vec::new() };
        if let Some(members) = object.parsed() {
            return members.iter().map(|member| (&*member.key, member.value.as_json())).collect();
        }
        let mut all = Vec::with_capacity(16);
        self.for_each_member(|key, value| all.push((key, value)));
        all
    }

    /// The number of items or members.
    pub(crate) fn count(self) -> usize {
        let mut count = 0;
        self.for_each_item(|_| count += 1);
        self.for_each_member(|_, _| count += 1);
        count
    }

    /// The text of a user's type, if it has more digits than its view would show.
    pub(crate) fn unheld_digits(self) -> Option<String> {
        let Self::Foreign(foreign) = self else { return None };
        foreign.to_json().ok().filter(|text| has_unheld_digits(text))
    }

    /// Calls `inspect` with a view that is not `Foreign`.
    pub(crate) fn resolved<R>(self, inspect: impl FnOnce(Json<'_>) -> R) -> R {
        match self {
            Self::Foreign(foreign) => {
                match foreign.to_json().and_then(|text| serde_json::from_str::<Value>(&text)) {
                    Ok(value) => inspect(value.as_json()),
                    Err(_) => inspect(Json::Unwritable("the value failed to serialize")),
                }
            }
            plain => inspect(plain),
        }
    }
}

impl<T: Serialize> Foreign for T {
    fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }
}
