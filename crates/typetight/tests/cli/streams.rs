//! `validate` with pipes, links and other input that is not a plain file.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::folder::{Folder, assert_has};

const SCHEMA: (&str, &str) = ("id.yaml", "{required: [id], properties: {id: {type: string}}}");
const GOOD: &str = "{\"id\": \"a\"}\n";
const BAD: &str = "{\"id\": 1}\n";

fn spawn(folder: &Folder, input: &str) -> Child {
    let mut command = folder.command(&format!("validate id.yaml {input} --format json"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

/// Reads one line of the output, and closes it.
fn first_line(child: &mut Child) -> String {
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap()
}

#[test]
fn the_status_is_true_although_the_reader_has_gone() {
    for (last, status) in [(GOOD, 0), (BAD, 1)] {
        let folder = Folder::with(&[SCHEMA, ("a.jsonl", &(GOOD.repeat(20_000) + last))]);
        let mut child = spawn(&folder, "a.jsonl");
        first_line(&mut child);
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn a_line_of_an_open_pipe_is_reported() {
    let folder = Folder::with(&[SCHEMA]);
    let mut child = spawn(&folder, "-");
    child.stdin.as_mut().unwrap().write_all(BAD.as_bytes()).unwrap();
    assert_has(&first_line(&mut child), &["\"valid\":false"]);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn what_follows_an_oversized_document_is_checked() {
    let huge = "x".repeat(65 << 20);
    for (name, text) in [
        ("a.jsonl", format!("{GOOD}\"{huge}\"\n{BAD}{GOOD}")),
        ("a.yaml", format!("id: a\n--- {huge}\n--- {BAD}--- {GOOD}")),
    ] {
        let printed =
            Folder::with(&[SCHEMA, (name, &text)]).run(&format!("validate id.yaml {name}"), 1);
        assert_has(
            &printed,
            &["document at line 2 is larger", &format!("{name}:3:"), "2 valid, 2 invalid"],
        );
    }
}

#[test]
fn joined_files_may_each_have_a_byte_order_mark() {
    let text = "\u{feff}---\r\nid: a\r\n\u{feff}# b\n---\nid: b\n...\n\u{feff}id: c\n";
    assert_has(
        &Folder::with(&[SCHEMA, ("a.yaml", text)]).run("validate id.yaml a.yaml", 0),
        &["3 valid"],
    );
}

#[test]
fn toml_is_known_below_any_header_and_may_leave_out_seconds() {
    let schema =
        ("at.yaml", "properties: {at: {type: string, format: date-time}, n: {type: integer}}");
    let text = "# A header.\n".repeat(9) + "\n'at' = 2026-01-05T10:30+01:00\nn = 'x'\n";
    let printed = Folder::with(&[schema, ("job", &text)]).run("validate at.yaml job", 1);
    assert!(printed.contains("/n") && !printed.contains("/at"), "{printed}");
}

#[test]
fn a_schema_of_only_definitions_is_refused() {
    let folder = Folder::with(&[("all.yaml", "$defs: {Id: {type: string}}"), ("a.json", "42")]);
    assert_has(&folder.run("validate all.yaml a.json", 2), &["accepts any document", "#/$defs/Id"]);
}

#[cfg(unix)]
#[test]
fn links_to_folders_are_followed_once_and_named_pipes_are_not_opened() {
    let folder = Folder::with(&[SCHEMA, ("new/a.json", GOOD), ("old/b.json", BAD)]);
    for (target, link) in [("../old", "new/older"), (".", "new/again")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let made = std::process::Command::new("mkfifo").arg(folder.path("new/pipe.json")).status();
    assert!(made.unwrap().success());
    let printed = folder.run("validate id.yaml new", 1);
    assert_has(&printed, &["new/older/b.json", "new/pipe.json", "1 valid, 1 invalid"]);
}
