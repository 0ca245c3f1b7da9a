//! Seeded edits of any member of a file: `diff` mentions each, and no sampled document refutes a
//! verdict that lets it pass.

use fastrand::Rng;
use serde_json::{Value, json};
use typetight::diff::Comparison;
use typetight::{Sampler, Settings, Validator};

use crate::folder::Folder;

const EDITS: usize = 150;
const SAMPLES: usize = 60;

fn pot() -> Value {
    json!({
        "type": "object",
        "description": "A pot.",
        "required": ["clay", "height"],
        "properties": {
            "clay": {"type": "string", "enum": ["red", "white"]},
            "height": {"type": "integer", "minimum": 1, "maximum": 9},
            "marks": {"type": "array", "maxItems": 3, "items": {"type": "string", "pattern": "^[a-z]+$", "maxLength": 4}},
            "glazes": {"type": "object", "maxProperties": 2, "additionalProperties": {"type": "boolean"}},
            "lid": {"type": "object", "required": ["width"], "properties": {"width": {"type": "number", "minimum": 0}}},
        },
    })
}

/// The pointer of every value but the root.
fn pointers(value: &Value, pointer: &str, found: &mut Vec<String>) {
    let members =
        value.as_object().into_iter().flatten().map(|(key, child)| (key.replace('/', "~1"), child));
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, child)| (index.to_string(), child));
    for (token, child) in members.chain(items) {
        let pointer = format!("{pointer}/{token}");
        pointers(child, &pointer, found);
        found.push(pointer);
    }
}

/// Changes or removes one value, or adds a member to one, and gives the pointer of that.
fn edit(file: &mut Value, random: &mut Rng) -> String {
    let mut all = Vec::new();
    pointers(file, "", &mut all);
    let pointer = random.choice(all).unwrap();
    let (parent, token) = pointer.rsplit_once('/').unwrap();
    if random.u8(..3) == 0 {
        match file.pointer_mut(parent).unwrap() {
            Value::Array(items) => drop(items.remove(token.parse().unwrap())),
            holder => drop(holder.as_object_mut().unwrap().remove(&token.replace("~1", "/"))),
        }
        return parent.into();
    }
    let additions = json!({"minLength": 2, "maxProperties": 1, "minItems": 1, "multipleOf": 2, "title": "New", "uniqueItems": true, "required": ["lid"], "additionalProperties": false, "spout": {"type": "string"}});
    match file.pointer_mut(&pointer).unwrap() {
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) => {
            *number = (number.as_i64().unwrap() + [-1, 1][random.usize(..2)]).into()
        }
        Value::String(text) => {
            *text = random
                .choice(["string", "integer", "number", "lid", "^[a-c]+$", "header"])
                .unwrap()
                .into()
        }
        Value::Array(items) => items.reverse(),
        Value::Object(members) => {
            let (key, value) = random.choice(additions.as_object().unwrap()).unwrap();
            members.insert(key.clone(), value.clone());
        }
        Value::Null => {}
    }
    pointer
}

/// `refutation` gives a document that one version writes and the other refuses, if it finds one.
fn check(old: &Value, seed: u64, refutation: impl Fn(&Folder) -> Option<Value>) {
    let mut random = Rng::with_seed(seed);
    let mut passed = 0;
    let mut failed = 0;
    for _ in 0..EDITS {
        let mut new = old.clone();
        let pointer = edit(&mut new, &mut random);
        let folder =
            Folder::with(&[("old/a.json", &old.to_string()), ("new/a.json", &new.to_string())]);
        // An edit may leave no sound schema.
        let Ok(report) = Comparison::folders(folder.path("old"), folder.path("new")).run() else {
            continue;
        };
        let mut places = report.edits.iter().map(|edit| edit.place.pointer.as_deref().unwrap());
        let is_mentioned =
            places.any(|place| place.starts_with(&pointer) || pointer.starts_with(place));
        assert_eq!(is_mentioned, new != *old, "{pointer} in {new}: {report}");
        if report.passes() {
            assert_eq!(refutation(&folder), None, "{new}: {report}");
            passed += 1;
        } else {
            failed += 1;
        }
    }
    assert!(passed > EDITS / 10 && failed > EDITS / 10, "{passed} passed and {failed} failed");
}

