//! Types for properties that a plain Rust type cannot hold without loss.

use serde_json::Value;

/// A property whose type the schema declares only under a condition, such as in a `then`.
///
/// Where the condition does not hold, the property may be anything.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Loose<T> {
    /// A value of the declared type.
    Typed(T),
    /// Any other value.
    Other(Value),
}

impl<T> Loose<T> {
    /// The value, if it has the declared type.
    pub const fn typed(&self) -> Option<&T> {
        match self {
            Self::Typed(value) => Some(value),
            Self::Other(_) => None,
        }
    }

    /// The value, if it has the declared type.
    pub fn into_typed(self) -> Option<T> {
        match self {
            Self::Typed(value) => Some(value),
            Self::Other(_) => None,
        }
    }
}

impl<T> From<T> for Loose<T> {
    fn from(value: T) -> Self {
        Self::Typed(value)
    }
}

/// The type of a schema that accepts nothing. No value of it can be built or read.
// An empty enum would make generated code that mentions it warn of unreachable statements.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Never(());
