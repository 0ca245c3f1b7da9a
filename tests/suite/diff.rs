//! The verdicts of `diff`, judged by the `jsonschema` crate.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use typetight::diff::{SchemaDiff, Verdict};
use typetight_tests::{corpus, read_json, validator};

use crate::round_trip::documents;
use crate::schema_edits::{Edit, changes, compare, removals};
use crate::{SCHEMAS, schema_path};

/// Fails on a wrong verdict, and returns how many of the two were decided.
pub fn check(what: &str, old: &Value, new: &Value, documents: &[&Value]) -> usize {
    let SchemaDiff { backward, forward, .. } = compare(old, new);
    let judges = [old, new].map(validator);
    for (verdict, accepting, refusing) in
        [(&backward, &judges[0], &judges[1]), (&forward, &judges[1], &judges[0])]
    {
        let breaks =
            |document: &Value| !refusing.is_valid(document) && accepting.is_valid(document);
        match verdict {
            Verdict::Compatible => assert_eq!(
                documents.iter().find(|document| breaks(document)),
                None,
                "{what} is not compatible"
            ),
            Verdict::Breaking { example, pointer, .. } => {
                assert!(breaks(example) && example.pointer(pointer).is_some(), "{what}: {example}")
            }
            Verdict::Unknown { .. } => {}
        }
    }
    [backward, forward].iter().filter(|verdict| !matches!(verdict, Verdict::Unknown { .. })).count()
}

#[test]
fn single_edits_of_the_three_schemas_get_right_verdicts() {
    let mut by_keyword: BTreeMap<String, Vec<(&str, Edit)>> = BTreeMap::new();
    for name in SCHEMAS {
        let schema = read_json(schema_path(name));
        changes(&schema)
            .into_iter()
            .for_each(|(keyword, edit)| by_keyword.entry(keyword).or_default().push((name, edit)));
        removals(&schema)
            .into_iter()
            .for_each(|edit| by_keyword.entry("(removed)".into()).or_default().push((name, edit)));
    }
    let mut random = fastrand::Rng::with_seed(5);
    let folder = tempfile::tempdir().unwrap();
    let mut edits = 0;
    let mut decided = 0;
    for (keyword, mut candidates) in by_keyword {
        random.shuffle(&mut candidates);
        for (name, (what, new)) in
            candidates.into_iter().take(if keyword == "(removed)" { 50 } else { 12 })
        {
            let path = folder.path().join("new.json");
            std::fs::write(&path, new.to_string()).unwrap();
            let of_new = corpus(&path, 40, 4);
            let documents: Vec<&Value> =
                documents(&schema_path(name))[..2_000].iter().chain(&of_new).collect();
            decided +=
                check(&format!("{name}#{what}"), &read_json(schema_path(name)), &new, &documents);
            edits += 1;
        }
    }
    println!("{decided} of {} verdicts on {edits} edits were decided", 2 * edits);
    assert!(edits >= 200 && decided * 100 >= 2 * edits * 95, "{decided} verdicts on {edits} edits");
}

