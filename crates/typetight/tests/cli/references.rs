//! `validate` on a repository of configuration files.

use crate::folder::{Folder, assert_has};

const SCHEMA: (&str, &str) = ("schemas/job.json", r#"{"properties": {"id": {"type": "integer"}}}"#);

#[test]
fn each_document_is_checked_against_the_schema_that_it_names() {
    let folder = Folder::with(&[
        SCHEMA,
        ("jobs/a.json", r#"{"$schema": "../schemas/job.json", "id": 1}"#),
        (
            "jobs/b.yaml",
            "# yaml-language-server: $schema=https://example.com/job.json\nid: 1\n---\nid: x\n",
        ),
        ("jobs/c.toml", "#:schema ../schemas/job.json\nid = 1\n"),
        ("jobs/d.json", r#"{"$schema": "https://example.org/job.json"}"#),
        ("jobs/e.yaml", "id: 1\n"),
    ]);
    let printed = folder.run("validate --by-reference jobs --map https://example.com/=schemas", 1);
    assert_has(
        &printed,
        &["b.yaml:4:5", "cannot find the schema", "names no schema", "3 valid, 3 invalid"],
    );
    folder.run("validate --by-reference jobs/a.json jobs/c.toml", 0);
}

#[test]
fn comments_and_last_commas_leave_lines_and_columns_true() {
    let text = "// Größe\n{\n  /* é\n  ü */ \"id\": \"// x\",\n}\n";
    let folder = Folder::with(&[SCHEMA, ("a.jsonc", text), ("b.json", text)]);
    assert_has(
        &folder.run("validate schemas/job.json a.jsonc", 1),
        &["a.jsonc:4:14", "found \"// x\""],
    );
    assert_has(&folder.run("validate schemas/job.json b.json --input jsonc", 1), &["b.json:4:14"]);
}
