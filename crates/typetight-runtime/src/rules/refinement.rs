//! What a refined type takes from the generated one.

use super::{Claimed, is_same};
use crate::document::{Described, refusal};
use crate::error::{Error, Violation};
use crate::value::Maybe;
use crate::view::{AsJson, Json, Members};

/// A property of a generated struct. Through it, a hand-written type spells no key of its own.
#[derive(Debug, Clone, Copy)]
pub struct Property {
    field: &'static str,
    key: &'static str,
    is_nullable: bool,
}

/// A type for some of the values of `Wide`, which is part of a generated type.
pub trait Narrowed<Wide>: Sized {
    /// `None` if the value is not one of them.
    fn narrow(wide: Wide) -> Option<Self>;
    /// The same value as `Wide`.
    fn widen(self) -> Wide;
}

impl<T> Narrowed<T> for T {
    fn narrow(wide: T) -> Option<T> {
        Some(wide)
    }

    fn widen(self) -> T {
        self
    }
}

/// What a hand-written field can be.
pub trait Field {
    /// Its value, unless it is absent.
    fn content(&self) -> Option<Json<'_>>;
}

impl<T: AsJson> Field for T {
    fn content(&self) -> Option<Json<'_>> {
        Some(self.as_json())
    }
}

impl<T: AsJson> Field for Maybe<T> {
    fn content(&self) -> Option<Json<'_>> {
        Some(self.as_ref().into_present()?.map_or(Json::Null, T::as_json))
    }
}

impl Property {
    #[doc(hidden)]
    pub const fn new(field: &'static str, key: &'static str, is_nullable: bool) -> Self {
        Self { field, key, is_nullable }
    }

    /// The property of the field with this name. In a constant, a wrong name fails the build.
    pub const fn of<Generated: Claimed>(field: &str) -> Self {
        let mut properties = Generated::PROPERTIES;
        while let [first, others @ ..] = properties {
            if is_same(first.field.as_bytes(), field.as_bytes()) {
                return *first;
            }
            properties = others;
        }
        panic!("the generated type has no such field")
    }

    /// Its key in a document.
    pub const fn key(&self) -> &'static str {
        self.key
    }

    /// Adds the member. `None` is `null` where the property may be that, and otherwise absent.
    #[inline]
    pub fn write<'a>(self, members: &mut Members<'a, '_>, field: &'a impl Field) {
        if let Some(json) =
            field.content().filter(|json| self.is_nullable || !matches!(json, Json::Null))
        {
            members.json(self.key, json);
        }
    }
}

/// The violations of the unclaimed rules, and then the hand-written ones.
fn explain_claimed<Generated: Claimed>(json: Json<'_>, by_hand: Vec<Violation>) -> Vec<Violation> {
    let claimed = Vec::from_iter(Generated::RULES.iter().map(|rule| (rule.check)()));
    let mut violations = Generated::SCHEMA.get().violations(json, &claimed);
    violations.extend(by_hand);
    violations
}

/// Where the hand-written wording misses a broken rule, the generated one stands in.
pub fn explain_judged<Generated: Claimed>(
    json: Json<'_>,
    by_hand: Vec<Violation>,
) -> Vec<Violation> {
    let violations = explain_claimed::<Generated>(json, by_hand);
    if violations.is_empty() { Generated::explain(json) } else { violations }
}

/// For `TryFrom`.
pub fn narrowed<Own: Described, Generated: Claimed + Clone>(
    generated: Generated,
    narrow: fn(Generated) -> Option<Own>,
) -> Result<Own, Error> {
    let own = generated.validate().ok().and_then(|()| narrow(generated.clone()));
    own.ok_or_else(|| refusal::<Own>(&generated))
}