#[test]
fn verdicts_see_through_spelling() {
    let same = ["compatible"; 2];
    let wider = ["compatible", "breaking"];
    let apart = ["breaking"; 2];
    let list = |item: Value| json!({"type": "object", "properties": {"value": item, "next": {"$ref": "#"}}});
    let cases = [
        (
            json!({"type": "integer", "exclusiveMinimum": 0}),
            json!({"allOf": [{"minimum": 1}, {"type": "integer"}, {"minimum": -3}]}),
            same,
        ),
        (
            json!({"pattern": "^(ab)+$"}),
            json!({"pattern": "^a(ba)*b$", "description": "Reworded."}),
            same,
        ),
        (
            json!({"if": {"required": ["a"]}, "then": {"required": ["b"]}}),
            json!({"dependentRequired": {"a": ["b"]}}),
            same,
        ),
        (
            json!({"oneOf": [{"type": "string"}, {"type": "null"}]}),
            json!({"type": ["null", "string"]}),
            same,
        ),
        (json!({"type": "string", "pattern": "^[ab]$"}), json!({"enum": ["b", "a"]}), same),
        (
            json!({"allOf": [{"properties": {"a": true}}], "unevaluatedProperties": false}),
            json!({"properties": {"a": {}}, "additionalProperties": false}),
            same,
        ),
        (
            json!({"items": {"enum": [1, 2]}, "uniqueItems": true}),
            json!({"items": {"enum": [1, 2]}, "uniqueItems": true, "maxItems": 2}),
            same,
        ),
        (list(json!({"type": "integer"})), list(json!({"type": "number"})), wider),
        (json!({"multipleOf": 0.5}), json!({"multipleOf": 0.25}), wider),
        (json!({"exclusiveMaximum": 0.1}), json!({"maximum": 0.1}), wider),
        (json!({"format": "date"}), json!({"pattern": "^\\d{4}-\\d\\d-\\d\\d$"}), wider),
        (
            json!({"patternProperties": {"^x": false}}),
            json!({"patternProperties": {"^x-": false}}),
            wider,
        ),
        (
            json!({"oneOf": [{"minLength": 2}, {"maxLength": 3}]}),
            json!({"anyOf": [{"minLength": 2}, {"maxLength": 3}]}),
            wider,
        ),
        (json!({"contains": {"const": 1}}), json!({"items": {"const": 1}}), apart),
        (json!({"pattern": "^(?=a)a"}), json!({"pattern": "^a(?!$x)"}), ["unknown"; 2]),
    ];
    for (old, new, expected) in cases {
        let diff = compare(&old, &new);
        assert_eq!([diff.backward.name(), diff.forward.name()], expected, "{old} to {new}");
    }
}

#[test]
fn an_added_provider_breaks_only_old_readers() {
    let old = read_json(schema_path("provider-descriptor"));
    let mut new = old.clone();
    let branch = json!({"properties": {"provider": {"const": "other"}, "driver": {"const": "other_api"}, "executionKind": {"const": "local_process"}}});
    for (pointer, value) in [
        ("/properties/provider/enum", json!("other")),
        ("/properties/driver/enum", json!("other_api")),
        ("/allOf/0/oneOf", branch),
    ] {
        new.pointer_mut(pointer).unwrap().as_array_mut().unwrap().push(value);
    }
    let diff = compare(&old, &new);
    assert_eq!(diff.backward, Verdict::Compatible);
    assert!(
        matches!(diff.forward, Verdict::Breaking { example, .. } if example["provider"] == "other")
    );
}

#[test]
fn large_counts_are_decided_within_the_budget() {
    let id =
        json!({"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]});
    let unique = |items| json!({"type": "array", "items": items, "uniqueItems": true});
    let cases = [
        (unique(json!({"type": "string"})), "maxItems", 5_000),
        (
            unique(json!({"type": "string", "pattern": "^[a-z]+$", "maxLength": 8})),
            "maxItems",
            1_000,
        ),
        (unique(json!({"type": "string", "format": "uuid"})), "maxItems", 1_000),
        (unique(json!({"type": "integer", "minimum": 1})), "maxItems", 1_000),
        (unique(id), "maxItems", 1_000),
        (json!({"type": "object", "propertyNames": {"pattern": "^x-"}}), "maxProperties", 1_000),
        (
            json!({"type": "array", "contains": {"type": "integer"}, "maxContains": 3}),
            "maxContains",
            2,
        ),
        (json!({"type": "string", "format": "ipv4"}), "maxLength", 14),
    ];
    for (old, keyword, limit) in cases {
        let mut new = old.clone();
        new[keyword] = limit.into();
        assert_eq!(check(keyword, &old, &new, &[]), 2, "{new}");
        assert!(matches!(compare(&old, &new).backward, Verdict::Breaking { .. }), "{new}");
    }
}

#[test]
fn an_example_of_gigabytes_is_not_built() {
    let row = json!({"type": "array", "minItems": 10_000, "items": {"type": "string", "minLength": 1_000}});
    let [old, new] =
        [20_000, 10_000].map(|most| json!({"type": "array", "items": row, "maxItems": most}));
    let diff = compare(&old, &new);
    assert!(matches!(diff.backward, Verdict::Unknown { .. }));
    assert_eq!(diff.forward, Verdict::Compatible);
}
