//! The report of `diff`, edit by edit.

use serde_json::{Value, json};
use typetight::diff::{Comparison, EditVerdict, Report};

use crate::folder::{Folder, assert_has};

fn versions(old: &Value, new: &Value) -> Folder {
    Folder::with(&[("old/order.json", &old.to_string()), ("new/order.json", &new.to_string())])
}

fn report(old: &Value, new: &Value) -> Report {
    let folder = versions(old, new);
    Comparison::folders(folder.path("old"), folder.path("new")).run().unwrap()
}

/// The pointer and the verdict of each edit.
fn verdicts(report: &Report) -> Vec<(&str, EditVerdict)> {
    let mut found = Vec::from_iter(
        report.edits.iter().map(|edit| (edit.place.pointer.as_deref().unwrap(), edit.verdict)),
    );
    found.sort();
    found
}

#[test]
fn each_edit_has_a_verdict_of_its_own() {
    let order = |most: u8, least: u8, text: &str, pattern: &str, mode: &str| {
        json!({
            "type": "object",
            "description": text,
            "properties": {"a": {"maximum": most}, "b": {"minimum": least}, "c": {"type": "string", "pattern": pattern}},
            "if": {"required": [mode]},
            "then": {"required": ["a"]},
        })
    };
    let report = report(&order(9, 5, "Old", "^(?=a)a", "b"), &order(8, 4, "New", "^a(?!$x)", "c"));
    let expected = [
        ("/description", EditVerdict::Annotation),
        ("/if/required", EditVerdict::Breaking),
        ("/properties/a/maximum", EditVerdict::Breaking),
        ("/properties/b/minimum", EditVerdict::Compatible),
        ("/properties/c/pattern", EditVerdict::Undecided),
    ];
    assert_eq!(verdicts(&report), expected);
}

#[test]
fn a_removed_branch_hides_no_edit_of_another() {
    let branch = |tag: &str, most: u8| json!({"type": "object", "required": ["k"], "properties": {"k": {"const": tag}, "n": {"maximum": most}}});
    let old = json!({"oneOf": [branch("a", 1), branch("b", 1), {"type": "null"}]});
    let new = json!({"oneOf": [branch("a", 2), branch("b", 0)]});
    let expected = [
        ("/oneOf/-", EditVerdict::Breaking),
        ("/oneOf/0/properties/n/maximum", EditVerdict::Compatible),
        ("/oneOf/1/properties/n/maximum", EditVerdict::Breaking),
    ];
    assert_eq!(verdicts(&report(&old, &new)), expected);
}

