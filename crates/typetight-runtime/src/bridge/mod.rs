//! Bridges to serde, schemars and the date crates, written once here instead of for each type.

pub mod dates;
mod deserialize;
mod expectation;
mod family;
#[cfg_attr(not(feature = "http"), path = "without_http.rs")]
mod http;
#[cfg(feature = "schemars")]
mod json_schema;
mod plain_text;
mod raw;
mod rows;
mod serialize;
mod transcribe;

pub use deserialize::{deserialize, deserialize_with_slips};
#[cfg(feature = "http")]
pub use http::Parameters;
#[cfg(feature = "schemars")]
pub use json_schema::json_schema;
pub use serialize::{serialize, serialize_with_slips};
