//! Large schemas, and both generators.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use benchmark::Failure;

/// With this many definitions, the schema takes about 1 MB.
pub const DEFINITIONS: usize = 1_600;

/// Writes a schema of objects that refer to one another, using only what plain typify can read.
pub fn write_schema(definitions: usize) -> Result<PathBuf, Failure> {
    let definition = |number: usize| {
        let properties = json!({
            "id": {"type": "string", "pattern": "^[a-z][a-z0-9-]*$", "description": "The identifier, which is unique."},
            "name": {"type": "string", "minLength": 1, "maxLength": 120},
            "state": {"type": "string", "enum": ["draft", "active", "retired"]},
            "count": {"type": "integer", "minimum": 0},
            "note": {"type": ["string", "null"]},
            "tags": {"type": "array", "items": {"type": "string"}},
            "size": {"oneOf": [{"type": "integer"}, {"type": "string"}]},
            "parents": {"type": "array", "items": {"$ref": format!("#/$defs/Entity{}", number / 2)}},
        });
        let description = format!("Entity number {number}, of which there are many.");
        (
            format!("Entity{number}"),
            json!({"type": "object", "description": description, "properties": properties, "required": ["id", "state"], "additionalProperties": false}),
        )
    };
    let all: Map<String, Value> = (0..definitions).map(definition).collect();
    let schema = json!({"title": "Root", "type": "array", "items": {"$ref": "#/$defs/Entity0"}, "$defs": all});
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target");
    let path = folder.join(format!("large-{definitions}.json"));
    std::fs::create_dir_all(folder)?;
    std::fs::write(&path, schema.to_string())?;
    Ok(path)
}

/// From the file to formatted source.
pub fn ours(path: &Path) -> Result<String, Failure> {
    Ok(typetight_build::Generator::new(path).generate()?.code().to_owned())
}

/// From the file to formatted source.
pub fn plain(path: &Path) -> Result<String, Failure> {
    let mut space = typify::TypeSpace::default();
    space.add_root_schema(serde_json::from_slice(&std::fs::read(path)?)?)?;
    Ok(prettyplease::unparse(&syn::parse2(space.to_stream())?))
}
