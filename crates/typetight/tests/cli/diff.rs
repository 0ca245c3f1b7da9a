//! Exit statuses, changes to the Rust API, and git revisions.

use std::process::Command;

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
    let cases = [
        ("forward", text("^a$"), text("^a+$")),
        ("api", defined("kind"), defined("sort")),
        ("unknown", text("^(?=a)a"), text("^a(?!$x)")),
    ];
    for (finding, old, new) in &cases {
        let folder = versions(old, new);
        folder.run("diff old new", 0);
        for (flag, ..) in &cases {
            folder.run(&format!("diff old new --fail-on {flag}"), (flag == finding).into());
        }
    }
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
        "[schemas.\"order.json\".names]\n\"/properties/state\" = \"State\"\n",
    );
    assert_has(&folder.run("diff old new", 0), &["renamed", "OrderState", "→ order::State"]);
}

#[test]
fn a_revision_is_compared_without_touching_the_work_tree() {
    let folder = Folder::with(&[
        ("schemas/order.json", r#"{"$ref": "../count.json"}"#),
        ("count.json", r#"{"maximum": 9}"#),
    ]);
    for arguments in [
        "init",
        "add .",
        "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m first",
    ] {
        let mut git = Command::new("git");
        assert!(
            git.args(arguments.split(' '))
                .current_dir(folder.path(""))
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    folder.write("count.json", r#"{"maximum": 8}"#);
    let before = folder.files("");
    let compare = |revision: &str| Comparison::against(revision, folder.path("schemas")).run();

    let report = compare("HEAD").unwrap().to_json();
    assert_eq!(
        (&report["schemas"][0]["backward"]["example"], &report["schemas"][0]["forward"]["verdict"]),
        (&json!(9), &json!("compatible"))
    );
    for revision in ["absent", "--output=x", ""] {
        assert_has(&compare(revision).unwrap_err().to_string(), &["is not a revision"]);
    }
    assert!(folder.files("") == before);
}
