//! The names of the modules and the files of a generated crate.

use typetight_schema::model::Model;

use super::assign::{Rank, Request, assign};
use super::case::Case;

/// The module of each document.
pub fn module_names(model: &Model) -> Vec<String> {
    // These are taken as file names, as features of the generated crate, or by Rust itself.
    const RESERVED: [&str; 10] = [
        "lib",
        "main",
        "std",
        "core",
        "default",
        "yaml",
        "schemars",
        "chrono",
        "jiff",
        "typetight_runtime",
    ];
    let requests = model.documents.iter().enumerate().map(|(index, document)| {
        let name = Case::Snake.identifier(document.stem());
        let is_root = model.roots.iter().any(|root| root.document.0 == index);
        let candidates = vec![name.clone(), format!("{}_schema", name.trim_end_matches('_'))];
        Request {
            candidates,
            rank: if is_root { Rank::Root } else { Rank::Derived },
            identity: document.name.clone(),
        }
    });
    assign(&requests.collect::<Vec<_>>(), Case::Snake, &RESERVED)
}

/// Where a module keeps the text of its schema, after one line of header.
pub fn schema_copy(module: &str) -> String {
    format!("src/{}/schema.jsonc", file_stem(module))
}

/// Windows keeps some file names for devices, and Cargo takes what is in `src/bin` for programs.
pub fn file_stem(module: &str) -> String {
    let is_port = module.len() == 4
        && (module.starts_with("com") || module.starts_with("lpt"))
        && module.ends_with(|last: char| last.is_ascii_digit());
    let is_reserved = is_port || matches!(module, "aux" | "con" | "nul" | "prn" | "bin");
    format!("{module}{}", if is_reserved { "_" } else { "" })
}
