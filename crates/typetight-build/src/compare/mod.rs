//! What `diff` compares of two versions of the types.

mod claims;
mod surface;

pub use claims::{Touched, touched_rules};
pub use surface::{Item, member, surface};
