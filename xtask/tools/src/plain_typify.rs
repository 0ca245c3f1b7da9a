//! The peer: typify as it comes.

use std::path::Path;

use typetight::cli::Outcome;
use typify::TypeSpace;

use crate::{Failure, at};

/// Prints a module whose type `Root` is the schema. It may panic or overflow the stack, which is
/// why `conformance` runs it as a process of its own.
pub fn print(path: &Path) -> Result<Outcome, Failure> {
    let mut schema: serde_json::Value = serde_json::from_slice(&at(path, std::fs::read(path))?)?;
    if let Some(keywords) = schema.as_object_mut() {
        keywords.insert("title".into(), "Root".into());
    }
    let mut space = TypeSpace::default();
    space.add_root_schema(serde_json::from_value(schema)?)?;
    print!("{}", prettyplease::unparse(&syn::parse2(space.to_stream())?));
    Ok(Outcome::Clean)
}
