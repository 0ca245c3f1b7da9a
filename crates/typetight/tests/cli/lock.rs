//! `typetight.lock`, as each entry point reads and writes it.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has};

fn yard() -> Value {
    let holder = |key: &str| json!({"type": "object", "properties": {"state": {"enum": ["open", "shut"]}, key: {"type": "boolean"}}});
    json!({"type": "object", "properties": {"door": holder("a"), "gate": holder("b"), "fooBar": {"type": "string"}}})
}

fn project() -> Folder {
    let folder =
        Folder::with(&[("schemas/typetight.toml", ""), ("schemas/yard.json", &yard().to_string())]);
    folder.run("codegen", 0);
    folder
}

/// The module, without white space and docs.
fn regenerate(folder: &Folder, schema: &Value) -> String {
    folder.write("schemas/yard.json", schema.to_string());
    folder.run("codegen", 0);
    let code = folder.read("generated/src/yard.rs");
    code.lines()
        .filter(|line| !line.trim_start().starts_with("///"))
        .flat_map(str::split_whitespace)
        .collect()
}

#[test]
fn a_newcomer_takes_no_name_until_the_lock_is_deleted() {
    let folder = project();
    let mut schema = yard();
    schema["properties"]["state"] = json!({"enum": ["ohio", "utah"]});
    schema["properties"]["foo_bar"] = json!({"type": "string"});
    assert_has(
        &regenerate(&folder, &schema),
        &["enumState{Open,Shut,}", "enumYardState{Ohio,", "foo_bar\"fooBar\""],
    );
    std::fs::remove_file(folder.path("schemas/typetight.lock")).unwrap();
    assert_has(&regenerate(&folder, &schema), &["enumState{Ohio,", "foo_bar\"foo_bar\""]);
}

#[test]
fn a_shared_name_stays_with_the_place_that_has_not_changed() {
    for (edited, name) in [("door", "Door"), ("gate", "Gate")] {
        let mut schema = yard();
        schema["properties"][edited]["properties"]["state"]["enum"] =
            json!(["open", "shut", "ajar"]);
        let code = regenerate(&project(), &schema);
        assert_has(
            &code,
            &["enumState{Open,Shut,}", &format!("enum{name}State{{Open,Shut,Ajar,}}")],
        );
    }
}

#[test]
fn a_name_that_states_a_limit_ends_with_that_limit() {
    let folder = project();
    let text = |limit: u32| json!({"type": "string", "maxLength": limit});
    let schema = |city: u32| json!({"type": "object", "properties": {"email": text(40), "city": text(city)}});
    assert_has(
        &regenerate(&folder, &schema(40)),
        &["typeCity=StringMax40", "typeEmail=StringMax40"],
    );
    assert_has(&regenerate(&folder, &schema(41)), &["structCity(String)", "typeEmail=StringMax40"]);
}

#[test]
fn a_new_file_takes_no_module() {
    let folder = project();
    folder.write("schemas/Yard.yaml", "enum: [a, b]");
    folder.run("codegen", 0);
    assert_has(&folder.read("generated/src/yard.rs"), &["from yard.json"]);
}

#[test]
fn names_win_over_the_lock() {
    let folder = project();
    folder.write(
        "schemas/typetight.toml",
        "[schemas.\"yard.json\".names]\n\"/properties/gate\" = \"Door\"",
    );
    assert_has(&regenerate(&folder, &yard()), &["gate:Option<Door>", "door:Option<YardDoor>"]);
}

#[test]
fn the_check_compares_the_lock_and_writes_nothing() {
    let folder = project();
    let lock = folder.read("schemas/typetight.lock");
    folder.write("schemas/typetight.lock", format!("\u{feff}{}", lock.replace('\n', "\r\n")));
    folder.run("codegen", 0);
    let stale = lock.clone() + "\"gone.json#\" = \"Gone\"\n";
    folder.write("schemas/typetight.lock", &stale);
    assert_has(&folder.run("codegen --check", 1), &["typetight.lock is out of date"]);
    assert_eq!(folder.read("schemas/typetight.lock"), stale);
    folder.run("codegen", 0);
    assert_eq!(folder.read("schemas/typetight.lock"), lock);
}

#[test]
fn a_damaged_lock_is_an_error_with_its_line() {
    let folder = project();
    let before = folder.files("generated");
    for (lines, message) in [
        ("<<<<<<< HEAD\n\"yard.json#/x\" = \"A\"\n=======\n>>>>>>> other", "merge conflict"),
        ("\"yard.json#/x\" = \"A", "the lock is damaged"),
        ("\"yard.json#/x\" = \"fn main() {}\"", "no name that Rust allows"),
        ("\"yard.json#(field:x)\" = \"self\"", "no name that Rust allows"),
        ("\"yard.json#(colour)\" = \"A\"", "no place in a schema"),
        ("\"yard.json#/x\" = \"Yard\"", "the name Yard is given here, and also to"),
        ("version = 2", "reads only version 1"),
    ] {
        folder.write("schemas/typetight.lock", format!("\"yard.json#\" = \"Yard\"\n{lines}\n"));
        assert_has(&folder.run("codegen", 2), &["typetight.lock:2:", message]);
    }
    assert_eq!(folder.files("generated"), before);
}

#[test]
fn generate_updates_a_lock_that_exists_and_keeps_other_modules() {
    let folder =
        Folder::with(&[("yard.json", &yard().to_string()), ("bell.json", r#"{"enum": ["ding"]}"#)]);
    folder.run("generate yard.json", 0);
    assert!(!folder.path("typetight.lock").exists());
    folder.write("typetight.lock", "\"yard.json#/properties/door\" = \"Portal\"");
    let from_library = typetight::generate(folder.path("yard.json")).unwrap();
    assert!(
        from_library.code().contains("pub struct Portal")
            && from_library.inputs().contains(&folder.path("typetight.lock"))
    );
    assert!(!folder.read("typetight.lock").contains("Gate"));
    folder.run("generate yard.json", 0);
    folder.run("generate bell.json -o bell.rs", 0);
    assert_has(
        &folder.read("typetight.lock"),
        &["\"Portal\"", "\"Gate\"", "\"bell.json#(variant:ding)\" = \"Ding\""],
    );
}

#[test]
fn an_import_has_the_names_of_the_other_lock() {
    let folder = project();
    let lock = folder.read("schemas/typetight.lock").replace("\"Yard\"", "\"Court\"");
    folder.write("schemas/typetight.lock", lock);
    folder
        .write("app/farm.json", r#"{"type": "array", "items": {"$ref": "../schemas/yard.json"}}"#);
    folder.write("app/typetight.toml", "[imports]\n\"../schemas/typetight.toml\" = \"yards\"");
    assert_has(
        &folder.run("generate app/farm.json --config app/typetight.toml", 0),
        &["pub use yards::yard::Court;"],
    );
}

#[test]
fn a_stored_lock_opens_whole() {
    let folder = Folder::copy_of("../../tests/releases/lock");
    let stored = folder.read("typetight.lock");
    folder.run("codegen", 0);
    let lock = folder.read("typetight.lock");
    for line in stored.lines().filter(|line| line.starts_with('"')) {
        assert!(lock.contains(line), "{line} is not in\n{lock}");
    }
}
