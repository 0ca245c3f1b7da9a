//! Whatever a schema declares and no document can have gets a warning with its place and its cause.

use crate::folder::{Folder, assert_has};

fn warnings(schema: &str) -> String {
    let folder = Folder::with(&[("s.yaml", schema)]);
    folder.run("generate s.yaml -o s.rs", 0)
}

#[test]
fn a_contradiction_is_told_once_with_its_cause() {
    for (schema, message, place) in [
        (
            "{type: string, enum: [TRUE, maybe]}",
            r#"the value true can never occur, because of its "type""#,
            "#",
        ),
        (
            "{enum: [a, bcd], maxLength: 1}",
            r#"the value "bcd" can never occur, because of its "maxLength""#,
            "#",
        ),
        (
            "{type: [string, 'null'], enum: [a]}",
            r#"null can never occur, because of its "enum""#,
            "#",
        ),
        ("{type: string, pattern: '/^a$/'}", "without slashes", "#"),
        ("{type: string, pattern: '/^(?=a)a$/'}", "without slashes", "#"),
        (
            "items: {type: integer, minimum: 5, maximum: 4}",
            r#"its "minimum" and its "maximum""#,
            "#/items",
        ),
        ("items: {minItems: 2, maxItems: 1}", "an array can never occur", "#/items"),
        ("allOf: [{type: string}, {type: integer}]", "a value can never occur", "#"),
        (
            "{type: object, oneOf: [{type: object}, {type: number}]}",
            "this branch can never occur",
            "#/oneOf/1",
        ),
        (
            "{type: object, required: [nmae], properties: {name: {}}, additionalProperties: false}",
            r#"its "required" and its "additionalProperties""#,
            "#",
        ),
        (
            "{additionalProperties: false, anyOf: [{properties: {a: {}}}]}",
            r#"the property "a" can never occur"#,
            "#",
        ),
        (
            "{properties: {Big: {}}, propertyNames: {pattern: '^[a-z]+$'}}",
            r#"its "propertyNames""#,
            "#",
        ),
        (
            "{items: {$ref: '#/$defs/van'}, $defs: {van: {allOf: [{additionalProperties: false}, {properties: {load: {}}}]}}}",
            r#"the property "load" can never occur, because of the "additionalProperties" of s.yaml#/$defs/van/allOf/0"#,
            "#/$defs/van",
        ),
        (
            "{$schema: 'http://json-schema.org/draft-07/schema#', format: uuid}",
            "means nothing in draft 7",
            "#/format",
        ),
    ] {
        let printed = warnings(schema);
        assert_has(&printed, &[message, &format!("({place})")]);
        assert!(
            printed.matches("warning").count() == 1 && !printed.contains("also at"),
            "{printed}"
        );
    }
}

#[test]
fn what_is_ruled_out_on_purpose_is_not_told() {
    for schema in [
        "{properties: {a: false}, additionalProperties: false}",
        "{enum: [a, b], not: {const: a}}",
        "{type: [string, integer], enum: [a]}",
        "{allOf: [{$ref: '#/$defs/a'}, {properties: {k: {const: x}, b: false}}], $defs: {a: {properties: {k: {enum: [x, y]}, b: {}}}}}",
        "{type: string, pattern: '^a$|^[^b]$'}",
        "{if: {type: string, enum: [1]}, then: false}",
    ] {
        assert_eq!(warnings(schema), "", "{schema}");
    }
}

#[test]
fn keys_that_exclude_each_other_are_named() {
    let schema = "oneOf: [{required: [name, script]}, {required: [name, action]}]";
    let folder =
        Folder::with(&[("step.yaml", schema), ("both.yaml", "{name: a, script: b, action: c}")]);
    assert_has(
        &folder.run("validate step.yaml both.yaml", 1),
        &[r#"expected either "script" or "action""#],
    );
}
