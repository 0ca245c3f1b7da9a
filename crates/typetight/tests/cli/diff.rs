//! Exit statuses, breaks, and changes to the Rust API.

use serde_json::{Value, json};
use typetight::diff::Comparison;

use crate::folder::{Folder, assert_has};

fn versions(old: &Value, new: &Value) -> Folder {
    Folder::with(&[("old/order.json", &old.to_string()), ("new/order.json", &new.to_string())])
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

#[test]
fn fail_on_adds_its_findings_and_no_others() {
    let defined = |name: &str| json!({"type": "array", "items": {"$ref": format!("#/$defs/{name}")}, "$defs": {name: {"enum": ["a", "b"]}}});
    let text = |pattern| json!({"type": "string", "pattern": pattern});
    let cases = [("forward", text("^a$"), text("^a+$")), ("api", defined("kind"), defined("sort"))];
    for (finding, old, new) in &cases {
        let folder = versions(old, new);
        folder.run("diff old new", 0);
        for (flag, ..) in &cases {
            folder.run(&format!("diff old new --fail-on {flag}"), (flag == finding).into());
        }
    }
}

#[test]
fn what_is_undecided_fails_backward_and_on_request_forward() {
    let text = |pattern| json!({"type": "string", "pattern": pattern});
    let folder = versions(&text("^(?=a)a"), &text("^a(?!$x)"));
    assert_has(&folder.run("diff old new", 1), &["undecided"]);

    let folder = versions(
        &json!({"enum": ["a"]}),
        &json!({"anyOf": [{"enum": ["a"]}, text(r"^(?=(a))\1$")]}),
    );
    folder.run("diff old new", 0);
    folder.run("diff old new --fail-on unknown", 1);
    folder.run("diff old new --fail-on forward", 1);
}

#[test]
fn a_removed_schema_fails_and_an_invalid_one_is_an_error() {
    let folder = versions(&json!({}), &json!({}));
    folder.write("new/added.json", "{}");
    folder.run("diff old new", 0);
    folder.run("diff new old", 1);
    folder.write("new/added.json", r#"{"type": 1}"#);
    assert_has(&folder.run("diff old new", 2), &["added.json:1:2"]);
    assert_has(&folder.run("diff old absent", 2), &["--> absent"]);
}

#[test]
fn api_changes_are_named_with_their_bump() {
    let text = json!({"type": "string"});
    let cases = [
        (
            object(json!({"a": text})),
            object(json!({"a": {"type": "string", "description": "Reworded."}})),
            "none",
            vec![],
        ),
        (
            object(json!({"a": text})),
            object(json!({"a": {"type": "boolean"}})),
            "major",
            vec!["retyped"],
        ),
        (
            object(json!({"a": text, "b": text})),
            object(json!({"a": text})),
            "major",
            vec!["removed"],
        ),
        (json!({"enum": ["a", "b"]}), json!({"enum": ["a", "b", "c"]}), "major", vec!["added"]),
        (
            json!({"type": "null"}),
            json!({"type": "null", "$defs": {"more": {"enum": ["a", "b"]}}}),
            "minor",
            vec!["added"],
        ),
    ];
    for (old, new, bump, kinds) in cases {
        let folder = versions(&old, &new);
        let api = Comparison::folders(folder.path("old"), folder.path("new"))
            .run()
            .unwrap()
            .to_json()["api"]
            .take();
        let found: Vec<_> = api["changes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|change| change["change"].as_str().unwrap())
            .collect();
        assert_eq!((api["bump"].as_str().unwrap(), found), (bump, kinds), "{old} to {new}");
    }
}

#[test]
fn a_name_in_the_configuration_is_a_rename() {
    let schema = object(json!({"state": {"enum": ["a", "b"]}}));
    let folder = versions(&schema, &schema);
    folder.write(
        "new/typetight.toml",
        "[schemas.\"order.json\".names]\n\"/properties/state\" = \"Stage\"\n",
    );
    assert_has(&folder.run("diff old new", 0), &["renamed", "order::State → order::Stage"]);
}

fn report(old: &Value, new: &Value, status: i32) -> Value {
    serde_json::from_str(&versions(old, new).run("diff old new --format json", status)).unwrap()
}

#[test]
fn a_break_is_found_behind_references_and_word_boundaries() {
    let chained = |maximum| json!({"$ref": "#/$defs/a", "$defs": {"a": {"$ref": "#/$defs/b"}, "b": {"$ref": "#/$defs/c"}, "c": {"type": "integer", "maximum": maximum}}});
    assert_eq!(report(&chained(100), &chained(99), 1)["schemas"][0]["backward"]["example"], 100);
    let text = |pattern| json!({"type": "string", "pattern": pattern});
    let output = versions(&text("^a[bé]a$"), &text(r"\B")).output("diff old new --format json").1;
    assert_ne!(
        serde_json::from_str::<Value>(&output).unwrap()["schemas"][0]["backward"]["verdict"],
        "compatible"
    );
}

#[test]
fn independent_breaks_are_all_listed() {
    let at_most = |maximum| json!({"type": "integer", "maximum": maximum});
    let old = object(
        json!({"a": at_most(9), "b": at_most(9), "c": {"enum": [1, 2, 3]}, "d": {}, "e": {}}),
    );
    let new = object(json!({"a": at_most(5), "b": at_most(5), "c": {"enum": [1]}}));
    let backward = &report(&old, &new, 1)["schemas"][0]["backward"];
    let breaks = [backward].into_iter().chain(backward["others"].as_array().unwrap());
    let mut pointers: Vec<&str> = breaks.map(|own| own["pointer"].as_str().unwrap()).collect();
    pointers.sort();
    assert_eq!(pointers, ["/a", "/b", "/c", "/c", "/d", "/e"]);
}

#[test]
fn a_definition_that_no_document_shows_gets_a_verdict() {
    let library = |maximum| json!({"$defs": {"same": {"maximum": 1}, "a b": {"maximum": maximum}}});
    let schemas = &report(&library(9), &library(5), 1)["schemas"];
    assert_eq!((&schemas[1]["name"], &schemas[2]), (&json!("order#/$defs/a b"), &Value::Null));
    report(&library(5), &library(9), 0);
}

#[test]
fn changes_of_behaviour_are_listed() {
    let cases = [
        (
            json!({"type": "integer", "default": 3}),
            json!({"type": "integer", "default": 0}),
            "minor",
            "default 0",
        ),
        (json!({"enum": ["a", "b"]}), json!({"enum": ["b", "a"]}), "minor", "order B, A"),
        (
            json!({"type": "string", "format": "date"}),
            json!({"type": "string", "format": "date-time"}),
            "major",
            "order::DateTime",
        ),
    ];
    for (old, new, bump, change) in cases {
        let folder = versions(&object(json!({"a": old})), &object(json!({"a": new})));
        let api = &serde_json::from_str::<Value>(&folder.output("diff old new --format json").1)
            .unwrap()["api"];
        assert_eq!((&api["bump"], &api["changes"][0]["new"]), (&json!(bump), &json!(change)));
    }
    let folder = versions(&json!({"enum": ["a"]}), &json!({"enum": ["a"]}));
    folder.write("new/typetight.toml", "attributes = ['#[non_exhaustive]']");
    folder.run("diff old new --fail-on api", 1);
    folder.run("diff new old --fail-on api", 0);
}

#[test]
fn components_are_paired_by_name() {
    let api = |schemas: &str| format!("{{openapi: 3.0.3, components: {{schemas: {schemas}}}}}");
    let folder = Folder::with(&[
        ("old/api.yaml", &api("{Note: {type: string, nullable: true}, Tag: {type: string}}")),
        (
            "new/api.yaml",
            &api("{Tag: {type: string}, Fresh: {type: boolean}, Note: {type: string}}"),
        ),
    ]);
    let report = folder.run("diff old new", 1);
    assert_has(&report, &["Note", "the old schema accepts null", "Fresh"]);
    assert_eq!(report.matches("breaking").count(), 1, "{report}");
}

#[test]
fn the_versions_of_a_crd_are_paired_by_name() {
    let crd = |versions: [(&str, u8); 2]| {
        let versions = versions.map(|(name, most)| {
            format!(
                "{{name: {name}, served: true, storage: {}, schema: {{openAPIV3Schema: {{type: \
                 object, maxProperties: {most}}}}}}}",
                name == "v1"
            )
        });
        format!(
            "{{kind: CustomResourceDefinition, spec: {{group: x.io, names: {{kind: Job}}, \
             versions: [{}]}}}}",
            versions.join(", ")
        )
    };
    let folder = Folder::with(&[
        ("old/job.yaml", &crd([("v1", 1), ("v2", 2)])),
        ("same/job.yaml", &crd([("v2", 2), ("v1", 1)])),
        ("new/job.yaml", &crd([("v2", 1), ("v1", 1)])),
    ]);
    folder.run("diff old same", 0);
    assert_has(&folder.run("diff old new", 1), &["v2", "maxProperties"]);
}

#[test]
fn a_removed_row_blames_no_other() {
    let table = |kinds: &[&str]| {
        let row = |kind| json!({"properties": {"kind": {"const": kind}, "unit": {"const": kind}}});
        let properties = json!({"kind": {"enum": kinds}, "unit": {"enum": kinds}});
        let rows = Vec::from_iter(kinds.iter().map(row));
        json!({"type": "object", "required": ["kind", "unit"], "properties": properties, "oneOf": rows})
    };
    let printed = versions(&table(&["a", "b", "time"]), &table(&["a", "b"])).run("diff old new", 1);
    // One proof for each of the three edits.
    assert_eq!(printed.matches(r#""kind":"time""#).count(), 3, "{printed}");
    assert!(!printed.contains("#/oneOf/0") && !printed.contains("#/oneOf/1"), "{printed}");
}

#[test]
fn a_change_that_rounding_hides_is_not_called_compatible() {
    let schema = |minimum: &str| format!(r#"{{"type": "number", "minimum": {minimum}}}"#);
    for raised in ["-9223372036854775809", "-9223372036854775808"] {
        let old = ("old/a.json", &*schema("-9223372036854775810"));
        let printed = Folder::with(&[old, ("new/a.json", &schema(raised))])
            .output("diff old new --format json")
            .1;
        let report: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(report["schemas"][0]["backward"]["verdict"], "unknown", "{printed}");
    }
}

#[test]
fn a_name_that_comes_to_mean_another_property_is_reported() {
    let folder = Folder::with(&[
        ("old/row.yaml", "{type: object, properties: {_id: {type: string}}}"),
        ("new/row.yaml", "{type: object, properties: {_id: {type: string}, id: {type: string}}}"),
    ]);
    assert_has(&folder.output("diff old new").1, &["renamed", ".underscore_id"]);
    assert_has(&folder.run("diff old/row.yaml new", 2), &["found a file"]);
}
