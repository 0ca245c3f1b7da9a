//! Values that were built or changed in Rust.
//!
//! Before one is written, each of its parts runs the very checks that reading it would. So what was
//! read can be written, and what is written can be read.

use std::mem::discriminant;

use serde::Serialize;

use super::{Document, Guarantee, reading};
use crate::error::Error;
use crate::limits;
use crate::read::{Decode, KeyRoles, Reader};
use crate::value::{Loose, Maybe};
use crate::view::{AsJson, Items, Json, Map, Members, Visit, Walk};
use crate::write;

pub fn validate<T: Document>(value: &T) -> Result<(), Error> {
    match T::GUARANTEE {
        Guarantee::AlwaysValid => Ok(()),
        Guarantee::FlawsShow => {
            match limits::as_document(|| write::is_flawless(Visit::Strict.view(value), 0)) {
                (true, None) => Ok(()),
                _ => explain(value),
            }
        }
    }
}

#[inline]
pub(super) fn to_json<T: Document>(value: &T) -> Result<String, Error> {
    if T::GUARANTEE == Guarantee::FlawsShow
        && let (Some(text), None) = limits::as_document(|| write::flawless(value))
    {
        return Ok(text);
    }
    value.validate().map(|()| write::compact(value.as_json()))
}

/// The violations that reading the value back finds, or else the flaw that changes it on the way.
#[cold]
fn explain<T: Document>(value: &T) -> Result<(), Error> {
    write::first_fault(value.as_json(), Visit::Plain)?;
    reading::read_unlocated::<T>(&write::compact(value.as_json()))?;
    match limits::as_document(|| write::first_fault(Visit::Strict.view(value), Visit::Strict)) {
        (flaw, None) => flaw,
        // This check ran out of stack. Reading the value back did not, and found nothing wrong.
        (_, Some(_)) => Ok(()),
    }
}

#[inline]
pub fn unmet_condition(is_met: bool) -> Option<&'static str> {
    (!is_met).then_some("the value breaks a condition of its type")
}

pub fn has_tag(value: &impl AsJson, key: &str, tags: &[&str]) -> bool {
    value.as_json().get(key).and_then(Json::as_str).is_some_and(|tag| tags.contains(&tag))
}

/// For a variant that holds whatever the others do not.
pub fn flaw_of_rest<T: Decode + AsJson>(value: &T) -> Option<&'static str> {
    let is_same = read_back::<T>(value.as_json())
        .is_some_and(|back| discriminant(&back) == discriminant(value));
    (!is_same).then_some("the value has a variant of its own, and would be read back as that")
}

/// For a user's type that stands in for the generated type `Exact`.
pub fn flaw_of_foreign<Exact: Decode>(value: &impl Serialize) -> Option<&'static str> {
    unmet_condition(read_back::<Exact>(Json::Foreign(value)).is_some())
}

/// `value` is `None` if the member is absent, and `Some(None)` for `null`.
pub fn write_foreign<'a, Exact: Decode>(
    members: &mut Members<'a, '_>,
    key: &'a str,
    value: Option<Option<&'a impl Serialize>>,
) {
    let Some(value) = value else { return };
    let flaw = value.filter(|_| members.visit == Visit::Strict).and_then(flaw_of_foreign::<Exact>);
    let json = value.map_or(Json::Null, |value| Json::Foreign(value));
    members.json(key, flaw.map_or(json, Json::Unwritable));
}

/// `item` is `None` if it is absent.
pub fn write_foreign_item<'a, Exact: Decode>(
    items: &mut Items<'a, '_>,
    item: Option<&'a impl Serialize>,
) {
    let flaw = item.filter(|_| items.visit == Visit::Strict).and_then(flaw_of_foreign::<Exact>);
    items.json(item.map(|item| flaw.map_or(Json::Foreign(item), Json::Unwritable)));
}

/// Adds the entries of the map `name` of a struct, where a key may be in the wrong place.
#[inline]
pub fn write_map<'a, V: 'a>(
    members: &mut Members<'a, '_>,
    (key_roles, name): (Option<KeyRoles>, &str),
    entries: &'a impl Map<Key = String, Value = V>,
    write: impl Fn(&mut Members<'a, '_>, &'a str, &'a V),
) {
    for (key, value) in entries.in_order() {
        match members.visit {
            Visit::Declared => return,
            Visit::Strict
                if key_roles.and_then(|key_roles| key_roles.map_for(key)) != Some(name) =>
            {
                members.json(
                    key,
                    Json::Unwritable("this key has another field, and would be read back in that"),
                );
            }
            Visit::Strict | Visit::Plain => write(members, key, value),
        }
    }
}

#[inline]
pub fn write_entry<'a>(members: &mut Members<'a, '_>, key: &'a str, value: &'a impl AsJson) {
    members.required(key, value);
}

pub fn read_back<T: Decode>(json: Json<'_>) -> Option<T> {
    Reader::new(&write::compact(json)).whole().ok()
}

impl<T: AsJson + Decode + 'static> AsJson for Loose<T> {
    #[inline]
    fn as_json(&self) -> Json<'_> {
        match self {
            Self::Typed(value) => value.as_json(),
            Self::Other(value) => value.as_json(),
        }
    }

    fn flaw(&self) -> Option<&'static str> {
        match self {
            Self::Typed(value) => value.flaw(),
            Self::Other(_) => flaw_of_rest(self),
        }
    }

    fn walk(&self, walk: &mut Walk<'_>) {
        if let Self::Typed(value) = self {
            value.walk(walk);
        }
    }
}

/// The `default` of a property, from its JSON text.
pub fn filled<T: Decode>(default: &str) -> T {
    Reader::new(default).whole().expect("the generator checked the default")
}

/// The value of a property, or else its `default`, which is JSON text.
pub fn or_default<T: Decode + Clone>(value: Option<&T>, default: &str) -> T {
    value.cloned().unwrap_or_else(|| filled(default))
}

pub fn nullable_or_default<T: Decode + Clone + 'static>(
    value: &Maybe<T>,
    default: &str,
) -> Option<T> {
    value.clone().into_present().unwrap_or_else(|| or_default(None, default))
}

#[inline]
pub fn exactly_one<const N: usize>(conditions: [bool; N]) -> bool {
    count(conditions) == 1
}

/// How many of the conditions hold.
#[inline]
pub fn count<const N: usize>(conditions: [bool; N]) -> usize {
    conditions.into_iter().filter(|&holds| holds).count()
}

/// Whether the value is an object with one of these keys.
#[inline]
pub fn has_any(value: &impl AsJson, keys: &[&str]) -> bool {
    fn has(json: Json<'_>, keys: &[&str]) -> bool {
        let mut found = false;
        json.resolved(|plain| plain.for_each_member(|key, _| found |= keys.contains(&key)));
        found
    }
    has(value.as_json(), keys)
}

pub fn scalar_text(json: Json<'_>) -> String {
    json.resolved(|plain| plain.as_str().map_or_else(|| write::compact(plain), str::to_owned))
}

/// Names a value for a test of it.
#[inline]
pub fn holds<T>(value: &T, test: impl FnOnce(&T) -> bool) -> bool {
    test(value)
}

/// A map may hold under the key of a field only what that field's type refuses.
pub fn refuses<T: Decode>(value: &serde_json::Value) -> bool {
    read_back::<T>(value.as_json()).is_none()
}
