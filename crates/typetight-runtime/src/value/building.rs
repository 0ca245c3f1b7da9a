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
    /// `None` leaves it as it is.
    fn set(&mut self, value: Option<T>);
}

macro_rules! optional {
    ($($field:ty: $wrap:expr;)*) => {$(
        impl<T> Optional<T> for $field {
            #[inline]
            fn set(&mut self, value: Option<T>) {
                if let Some(value) = value {
                    *self = $wrap(value);
                }
            }
        }
    )*};
}

optional! {
    Option<T>: Some;
    Maybe<T>: Maybe::Value;
    T: std::convert::identity;
}
