//! A small edit of a schema is a small edit of what is generated, and two of them merge.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use typetight::{Generator, Project};

use crate::folder::{Folder, assert_has};

/// Neighbours in the file, by name, and by the names of their parts.
const OBJECTS: [&str; 4] = ["Tool", "ToolChoice", "ToolCall", "Usage"];

type Files = BTreeMap<PathBuf, Vec<u8>>;

fn base() -> Value {
    let object =
        |properties: Value| json!({"type": "object", "properties": properties, "required": ["id"]});
    let id = json!({"type": "string", "pattern": "^[a-z]+$"});
    let mut usage = object(json!({"id": id, "tool": {"$ref": "#/$defs/Tool"}}));
    usage["not"] = json!({"propertyNames": {"maxLength": 1}});
    json!({"$defs": {
        "Tool": object(json!({"id": id, "kind": {"enum": ["a", "b"]}})),
        "ToolChoice": object(json!({"id": {"type": "boolean"}, "tool": {"$ref": "#/$defs/Tool"}})),
        "ToolCall": object(json!({"id": {"type": "integer", "minimum": 3}, "ok": {"type": "boolean"}})),
        "Usage": usage,
        "Wrapped": {"anyOf": [{"$ref": "#/$defs/Tool"}, {"$ref": "#/$defs/Usage"}]},
    }})
}

/// With a new optional property in each of these objects.
fn edited(objects: &[usize]) -> String {
    let mut schema = base();
    for &index in objects {
        let note =
            json!({"type": "string", "pattern": format!("^note{index}"), "description": "A note."});
        schema["$defs"][OBJECTS[index]]["properties"][format!("zNote{index}")] = note;
    }
    serde_json::to_string_pretty(&schema).unwrap()
}

fn module(schema: &str) -> Files {
    let generated = Generator::from_memory("api.json", schema).generate().unwrap();
    Files::from([("api.rs".into(), generated.code().into())])
}

fn checked_in_crate(schema: &str) -> Files {
    let folder = Folder::with(&[("schemas/typetight.toml", ""), ("schemas/api.json", schema)]);
    let project = Project::new(folder.path("schemas/typetight.toml"));
    project.generate().unwrap().write().unwrap();
    let mut files = folder.files("generated");
    files.insert("typetight.lock".into(), folder.read("schemas/typetight.lock").into());
    files
}

/// What git prints for these versions of each file.
fn git(arguments: &[&str], versions: &[&Files]) -> Files {
    let folder = Folder::with(&[]);
    let run = |path: &PathBuf| {
        let names = Vec::from_iter((0..versions.len()).map(|index| index.to_string()));
        names.iter().zip(versions).for_each(|(name, files)| folder.write(name, &files[path]));
        let mut git = Command::new("git");
        (
            path.clone(),
            git.args(arguments).args(names).current_dir(folder.path("")).output().unwrap().stdout,
        )
    };
    versions[0].keys().map(run).collect()
}

#[test]
fn a_new_property_changes_few_lines_and_merges_with_any_other() {
    for generate in [module, checked_in_crate] {
        let before = generate(&edited(&[]));
        let sides = Vec::from_iter((0..OBJECTS.len()).map(|index| generate(&edited(&[index]))));
        for (left, side) in sides.iter().enumerate() {
            let diff = git(&["diff", "--no-index", "--unified=0"], &[&before, side]);
            let diff = String::from_utf8(diff.into_values().flatten().collect()).unwrap();
            let changed = diff.lines().filter(|line| line.starts_with(['+', '-']));
            let changed = Vec::from_iter(
                changed.filter(|line| !line.starts_with("+++") && !line.starts_with("---")),
            );
            assert!(
                (10..=80).contains(&changed.len()) && changed.concat().len() <= 5_000,
                "{diff}"
            );

            for (right, other) in sides.iter().enumerate().skip(left + 1) {
                let merged = git(&["merge-file", "-p"], &[side, &before, other]);
                assert!(merged == generate(&edited(&[left, right])), " {left} and {right}");
            }
        }
    }
}

#[test]
fn each_check_names_what_it_enforces() {
    let code = String::from_utf8(module(&edited(&[])).into_values().flatten().collect());
    assert_has(
        &code.unwrap(),
        &[
            r##"rt::keyword!("#/$defs/Usage/not/propertyNames")"##,
            r#"rt::pattern!("^[a-z]+$")"#,
            r##"rt::document!(Tool, "#/$defs/Tool", checked_on_write);"##,
            r#"run ["a-z"] 1 to none"#,
        ],
    );
}

#[test]
fn a_module_embeds_only_what_was_asked_for() {
    let mut schemas = serde_json::Map::from_iter((0..300).map(|index| {
        (format!("Other{index}"), json!({"type": "object", "description": "filler ".repeat(150)}))
    }));
    schemas.insert(
        "Ping".into(),
        json!({"properties": {"text": {"$ref": "#/components/schemas/Text"}}}),
    );
    schemas.insert("Text".into(), json!({"type": "string", "description": "Said once."}));
    let api =
        json!({"openapi": "3.1.0", "paths": {"/staff": {}}, "components": {"schemas": schemas}});
    let folder =
        Folder::with(&[("schemas/api.json", &api.to_string()), ("schemas/typetight.toml", "")]);

    let module = folder.run("generate schemas/api.json --only Ping", 0);
    assert!(module.len() < 20_000 && !module.contains("filler") && !module.contains("/staff"));

    folder.run("codegen --only Ping", 0);
    let copy = folder.read("generated/src/api/schema.jsonc");
    let copy: Value = serde_json::from_str(copy.split_once('\n').unwrap().1).unwrap();
    let kept = json!({"Ping": schemas["Ping"], "Text": schemas["Text"]});
    assert_eq!(copy, json!({"openapi": "3.1.0", "components": {"schemas": kept}}));
}

#[test]
fn a_large_module_is_split_and_a_new_type_moves_no_other() {
    let with = |nouns: &[&str]| {
        let text = json!({"type": "string", "pattern": "^[a-z]+$"});
        let object =
            json!({"type": "object", "properties": {"id": text, "kind": {"enum": ["a", "b"]}}});
        let names =
            nouns.iter().flat_map(|noun| (0..80).map(move |index| format!("{noun}V{index}")));
        let definitions = Value::from_iter(names.map(|name| (name, object.clone())));
        checked_in_crate(&json!({"$defs": definitions}).to_string())
    };
    let (before, after) =
        (with(&["Cart", "Order", "User"]), with(&["Cart", "Item", "Order", "User"]));
    let lines = |text: &Vec<u8>| text.iter().filter(|&&byte| byte == b'\n').count();
    assert!(before.values().map(lines).sum::<usize>() > 10_000);
    assert!(after.values().all(|text| lines(text) < 3_000));

    let changed = before.keys().filter(|&path| before[path] != after[path]);
    let lists =
        ["src/api/schema.jsonc", "src/api/schema.rs", "src/api.rs", "src/lib.rs", "typetight.lock"];
    assert_eq!(Vec::from_iter(changed.cloned()), lists.map(PathBuf::from));
    let mut added = after.keys().filter(|&path| !before.contains_key(path));
    assert!(added.all(|path| path.file_name().unwrap().to_str().unwrap().starts_with("item")));
}
