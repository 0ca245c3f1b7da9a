//! Rust identifiers, whatever they name.

mod allocate;
mod case;
mod files;

pub use allocate::{Request, allocate};
pub use case::{Case, RESERVED_TYPES, is_path, is_type_name, value_words};
pub use files::{file_stem, schema_copy};
