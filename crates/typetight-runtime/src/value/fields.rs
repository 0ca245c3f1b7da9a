//! Types for properties that a plain Rust type cannot hold without loss.

use serde_json::Value;

/// A property that may be absent, `null` or a value, and stays so on a round trip.
///
/// ```
/// use typetight_runtime::Maybe;
///
/// let name = Maybe::Value("Ada");
/// assert_eq!(name.value(), Some(&"Ada"));
/// assert_eq!(Maybe::<u8>::from_nullable(None), Maybe::Null);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Maybe<T> {
    /// The key is not there.
    #[default]
    Absent,
    /// The key is there, and its value is `null`.
    Null,
    /// The key is there with this value.
    Value(T),
}

impl<T> Maybe<T> {
    /// A present property: `None` is `null`.
    pub fn from_nullable(value: Option<T>) -> Self {
        value.map_or(Self::Null, Self::Value)
    }

    /// A property that is not `null`: `None` is absent.
    pub fn from_optional(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Self::Value)
    }

    /// Whether the key is missing.
    pub const fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// Whether the key is there with `null`.
    pub const fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The value, with absent and `null` alike as `None`.
    pub const fn value(&self) -> Option<&T> {
        match self {
            Self::Value(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }

    /// The value, with absent and `null` alike as `None`.
    pub fn value_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Value(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }

    /// The value, with absent and `null` alike as `None`.
    pub fn into_value(self) -> Option<T> {
        self.into_present().flatten()
    }

    /// `None` if absent, and `Some(None)` for `null`.
    pub fn into_present(self) -> Option<Option<T>> {
        match self {
            Self::Absent => None,
            Self::Null => Some(None),
            Self::Value(value) => Some(Some(value)),
        }
    }

    /// The inverse of [`into_present`](Self::into_present).
    #[inline]
    pub fn from_present(present: Option<Option<T>>) -> Self {
        present.map_or(Self::Absent, Self::from_nullable)
    }

    /// Borrows the value.
    pub const fn as_ref(&self) -> Maybe<&T> {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
            Self::Value(value) => Maybe::Value(value),
        }
    }

    /// Converts the value, and keeps absent and `null`.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Maybe<U> {
        Maybe::from_present(self.into_present().map(|value| value.map(convert)))
    }
}

impl<T> From<T> for Maybe<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}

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
