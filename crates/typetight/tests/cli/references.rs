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

#[test]
fn a_schema_that_a_document_names_is_read_as_one_that_the_command_names() {
    let naming =
        |schema: &str, rest: &str| format!("# yaml-language-server: $schema=../{schema}\n{rest}\n");
    let kiln = |spec: &str| {
        let identity = "apiVersion: pottery.example.com/v1, kind: Kiln, metadata: {name: a}";
        naming("kiln.yaml", &format!("{{{identity}, spec: {{cone: 1, {spec}}}}}"))
    };
    let folder = Folder::with(&[
        ("kiln.yaml", include_str!("../../../../tests/cluster/kiln.yaml")),
        ("slip.yaml", "{type: object, requierd: [a]}"),
        ("api.yaml", "{openapi: 3.1.0, components: {schemas: {Id: {type: integer}}}}"),
        ("in/null.yaml", &kiln("fuel: null, unknown: 1")),
        ("in/rule.yaml", &kiln("ramp: 600")),
        ("in/slip.yaml", &naming("slip.yaml", "{}")),
        ("in/whole.yaml", &naming("api.yaml", "1")),
        ("in/part.yaml", &naming("api.yaml#/components/schemas/Id", "x")),
    ]);
    for (arguments, status, report) in [
        ("in/null.yaml --strict-fields=false", 0, "1 valid"),
        ("in/null.yaml", 1, "/spec/unknown"),
        ("in/rule.yaml", 1, "failed rule"),
        ("in/slip.yaml", 0, "did you mean \"required\"?"),
        ("in/whole.yaml", 1, "holds several schemas"),
        ("in/part.yaml", 1, "expected an integer"),
        ("in/part.yaml --patch slip.yaml", 2, "cannot be used with"),
    ] {
        assert_has(&folder.run(&format!("validate --by-reference {arguments}"), status), &[report]);
    }
}
