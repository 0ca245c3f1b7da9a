//! The numbers of generated fields, which compare and compute as Rust's own do.

mod integer;
mod number;

pub use integer::Integer;
pub use number::Number;
pub(crate) use number::Repr;
#[doc(hidden)]
pub use number::finite;
