//! The types that appear in generated fields.

mod fields;
mod integer;
mod maybe;
mod number;

pub use fields::{Loose, Missing, Never};
pub use integer::Integer;
pub use maybe::Maybe;
pub use number::Number;
pub(crate) use number::Repr;
