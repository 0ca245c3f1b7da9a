//! Rust identifiers, whatever they name.

mod assign;
mod case;
mod modules;

pub use assign::{Rank, Request, assign};
pub use case::{Case, RESERVED_TYPES, is_identifier, is_path, is_type_name, value_words};
pub use modules::{file_stem, module_names, schema_copy};