fn samples(folder: &Folder, side: &str, at: &str) -> Vec<Value> {
    let Ok(mut sampler) =
        Sampler::at(folder.path(&format!("{side}/a.json")), at, &Settings::new(), 1)
    else {
        return Vec::new();
    };
    (0..SAMPLES).filter_map(|_| sampler.valid()).collect()
}

fn read(folder: &Folder, side: &str) -> Value {
    serde_json::from_str(&folder.read(&format!("{side}/a.json"))).unwrap()
}

#[test]
fn of_a_json_schema() {
    let mut schema = pot();
    schema["properties"]["stand"] = json!({"$ref": "#/$defs/stand"});
    schema["$defs"] = json!({"stand": {"oneOf": [{"type": "null"}, {"type": "integer", "maximum": 3}, {"type": "number", "minimum": 4}]}});
    schema["if"] = json!({"properties": {"clay": {"const": "red"}}});
    schema["then"] = json!({"required": ["marks"]});
    check(&schema, 1, |folder| {
        let judges =
            ["old", "new"].map(|side| jsonschema::validator_for(&read(folder, side)).unwrap());
        samples(folder, "old", "")
            .into_iter()
            .find(|sample| judges[0].is_valid(sample) && !judges[1].is_valid(sample))
    });
}

/// The value without the keys that its schema does not declare.
fn declared(schema: &Value, value: &mut Value) {
    if let (Some(members), Some(properties)) =
        (value.as_object_mut(), schema["properties"].as_object())
    {
        members.retain(|key, _| properties.contains_key(key));
        for (key, member) in members {
            declared(&properties[key], member);
        }
    }
}

#[test]
fn of_an_api_description() {
    const BODY: &str = "/paths/~1pots/post/requestBody/content/application~1json/schema";
    const REPLY: &str = "/paths/~1pots/post/responses/200/content/application~1json/schema";
    const LIMIT: &str = "/paths/~1pots/post/parameters/0/schema";
    let content = json!({"application/json": {"schema": pot()}});
    let limit = json!({"name": "limit", "in": "query", "required": false, "schema": {"type": "integer", "maximum": 5}});
    let post = json!({"summary": "Fires.", "parameters": [limit], "requestBody": {"content": content}, "responses": {"200": {"content": content}}});
    let api = json!({"openapi": "3.1.0", "servers": [{"url": "/v1"}], "paths": {"/pots": {"post": post}}});
    check(&api, 2, |folder| {
        [("old", "new", BODY), ("new", "old", REPLY), ("old", "new", LIMIT)].into_iter().find_map(
            |(writer, reader, at)| {
                let [written, read] =
                    [writer, reader].map(|side| read(folder, side).pointer(at).cloned());
                let (written, read) = written.zip(read)?;
                let judges =
                    [&written, &read].map(|schema| jsonschema::validator_for(schema).unwrap());
                samples(folder, writer, at).into_iter().find_map(|mut sample| {
                    declared(&written, &mut sample);
                    // In a query, a number is text too.
                    let is_read = judges[1].is_valid(&sample)
                        || (at == LIMIT && judges[1].is_valid(&sample.to_string().into()));
                    (judges[0].is_valid(&sample) && !is_read).then_some(sample)
                })
            },
        )
    });
}

#[test]
fn of_a_crd() {
    let mut spec = pot();
    spec["x-kubernetes-validations"] = json!([{"rule": "self.height != 4"}]);
    let schema = json!({"type": "object", "required": ["spec"], "properties": {"spec": spec}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}});
    let names = json!({"kind": "Pot", "plural": "pots"});
    let crd = json!({"kind": "CustomResourceDefinition", "spec": {"group": "x.io", "scope": "Cluster", "names": names, "versions": [version]}});
    check(&crd, 3, |folder| {
        let [old, new] = ["old", "new"].map(|side| {
            Validator::new(folder.path(&format!("{side}/a.json")), "", &Settings::new()).unwrap()
        });
        samples(folder, "old", "").into_iter().find_map(|mut sample| {
            declared(&schema, &mut sample);
            let resource = json!({"apiVersion": "x.io/v1", "kind": "Pot", "metadata": {"name": "a"}, "spec": sample["spec"]});
            let text = resource.to_string();
            (old.check_json(&text).is_ok() && new.check_json(&text).is_err()).then_some(resource)
        })
    });
}
