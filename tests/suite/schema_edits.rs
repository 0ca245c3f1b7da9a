//! Single edits of a schema.

use serde_json::{Value, json};
use typetight::diff::{Comparison, SchemaDiff};

/// What was changed, and the schema after the change.
pub type Edit = (String, Value);

const ANNOTATIONS: [&str; 5] = ["$schema", "$id", "$defs", "title", "description"];

/// The pointer of each subschema.
pub fn subschemas(schema: &Value, pointer: String) -> Vec<String> {
    let mut found = vec![pointer.clone()];
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let children: Vec<(String, &Value)> = match (keyword.as_str(), value) {
            ("properties" | "$defs", Value::Object(members)) => {
                members.iter().map(|(key, child)| (format!("/{key}"), child)).collect()
            }
            ("allOf" | "anyOf" | "oneOf", Value::Array(items)) => items
                .iter()
                .enumerate()
                .map(|(index, child)| (format!("/{index}"), child))
                .collect(),
            ("items" | "if" | "then" | "else" | "not", _) => vec![(String::new(), value)],
            _ => Vec::new(),
        };
        found.extend(
            children.into_iter().flat_map(|(token, child)| {
                subschemas(child, format!("{pointer}/{keyword}{token}"))
            }),
        );
    }
    found
}

fn edited(schema: &Value, pointer: &str, what: &str, change: impl FnOnce(&mut Value)) -> Edit {
    let mut copy = schema.clone();
    change(copy.pointer_mut(pointer).unwrap());
    (format!("{pointer}{what}"), copy)
}

fn keywords(schema: &Value) -> Vec<(String, String)> {
    let of = |pointer: String| {
        let names = schema
            .pointer(&pointer)
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(|keywords| keywords.keys());
        names
            .filter(|name| !ANNOTATIONS.contains(&name.as_str()))
            .map(|name| (pointer.clone(), name.clone()))
            .collect::<Vec<_>>()
    };
    subschemas(schema, String::new()).into_iter().flat_map(of).collect()
}

/// The schema without one assertion: a keyword, one required key, or a `false`.
pub fn removals(schema: &Value) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (pointer, keyword) in keywords(schema) {
        edits.push(edited(schema, &pointer, &format!("/{keyword} removed"), |holder| {
            _ = holder.as_object_mut().unwrap().remove(&keyword)
        }));
        let at = format!("{pointer}/{keyword}");
        for index in 0..schema
            .pointer(&at)
            .and_then(Value::as_array)
            .filter(|_| keyword == "required")
            .map_or(0, Vec::len)
        {
            edits.push(edited(schema, &at, &format!("/{index} removed"), |keys| {
                _ = keys.as_array_mut().unwrap().remove(index)
            }));
        }
    }
    let refusing = subschemas(schema, String::new())
        .into_iter()
        .filter(|pointer| schema.pointer(pointer) == Some(&json!(false)));
    edits.extend(refusing.map(|pointer| {
        edited(schema, &pointer, " made true", |subschema| *subschema = json!(true))
    }));
    edits
}

/// Small changes to the value of one keyword, each with the keyword.
pub fn changes(schema: &Value) -> Vec<(String, Edit)> {
    let mut edits = Vec::new();
    for (pointer, keyword) in keywords(schema) {
        let at = format!("{pointer}/{keyword}");
        for value in alternatives(&keyword, schema.pointer(&at).unwrap()) {
            edits.push((
                keyword.clone(),
                edited(schema, &at, &format!(" = {value}"), |old| *old = value),
            ));
        }
    }
    edits
}

fn alternatives(keyword: &str, value: &Value) -> Vec<Value> {
    match (keyword, value) {
        ("minimum" | "maximum", Value::Number(bound)) => {
            [-1.0, 1.0, -1e-9, 1e-9].map(|step| json!(bound.as_f64().unwrap() + step)).into()
        }
        (_, Value::Number(count)) => {
            vec![json!(count.as_u64().unwrap() - 1), json!(count.as_u64().unwrap() + 1)]
        }
        (_, Value::Bool(flag)) => vec![json!(!flag)],
        ("type", Value::String(name)) => vec![
            json!([name, "null"]),
            json!([name]),
            json!(if name == "number" { "integer" } else { "number" }),
        ],
        ("format", _) => vec![json!("date-time")],
        ("$ref", _) => vec![json!("#/properties/notes")],
        ("pattern", Value::String(pattern)) => {
            let swaps = [
                ("+", "*"),
                ("\\d", "[0-9]"),
                ("$", ""),
                ("0-9", "0-8"),
                ("{64}", "{63,64}"),
                ("\\d+$", "\\d{1,9}$"),
            ];
            swaps
                .iter()
                .filter(|swap| pattern.contains(swap.0))
                .map(|swap| json!(pattern.replacen(swap.0, swap.1, 1)))
                .collect()
        }
        ("const", _) => vec![json!("other")],
        (_, Value::Array(items)) => {
            let added = matches!(keyword, "enum" | "required")
                .then(|| [items.clone(), vec![json!("notes")]].concat());
            let lists = [
                Some(items.iter().rev().cloned().collect()),
                (items.len() > 1).then(|| items[1..].to_vec()),
                added,
            ];
            lists.into_iter().flatten().map(Value::Array).collect()
        }
        ("properties", Value::Object(properties)) => vec![
            properties
                .clone()
                .into_iter()
                .chain([("added".into(), json!({"type": "string"}))])
                .collect(),
        ],
        _ => vec![json!({})],
    }
}

pub fn compare(old: &Value, new: &Value) -> SchemaDiff {
    let folders = [old, new].map(|schema| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("schema.json"), schema.to_string()).unwrap();
        folder
    });
    Comparison::folders(folders[0].path(), folders[1].path()).run().unwrap().schemas.remove(0)
}
