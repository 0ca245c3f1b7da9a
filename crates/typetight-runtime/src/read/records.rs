//! What a generated struct says of its keys.

use super::{Decode, Decoded, Reader, Refused};

pub trait FromMembers: Sized {
    /// Reads the members, without checking the conditions among them.
    fn decode_members(reader: &mut Reader<'_>) -> Decoded<Self>;
}

/// A struct that is read where it will stay, since moving a wide one costs more than reading it.
pub trait InPlace: Sized {
    /// A value to be filled, which need not be valid.
    fn blank() -> Self;
    /// Reads the members, without checking the conditions among them.
    fn fill(&mut self, reader: &mut Reader<'_>) -> Decoded<()>;
}

impl<T: InPlace> FromMembers for T {
    #[inline]
    fn decode_members(reader: &mut Reader<'_>) -> Decoded<Self> {
        let mut value = T::blank();
        let Ok(()) = value.fill(reader) else { return Err(Refused) };
        Ok(value)
    }
}

/// [`InPlace`], with the conditions checked.
pub struct Filling<T> {
    pub blank: fn() -> T,
    pub fill: fn(&mut T, &mut Reader<'_>) -> Decoded<()>,
}

/// [`Decode::decode`] for a type that has a [`Filling`].
#[inline(always)]
pub fn decode_in_place<T: Decode>(reader: &mut Reader<'_>) -> Decoded<T> {
    let Filling { blank, fill } = const { T::FILLING.unwrap() };
    let mut value = blank();
    let Ok(()) = fill(&mut value, reader) else { return Err(Refused) };
    Ok(value)
}

/// What a key is to a struct.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Required,
    Optional,
    Forbidden,
    Undeclared,
}

/// The name of a map for keys without a field, and the test of those that it takes.
type Extra = (&'static str, Option<fn(&str) -> bool>);

#[derive(Clone, Copy)]
pub struct KeyRoles {
    role: fn(&str) -> Role,
    pub(super) required_count: usize,
    maps: &'static [Extra],
}

impl KeyRoles {
    /// `required` has a character for each required key, which is how a macro can count.
    pub const fn new(role: fn(&str) -> Role, required: &str, maps: &'static [Extra]) -> Self {
        Self { role, required_count: required.len(), maps }
    }

    /// Whether it refuses every undeclared key.
    pub(super) fn is_closed(&self) -> bool {
        self.maps.is_empty()
    }

    /// What a key is to the struct, which forbids an undeclared one if it is closed.
    pub(super) fn role(&self, key: &str) -> Role {
        match (self.role)(key) {
            Role::Undeclared if self.is_closed() => Role::Forbidden,
            role => role,
        }
    }

    /// The name of the map that takes the key.
    pub(crate) fn map_for(&self, key: &str) -> Option<&'static str> {
        let mut maps = self.maps.iter().filter(|_| self.role(key) == Role::Undeclared);
        maps.find(|(_, matches)| matches.is_none_or(|matches| matches(key))).map(|map| map.0)
    }
}

/// The kinds of field, each named as the method of `Members` that writes it.
pub mod presence {
    pub mod required {
        pub fn content<T>(field: &T) -> Option<Option<&T>> {
            Some(Some(field))
        }
    }

    pub mod optional {
        pub fn content<T>(field: &Option<T>) -> Option<Option<&T>> {
            field.as_ref().map(Some)
        }
    }

    pub mod collection {
        use crate::view::Collection;

        pub fn content<T: Collection>(field: &T) -> Option<Option<&T>> {
            (!field.is_empty()).then_some(Some(field))
        }
    }

    pub mod non_empty {
        pub use super::collection::content;
        use crate::read::{Decoded, require};
        use crate::view::Collection;

        pub fn or_empty<T: Collection>(read: Option<T>) -> Decoded<T> {
            require(!read.as_ref().is_some_and(T::is_empty))?;
            Ok(read.unwrap_or_default())
        }
    }

    pub mod maybe {
        use crate::value::Maybe;

        pub fn content<T>(field: &Maybe<T>) -> Option<Option<&T>> {
            field.as_ref().into_present()
        }
    }
}
