//! Writing a view as JSON or YAML text.

mod compact;
mod faults;
pub(crate) mod file;
mod output;
mod serializer;
pub(crate) mod yaml;

pub use compact::compact;
pub(crate) use compact::flawless;
pub(crate) use faults::{first_fault, is_flawless};
pub(crate) use output::Output;
pub use serializer::pretty;
pub(crate) use serializer::{Plain, is_json, to_value};
