//! With no flags, nothing passes unread, nothing leaks and nothing is overwritten.

use serde_json::json;

use crate::folder::{Folder, assert_has};

const ORDER: &str =
    r#"{"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}}"#;

#[test]
fn hidden_files_are_checked_and_other_files_are_named() {
    let folder = Folder::with(&[
        ("order.json", ORDER),
        ("orders/good.json", r#"{"id": "a"}"#),
        ("orders/.github/bad.json", r#"{"id": 1}"#),
        ("orders/.bad.yaml", "id: 1"),
        ("orders/.git/state.json", "{}"),
        ("orders/old.json5", "{}"),
    ]);
    let printed = folder.run("validate order.json orders", 1);
    assert_has(&printed, &["3 documents: 1 valid, 2 invalid", "no known extension", "old.json5"]);
}

#[test]
fn a_schema_that_checks_nothing_is_refused() {
    let folder = Folder::with(&[("order.json", ORDER), ("any.json", "{}")]);
    for swapped in
        [r#"{"id": "a"}"#, r#"{"$schema": "order.json", "id": "a"}"#, r#"{"$defs": {"a": {}}}"#]
    {
        folder.write("swapped.json", swapped);
        assert_has(&folder.run("validate swapped.json order.json", 2), &["accepts any"]);
    }
    folder.run("validate any.json order.json", 0);
}

#[test]
fn the_configuration_above_a_schema_counts_in_every_command() {
    let folder = Folder::with(&[
        ("project/shop/order.json", ORDER),
        ("project/mend.yaml", "- {op: add, path: /properties/id/minLength, value: 3}"),
        (
            "project/typetight.toml",
            "[schemas.'shop/order.json']\npatch = 'mend.yaml'\nnames = { '' = 'Purchase' }",
        ),
        ("other.toml", ""),
    ]);
    let schema = "project/shop/order.json";
    folder.expect_verdicts(schema, &["id: abc"], &["id: a"]);
    folder.expect_verdicts(&format!("{schema} --config other.toml"), &["id: a"], &[]);
    assert_has(&folder.run(&format!("example {schema}"), 0), &[r#""aaa""#]);
    assert_has(&folder.run(&format!("generate {schema}"), 0), &["pub struct Purchase {"]);

    folder.write("project/shop/.git/HEAD", "");
    folder.expect_verdicts(schema, &["id: a"], &[]);
}

#[test]
fn only_a_generated_file_is_overwritten() {
    let folder = Folder::with(&[("order.json", ORDER), ("main.rs", "fn main() {}\n")]);
    assert_has(&folder.run("generate order.json -o main.rs", 2), &["will not overwrite"]);
    assert_eq!(folder.read("main.rs"), "fn main() {}\n");

    folder.run("generate order.json -o order.rs", 0);
    folder.write("order.rs", format!("// A licence.\n\n{}", folder.read("order.rs")));
    folder.run("generate order.json -o order.rs", 0);
}

#[test]
fn no_report_repeats_what_may_be_a_password() {
    let secret = json!({"type": "string", "format": "password"});
    let schema = json!({
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "user": {"type": "string"},
            "password": secret,
            "codes": {"type": "array", "uniqueItems": true, "items": secret},
            "pin": {"type": "integer", "writeOnly": true},
            "proxy": {"type": "object", "properties": {"password": secret}},
        },
        "if": {"required": ["pin"], "properties": {"pin": {"minimum": 1}}},
        "then": {"required": ["user"]},
    });
    let folder = Folder::with(&[("login.json", &schema.to_string())]);
    for document in [
        r#"{"codes": ["x4242", "x4242"]}"#,
        r#"[{"password": "x4242"}]"#,
        r#"{"pasword": "x4242"}"#,
        r#"{"proxy": "ada:x4242"}"#,
        r#"{"user": 1, "proxy": {"pasword": "x4242"}}"#,
        r#"{"pin": 4242}"#,
    ] {
        folder.write("document.json", document);
        for format in ["text", "json", "github"] {
            let printed =
                folder.run(&format!("validate login.json document.json --format {format}"), 1);
            assert!(!printed.contains("4242"), "{printed}");
        }
    }
    folder.write("document.json", r#"{"user": "ada", "pasword": "x4242"}"#);
    assert_has(
        &folder.run("validate login.json document.json", 1),
        &["ada", r#"did you mean "password""#],
    );
}

#[test]
fn open_enums_keep_a_one_of_exclusive_for_known_values() {
    let schema = "type: object\noneOf:\n- {required: [card], properties: {card: {enum: [visa, amex]}}}\n- {required: [iban]}";
    Folder::with(&[("payment.yaml", schema)]).expect_verdicts(
        "payment.yaml --open-enums",
        &["card: visa", "card: new", "{card: new, iban: a}"],
        &["{card: visa, iban: a}", "{}"],
    );
}

#[test]
fn rounding_makes_no_integer() {
    let folder = Folder::with(&[("count.json", r#"{"type": "integer"}"#)]);
    folder.expect_verdicts(
        "count.json",
        &["9007199254740993.0"],
        &["9007199254740993.5", "1.00000000000000000001"],
    );
}

#[test]
fn an_annotation_names_its_file_from_the_root_of_the_repository() {
    let folder = Folder::with(&[("shop/order.json", ORDER), ("shop/bad.json", "{}")]);
    let git = std::process::Command::new("git")
        .args(["init", "-q"])
        .current_dir(folder.path(""))
        .status();
    assert!(git.unwrap().success());
    let mut command = folder.command("validate order.json bad.json --format github");
    let printed = command.current_dir(folder.path("shop")).output().unwrap().stdout;
    assert_has(&String::from_utf8(printed).unwrap().replace('\\', "/"), &["file=shop/bad.json,"]);
}

#[test]
fn input_past_a_limit_is_refused_with_that_limit() {
    let copy = |index| json!({"op": "copy", "from": "", "path": format!("/x-{index}")});
    let nested = |inner| json!({"type": "array", "minItems": 1000, "items": inner});
    let folder = Folder::with(&[
        ("order.json", ORDER),
        ("bomb.json", &serde_json::Value::from_iter((0..40).map(copy)).to_string()),
        ("long.json", r#"{"type": "array", "minItems": 1000000000}"#),
        ("wide.json", &nested(nested(nested(json!({"type": "integer"})))).to_string()),
    ]);
    assert_has(
        &folder.run("generate order.json --patch bomb.json", 2),
        &["limit of 2 MB", "bomb.json:1:"],
    );
    assert_has(&folder.run("example long.json", 2), &["limit of 200,000"]);
    assert_has(&folder.run("example wide.json", 2), &["limit of 16 MiB"]);
}

#[test]
fn a_schema_that_is_not_found_is_named_whole() {
    let base = format!("https://example.com/{}", "schemas/".repeat(10));
    let schema = json!({"$id": format!("{base}order.json"), "$ref": "item.json"});
    let folder = Folder::with(&[("order.json", &schema.to_string())]);
    assert_has(&folder.run("generate order.json", 2), &[&format!("\"{base}item.json\"")]);
}

#[test]
fn a_schema_may_repeat_a_key_only_with_the_same_value() {
    let folder = Folder::with(&[
        ("same.json", r#"{"type": "string", "type": "string"}"#),
        ("same.yaml", "type: string\ntype: string"),
        ("other.json", r#"{"type": "string", "type": "string", "type": "null"}"#),
    ]);
    folder.expect_verdicts("same.json", &["a"], &["1"]);
    folder.expect_verdicts("same.yaml", &["a"], &["1"]);
    assert_has(&folder.run("generate other.json", 2), &["duplicate key"]);
}

#[test]
fn jsonc_has_its_own_comments_and_commas_and_no_more() {
    let folder = Folder::with(&[
        ("any.json", "{}"),
        ("good.jsonc", "// é\n{\"a\": [1, /* , */], \"b\": \"//\",}"),
    ]);
    folder.run("validate any.json good.jsonc", 0);
    for (text, expected) in [
        ("{} /* open", "never closed"),
        ("{\n# a\n}", "no comments with #"),
        ("[,]", "bad.jsonc:1:2"),
        ("[1,,]", "bad.jsonc:1:4"),
        ("{} /", "bad.jsonc:1:4"),
        ("{\n/* one\ntwo */\n\"a\": 1\n\"b\": 2}", "bad.jsonc:5:1"),
    ] {
        folder.write("bad.jsonc", text);
        assert_has(&folder.run("validate any.json bad.jsonc", 1), &[expected]);
    }
}

#[test]
fn a_modeline_counts_only_above_the_content() {
    Folder::with(&[("order.json", ORDER), ("none.json", "false")]).expect_verdicts(
        "--by-reference",
        &[
            "# $schema: order.json\nid: a",
            "# yaml-language-server: $schema=none\nid: 1",
            "$schema: order.json\nid: |\n  # yaml-language-server: $schema=none.json",
        ],
        &["---\n# $schema: order.json\nid: 1"],
    );
}

#[test]
fn a_yaml_file_with_only_a_marker_is_null() {
    let folder = Folder::with(&[("order.json", ORDER), ("null.json", r#"{"type": "null"}"#)]);
    folder.expect_verdicts("null.json", &["---\n# Nothing yet.\n"], &["# Nothing yet.\n"]);
    folder.expect_verdicts("order.json", &["---\n---\nid: a\n---\n"], &["---\n"]);
}
