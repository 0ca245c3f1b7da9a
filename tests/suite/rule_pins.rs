//! What happens to the hand-written rules when the provider descriptor's schema is edited.

use std::fs;

use serde_json::{Value, json};
use typetight::Project;
use typetight::diff::Comparison;
use typetight_tests::read_json;

use crate::schema_path;

/// What codegen says of the edited schema, and the rules that `diff` wants looked at.
fn after(edit: impl FnOnce(&mut Value)) -> (String, Vec<String>) {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("schemas");
    fs::create_dir(&folder).unwrap();
    for entry in fs::read_dir("../schemas")
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file())
    {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    Project::new(folder.join("typetight.toml")).generate().unwrap().write().unwrap();
    let mut schema = read_json(schema_path("provider-descriptor"));
    edit(&mut schema);
    fs::write(folder.join("provider-descriptor.schema.json"), schema.to_string()).unwrap();
    let error = Project::new(folder.join("typetight.toml")).generate().err();
    let reviews = Comparison::folders("../schemas", &folder).run().unwrap().rules;
    (
        error.map(|error| error.to_string()).unwrap_or_default(),
        reviews.into_iter().map(|review| review.rule).collect(),
    )
}

#[test]
fn an_edited_rule_stops_codegen() {
    let (error, reviews) =
        after(|schema| schema["allOf"][4]["then"]["required"] = json!(["memoryId"]));
    assert!(error.contains("the hand-written rule aws-agentcore-details has changed"), "{error}");
    assert!(error.contains("-       \"endpointArn\","), "{error}");
    assert_eq!(reviews, ["aws-agentcore-details"]);
}

#[test]
fn a_rule_that_only_moved_needs_no_edit() {
    assert_eq!(
        after(|schema| schema["allOf"].as_array_mut().unwrap().reverse()),
        (String::new(), vec![])
    );
}

#[test]
fn a_rule_inserted_at_the_front_blames_only_itself_and_what_changed() {
    let (error, reviews) = after(|schema| {
        schema["allOf"][5]["then"]["required"][0] = json!("memoryId");
        schema["allOf"]
            .as_array_mut()
            .unwrap()
            .insert(0, json!({"not": {"required": ["agent", "service"]}}));
    });
    assert_eq!(error.matches("error:").count(), 2, "{error}");
    assert!(error.contains(r#"set at = "/allOf/6", fingerprint"#), "{error}");
    assert_eq!(reviews, ["acpx-details", "/allOf/0"]);
}

#[test]
fn a_removed_rule_stops_codegen() {
    let (error, reviews) = after(|schema| _ = schema["allOf"].as_array_mut().unwrap().pop());
    assert!(error.contains("the hand-written rule acpx-details is claimed at"), "{error}");
    assert_eq!(reviews, ["acpx-details"]);
}

#[test]
fn an_added_rule_stops_codegen() {
    let rule = json!({"if": {"required": ["agent"]}, "then": {"required": ["model"], "properties": {"model": {"type": "string"}}}});
    let (error, reviews) = after(|schema| schema["allOf"].as_array_mut().unwrap().push(rule));
    assert!(error.contains("(#/allOf/6)"), "{error}");
    assert!(error.contains(r#"| all-of-6 = { at = "/allOf/6", fingerprint = ""#), "{error}");
    assert_eq!(reviews, ["/allOf/6"]);
}

#[test]
fn a_rule_that_is_claimed_by_its_if_shows_a_change_of_its_then() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("schemas");
    fs::create_dir(&folder).unwrap();
    let run = |needed: &str, claim: &str| {
        let schema = json!({"type": "object", "properties": {"a": true, "b": true, "c": true}, "if": {"required": ["a"]}, "then": {"required": [needed]}});
        fs::write(folder.join("s.json"), schema.to_string()).unwrap();
        fs::write(folder.join("typetight.toml"), format!("[schemas.'s.json'.rules]\n{claim}"))
            .unwrap();
        let generated = Project::new(folder.join("typetight.toml")).generate();
        generated.and_then(|own| own.write()).map_err(|error| error.to_string())
    };
    let error = run("b", "own = { at = '/if' }").unwrap_err();
    let fingerprint = &error.split("fingerprint = ").nth(1).unwrap()[..18];
    let claim = format!("own = {{ at = '/if', fingerprint = {fingerprint} }}");
    run("b", &claim).unwrap();
    let error = run("c", &claim).unwrap_err();
    assert!(error.contains(r#"-       "b""#) && error.contains(r#"+       "c""#), "{error}");
}

#[test]
fn a_description_and_the_order_of_keys_are_no_edit() {
    assert_eq!(
        after(|schema| schema["allOf"][1]["description"] = json!("Reworded.")),
        (String::new(), vec![])
    );
}
