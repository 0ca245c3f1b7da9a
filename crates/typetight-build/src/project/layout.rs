//! Which files the types and the table of a module go into.
//!
//! In a large module the file follows from a name alone, so no type moves when another is added.
//! The files are included rather than made modules, so paths and privacy stay as they are.

use std::collections::BTreeMap;

use typetight_schema::words::snake;

use crate::emit::{Module, Piece, raw_string};
use crate::identifiers::file_stem;

/// A module whose types take more lines than this is split.
const MOST_LINES: usize = 10_000;
/// Types share a file if their names begin with the same words, as a struct and its parts mostly do.
const TYPE_WORDS: usize = 3;
/// A subschema is far shorter than its types.
const TABLE_WORDS: usize = 1;

pub(super) struct Layout {
    /// What the module's own file holds.
    pub types: String,
    /// The item of the module `schema` that holds the table.
    pub table: String,
    /// Further files, by their path in the module's folder.
    pub parts: Vec<(String, String)>,
}

impl Layout {
    /// `folder` is the path of the module's folder, seen from its own file.
    pub fn of(module: &Module, folder: &str) -> Self {
        let types = Piece::joined(&module.types);
        if types.lines().count() <= MOST_LINES {
            return Self { types, table: module.table_item(), parts: Vec::new() };
        }
        let mut layout = Self { types: String::new(), table: String::new(), parts: Vec::new() };
        for (path, text) in grouped(&module.types, "types", TYPE_WORDS) {
            layout.types += &format!("\ninclude!(\"{folder}/{path}\");\n");
            layout.parts.push((path, text));
        }
        // The line that names the file comes before all subschemas.
        let (head, subschemas) = module.table.split_at(1);
        layout.table =
            format!("const SUBSCHEMAS: &str = concat!(\n    {},\n", raw_string(&head[0].text));
        for (path, text) in grouped(subschemas, "schema", TABLE_WORDS) {
            layout.table += &format!("    include!(\"{path}\"),\n");
            layout.parts.push((path, format!("\n{}\n", raw_string(&text))));
        }
        layout.table += ");\n";
        layout
    }
}

fn grouped(pieces: &[Piece], folder: &str, words: usize) -> BTreeMap<String, String> {
    let mut files: BTreeMap<String, String> = BTreeMap::new();
    for Piece { name, text } in pieces {
        let stem = Vec::from_iter(snake(name).split('_').take(words)).join("_");
        *files.entry(format!("{folder}/{}.rs", file_stem(&stem))).or_default() += text;
    }
    files
}
