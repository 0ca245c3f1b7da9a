//! What an error says, and where it points.

use serde_json::json;
use typetight_runtime::{Document, Error, Violation};
use typetight_tests::modules::faults::*;
use typetight_tests::modules::library::*;

use crate::shapes::drawing;

#[test]
fn the_error_of_a_union_comes_from_the_branch_that_was_meant() {
    let cases = [
        (
            json!({"kind": "group", "first": {"kind": "circle", "radius": 0}}),
            "/layers/0/first/radius: expected more than 0, found 0",
        ),
        (json!({"kind": "group", "radius": 1}), "/layers/0/radius: unknown property \"radius\""),
        (
            json!({"kind": "cirlce", "radius": 1}),
            "/layers/0/kind: expected \"circle\" or \"group\", found \"cirlce\"; did you mean \
             \"circle\"?",
        ),
        (json!({"radius": 1}), "/layers/0: missing required property \"kind\""),
        (json!(5), "/layers/0: expected an object or a string, found 5"),
    ];
    for (layer, expected) in cases {
        assert_eq!(drawing(json!({"layers": [layer]})).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_missing_tag_blames_no_branch() {
    let error = drawing(json!({"fill": {}})).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"/fill: missing required property "by", such as "colour" or "image""#
    );
}

#[test]
fn an_error_serializes_and_a_finding_gets_an_excerpt() {
    let error = Book::from_json("{\n\"title\": 1}").unwrap_err();
    let error = serde_json::to_value(error).unwrap();
    assert_eq!(error["kind"], "invalid");
    for (key, value) in [
        ("pointer", json!("/title")),
        ("keyword", json!("type")),
        ("line", json!(2)),
        ("column", json!(10)),
    ] {
        assert_eq!(error["violations"][0][key], value);
    }
    let finding = Error::from(Violation::new("/books/0/title", "unique", "lent out"));
    let report = finding.in_yaml("books:\n  - title: Emma\n").report();
    assert!(report.contains("2 |   - title: Emma") && report.contains("^^^^"), "{report}");
}

#[test]
fn violations_come_in_the_order_of_the_source() {
    let error = Search::from_json(r#"{"$schema": "a", "page": "80", "code": 5}"#).unwrap_err();
    let pointers: Vec<&str> = error.violations().iter().map(|own| own.pointer()).collect();
    assert_eq!(pointers, ["/$schema", "/page", "/code"]);
    assert!(error.violations()[0].help().unwrap().contains("editor"));
}
