//! The types that appear in generated fields.

mod building;
mod fields;

mod maybe;

pub mod numeric;

pub use building::{Buildable, Given, Missing, Optional};
pub use fields::{Loose, Never};

pub use maybe::Maybe;
pub(crate) use numeric::Repr;
pub use numeric::{Integer, Number};
