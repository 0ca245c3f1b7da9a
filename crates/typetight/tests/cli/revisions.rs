//! `diff --against`, wherever git keeps the schemas.

use std::process::Command;

use serde_json::json;
use typetight::diff::Comparison;

use crate::folder::{Folder, assert_has};

fn git(folder: &Folder, within: &str, arguments: &str) {
    let settings = [
        "user.name=test",
        "user.email=test@example.com",
        "commit.gpgsign=false",
        "protocol.file.allow=always",
    ];
    let mut git = Command::new("git");
    git.args(settings.iter().flat_map(|setting| ["-c", setting])).args(arguments.split(' '));
    let output = git.current_dir(folder.path(within)).output().unwrap();
    assert!(output.status.success(), "git {arguments}: {output:?}");
}

fn commit(folder: &Folder, within: &str) {
    ["init", "add .", "commit -m change"]
        .iter()
        .for_each(|arguments| git(folder, within, arguments));
}

/// A repository in `shop`, whose last commit lowered a maximum.
fn shop() -> Folder {
    let folder = Folder::with(&[("shop/api/typetight.toml", "")]);
    for maximum in [9, 5] {
        folder.write("shop/api/order.json", json!({"maximum": maximum}).to_string());
        commit(&folder, "shop");
    }
    folder
}

#[test]
fn a_revision_is_compared_without_touching_the_work_tree() {
    let folder = Folder::with(&[
        ("schemas/order.json", r#"{"$ref": "../count.json"}"#),
        ("count.json", r#"{"maximum": 9}"#),
    ]);
    commit(&folder, "");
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

#[test]
fn annotations_name_files_from_the_root_also_in_a_hook() {
    let folder = shop();
    let mut command = folder.command("diff --against HEAD~1 --format github");
    let output = command
        .current_dir(folder.path("shop/api"))
        .env("GIT_DIR", folder.path("shop/.git"))
        .output()
        .unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), &["::error file=api/order.json,"]);
}

#[test]
fn what_git_cannot_deliver_is_an_error() {
    let folder = shop();
    git(&folder, "shop", "config uploadpack.allowFilter true");
    git(
        &folder,
        "",
        &format!("clone --filter=blob:none file://{} partial", folder.path("shop").display()),
    );
    git(&folder, "partial", "remote set-url origin absent");
    assert_has(
        &folder.run("diff --against HEAD~1 --config partial/api/typetight.toml", 2),
        &["git cannot deliver"],
    );
    git(&folder, "shop", "mv api moved");
    assert_has(
        &folder.run("diff --against HEAD --config shop/moved/typetight.toml", 2),
        &["does not have this folder"],
    );
}

#[test]
fn a_submodule_is_read_at_the_commit_that_the_revision_names() {
    let folder = shop();
    folder.write("outer/readme.md", "");
    commit(&folder, "outer");
    git(&folder, "outer", "submodule add ../shop vendor");
    git(&folder, "outer/vendor", "checkout HEAD~1");
    commit(&folder, "outer");
    git(&folder, "outer/vendor", "checkout -");
    let mut command = folder.command("diff --against HEAD --config vendor/api/typetight.toml");
    assert_eq!(command.current_dir(folder.path("outer")).output().unwrap().status.code(), Some(1));
}

#[test]
#[cfg(unix)]
fn a_link_to_a_folder_is_followed() {
    let folder = Folder::with(&[
        ("vendor/count.json", r#"{"maximum": 9}"#),
        ("schemas/order.json", r#"{"$ref": "common/count.json"}"#),
        ("schemas/typetight.toml", ""),
    ]);
    std::os::unix::fs::symlink("../vendor", folder.path("schemas/common")).unwrap();
    commit(&folder, "");
    folder.run("diff --against HEAD", 0);
    folder.write("vendor/count.json", r#"{"maximum": 8}"#);
    folder.run("diff --against HEAD", 1);
}
