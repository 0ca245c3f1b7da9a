//! The types that appear in generated fields.

mod fields;
mod integer;
mod number;

pub use fields::{Loose, Maybe, Never};
pub use integer::Integer;
pub use number::Number;
pub(crate) use number::Repr;
