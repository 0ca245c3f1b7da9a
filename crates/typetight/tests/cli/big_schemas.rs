//! Schemas that would overflow the stack, or run for years, in a naive generator.

use serde_json::{Map, Value, json};

use crate::folder::{Folder, assert_has};

#[track_caller]
fn generate(schema: impl ToString, status: i32) -> String {
    Folder::with(&[("root.json", &schema.to_string())]).run("generate root.json", status)
}

/// Definitions that each lead to the next.
fn chain(length: usize, link: fn(Value) -> Value) -> Value {
    let definition =
        |index| (format!("d{index}"), link(json!({"$ref": format!("#/$defs/d{}", index + 1)})));
    let mut definitions: Map<_, _> = (0..length).map(definition).collect();
    definitions.insert(format!("d{length}"), json!({"type": "string"}));
    json!({"$ref": "#/$defs/d0", "$defs": definitions})
}

#[test]
fn all_of_over_one_of_does_not_multiply() {
    let size = |count: usize| {
        let branch = |group, index| json!({"properties": {format!("tag{group}"): {"const": index}, format!("p{group}_{index}"): {"type": "string"}}});
        let union =
            |group| json!({"oneOf": Value::from_iter((0..4).map(|index| branch(group, index)))});
        generate(json!({"type": "object", "allOf": Value::from_iter((0..count).map(union))}), 0)
            .len()
    };
    assert!(size(40) < 5 * size(10));
}

#[test]
fn long_chains_of_references_give_code_or_a_located_error() {
    let through_properties =
        chain(600, |next| json!({"type": "object", "properties": {"next": next}}));
    assert_has(&generate(through_properties, 0), &["pub struct D599 "]);
    assert_has(&generate(chain(5_000, |next| next), 2), &["--> root.json:1:"]);
}

#[test]
fn shared_definitions_are_not_expanded() {
    let links: [fn(Value) -> Value; 3] = [
        |next| json!({"allOf": [next, next]}),
        |next| json!({"anyOf": [next, {"not": next}]}),
        |next| json!({"type": "object", "properties": {"left": next, "right": next}}),
    ];
    for link in links {
        assert!(generate(chain(40, link), 0).len() < 500_000);
    }
}

#[test]
fn deep_nesting_names_the_limit() {
    let nested = |depth| r#"{"items":"#.repeat(depth) + "true" + &"}".repeat(depth);
    generate(nested(120), 0);
    assert_has(&generate(nested(100_000), 2), &["128", "--> root.json:1:"]);
    generate(json!({"pattern": "(".repeat(50_000) + &")".repeat(50_000)}), 2);
}
