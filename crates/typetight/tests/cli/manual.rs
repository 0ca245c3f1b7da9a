//! The pages of the manual that show commands, and what comes of them.

use std::path::Path;
use std::process::Command;

use crate::folder::{Folder, assert_has};

/// Each fenced block of a page, with its language.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect()
}

/// The declarations in some code, without their docs, their attributes and their layout.
fn declarations(code: &str) -> String {
    let mut kept = String::new();
    let mut is_within = false;
    for line in code.lines() {
        is_within |=
            ["pub struct ", "pub enum ", "pub type "].iter().any(|start| line.starts_with(start));
        if is_within && !line.trim().starts_with(['/', '#']) {
            kept.extend(line.split_whitespace());
        }
        is_within &= !line.ends_with([';', '}']);
    }
    kept.replace("rt::", "").replace("std::collections::", "").replace(",}", "}")
}

#[test]
fn each_schema_of_the_mapping_gives_the_types_beside_it() {
    let blocks = blocks(include_str!("../../../../docs/keywords.md"));
    let examples = Vec::from_iter(
        blocks.windows(2).filter(|pair| (pair[0].0, pair[1].0) == ("yaml", "rust,ignore")),
    );
    assert!(examples.len() > 10);
    for pair in examples {
        let code = Folder::with(&[("sample.yaml", pair[0].1)]).run("generate sample.yaml", 0);
        assert_eq!(declarations(&code), declarations(pair[1].1), "{}", pair[0].1);
    }
}

/// Runs a line in a shell that finds the command, and gives whether it succeeded and what it printed.
fn shell(folder: &Path, line: &str) -> (bool, String) {
    let binary = Path::new(env!("CARGO_BIN_EXE_typetight"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(folder).env("PATH", path);
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial"));
    command.env("CARGO_PROFILE_DEV_DEBUG", "0");
    for role in ["AUTHOR", "COMMITTER"] {
        command
            .env(format!("GIT_{role}_NAME"), "reader")
            .env(format!("GIT_{role}_EMAIL"), "reader@example.com");
    }
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&output.stdout).into())
}

#[test]
#[ignore = "it builds a project of its own; .ci/run runs it"]
fn the_tutorial_works_as_it_stands() {
    let home = Folder::with(&[]);
    let mut folder = home.path("");
    let mut printed = String::new();
    for (language, text) in blocks(include_str!("../../../../docs/tutorial.md")) {
        match language {
            "sh" => {
                printed.clear();
                for line in text.lines() {
                    if let Some(name) = line.strip_prefix("cd ") {
                        folder.push(name);
                        continue;
                    }
                    let (succeeded, output) = shell(&folder, line);
                    assert_eq!(succeeded, !line.ends_with("# fails"), "{line}\n{output}");
                    printed += &output;
                }
            }
            "text" => assert_has(&printed, &Vec::from_iter(text.lines())),
            _ => {
                let (comment, content) = text.split_once('\n').unwrap();
                let path = folder.join(comment.split_once(' ').unwrap().1);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, content).unwrap();
            }
        }
    }

    let types = folder.join("generated/src/plan.rs");
    let spoiled = std::fs::read_to_string(&types).unwrap().replace("..=48", "..=49");
    std::fs::write(types, spoiled).unwrap();
    let (succeeded, output) = shell(&folder, "cargo test --test round_trip");
    assert!(!succeeded && output.contains("maximum"), "{output}");
}
