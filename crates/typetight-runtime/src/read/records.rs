//! What a generated struct says of its keys.

use super::{Decoded, Reader};

pub trait Record: Sized {
    fn role(key: &str) -> Role;
    /// The name of the map that takes a key without a field.
    fn map_for(key: &str) -> Option<&'static str>;
}

pub trait FromMembers: Sized {
    /// Reads the members, without checking the conditions among them.
    fn decode_members(reader: &mut Reader<'_>) -> Decoded<Self>;
}

/// A struct that is read where it will stay, since moving a wide one costs more than reading it.
pub trait InPlace {
    /// A value to be filled, which need not be valid.
    fn blank() -> Self;
    /// Reads the members, without checking the conditions among them.
    fn fill(&mut self, reader: &mut Reader<'_>) -> Decoded<()>;
}

/// [`InPlace`], with the conditions checked.
pub struct Filling<T> {
    pub blank: fn() -> T,
    pub fill: fn(&mut T, &mut Reader<'_>) -> Decoded<()>,
}

/// What a key is to a struct.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Required,
    Optional,
    Forbidden,
    Undeclared,
}

#[derive(Clone, Copy)]
pub struct Outline {
    role: fn(&str) -> Role,
    pub(super) required_count: usize,
    /// Whether it refuses every undeclared key.
    is_closed: bool,
}

impl Outline {
    pub const fn new(
        role: fn(&str) -> Role,
        fields: &[Role],
        fixed: &[&str],
        maps: &[&str],
    ) -> Self {
        let mut required_count = fixed.len();
        let mut index = 0;
        while index < fields.len() {
            required_count += matches!(fields[index], Role::Required) as usize;
            index += 1;
        }
        Self { role, required_count, is_closed: maps.is_empty() }
    }

    /// What a key is to the struct, which forbids an undeclared one if it is closed.
    pub(super) fn role(self, key: &str) -> Role {
        match (self.role)(key) {
            Role::Undeclared if self.is_closed => Role::Forbidden,
            role => role,
        }
    }
}

/// The three kinds of field, each named as the method of `Members` that writes it.
pub mod presence {
    pub mod required {
        use crate::read::Role;

        pub const ROLE: Role = Role::Required;

        pub fn content<T>(field: &T) -> Option<Option<&T>> {
            Some(Some(field))
        }
    }

    pub mod optional {
        use crate::read::Role;

        pub const ROLE: Role = Role::Optional;

        pub fn content<T>(field: &Option<T>) -> Option<Option<&T>> {
            field.as_ref().map(Some)
        }
    }

    pub mod maybe {
        use crate::read::Role;
        use crate::value::Maybe;

        pub const ROLE: Role = Role::Optional;

        pub fn content<T>(field: &Maybe<T>) -> Option<Option<&T>> {
            field.as_ref().into_present()
        }
    }
}
