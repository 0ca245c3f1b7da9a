//! With the lock, no edit that only adds to a schema changes what a name means. `SEED=n` tries others.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};
use typetight::Generator;

/// Few words, in spellings that want the same names.
const KEYS: [&str; 12] = [
    "state",
    "State",
    "states",
    "door",
    "door_state",
    "doorState",
    "gate",
    "fooBar",
    "foo_bar",
    "extra",
    "type",
    "builder",
];
const VALUES: [&str; 7] = ["open", "Open", "shut", "a-b", "a_b", "door", "object"];
const DEFINITIONS: [&str; 8] =
    ["State", "state", "Door", "DoorState", "DoorBuilder", "Gate", "StringMax9", "Yard"];

fn subschema(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 4 } else { 8 }) {
        0 | 1 => json!({"enum": ["open", random.choice(["shut", "a-b"])]}),
        2 => json!({"type": "string", "maxLength": random.choice([9, 12])}),
        3 => json!({"type": "boolean"}),
        4 => json!({"type": "array", "items": subschema(random, depth - 1)}),
        5 => {
            json!({"anyOf": [branch(random, depth - 1, "first"), branch(random, depth - 1, "second")]})
        }
        _ => object(random, depth - 1),
    }
}

fn object(random: &mut Rng, depth: usize) -> Value {
    let keys = random.choose_multiple(KEYS, 2);
    let properties = Value::from_iter(keys.iter().map(|&key| (key, subschema(random, depth))));
    json!({"type": "object", "properties": properties, "required": keys[..random.usize(..=2)]})
}

/// It differs from the other branches by a tag, or else by a key that it requires.
fn branch(random: &mut Rng, depth: usize, mark: &str) -> Value {
    let mut branch = object(random, depth);
    let key = if random.bool() { "tag" } else { mark };
    branch["properties"][key] =
        if key == "tag" { json!({"const": mark}) } else { json!({"type": "boolean"}) };
    branch["required"] = json!([key]);
    branch
}

fn pointers(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        Value::Object(members) => members
            .iter()
            .for_each(|(key, member)| pointers(member, format!("{pointer}/{key}"), found)),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| pointers(item, format!("{pointer}/{index}"), found)),
        _ => return,
    }
    found.push(pointer);
}

/// Adds a property, a definition, a value or a branch, in front as often as at the end.
fn add(schema: &mut Value, random: &mut Rng, step: usize) {
    let mut places = Vec::new();
    pointers(schema, String::new(), &mut places);
    places.retain(|place| {
        ["/properties", "/$defs", "/enum", "/anyOf"].iter().any(|end| place.ends_with(end))
    });
    let place = random.choice(places).unwrap();
    match schema.pointer_mut(&place).unwrap() {
        Value::Object(members) => {
            let key =
                if place == "/$defs" { random.choice(DEFINITIONS) } else { random.choice(KEYS) };
            members.entry(key.unwrap()).or_insert_with(|| subschema(random, 2));
        }
        Value::Array(items) => {
            let item = if place.ends_with("/enum") {
                json!(random.choice(VALUES))
            } else {
                branch(random, 1, &format!("mark{step}"))
            };
            if !items.contains(&item) {
                items.insert(random.usize(..=items.len()), item);
            }
        }
        _ => unreachable!(),
    }
}

/// What each name means, as the generated code itself says: the key of a field, the string of a unit
/// variant, and the tag or the required key of the struct that a variant holds.
fn meanings(code: &str) -> BTreeMap<String, String> {
    let mut meanings = BTreeMap::new();
    let mut held = Vec::new();
    let mut marks = BTreeMap::new();
    let mut owner = "";
    for line in code.split("\nmod schema {").next().unwrap().lines() {
        let words = Vec::from_iter(
            line.split([' ', '(', ')', ',', ';', '"']).filter(|word| !word.is_empty()),
        );
        match words[..] {
            ["pub", "struct" | "enum" | "type", name, ..] => {
                owner = name;
                meanings.insert(name.to_owned(), "a type".into());
            }
            [builder, "for", name, ..] if name == owner && builder.contains("Builder") => {
                meanings.insert(builder.to_owned(), format!("the builder of {name}"));
            }
            [variant, "=>", text] if line.ends_with("\",") => {
                _ = meanings.insert(format!("{owner}: {variant}"), text.to_owned())
            }
            ["required" | "optional", field, key, ..] => {
                meanings.insert(format!("{owner}.{field}"), key.to_owned());
                if !KEYS.contains(&key) {
                    marks.insert(owner, key);
                }
            }
            ["@fixed", _, "tag", "=", mark] => _ = marks.insert(owner, mark),
            ["@map", field] => _ = meanings.insert(format!("{owner}.{field}"), "other keys".into()),
            [variant, content]
                if line.ends_with("),") && variant.starts_with(char::is_uppercase) =>
            {
                held.push((owner, variant, content))
            }
            _ => {}
        }
    }
    for (owner, variant, content) in held {
        if let Some(&mark) = marks.get(content) {
            meanings.insert(format!("{owner}: {variant}"), mark.to_owned());
        }
    }
    meanings
}

fn generate(folder: &Path, schema: &Value) -> String {
    fs::write(folder.join("yard.json"), schema.to_string()).unwrap();
    let generated = Generator::new(folder.join("yard.json")).generate().unwrap();
    generated.update_lock().unwrap();
    generated.code().to_owned()
}

/// How many edits changed what a name means, or took it away.
fn count_changes(has_lock: bool) -> usize {
    let mut random = Rng::with_seed(std::env::var("SEED").map_or(25, |seed| seed.parse().unwrap()));
    let mut changes = 0;
    for _ in 0..12 {
        let folder = tempfile::tempdir().unwrap();
        let lock = folder.path().join("typetight.lock");
        if has_lock {
            fs::write(&lock, "").unwrap();
        }
        let mut schema = object(&mut random, 3);
        schema["$defs"] = json!({"Door": object(&mut random, 2)});
        let mut before = meanings(&generate(folder.path(), &schema));
        for step in 0..15 {
            let old_schema = schema.clone();
            add(&mut schema, &mut random, step);
            let code = generate(folder.path(), &schema);
            let after = meanings(&code);
            let changed = before.iter().find(|&(name, meaning)| after.get(name) != Some(meaning));
            changes += usize::from(changed.is_some());
            if has_lock {
                assert_eq!(changed, None, "from {old_schema}\nto {schema}");
                let written = fs::read_to_string(&lock).unwrap();
                let again = generate(folder.path(), &schema);
                assert_eq!(
                    code.lines().zip(again.lines()).find(|(first, second)| first != second),
                    None,
                    "{schema}\n{written}"
                );
                assert_eq!(fs::read_to_string(&lock).unwrap(), written);
            }
            before = after;
        }
    }
    changes
}

#[test]
fn random_additions_change_the_meaning_of_no_name() {
    assert_eq!(count_changes(true), 0);
}

#[test]
fn without_a_lock_the_same_additions_do() {
    assert!(count_changes(false) > 10);
}
