//! The numbers of generated fields, which compare and compute as Rust's own do.

mod decimal;
mod integer;
mod number;

pub(crate) use decimal::{Decimal, has_unheld_digits};
pub use integer::Integer;
pub use number::Number;
pub(crate) use number::Repr;
#[doc(hidden)]
pub use number::finite;
