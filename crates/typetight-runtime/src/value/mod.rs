//! The types that appear in generated fields.

mod building;
mod fields;

mod maybe;

pub mod numeric;
#[allow(missing_docs)]
mod secret;

pub use building::{Buildable, Given, Missing, Optional};
pub use fields::{Loose, Never};

pub use maybe::Maybe;
pub(crate) use numeric::Repr;
pub use numeric::{Integer, Number};
pub use secret::{Secret, secret_values};
