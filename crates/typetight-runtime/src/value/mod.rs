//! The types that appear in generated fields.

mod building;
mod fields;
mod integer;
mod maybe;
mod number;
pub mod numeric;

pub use building::{Buildable, Given, Missing, Optional};
pub use fields::{Loose, Never};
pub use integer::Integer;
pub use maybe::Maybe;
pub use number::Number;
pub(crate) use number::Repr;
