//! What the types, the branches and the values of a schema would like to be called.

mod labels;
mod namer;
mod path;

pub use labels::{stated_branch_names, stated_value_name};
pub use namer::{Namer, Naming, kind_label, side_step, tested_value_step};
pub use path::NamePath;
