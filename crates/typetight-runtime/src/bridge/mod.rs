//! Bridges to serde and schemars, written once here instead of once for each generated type.

mod deserialize;
#[cfg(feature = "schemars")]
mod json_schema;
mod serialize;

pub use deserialize::deserialize;
#[cfg(feature = "schemars")]
pub use json_schema::json_schema;
pub use serialize::serialize;
pub(crate) use serialize::{pretty, to_value};
