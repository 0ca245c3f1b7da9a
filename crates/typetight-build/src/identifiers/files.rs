//! The names of the files of a generated crate.

/// Where a module keeps the text of its schema, after one line of header.
pub fn schema_copy(module: &str) -> String {
    format!("src/{}/schema.jsonc", file_stem(module))
}

/// Windows keeps some file names for devices, Cargo takes what is in `src/bin` for programs, and
/// rustc takes a `mod.rs` for the module of its folder.
pub fn file_stem(module: &str) -> String {
    let is_port = module.len() == 4
        && (module.starts_with("com") || module.starts_with("lpt"))
        && module.ends_with(|last: char| last.is_ascii_digit());
    let is_reserved = is_port || matches!(module, "aux" | "con" | "nul" | "prn" | "bin" | "mod");
    format!("{module}{}", if is_reserved { "_" } else { "" })
}
