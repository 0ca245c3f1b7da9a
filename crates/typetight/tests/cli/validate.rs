use std::fs::File;

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has};

const SCHEMA: (&str, &str) = (
    "job.yaml",
    "type: object\nrequired: [id]\nproperties: {id: {$ref: '#/$defs/Id'}, due: {type: string, format: date}}\n$defs: {Id: {type: integer, minimum: 1}}",
);

/// Each report line as its file, its index and the lines of its violations.
fn summary(folder: &Folder, arguments: &str, input: Option<&str>) -> Value {
    let mut command = folder.command(&format!("validate {arguments} --format json"));
    if let Some(name) = input {
        command.stdin(File::open(folder.path(name)).unwrap());
    }
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let row = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        let lines =
            Vec::from_iter(line["violations"].as_array().unwrap().iter().map(|own| &own["line"]));
        assert_eq!(line["valid"], lines.is_empty());
        json!([line["file"].as_str().unwrap().replace('\\', "/"), line["index"], lines])
    };
    printed.lines().map(row).collect()
}

#[test]
fn every_syntax_is_read_and_a_bad_document_stops_nothing() {
    let folder = Folder::with(&[
        SCHEMA,
        ("jobs/a.json", "{\n\"id\": 0}"),
        ("jobs/b.jsonl", "{\"id\": 1}\n{\"id\n\n{}\n"),
        ("jobs/deep/c.yml", "id: 1\n---\nid: 2\ndue: soon\n"),
        ("jobs/e.toml", "due = 2026-01-05\nid = 0\n"),
        ("jobs/notes.txt", "passed over"),
    ]);
    let expected = json!([
        ["jobs/a.json", 0, [2]],
        ["jobs/b.jsonl", 0, []],
        ["jobs/b.jsonl", 1, [2]],
        ["jobs/b.jsonl", 2, [4]],
        ["jobs/deep/c.yml", 0, []],
        ["jobs/deep/c.yml", 1, [4]],
        ["jobs/e.toml", 0, [2]],
    ]);
    assert_eq!(summary(&folder, "job.yaml jobs", None), expected);
    assert_has(
        &folder.run("validate job.yaml jobs", 1),
        &["a.json:2:7", "7 documents: 2 valid, 5 invalid"],
    );
    assert_has(
        &folder.run("validate job.yaml jobs/a.json --format github", 1),
        &["::error file=jobs/a.json,line=2"],
    );
}

#[test]
fn standard_input_is_known_by_its_first_lines() {
    let folder = Folder::with(&[
        SCHEMA,
        ("lines", "{\"id\": 1}\n{}\n"),
        ("json", "{\n\"id\": 1\n}"),
        ("yaml", "id: 0\n"),
    ]);
    assert_eq!(summary(&folder, "job.yaml -", Some("lines")), json!([["-", 0, []], ["-", 1, [2]]]));
    assert_eq!(summary(&folder, "job.yaml -", Some("json")), json!([["-", 0, []]]));
    assert_eq!(summary(&folder, "job.yaml -", Some("yaml")), json!([["-", 0, [1]]]));
}

#[test]
fn many_lines_are_reported_in_order() {
    let lines: String = (0..20_000).map(|id| format!("{{\"id\": {}}}\n", id % 1000)).collect();
    let folder = Folder::with(&[SCHEMA, ("a.jsonl", &lines)]);
    let row = |index: usize| {
        json!(["a.jsonl", index, Vec::from_iter(index.is_multiple_of(1000).then_some(index + 1))])
    };
    assert!(summary(&folder, "job.yaml a.jsonl", None) == (0..20_000).map(row).collect::<Value>());
}

#[test]
fn a_definition_is_named_by_pointer_or_by_key() {
    let folder = Folder::with(&[SCHEMA, ("id.json", "7"), ("huge.json", "1e30")]);
    folder.run("validate job.yaml id.json", 1);
    folder.run("validate job.yaml#/$defs/Id id.json", 0);
    folder.run("validate job.yaml#Id id.json", 0);
    assert_has(&folder.run("validate job.yaml#Id huge.json", 1), &["64 bits"]);
    assert_has(&folder.run("validate job.yaml#Idd id.json", 2), &["did you mean \"Id\""]);
    folder.run("validate job.yaml#/$defs/Nothing id.json", 2);
}

#[test]
fn a_missing_file_is_an_error_after_the_others_are_checked() {
    let folder = Folder::with(&[SCHEMA, ("a.yaml", "{id: 1, due: soon}")]);
    assert_has(&folder.run("validate job.yaml gone.json a.yaml", 2), &["gone.json", "1 invalid"]);
    folder.run("validate job.yaml a.yaml --formats annotate", 0);
}

#[test]
fn completions_know_the_commands() {
    assert_has(&Folder::with(&[]).run("completions bash", 0), &["validate", "--against"]);
}

#[test]
fn toml_is_known_by_its_first_line() {
    let folder =
        Folder::with(&[SCHEMA, ("keys", "# a job\nid = 0\n"), ("table", "[owner]\nname = 'a'\n")]);
    assert_has(&folder.run("validate job.yaml keys", 1), &["expected at least 1"]);
    assert_has(&folder.run("validate job.yaml table", 1), &["missing required property"]);
}

#[test]
fn a_conditional_rule_says_what_made_it_apply() {
    let needs = json!({"required": ["cvc"]});
    let eu = json!({"properties": {"to": {"properties": {"region": {"const": "eu"}}}}, "required": ["card"]});
    for (schema, reason) in [
        (json!({"if": {"required": ["iban"]}, "else": needs}), r#""iban" is absent"#),
        (json!({"dependentSchemas": {"card": needs}}), r#""card" is present"#),
        (json!({"if": eu, "then": needs}), r#""to.region" is "eu" and "card" is present"#),
        (
            json!({"if": {"not": {"required": ["iban"]}}, "then": {"dependentSchemas": {"card": needs}}}),
            r#""card" is present and "iban" is absent"#,
        ),
    ] {
        let document = ("a.json", r#"{"card": 1, "to": {"region": "eu"}}"#);
        let folder = Folder::with(&[("pay.json", &schema.to_string()), document]);
        assert_has(
            &folder.run("validate pay.json a.json", 1),
            &[&format!("applies because {reason}\n")],
        );
    }
}

#[test]
fn a_pointer_to_what_holds_a_schema_is_refused() {
    let api = "{openapi: 3.1.0, paths: {/a: {get: {responses: {200: {description: ok, content: \
               {text/json: {schema: {type: integer}}}}}}}}}";
    let folder = Folder::with(&[("api.yaml", api), ("one.json", "1")]);
    for (end, is_schema) in
        [("", false), ("/content/text~1json", false), ("/content/text~1json/schema", true)]
    {
        let printed = folder.run(
            &format!("validate api.yaml#/paths/~1a/get/responses/200{end} one.json"),
            if is_schema { 0 } else { 2 },
        );
        assert_eq!(printed.contains("no schema keyword"), !is_schema, "{printed}");
    }
}
