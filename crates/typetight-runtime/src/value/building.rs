//! What builders are made of.

use super::Maybe;

/// In the type of a builder, a required property that has not been set yet.
#[derive(Debug, Clone, Copy)]
pub struct Missing;

/// A struct with a builder.
pub trait Buildable {
    /// Its optional fields.
    type Optional;
}

/// The state of a required property that has been set.
#[diagnostic::on_unimplemented(
    message = "the required property `{Property}` has not been set",
    label = "this builder lacks `{Property}`"
)]
pub trait Given<T, Property> {
    /// What it was set to.
    fn value(self) -> T;
}

impl<T, Property> Given<T, Property> for T {
    #[inline]
    fn value(self) -> T {
        self
    }
}

/// The field of an optional property.
pub trait Optional<T> {
    /// `None` is absent.
    fn of(value: Option<T>) -> Self;
}

impl<T> Optional<T> for Option<T> {
    #[inline]
    fn of(value: Self) -> Self {
        value
    }
}

impl<T> Optional<T> for Maybe<T> {
    #[inline]
    fn of(value: Option<T>) -> Self {
        Self::from_optional(value)
    }
}