#[test]
fn an_edit_to_a_shared_component_is_told_once() {
    let api = |longest: u8| {
        let content = json!({"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Name"}}}});
        let item = json!({"put": {"requestBody": content}, "get": {"responses": {"200": content}}});
        let name = json!({"type": "string", "minLength": longest - 5, "maxLength": 9});
        json!({"openapi": "3.1.0", "paths": {"/a": item, "/b": item}, "components": {"schemas": {"Name": name}}})
    };
    let printed = versions(&api(6), &api(7)).run("diff old new", 1);
    assert_eq!(printed.matches(r#"accepts {"request""#).count(), 1, "{printed}");
    assert_has(&printed, &["breaking, for senders\n", "order GET /a", "order PUT /b"]);
    assert_has(&versions(&api(7), &api(6)).run("diff old new", 1), &["breaking, for receivers\n"]);
}

#[test]
fn two_files_are_compared_with_their_own_references() {
    let folder = Folder::with(&[
        (
            "one/visit.json",
            r#"{"type": "object", "properties": {"pages": {"$ref": "count.json"}}}"#,
        ),
        ("one/count.json", r#"{"type": "integer", "maximum": 9}"#),
        (
            "two/2.0.0.json",
            r#"{"type": "object", "properties": {"pages": {"$ref": "count.json"}}}"#,
        ),
        ("two/count.json", r#"{"type": "integer", "maximum": 9}"#),
    ]);
    assert_has(&folder.run("diff one/visit.json two/2.0.0.json --fail-on api", 0), &["Edits: 0."]);
    folder.write("two/count.json", r#"{"type": "integer", "maximum": 8}"#);
    assert_has(
        &folder.run("diff one/visit.json two/2.0.0.json", 1),
        &["two/count.json:1:", "refuses /pages"],
    );
    assert_has(&folder.run("diff one/visit.json absent.json", 2), &["absent.json"]);
}

#[test]
fn declared_only_lets_a_new_property_pass_and_no_narrower_one() {
    let order = |properties: Value| json!({"type": "object", "properties": properties});
    let old = order(json!({"a": {"type": "string"}}));
    let folder = versions(&old, &order(json!({"a": {"type": "string"}, "b": {"type": "string"}})));
    assert_has(&folder.run("diff old new", 1), &["--declared-only"]);
    folder.run("diff old new --declared-only", 0);

    let folder = versions(&old, &order(json!({"a": {"type": "null"}})));
    assert!(!folder.run("diff old new", 1).contains("--declared-only"));
    folder.run("diff old new --declared-only", 1);
}

#[test]
fn an_accepted_break_passes_and_no_other() {
    let order = |a: u8, b: u8| json!({"properties": {"a": {"maximum": a}, "b": {"maximum": b}}});
    let folder = versions(&order(9, 9), &order(8, 9));
    let id = &report(&order(9, 9), &order(8, 9)).edits[0].id;
    assert_has(&folder.run("diff old new", 1), &[id, "accepted-breaks.toml"]);
    folder
        .write("new/accepted-breaks.toml", format!("\u{feff}\"{id}\" = \"Nobody has sent 9\"\r\n"));
    assert_has(&folder.run("diff old new", 0), &["Nobody has sent 9"]);
    assert_has(&folder.run("diff new new", 0), &["that line can go"]);
    for other in [order(7, 9), order(8, 8)] {
        folder.write("new/order.json", other.to_string());
        folder.run("diff old new", 1);
    }
    folder.write("mine.toml", format!("\n\"{id}\" = \" \""));
    assert_has(
        &folder.run("diff old new --accept mine.toml", 2),
        &["needs a reason", "mine.toml:2:"],
    );
}

#[test]
fn what_nothing_compares_is_undecided() {
    let events = |required: &[&str]| json!({"asyncapi": "2.6.0", "channels": {"a": {"payload": {"required": required}}}});
    assert_has(
        &versions(&events(&["a"]), &events(&["a", "b"])).run("diff old new", 1),
        &["AsyncAPI"],
    );

    let date = json!({"type": "string", "format": "date"});
    let folder = versions(&date, &date);
    folder.write("old/typetight.toml", "formats = 'annotate'");
    assert_has(&folder.run("diff old new", 1), &["through a setting", "by format"]);
}

#[test]
fn in_markdown_the_text_of_a_schema_stays_text() {
    let folder = versions(&json!({"enum": ["a", "`` @all <b>\n# x"]}), &json!({"enum": ["a"]}));
    let printed = folder.run("diff old new --format markdown", 1);
    assert_has(&printed, &[r#"``` the old schema accepts "`` @all <b>\n# x" ```"#]);
    assert!(
        printed.lines().all(|line| !line.contains("@all") || line.ends_with(" ```")),
        "{printed}"
    );
}

/// The search has a budget of steps, which doubling with each rule would pass.
#[test]
fn independent_rules_are_decided() {
    let settings = |count: usize| {
        let rule = |n| json!({"if": {"properties": {format!("mode{n}"): {"const": "on"}}}, "then": {"required": [format!("path{n}")]}});
        let modes = Vec::from_iter((0..count).map(|n| format!("mode{n}")));
        json!({"type": "object", "required": modes, "allOf": Vec::from_iter((0..count).map(rule))})
    };
    let report = report(&settings(41), &settings(40));
    assert!(
        report.passes() && report.edits.iter().all(|edit| edit.forward.name() == "breaking"),
        "{report}"
    );
}
