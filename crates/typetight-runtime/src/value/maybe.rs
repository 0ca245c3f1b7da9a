//! The three states of an optional property that may be `null`.

use std::ops::Deref;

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

/// The methods of `Option`. They take absent and `null` alike for no value.
impl<T> Maybe<T> {
    /// Whether there is a value.
    pub const fn is_some(&self) -> bool {
        self.value().is_some()
    }

    /// Whether it is absent or `null`.
    pub const fn is_none(&self) -> bool {
        self.value().is_none()
    }

    /// Whether there is a value, and it passes the test.
    pub fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool {
        self.into_value().is_some_and(test)
    }

    /// Borrows the value mutably.
    pub const fn as_mut(&mut self) -> Maybe<&mut T> {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
            Self::Value(value) => Maybe::Value(value),
        }
    }

    /// Borrows what the value dereferences to, such as a `&str`.
    pub fn as_deref(&self) -> Maybe<&T::Target>
    where
        T: Deref,
    {
        self.as_ref().map(Deref::deref)
    }

    /// The value. It panics without one.
    #[track_caller]
    pub fn unwrap(self) -> T {
        self.expect("called `Maybe::unwrap()` on a property that is absent or null")
    }

    /// The value. It panics with the message without one.
    #[track_caller]
    pub fn expect(self, message: &str) -> T {
        self.into_value().expect(message)
    }

    /// The value, or else `default`.
    pub fn unwrap_or(self, default: T) -> T {
        self.into_value().unwrap_or(default)
    }

    /// The value, or else what `default` gives.
    pub fn unwrap_or_else(self, default: impl FnOnce() -> T) -> T {
        self.into_value().unwrap_or_else(default)
    }

    /// The value, or else the default of its type.
    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.into_value().unwrap_or_default()
    }

    /// The converted value, or else `default`.
    pub fn map_or<U>(self, default: U, convert: impl FnOnce(T) -> U) -> U {
        self.into_value().map_or(default, convert)
    }

    /// What `next` makes of the value. Absent and `null` stay as they are.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Maybe<U>) -> Maybe<U> {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
            Self::Value(value) => next(value),
        }
    }

    /// A value that fails the test becomes absent.
    #[must_use]
    pub fn filter(self, test: impl FnOnce(&T) -> bool) -> Self {
        self.and_then(|value| Self::from_optional(Some(value).filter(test)))
    }

    /// This if it has a value, or else `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        if self.is_some() { self } else { other }
    }

    /// The value, or else the error.
    pub fn ok_or<E>(self, error: E) -> Result<T, E> {
        self.into_value().ok_or(error)
    }

    /// The value, or else the error that `error` gives.
    pub fn ok_or_else<E>(self, error: impl FnOnce() -> E) -> Result<T, E> {
        self.into_value().ok_or_else(error)
    }

    /// Takes it out, and leaves the property absent.
    pub const fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Absent)
    }

    /// Puts a value in, and returns what was there.
    pub const fn replace(&mut self, value: T) -> Self {
        std::mem::replace(self, Self::Value(value))
    }

    /// The value, which `make` gives if there is none yet.
    pub fn get_or_insert_with(&mut self, make: impl FnOnce() -> T) -> &mut T {
        *self = Self::Value(self.take().unwrap_or_else(make));
        self.as_mut().unwrap()
    }

    /// The value, which is `value` if there was none.
    pub fn get_or_insert(&mut self, value: T) -> &mut T {
        self.get_or_insert_with(|| value)
    }

    /// The value, which is the default if there was none.
    pub fn get_or_insert_default(&mut self) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(T::default)
    }

    /// Yields the value, if there is one.
    pub fn iter(&self) -> std::option::IntoIter<&T> {
        self.value().into_iter()
    }
}

impl<T> IntoIterator for Maybe<T> {
    type Item = T;
    type IntoIter = std::option::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.into_value().into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Maybe<T> {
    type Item = &'a T;
    type IntoIter = std::option::IntoIter<&'a T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
