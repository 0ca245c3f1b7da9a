//! The numbers of edition 3, which compare and compute as Rust's own do.

mod integer;
mod number;

pub use integer::Integer;
pub use number::Number;
