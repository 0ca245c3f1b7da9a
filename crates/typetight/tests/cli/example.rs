use std::collections::HashSet;

use crate::folder::{Folder, assert_has};

const SCHEMA: (&str, &str) = (
    "job.yaml",
    "type: object
required: [name, retries]
properties:
  name: {type: string, examples: [nightly]}
  retries: {type: integer, minimum: 0, default: 3}
  owner: {type: string, pattern: '^@[a-z]+$'}
  next: {$ref: '#'}
",
);

#[test]
fn the_smallest_document_prefers_examples_and_defaults() {
    let folder = Folder::with(&[SCHEMA]);
    assert_eq!(folder.run("example job.yaml --yaml", 0), "name: nightly\nretries: 3\n");
    assert_eq!(folder.run("example job.yaml#/properties/retries", 0), "3\n");
}

#[test]
fn a_full_document_has_every_property_and_is_valid() {
    let folder = Folder::with(&[SCHEMA]);
    let full = folder.run("example job.yaml --full", 0);
    assert_has(&full, &["\"owner\": \"@", "\"next\": {"]);
    folder.write("full.json", full);
    folder.run("validate job.yaml full.json", 0);
}

#[test]
fn counted_documents_vary_with_the_seed_alone() {
    let folder = Folder::with(&[SCHEMA]);
    let draw = |seed: u8| folder.run(&format!("example job.yaml --count 20 --seed {seed}"), 0);
    let lines = draw(1);
    assert!(lines == draw(1) && lines != draw(2));
    assert_eq!(HashSet::<&str>::from_iter(lines.lines()).len(), 20);
    folder.write("all.jsonl", lines);
    assert_has(&folder.run("validate job.yaml all.jsonl", 0), &["20 valid"]);
}

#[test]
fn a_schema_that_accepts_nothing_is_an_error() {
    let folder = Folder::with(&[("none.yaml", "{type: integer, minimum: 2, maximum: 1}")]);
    assert_has(&folder.run("example none.yaml", 2), &["no valid document was found"]);
}

#[test]
fn keys_that_a_pattern_describes_are_preferred() {
    let schema = "{type: object, minProperties: 3, patternProperties: {'^x[0-9]$': {const: 1}}}";
    let printed = Folder::with(&[("a.yaml", schema)]).run("example a.yaml --yaml", 0);
    assert!(
        printed.lines().all(|line| line.starts_with('x') && line.ends_with(": 1")),
        "{printed}"
    );
}

#[test]
fn each_branch_of_a_large_union_gets_its_cases() {
    let branch = |index: usize| {
        let text = serde_json::json!({"type": "string", "minLength": 1});
        serde_json::json!({"type": "object", "required": ["kind", "name"], "properties": {
            "kind": {"const": format!("k{index}")}, "name": text, "note": text,
            "size": {"type": "integer", "maximum": 100 + index},
        }})
    };
    let schema =
        serde_json::json!({"type": "object", "oneOf": Vec::from_iter((0..12).map(branch))});
    let folder = Folder::with(&[("a.json", &schema.to_string())]);
    let output = folder.command("example a.json --cases").output().unwrap();
    let gaps = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !gaps.contains("/properties/"), "{gaps}");
}

#[test]
fn cases_stand_alone_and_are_the_same_on_every_run() {
    let folder = Folder::with(&[
        (
            "a.yaml",
            "{type: object, properties: {n: {$ref: b.yaml}, k: {enum: [x, y], maxLength: 1}}, not: {required: [n, k]}}",
        ),
        ("b.yaml", "{type: integer, exclusiveMinimum: 0}"),
    ]);
    let output = folder.command("example a.yaml --cases").output().unwrap();
    assert_eq!(output, folder.command("example a.yaml --cases").output().unwrap());
    let gaps = String::from_utf8(output.stderr).unwrap();
    assert!(gaps.contains("no case for a.yaml:1:") && gaps.contains("/k/maxLength"), "{gaps}");

    let file: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let judge = jsonschema::validator_for(&file[0]["schema"]).unwrap();
    let tests = file[0]["tests"].as_array().unwrap();
    assert!(tests.iter().all(|test| test["valid"] == judge.is_valid(&test["data"])));
    for data in [r#"{"k":"x"}"#, r#"{"k":"y"}"#, r#"{"n":0}"#, r#"{"n":1}"#, r#"{"k":"x","n":1}"#] {
        let data: serde_json::Value = serde_json::from_str(data).unwrap();
        assert!(tests.iter().any(|test| test["data"] == data), "{data} is not in {file}");
    }
}
